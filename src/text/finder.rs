//! Finding a quotation in a text, whatever its case, spacing and punctuation.

use super::words::{splits_word, trim_to_words};
use std::ops::Range;

/// A text in lower case, with single spaces and straight quotation marks, and without punctuation at its edges.
pub fn normalise(text: &str) -> String {
    let words: Vec<&str> = text[trim_to_words(text, 0..text.len())].split_whitespace().collect();
    words.join(" ").to_lowercase().replace(['‘', '’'], "'").replace(['“', '”'], "\"")
}

/// Each letter and digit in lower case, with the byte that it came from.
fn letters(text: &str) -> impl Iterator<Item = (char, usize)> + '_ {
    let kept = text.char_indices().filter(|(_, c)| c.is_alphanumeric());
    kept.flat_map(|(at, c)| c.to_lowercase().map(move |lower| (lower, at)))
}

pub struct Finder<'a> {
    text: &'a str,
    letters: String,
    /// For each byte of `letters`, the byte of `text` at which its character starts.
    origins: Vec<u32>,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut finder = Self { text, letters: String::new(), origins: Vec::new() };
        for (letter, at) in letters(text) {
            finder.letters.push(letter);
            finder.origins.resize(finder.letters.len(), at as u32);
        }
        finder
    }

    /// The first occurrence from byte `from` on that cuts no word: a literal one if there is any, else one with the
    /// same letters and digits.
    pub fn find(&self, quote: &str, from: usize) -> Option<Range<usize>> {
        let is_whole =
            |found: &Range<usize>| !splits_word(self.text, found.start) && !splits_word(self.text, found.end);
        let literal = Some(quote.trim()).filter(|quote| !quote.is_empty())?;
        let exact =
            self.text[from..].match_indices(literal).map(|(at, _)| from + at..from + at + literal.len()).find(is_whole);
        exact.or_else(|| {
            let needle = Some(letters(quote).map(|(letter, _)| letter).collect::<String>())
                .filter(|needle| !needle.is_empty())?;
            let skipped = self.origins.partition_point(|&origin| (origin as usize) < from);
            let origin = |at: usize| self.origins[skipped + at] as usize;
            let matches = self.letters[skipped..].match_indices(&needle);
            matches
                .map(|(at, _)| origin(at)..self.text.ceil_char_boundary(origin(at + needle.len() - 1) + 1))
                .find(is_whole)
        })
    }
}
