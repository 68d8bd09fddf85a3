//! A PDF's text, from the pieces that pdf.js finds on its pages, in the order in which they are drawn.

use super::prose::{Block, append, assemble, is_bare_heading};
use crate::input::json;
use crate::review::bibliography::split_label;
use crate::review::paper::{Paper, tidy};
use crate::review::sections::Section;
use crate::{ErrorCode, Result};
use rustc_hash::FxHashMap;
use serde::Deserialize;

/// Text, with its left edge, its baseline from the bottom, its width and the size of its type, in points.
#[derive(Deserialize)]
struct Piece(String, f32, f32, f32, f32);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pdf {
    pdf_pages: Vec<Vec<Piece>>,
}

struct Line {
    text: String,
    page: u32,
    left: f32,
    right: f32,
    baseline: f32,
    size: f32,
}

/// With fewer characters on an average page, the pages are pictures.
const FEWEST_CHARACTERS: usize = 40;

fn lines(pages: Vec<Vec<Piece>>) -> Vec<Line> {
    let mut lines = Vec::<Line>::new();
    for (page, Piece(text, left, baseline, width, size)) in
        (1..).zip(pages).flat_map(|(page, own)| own.into_iter().map(move |own| (page, own)))
    {
        let is_beside = |last: &&mut Line| {
            last.page == page && (last.baseline - baseline).abs() < 0.6 * last.size.max(size) && left > last.left
        };
        match lines.last_mut().filter(is_beside) {
            Some(last) => {
                let is_raised = size < 0.85 * last.size && baseline > last.baseline + 0.15 * last.size;
                last.text += if left - last.right > 0.15 * last.size { " " } else { "" };
                last.text += &if is_raised && pattern!(r"^[0-9][0-9,\-– ]*$").is_match(&text) {
                    format!("[{text}]")
                } else {
                    text
                };
                last.right = left + width;
            }
            None if text.trim().is_empty() => {}
            None => lines.push(Line { text, page, left, right: left + width, baseline, size }),
        }
    }
    // Running heads and page numbers recur at one height.
    let key = |line: &Line| (line.baseline as i32, line.text.replace(|c: char| c.is_ascii_digit(), ""));
    let mut counts = FxHashMap::<_, usize>::default();
    lines.iter().for_each(|line| *counts.entry(key(line)).or_default() += 1);
    lines.retain(|line| counts[&key(line)] < 3 && line.text.contains(|c: char| !c.is_ascii_digit()));
    lines
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

fn blocks(lines: &[Line]) -> Vec<Block> {
    let usual =
        median(lines.iter().flat_map(|line| std::iter::repeat_n(line.size, line.text.len() / 16 + 1)).collect());
    let drops = lines.array_windows().map(|[a, b]| (a.baseline - b.baseline) / a.size);
    let leading = median(drops.filter(|drop| (0.8..3.0).contains(drop)).collect());
    let largest =
        lines.iter().filter(|line| line.page == 1 && line.text.len() > 8).map(|line| line.size).fold(0.0, f32::max);
    let title = lines.iter().take(12).position(|line| line.size == largest).unwrap_or(0);
    let (mut blocks, mut in_references, mut first_left) = (Vec::<Block>::new(), false, 0.0);
    for (at, line) in lines.iter().enumerate().skip(title) {
        let (text, last) = (tidy(&line.text), &lines[at.saturating_sub(1)]);
        let (drop, is_as_large) = ((last.baseline - line.baseline) / line.size, (last.size - line.size).abs() < 0.6);
        let is_below = last.page == line.page && drop > 0.0;
        let is_apart = is_below && drop > 1.25 * leading;
        let is_named = Section::of_heading(&text).is_some() && split_label(&text).0.is_none();
        let is_heading = line.size > 1.12 * usual && text.len() < 200
            || is_bare_heading(&text) && (is_apart || !is_below) && (!in_references || is_named);
        let is_indented = is_below && (0.6..4.0).contains(&((line.left - last.left) / line.size));
        let opens = match () {
            () if is_heading => {
                !(is_below && is_as_large && drop < 1.6 && blocks.last().is_some_and(|own| own.level.is_some()))
                    || is_bare_heading(&text)
            }
            () if blocks.last().is_none_or(|own| own.level.is_some()) => true,
            // Entries hang: all but their first lines are indented.
            () if in_references => {
                let is_back = is_below
                    && (line.left < last.left - 2.0
                        || (line.left - first_left).abs() < 2.0 && last.text.trim_end().ends_with('.'));
                split_label(&text).0.is_some()
                    || is_apart
                    || is_back
                    || !is_below && last.text.trim_end().ends_with('.')
            }
            () => is_apart || !is_as_large || is_indented && last.text.trim_end().ends_with(['.', ':', '。', '．']),
        };
        in_references =
            if is_heading { Section::of_heading(&text) == Some(Section::References) } else { in_references };
        match blocks.last_mut().filter(|_| !opens) {
            Some(block) => append(&mut block.text, &text),
            None => {
                blocks.push(Block { text, level: is_heading.then_some(2), page: Some(line.page) });
                first_left = line.left;
            }
        }
    }
    blocks
}

pub fn read(text: &str) -> Result<Paper> {
    let pages = json::parse::<Pdf>(text)?.pdf_pages;
    if pages.iter().flatten().map(|piece| piece.0.trim().len()).sum::<usize>() < FEWEST_CHARACTERS * pages.len().max(1)
    {
        return Err(ErrorCode::EmptyInput
            .because("the PDF has no text, so it is probably a scan; recognise its text (OCR) first"));
    }
    Ok(assemble(&blocks(&lines(pages))))
}
