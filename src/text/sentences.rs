//! Sentences: Unicode's boundaries (UAX #29), less those after abbreviations, initials and list numbers.

use super::abbreviations::ends_in_abbreviation;
use super::paragraphs::is_bare_number;
use super::words::trim;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// The sentences of one paragraph of `text`, without white space at their edges.
pub fn sentences(text: &str, paragraph: Range<usize>) -> Vec<Range<usize>> {
    // UAX #29 breaks at every line end, but inside a paragraph a line end is only a space.
    let flat = text[paragraph.clone()].replace(['\n', '\r'], " ");
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, piece) in flat.split_sentence_bound_indices() {
        let end = at + piece.len();
        let unfinished = ends_in_abbreviation(piece, &flat[end..]) || (at == start && is_bare_number(piece));
        if end == flat.len() || !unfinished {
            sentences.push(trim(text, paragraph.start + start..paragraph.start + end));
            start = end;
        }
    }
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}
