//! A review as it is written: text with citations as `[@key]`, and the quotations that were put into it.

use super::paper::Paper;
use super::terms::word_ranges;
use crate::model::Span;
use crate::text::Offsets;
use crate::{Result, limits};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tsify::Tsify;

/// So many of a quotation's words in a row are still that quotation. Japanese has about two characters to a word.
const VERBATIM_WORDS: usize = 7;
/// Anything shorter is a term, which needs no quotation marks.
const SHORTEST: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Quotation {
    /// The id of its source.
    pub paper: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(expecting = "a draft, as { text, quotations }")]
pub struct Draft {
    /// A blank line ends a paragraph, and `#` opens a heading.
    pub text: String,
    #[serde(default)]
    pub quotations: Vec<Quotation>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct DraftState {
    /// Where the text is still a source's own words.
    pub verbatim: Vec<Span>,
    /// The ids of the papers that it does not cite yet.
    pub uncovered: Vec<String>,
    /// Keys that it cites, but that no paper has.
    pub unknown: Vec<String>,
    /// For each paper, the key to cite it by.
    pub keys: Vec<String>,
}

/// Each citation, with its keys.
pub fn citations(text: &str) -> impl Iterator<Item = (Range<usize>, Vec<&str>)> {
    pattern!(r"\[@[\w:.\-]+(?:[;,] ?@[\w:.\-]+)*\]").find_iter(text).map(|found| {
        let keys = found.as_str().split('@').skip(1).map(|key| key.trim_end_matches([']', ';', ',', ' ']));
        (found.range(), keys.collect())
    })
}

/// The stretches of the text that repeat a quotation, in order, each with the quotation's index.
pub fn verbatim(Draft { text, quotations }: &Draft) -> Vec<(Range<usize>, usize)> {
    let mut openings = FxHashMap::<Vec<String>, usize>::default();
    let mut sizes = std::collections::BTreeSet::new();
    for (at, quotation) in quotations.iter().enumerate() {
        let words = super::terms::words(&quotation.text);
        let scale = 1 + usize::from(quotation.text.starts_with(crate::text::is_unspaced));
        let size = words.len().min(scale * VERBATIM_WORDS);
        if size >= scale * SHORTEST {
            sizes.insert(size);
            openings.extend(words.windows(size).map(|run| (run.to_vec(), at)));
        }
    }
    let mut found = Vec::<(Range<usize>, usize)>::new();
    let cuts = citations(text).map(|own| own.0).chain(pattern!(r"\n\s*\n").find_iter(text).map(|own| own.range()));
    let mut cuts = Vec::from_iter(cuts.chain(std::iter::once(text.len()..text.len())));
    cuts.sort_by_key(|own| own.start);
    let mut from = 0;
    for cut in cuts {
        let ranges = Vec::from_iter(word_ranges(&text[from..cut.start]).map(|own| from + own.start..from + own.end));
        let words = Vec::from_iter(ranges.iter().map(|own| text[own.clone()].to_lowercase()));
        for (at, size) in (0..words.len()).flat_map(|at| sizes.iter().map(move |&size| (at, size))) {
            let Some(&source) = words.get(at..at + size).and_then(|run| openings.get(run)) else { continue };
            let bytes = ranges[at].start..ranges[at + size - 1].end;
            match found.last_mut().filter(|last| last.0.end > bytes.start) {
                Some(last) => last.0.end = last.0.end.max(bytes.end),
                None => found.push((bytes, source)),
            }
        }
        from = cut.end;
    }
    // A bracket that a quotation opens, it also closes.
    for (bytes, _) in &mut found {
        let own = &text[bytes.clone()];
        bytes.end += usize::from(
            text[bytes.end..].starts_with(')') && own.matches('(').count() > own.matches(')').count()
                || text[bytes.end..].starts_with('%'),
        );
    }
    found
}

pub fn inspect_draft(draft: &Draft, papers: &[Paper]) -> Result<DraftState> {
    limits::PAPER_LENGTH.check(draft.text.len())?;
    let (offsets, keys) = (Offsets::new(&draft.text), Vec::from_iter(papers.iter().map(Paper::key)));
    let cited = indexmap::IndexSet::<&str>::from_iter(citations(&draft.text).flat_map(|own| own.1));
    let known = FxHashSet::from_iter(keys.iter().map(String::as_str));
    Ok(DraftState {
        verbatim: verbatim(draft).into_iter().map(|own| offsets.span(own.0)).collect(),
        uncovered: papers
            .iter()
            .zip(&keys)
            .filter(|own| !cited.contains(own.1.as_str()))
            .map(|own| own.0.id.clone())
            .collect(),
        unknown: cited.iter().filter(|key| !known.contains(*key)).map(|key| key.to_string()).collect(),
        keys,
    })
}
