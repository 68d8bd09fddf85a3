//! Lines and paragraphs.

use super::abbreviations::ends_in_abbreviation;
use super::words::{is_unspaced, trim};
use std::ops::Range;

/// Hard-wrapped text has no line wider than this many columns.
const WRAP_COLUMNS: usize = 120;

/// Each line without its line end, which is LF, CRLF or a bare CR.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.as_bytes().get(start..).filter(|rest| !rest.is_empty())?;
        let length = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// The paragraphs of a text, without white space at their edges.
///
/// A blank line always ends one. In hard-wrapped text nothing else does; otherwise every line break does, except
/// after an abbreviation or a bare number, or before a lower-case letter.
pub fn paragraphs(text: &str) -> Vec<Range<usize>> {
    let body = text.trim();
    let wrapped = lines(body).any(|line| body[line].trim().is_empty())
        && lines(body).all(|line| columns(body[line].trim_end()) <= WRAP_COLUMNS);
    let mut paragraphs: Vec<Range<usize>> = Vec::new();
    let mut previous = "";
    for line in lines(text).map(|line| trim(text, line)) {
        let current = &text[line.clone()];
        if !current.is_empty() {
            match paragraphs.last_mut() {
                Some(open) if !previous.is_empty() && (wrapped || runs_on(previous, current)) => open.end = line.end,
                _ => paragraphs.push(line),
            }
        }
        previous = current;
    }
    paragraphs
}

fn columns(line: &str) -> usize {
    line.chars().map(|c| 1 + usize::from(is_unspaced(c))).sum()
}

fn runs_on(line: &str, next: &str) -> bool {
    next.starts_with(char::is_lowercase) || is_bare_number(line) || ends_in_abbreviation(line, next)
}

/// A number on its own, as in "12." or "(3)".
pub(super) fn is_bare_number(text: &str) -> bool {
    text.contains(char::is_numeric) && text.trim().chars().all(|c| c.is_numeric() || matches!(c, '.' | '(' | ')'))
}
