//! Classes of characters, the edges of words, and text as messages show it.

use std::ops::Range;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_segmentation::GraphemeCursor;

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

/// Whether a byte offset falls inside what a reader sees as one character.
pub fn splits_grapheme(text: &str, at: usize) -> bool {
    GraphemeCursor::new(at, text.len(), true).is_boundary(text, 0) == Ok(false)
}

/// Whether a byte offset has letters or digits of one word on both sides. Unspaced text may be cut anywhere.
pub fn splits_word(text: &str, at: usize) -> bool {
    let in_word = |c: char| {
        c.is_alphanumeric() && !is_unspaced(c) && !matches!(c, '\u{E00}'..='\u{EFF}' | '\u{FF66}'..='\u{FF9F}')
    };
    // A combining accent belongs to the letter before it.
    text[at..].starts_with(in_word)
        && text[..at].trim_end_matches(|c| matches!(c, '\u{300}'..='\u{36F}')).ends_with(in_word)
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
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(48).collect();
    if chars.next().is_some() { format!("{}…", start.trim_end()) } else { start }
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
