//! A span begins or ends with white space, or inside a word or a character. That is usually a slip of the mouse, and it
//! lowers exact agreement. Text without spaces may be cut between any two characters. The safe fix trims white space;
//! the unsafe one widens the span to whole words.

use super::{Finding, Rule, Subject, WARNING};
use crate::rules::fix::{Edit, Safety};
use crate::text::{splits_grapheme, splits_word, trim};

pub const RULE: Rule = Rule {
    name: "span-boundary",
    usual: WARNING,
    messages: &[
        [
            "{0} has white space at its edge, which makes equal units differ. Trim it.",
            "На границе {0} есть пробел, из-за которого одинаковые фрагменты различаются. Уберите его.",
            "{0}の端に空白があり、同じユニットが別物と扱われます。空白を除いてください。",
        ],
        [
            "{0} cuts a word, at {a}. That is usually a slip. Move the edge.",
            "{0} разрезает слово: {a}. Обычно это случайность. Сдвиньте границу.",
            "{0}は{a}で単語を切っています。多くは操作ミスです。端を動かしてください。",
        ],
        [
            "{0} cuts a character, at {a}, and half of one cannot be shown. Move the edge.",
            "{0} разрезает символ: {a}, а половину символа показать нельзя. Сдвиньте границу.",
            "{0}は{a}で一つの文字を切っており、正しく表示できません。端を動かしてください。",
        ],
    ],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    /// How far a span is widened to reach a word's edge, in bytes.
    const REACH: usize = 100;
    let Some(offsets) = subject.offsets else { return Vec::new() };
    let text = offsets.text();
    let is_clean = |&at: &usize| text.is_char_boundary(at) && !splits_word(text, at) && !splits_grapheme(text, at);
    subject.each_unit(&|index, unit| {
        let span = subject.place(index).filter(|_| unit.quote_matches(offsets) != Some(false))?;
        let bytes = offsets.bytes(span)?;
        let is_plain =
            |at: usize| text.as_bytes().get(at).is_none_or(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
        let is_inked = |at: usize| text.as_bytes()[at].is_ascii_graphic();
        // Nearly every span is plain ASCII between spaces or punctuation, and needs no closer look.
        if !bytes.is_empty()
            && is_inked(bytes.start)
            && is_inked(bytes.end - 1)
            && is_plain(bytes.end)
            && is_plain(bytes.start.wrapping_sub(1))
        {
            return None;
        }
        let moved = |bytes| unit.fragments.is_empty().then(|| Edit::moving(&unit.id, offsets.span(bytes)));
        let trimmed = trim(text, bytes.clone());
        let in_pair = [0, 1].map(|edge| offsets.utf16_of_byte([bytes.start, bytes.end][edge]) as i64 != span[edge]);
        if trimmed != bytes && in_pair == [false; 2] {
            let edit = moved(trimmed.clone()).filter(|_| !trimmed.is_empty());
            return Some(Finding { fix: edit.map(|edit| (Safety::Safe, vec![edit])), ..Finding::default() });
        }
        let (edge, at) =
            [bytes.start, bytes.end].into_iter().enumerate().find(|(edge, at)| in_pair[*edge] || !is_clean(at))?;
        let (before, after) = (text.floor_char_boundary(at.saturating_sub(12)), text.ceil_char_boundary(at + 12));
        let place = subject.locale.quoted(&format!("{}|{}", &text[before..at], &text[at..after]));
        let start = (0..=bytes.start - usize::from(in_pair[0])).rev().take(REACH).find(is_clean);
        let widened =
            start.zip((bytes.end..=text.len()).take(REACH).find(is_clean)).and_then(|(start, end)| moved(start..end));
        let message = if in_pair[edge] || splits_grapheme(text, at) { 2 } else { 1 };
        Some(Finding::default().saying(message, [place]).suggesting(widened))
    })
}
