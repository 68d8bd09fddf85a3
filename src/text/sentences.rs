//! Sentences: Unicode's boundaries (UAX #29), less those after abbreviations, initials and list numbers, and
//! those within a quotation that its sentence goes on from.

use super::abbreviations::ends_in_abbreviation;
use super::paragraphs::is_bare_number;
use super::words::trim;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// In bytes.
const LONGEST_QUOTE: usize = 600;

/// What lies between Unicode's boundaries. The segmenter is slow, and its rules look back no further than the letter
/// before a full stop, so it skips each piece's opening run of plain words.
fn pieces(flat: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut start = 0;
    std::iter::from_fn(move || {
        let plain = flat[start..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b" ,;:'-".contains(byte));
        let from = start + plain.count().saturating_sub(1);
        let end = from + flat[from..].split_sentence_bounds().next()?.len();
        Some(std::mem::replace(&mut start, end)..end)
    })
}

/// The sentences of one paragraph of `text`, without white space at their edges.
pub fn sentences(text: &str, paragraph: Range<usize>) -> Vec<Range<usize>> {
    // UAX #29 breaks at every line end, but inside a paragraph a line end is only a space.
    let flat = text[paragraph.clone()].replace(['\n', '\r'], " ");
    let mut sentences = Vec::new();
    let mut start = 0;
    for Range { start: at, end } in pieces(&flat) {
        let piece = &flat[at..end];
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_plain_words_changes_no_boundary() {
        let parts = [
            "a", "bc", "D", "7", " ", " ", ".", ". ", "?", ",", "-", "'", "\"", ")", "é", "Я", "。", "\u{301}",
            "\u{2029}",
        ];
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            let text: String = (0..rng.usize(..14)).map(|_| parts[rng.usize(..parts.len())]).collect();
            let ours: Vec<&str> = pieces(&text).map(|piece| &text[piece]).collect();
            assert_eq!(ours, Vec::from_iter(text.split_sentence_bounds()), "{text:?}");
        }
    }
}
