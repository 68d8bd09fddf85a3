//! Sentences: Unicode's boundaries (UAX #29), less those after abbreviations, initials and list numbers, and
//! those within a quotation that its sentence goes on from.

use super::abbreviations::ends_in_abbreviation;
use super::paragraphs::is_bare_number;
use super::words::trim;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// In bytes.
const LONGEST_QUOTE: usize = 600;

/// The sentences of one paragraph of `text`, without white space at their edges.
pub fn sentences(text: &str, paragraph: Range<usize>) -> Vec<Range<usize>> {
    // UAX #29 breaks at every line end, but inside a paragraph a line end is only a space.
    let flat = text[paragraph.clone()].replace(['\n', '\r'], " ");
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, piece) in flat.split_sentence_bound_indices() {
        let end = at + piece.len();
        // Japanese brackets that are never closed must not swallow the paragraph.
        let is_quoting = |[open, close]: [char; 2]| {
            let near = &flat[flat.floor_char_boundary(end.saturating_sub(LONGEST_QUOTE).max(start))..end];
            near.rfind(open) > near.rfind(close)
                && flat[end..flat.floor_char_boundary(end + LONGEST_QUOTE)].contains(close)
        };
        let after = &flat[end..];
        let goes_on = after.starts_with(char::is_lowercase)
            && piece.trim_end().ends_with(['"', '”', '“', '»', '«', '’', ')'])
            || piece.ends_with(['」', '』', '）']) && after.starts_with(['と', 'っ', 'が', 'は', 'を', 'の', 'に']);
        let unfinished = goes_on
            || ends_in_abbreviation(&flat[start..end], after)
            || (at == start && is_bare_number(piece))
            || (!piece.is_ascii() && [['「', '」'], ['『', '』'], ['（', '）']].into_iter().any(is_quoting));
        if end == flat.len() || !unfinished {
            sentences.push(trim(text, paragraph.start + start..paragraph.start + end));
            start = end;
        }
    }
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}
