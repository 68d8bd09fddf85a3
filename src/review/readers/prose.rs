//! Papers in Markdown or plain text. Whatever follows the references, such as appendices, is left out.

use crate::review::bibliography::{self, split_label};
use crate::review::paper::{ABSTRACT, Paper, Passage, stated, tidy};
use crate::review::sections::{Outline, Section, split_number};
use crate::text::{is_unspaced, lines};

/// A heading or a paragraph, however the file marks it.
pub struct Block {
    pub text: String,
    /// A heading's, from 1.
    pub level: Option<usize>,
    pub page: Option<u32>,
}

/// Adds a line, mending a word that its end broke.
pub fn append(text: &mut String, line: &str) {
    let is_broken = text.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_lowercase))
        && line.starts_with(char::is_lowercase);
    if is_broken {
        text.pop();
    } else if !(text.is_empty() || text.ends_with(is_unspaced) && line.starts_with(is_unspaced)) {
        text.push(' ');
    }
    *text += line;
}

/// Whether a line without markup is a heading: short, no sentence, and numbered or with a usual name.
pub fn is_bare_heading(line: &str) -> bool {
    let (number, rest) = split_number(line);
    let words = rest.split_whitespace().count();
    let is_title = rest.starts_with(|c: char| c.is_uppercase() || is_unspaced(c))
        && !rest.ends_with(['.', ',', ';', '。'])
        && !rest.contains(". ");
    is_title
        && rest.chars().count() < 70
        && if number.is_empty() {
            words <= 3 && Section::of_heading(line).is_some()
        } else {
            words <= 9 && !rest.contains(',')
        }
}

fn without_markup(line: &str) -> String {
    let marks = pattern!(r"<!--.*?-->|!\[[^\]]*\]\([^)]*\)|\*\*|\[([^\]]*[^\]0-9][^\]]*)\]\([^)]*\)|\\([_\[\]*#])");
    let line = pattern!(r"<sup>([0-9,\-– ]+)</sup>|\[\^([0-9]+)\]").replace_all(line, "[$1$2]");
    tidy(&html_escape::decode_html_entities(&marks.replace_all(&line, "$1$2")))
}

fn blocks(text: &str) -> Vec<Block> {
    let all = Vec::from_iter(lines(text).map(|line| text[line].trim()));
    let has_markup = all.iter().any(|line| pattern!(r"^#{1,6} ").is_match(line));
    let is_wrapped = all.iter().all(|line| line.chars().count() <= 140);
    let (mut blocks, mut is_open, mut is_code, mut in_references) = (Vec::<Block>::new(), false, false, false);
    for (at, &line) in all.iter().enumerate() {
        is_code ^= line.starts_with("```");
        let hashes = line.len() - line.trim_start_matches('#').len();
        let is_underlined = all.get(at + 1).is_some_and(|next| pattern!(r"^(?:={3,}|-{3,})$").is_match(next));
        let own = without_markup(line[hashes..].trim_start().trim_start_matches("- ").trim_start_matches("* "));
        if is_code || line.starts_with(['|', '`']) || !own.contains(char::is_alphanumeric) {
            is_open = false;
            continue;
        }
        let is_bare = !has_markup
            && is_bare_heading(&own)
            && (!in_references || Section::of_heading(&own).is_some() && split_label(&own).0.is_none());
        let level = (hashes > 0).then_some(hashes).or((is_underlined || is_bare).then_some(2));
        let is_entry = in_references
            && (split_label(&own).0.is_some()
                || all[at - 1].ends_with('.')
                    && pattern!(r"^\p{Lu}[\p{L}\-]+,? \p{Lu}").is_match(&own)
                    && bibliography::dated(all[at - 1]).is_some());
        let goes_on = is_open
            && level.is_none()
            && !is_entry
            && !line.starts_with("- ")
            && !line.starts_with("* ")
            && (is_wrapped || own.starts_with(char::is_lowercase));
        in_references = level.map_or(in_references, |_| Section::of_heading(&own) == Some(Section::References));
        match blocks.last_mut().filter(|_| goes_on) {
            Some(last) => append(&mut last.text, &own),
            None => blocks.push(Block { text: own, level, page: None }),
        }
        is_open = level.is_none();
    }
    blocks
}

/// A page or a column may end within an entry.
fn entries(blocks: &[Block]) -> Vec<String> {
    let has_labels = blocks.first().is_some_and(|first| split_label(&first.text).0.is_some());
    let mut entries = Vec::<String>::new();
    for Block { text, .. } in blocks {
        let goes_on = |last: &&mut String| {
            if has_labels {
                split_label(text).0.is_none()
            } else {
                !text.starts_with(char::is_alphabetic) || bibliography::dated(last).is_none() && !last.ends_with('.')
            }
        };
        match entries.last_mut().filter(goes_on) {
            Some(last) => append(last, text),
            None => entries.push(text.clone()),
        }
    }
    entries
}

pub fn assemble(blocks: &[Block]) -> Paper {
    let kind = |block: &Block| block.level.and_then(|_| Section::of_heading(&block.text));
    let end = blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| kind(block) == Some(Section::References))
        .map(|own| own.0)
        .find(|&at| blocks.get(at + 1).is_some_and(|next| next.level.is_none()));
    let (mut body, back) = blocks.split_at(end.unwrap_or(blocks.len()));
    let listed = back
        .iter()
        .skip(1)
        .take_while(|block| block.level.is_none() || kind(block) == Some(Section::References))
        .count();
    let printed = entries(back.get(1..=listed).unwrap_or_default());
    let mut paper =
        Paper { references: printed.iter().map(|entry| bibliography::parse(entry)).collect(), ..Paper::default() };
    let is_title = |first: &Block| {
        first.text.chars().count() < 250
            && !first.text.ends_with(['.', '。'])
            && (first.text.split(' ').count() > 2 || kind(first).is_none())
    };
    if let Some((first, rest)) = body.split_first().filter(|own| is_title(own.0)) {
        (paper.about.title, body) = (stated(&first.text), rest);
    }
    let run_in = pattern!(r"(?i)^(?:abstract|аннотация|概要|あらまし)\s*[.:—：\-]\s*");
    let opens = |block: &Block| {
        run_in.is_match(&block.text) || matches!(kind(block), Some(Section::Abstract | Section::Introduction))
    };
    // Authors and their addresses come before.
    let start = body.iter().take(60).position(opens).unwrap_or(0);
    let mut outline = Outline::default();
    for (at, block) in body.iter().enumerate().filter(|(at, block)| *at >= start || block.text.len() > 500) {
        let is_aside = pattern!(r"^(?:(?:Figure|Fig\.|Table|Рис\.|Рисунок|Таблица|図|表) ?[0-9]+[:.]|[∗*†‡])")
            .is_match(&block.text);
        match (block.level, run_in.find(&block.text)) {
            (Some(level), _) => outline.open(&block.text, level),
            (None, Some(label)) if at == start => {
                paper.passages.push(Passage { page: block.page, ..Passage::new(ABSTRACT, &block.text[label.end()..]) })
            }
            _ if is_aside || block.text.chars().count() < 12 => {}
            _ => match paper.passages.last_mut().filter(|last| {
                last.section == outline.section
                    && !last.text.ends_with(['.', ':', '。'])
                    && block.text.starts_with(char::is_lowercase)
            }) {
                Some(last) => append(&mut last.text, &block.text),
                None => paper.passages.push(Passage { page: block.page, ..outline.passage(&block.text) }),
            },
        }
    }
    paper
}

pub fn read(text: &str) -> Paper {
    assemble(&blocks(text))
}
