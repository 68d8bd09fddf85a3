//! A document as the network sees it: a title, and paragraphs of tokens.

use super::tokens::{Tokenizer, Tokens, Word};
use crate::model::Document;
use crate::text::{self, Offsets};
use crate::{Result, limits};
use std::ops::Range;

/// A longer first paragraph is never taken for a title.
const TITLE_BYTES: usize = 400;
/// How much of the title each paragraph is encoded with.
const TITLE_TOKENS: usize = 32;

/// A model that knows no layout reads a text of up to this many bytes as one paragraph, as it learnt them.
const SHORT_TEXT: usize = 1200;

/// Where a paragraph stands in its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    First,
    Middle,
    Last,
    Only,
}

impl Place {
    fn of(index: usize, count: usize) -> Self {
        match (index == 0, index + 1 == count) {
            (true, true) => Self::Only,
            (true, false) => Self::First,
            (false, true) => Self::Last,
            (false, false) => Self::Middle,
        }
    }
}

/// The vocabulary's token for each [`Place`].
pub const PLACE_TOKENS: [&str; 4] = ["[FIRST]", "[MIDDLE]", "[LAST]", "[ONLY]"];

#[derive(Clone)]
pub struct Passage {
    pub place: Place,
    pub tokens: Tokens,
    /// For each word: 1 if it begins a sentence, plus 2 if it ends one.
    pub edges: Vec<u8>,
    /// For each word, how many words the connective that it begins has.
    pub connectives: Vec<u8>,
}

pub struct Passages {
    pub title_text: String,
    pub title: Vec<u32>,
    pub passages: Vec<Passage>,
}

impl Passages {
    /// Splits a document. Words end at the edges of the `given` units, and a paragraph grows to hold each unit that
    /// begins in it, so that every unit is a run of one passage's words.
    pub fn new(
        document: &Document,
        offsets: &Offsets,
        given: &[Range<usize>],
        tokenizer: &Tokenizer,
        layout: bool,
    ) -> Result<Self> {
        let text = offsets.text();
        let mut paragraphs = holding(document.paragraph_ranges(offsets), given);
        let mut title = document.title.as_deref().unwrap_or_default();
        if opens_with_title(text, &paragraphs) && given.iter().all(|unit| unit.start >= paragraphs[0].end) {
            title = &text[paragraphs.remove(0)];
        }
        if !layout {
            title = "";
            if let [first, .., last] = &paragraphs[..]
                && last.end - first.start <= SHORT_TEXT
            {
                paragraphs = Vec::from_iter(Some(first.start..last.end));
            }
        }
        let title_text = title[..title.floor_char_boundary(TITLE_BYTES)].to_owned();
        let mut title = tokenizer.tokenize(&title_text, 0..title_text.len(), &[]).ids;
        title.truncate(TITLE_TOKENS);

        let mut cuts: Vec<usize> = given.iter().flat_map(|unit| [unit.start, unit.end]).collect();
        cuts.sort_unstable();
        let mut tokenized = Vec::new();
        let mut count = 0;
        for paragraph in paragraphs {
            let tokens = tokenizer.tokenize(text, paragraph, &cuts);
            count += tokens.ids.len();
            limits::TOKENS.check(count)?;
            tokenized.extend((!tokens.ids.is_empty()).then_some(tokens));
        }

        let starts: Vec<usize> = document.sentence_ranges(offsets).iter().map(|sentence| sentence.start).collect();
        let count = tokenized.len();
        let passages = tokenized.into_iter().enumerate().map(|(index, tokens)| {
            let place = if layout { Place::of(index, count) } else { Place::Only };
            let begins = |word: usize| {
                word == 0 || tokens.words.get(word).is_none_or(|w| starts.binary_search(&w.bytes.start).is_ok())
            };
            let edges = (0..tokens.words.len()).map(|w| u8::from(begins(w)) + 2 * u8::from(begins(w + 1))).collect();
            let connective = |word: usize| tokenizer.connective(text, &tokens.words[word..]) as u8;
            Passage { place, connectives: (0..tokens.words.len()).map(connective).collect(), tokens, edges }
        });
        Ok(Self { title_text, title, passages: passages.collect() })
    }

    /// Begins a new paragraph at each of the words in `breaks`, which has a list for each passage.
    pub fn split(&mut self, breaks: Vec<Vec<usize>>) {
        let mut parts = Vec::new();
        for (mut passage, breaks) in self.passages.drain(..).zip(breaks) {
            let tails: Vec<Passage> = breaks.into_iter().rev().map(|word| passage.split_off(word)).collect();
            parts.extend(std::iter::once(passage).chain(tails.into_iter().rev()));
        }
        let count = parts.len();
        parts.iter_mut().enumerate().for_each(|(index, part)| part.place = Place::of(index, count));
        self.passages = parts;
    }

    /// For each passage, the indexes of the `units` in it and the words that each covers. `units` are in text order.
    pub fn locate(&self, units: &[Range<usize>]) -> Vec<(Vec<usize>, Vec<Range<usize>>)> {
        let mut located = vec![(Vec::new(), Vec::new()); self.passages.len()];
        for (index, bytes) in units.iter().enumerate() {
            let is_before = |word: &Word| word.bytes.end <= bytes.start;
            let passage = self.passages.partition_point(|passage| passage.tokens.words.last().is_some_and(is_before));
            let words = self.passages.get(passage).map_or(&[][..], |passage| &passage.tokens.words);
            let covered = words.partition_point(is_before)..words.partition_point(|word| word.bytes.start < bytes.end);
            if !covered.is_empty() {
                located[passage].0.push(index);
                located[passage].1.push(covered);
            }
        }
        located
    }
}

impl Passage {
    fn split_off(&mut self, word: usize) -> Self {
        let mut words = self.tokens.words.split_off(word);
        let first = words[0].tokens.start;
        words.iter_mut().for_each(|word| word.tokens = word.tokens.start - first..word.tokens.end - first);
        Self {
            place: self.place,
            tokens: Tokens { ids: self.tokens.ids.split_off(first), words },
            edges: self.edges.split_off(word),
            connectives: self.connectives.split_off(word),
        }
    }

    /// For each word, the number of its sentence.
    pub fn sentence_numbers(&self) -> Vec<usize> {
        let count = |begun: &mut usize, edge: &u8| {
            *begun += usize::from(edge & 1);
            Some(*begun)
        };
        self.edges.iter().scan(0, count).collect()
    }

    /// Each unit's marker ("In addition, I believe that"). It begins at the start of the unit's sentence or the end of the
    /// previous unit, whichever is later, and takes in a connective that opens the unit. The rest of the unit is its
    /// proposition. `units` are runs of words in text order.
    pub fn markers(&self, units: &[Range<usize>]) -> Vec<Range<usize>> {
        let previous_ends = std::iter::once(0).chain(units.iter().map(|unit| unit.end));
        let marker = |(unit, previous): (&Range<usize>, usize)| {
            let earliest = previous.min(unit.start);
            let start = (earliest..=unit.start).rev().find(|&word| self.edges[word] & 1 == 1).unwrap_or(earliest);
            start..(unit.start + usize::from(self.connectives[unit.start])).min(unit.end - 1)
        };
        units.iter().zip(previous_ends).map(marker).collect()
    }
}

/// The union of the paragraphs and the units: ranges that overlap become one.
fn holding(mut paragraphs: Vec<Range<usize>>, units: &[Range<usize>]) -> Vec<Range<usize>> {
    paragraphs.extend_from_slice(units);
    paragraphs.sort_by_key(|range| range.start);
    paragraphs.dedup_by(|next, open| {
        let overlaps = next.start < open.end;
        if overlaps {
            open.end = open.end.max(next.end);
        }
        overlaps
    });
    paragraphs
}

/// A title is a short first paragraph that does not end like a statement, or that alone is set off by a blank line.
fn opens_with_title(text: &str, paragraphs: &[Range<usize>]) -> bool {
    let [first, second, rest @ ..] = paragraphs else { return false };
    let set_off = |a: &Range<usize>, b: &Range<usize>| text::lines(&text[a.end..b.start]).count() > 1;
    let is_heading = !text[first.clone()].trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', ':'])
        && text::sentences(text, first.clone()).len() <= 2;
    let alone_set_off = set_off(first, second) && rest.first().is_some_and(|third| !set_off(second, third));
    first.len() <= TITLE_BYTES && (is_heading || alone_set_off)
}
