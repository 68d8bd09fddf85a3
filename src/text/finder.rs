//! Finding a quotation in a text, whatever its case, spacing and quotation marks.

use super::words::trim_to_words;
use std::ops::Range;

/// Appends the comparable form of a character: lower case, straight quotation marks and single spaces.
fn push_normalised(c: char, out: &mut String) {
    match c {
        '‘' | '’' => out.push('\''),
        '“' | '”' => out.push('"'),
        _ if !c.is_whitespace() => out.extend(c.to_lowercase()),
        _ if !out.ends_with(' ') => out.push(' '),
        _ => {}
    }
}

/// The comparable form of a text, without white space or punctuation at its edges.
pub fn normalise(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    text[trim_to_words(text, 0..text.len())].chars().for_each(|c| push_normalised(c, &mut out));
    out
}

pub struct Finder<'a> {
    text: &'a str,
    normalised: String,
    /// For each byte of `normalised`, and for its end, the byte of `text` that it came from.
    origins: Vec<u32>,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut normalised, mut origins) = (String::new(), Vec::new());
        for (at, c) in text.char_indices() {
            push_normalised(c, &mut normalised);
            origins.resize(normalised.len(), at as u32);
        }
        origins.push(text.len() as u32);
        Self { text, normalised, origins }
    }

    /// The first occurrence that starts at or after byte `from`: a literal one if there is any, else a normalised one.
    pub fn find(&self, quote: &str, from: usize) -> Option<Range<usize>> {
        let literal = Some(quote.trim()).filter(|quote| !quote.is_empty())?;
        if let Some(at) = self.text[from..].find(literal) {
            return Some(from + at..from + at + literal.len());
        }
        let needle = Some(normalise(quote)).filter(|needle| !needle.is_empty())?;
        let skipped = self.origins.partition_point(|&origin| (origin as usize) < from);
        let start = skipped + self.normalised[skipped..].find(&needle)?;
        Some(self.origins[start] as usize..self.origins[start + needle.len()] as usize)
    }
}
