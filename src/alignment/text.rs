//! One document made ready for comparison: its annotations, and the alignment of each pair of them.

use super::lexicon::Lexicon;
use super::pairwise::{Alignment, AlignmentRule};
use super::side::Side;
use crate::model::{Annotation, Document, Span};
use crate::text::Offsets;
use crate::{ErrorCode, Result, limits};
use std::cell::OnceCell;
use std::ops::Range;

pub struct Text<'a> {
    pub document: &'a Document,
    pub offsets: Option<Offsets<'a>>,
    /// By annotator.
    pub sides: Vec<Side<'a>>,
    /// Side `b` with each earlier side `a`, at `b (b − 1) / 2 + a`.
    alignments: Vec<Alignment>,
    sentences: OnceCell<Vec<Span>>,
    words: OnceCell<Vec<Span>>,
}

/// Two annotators on one document.
#[derive(Clone, Copy)]
pub struct Pair<'t, 'a> {
    pub text: &'t Text<'a>,
    pub sides: [&'t Side<'a>; 2],
    pub alignment: &'t Alignment,
    /// Its place among the text's pairs.
    pub index: usize,
}

/// Refuses documents whose annotations, which have these numbers of units, are too much to align.
pub fn check_load(documents: impl Iterator<Item = Vec<usize>>) -> Result<()> {
    let load = |units: Vec<usize>| {
        (units.iter().sum::<usize>() + 10 * units.len()).saturating_mul(units.len().saturating_sub(1))
    };
    limits::COMPARED_UNITS.check(documents.map(load).fold(0, usize::saturating_add))
}

impl<'a> Text<'a> {
    /// Without a rule nothing is aligned, and there are no pairs.
    pub fn new(
        document: &'a Document,
        mut annotations: Vec<&'a Annotation>,
        rule: Option<AlignmentRule>,
        lexicon: &mut Lexicon<'a>,
    ) -> Result<Self> {
        annotations.sort_unstable_by_key(|&work| &work.annotator);
        if let Some([twice, _]) = annotations.array_windows().find(|[a, b]| a.annotator == b.annotator) {
            let cause = format!("document \"{}\" has two annotations by {}; keep one", document.id, twice.annotator);
            return Err(ErrorCode::ConflictingInput.because(cause));
        }
        let offsets = document.offsets();
        let sides: Vec<Side> = annotations.iter().map(|work| Side::new(work, offsets.as_ref(), lexicon)).collect();
        let pairs = sides.iter().enumerate().flat_map(|(index, b)| sides[..index].iter().map(move |a| [a, b]));
        let alignments = pairs.map_while(|pair| Some(Alignment::new(pair, rule?))).collect::<Result<_>>()?;
        Ok(Self { document, offsets, sides, alignments, sentences: OnceCell::new(), words: OnceCell::new() })
    }

    /// `a` is before `b`.
    pub fn pair(&self, [a, b]: [usize; 2]) -> Pair<'_, 'a> {
        let index = b * (b - 1) / 2 + a;
        Pair { text: self, sides: [&self.sides[a], &self.sides[b]], alignment: &self.alignments[index], index }
    }

    pub fn pair_count(&self) -> usize {
        self.alignments.len()
    }

    /// In UTF-16 code units, if the text is there.
    pub fn length(&self) -> Option<i64> {
        self.offsets.as_ref().map(|offsets| offsets.utf16_len() as i64)
    }

    fn spans(&self, ranges: impl FnOnce(&Offsets) -> Vec<Range<usize>>) -> Vec<Span> {
        let Some(offsets) = &self.offsets else { return Vec::new() };
        ranges(offsets).into_iter().map(|range| offsets.span(range)).collect()
    }

    pub fn paragraphs(&self) -> Vec<Span> {
        self.spans(|offsets| self.document.paragraph_ranges(offsets))
    }

    pub fn sentences(&self) -> &[Span] {
        self.sentences.get_or_init(|| self.spans(|offsets| self.document.sentence_ranges(offsets)))
    }

    pub fn words(&self) -> &[Span] {
        self.words
            .get_or_init(|| self.offsets.as_ref().map(|offsets| crate::text::words(offsets.text())).unwrap_or_default())
    }
}

impl Pair<'_, '_> {
    /// The indexes of the links that both sides have.
    pub fn shared_links(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        let links = self.sides[0].links.iter().enumerate();
        links.filter_map(|(index, link)| Some([index, self.sides[1].link(self.alignment.ends(0, link.ends)?)?]))
    }
}
