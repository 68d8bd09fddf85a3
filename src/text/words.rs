//! Classes of characters, the edges of words, and text as messages show it.

use std::ops::Range;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

/// Unicode's general category P. Symbols such as `$` and `+` are not punctuation.
pub fn is_punctuation(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_punctuation() && !matches!(c, '$' | '+' | '<' | '=' | '>' | '^' | '`' | '|' | '~')
    } else {
        c.general_category_group() == GeneralCategoryGroup::Punctuation
    }
}

pub fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{2FA1F}')
}

/// A character of Chinese or Japanese text, which has no spaces between words and takes two columns.
pub fn is_unspaced(c: char) -> bool {
    is_ideograph(c) || matches!(c, '\u{3000}'..='\u{30FF}' | '\u{FF01}'..='\u{FF60}')
}

/// Accents, kana's voicing marks, conjoining Hangul, and what modifies or joins emoji.
fn extends(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}' | '\u{483}'..='\u{489}' | '\u{1160}'..='\u{11FF}' | '\u{1AB0}'..='\u{1AFF}')
        || matches!(c, '\u{1DC0}'..='\u{1DFF}' | '\u{200C}' | '\u{200D}' | '\u{20D0}'..='\u{20F0}' | '\u{3099}' | '\u{309A}')
        || matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{FE20}'..='\u{FE2F}' | '\u{FF9E}' | '\u{FF9F}')
        || matches!(c, '\u{1F3FB}'..='\u{1F3FF}' | '\u{E0020}'..='\u{E007F}' | '\u{E0100}'..='\u{E01EF}')
}

/// Whether a byte offset falls inside what a reader sees as one character.
///
/// This is UAX #29 for European and East Asian scripts and emoji, without the table that would cost the small binary
/// 10 KB. Other scripts' marks count as letters, so [`splits_word`] finds most cuts before them.
pub fn splits_grapheme(text: &str, at: usize) -> bool {
    let is_flag = |c: &char| matches!(c, '\u{1F1E6}'..='\u{1F1FF}');
    let (mut before, Some(next)) = (text[..at].chars().rev().peekable(), text[at..].chars().next()) else {
        return false;
    };
    match before.peek() {
        None => false,
        Some(&previous) if previous.is_ascii_control() => (previous, next) == ('\r', '\n'),
        Some('\u{200D}') if !next.is_ascii() && !next.is_alphanumeric() && !is_flag(&next) => true,
        Some(_) => extends(next) || (is_flag(&next) && before.take(256).take_while(is_flag).count() % 2 == 1),
    }
}

/// Whether a byte offset has letters or digits of one word on both sides. Unspaced text may be cut anywhere.
pub fn splits_word(text: &str, at: usize) -> bool {
    let in_word = |c: char| {
        c.is_alphanumeric() && !is_unspaced(c) && !matches!(c, '\u{E00}'..='\u{EFF}' | '\u{FF66}'..='\u{FF9F}')
    };
    // A combining accent belongs to the letter before it.
    text[at..].starts_with(in_word) && text[..at].trim_end_matches(extends).ends_with(in_word)
}

fn trim_by(text: &str, range: Range<usize>, is_edge: impl Fn(char) -> bool) -> Range<usize> {
    let rest = text[range.clone()].trim_start_matches(&is_edge);
    let start = range.end - rest.len();
    start..start + rest.trim_end_matches(&is_edge).len()
}

/// The range without white space at its edges.
pub fn trim(text: &str, range: Range<usize>) -> Range<usize> {
    trim_by(text, range, char::is_whitespace)
}

/// The range without white space or punctuation at its edges.
pub fn trim_to_words(text: &str, range: Range<usize>) -> Range<usize> {
    trim_by(text, range, |c| c.is_whitespace() || is_punctuation(c))
}

/// The start of a text on one line, for a message.
pub fn opening(text: &str) -> String {
    let end = text.char_indices().nth(48).map_or(text.len(), |(at, _)| at);
    let mut start = text[..end].to_owned();
    if start.bytes().any(|byte| byte < b' ') {
        start = start.replace(|c: char| c < ' ', " ");
    }
    if end < text.len() { start.trim_end().to_owned() + "…" } else { start }
}

/// The same in quotation marks.
pub fn excerpt(text: &str) -> String {
    format!("“{}”", opening(text))
}

/// The first few of some names, for a message.
pub fn first_few(names: &[impl AsRef<str>]) -> String {
    let shown: Vec<&str> = names.iter().take(3).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The words of a text as UTF-16 spans: what white space parts, without the punctuation around it. In Chinese and
/// Japanese, each character is a word.
pub fn words(text: &str) -> Vec<[i64; 2]> {
    let (mut words, mut at, mut is_open) = (Vec::<[i64; 2]>::with_capacity(text.len() / 6), 0, false);
    for c in text.chars() {
        let end = at + c.len_utf16() as i64;
        if c.is_whitespace() {
            is_open = false;
        } else if c.is_ascii_alphanumeric() || !is_punctuation(c) {
            let is_alone = !c.is_ascii() && is_unspaced(c);
            match words.last_mut().filter(|_| is_open && !is_alone) {
                Some(word) => word[1] = end,
                None => words.push([at, end]),
            }
            is_open = !is_alone;
        }
        at = end;
    }
    words
}

/// A number with its noun, as in "1 item" and "2 items".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
