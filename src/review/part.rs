//! Which paragraphs of a paper review other work, told from where its citations lie and never from its headings.

use super::model::Model;
use super::paper::{ABSTRACT, Paper};
use super::terms::word_ranges;
use rustc_hash::FxHashSet;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ReviewPart {
    /// For each passage; 0 for the abstract.
    pub probabilities: Vec<f32>,
    /// The references that are cited in it, in their order of first mention there.
    pub references: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    words: f32,
    citations: f32,
    first_mentions: f32,
    sentences: f32,
    citing: f32,
    longest_run: f32,
    /// The sum of the citations' places, each from 0 to 1.
    places: f32,
}

impl Counts {
    fn sum(all: &[Self]) -> Self {
        all.iter().fold(Self::default(), |a, b| Self {
            words: a.words + b.words,
            citations: a.citations + b.citations,
            first_mentions: a.first_mentions + b.first_mentions,
            sentences: a.sentences + b.sentences,
            citing: a.citing + b.citing,
            longest_run: a.longest_run.max(b.longest_run),
            places: a.places + b.places,
        })
    }

    fn features(self, whole: Self) -> [f32; 7] {
        let Self { words, citations, first_mentions, sentences, citing, longest_run, places } = self;
        let shares = [citations / whole.citations, first_mentions / whole.first_mentions];
        [
            100.0 * citations / words,
            citing / sentences,
            longest_run,
            shares[0],
            shares[1],
            places / citations,
            words / whole.words,
        ]
    }
}

/// Each passage of the body, by its index, with its features.
pub fn features(paper: &Paper) -> Vec<(usize, Vec<f32>)> {
    let (marks, mut met) = (paper.marks(), FxHashSet::default());
    let body = Vec::from_iter((0..marks.len()).filter(|&at| paper.passages[at].section != ABSTRACT));
    let count = |&at: &usize| {
        let (passage, marks) = (&paper.passages[at], &marks[at]);
        let cites = Vec::from_iter(
            passage.sentence_ranges().iter().map(|own| marks.iter().any(|mark| own.contains(&mark.0.start))),
        );
        Counts {
            words: word_ranges(&passage.text).count() as f32,
            citations: marks.len() as f32,
            first_mentions: marks.iter().filter(|mark| met.insert(mark.1)).count() as f32,
            sentences: cites.len() as f32,
            citing: cites.iter().filter(|&&own| own).count() as f32,
            longest_run: cites.split(|&own| !own).map(<[_]>::len).max().unwrap_or(0) as f32,
            places: marks.iter().map(|mark| mark.0.start as f32 / passage.text.len() as f32).sum(),
        }
    };
    let counts = Vec::from_iter(body.iter().map(count));
    let whole = Counts::sum(&counts);
    let sections = Vec::from_iter(body.chunk_by(|&a, &b| paper.passages[a].section == paper.passages[b].section));
    let (mut rows, mut before) = (Vec::new(), Counts::default());
    for (number, section) in sections.iter().enumerate() {
        let (first, start) = (rows.len(), before);
        let of_section = Counts::sum(&counts[first..][..section.len()]).features(whole);
        for (at, &passage) in (first..).zip(*section) {
            let near = Counts::sum(&counts[at.saturating_sub(2)..counts.len().min(at + 3)]);
            let places = [
                number as f32,
                number as f32 / sections.len() as f32,
                start.words / whole.words,
                before.words / whole.words,
            ];
            let so_far = [
                before.citations / whole.citations,
                before.first_mentions / whole.first_mentions,
                (at - first) as f32,
                section.len() as f32,
            ];
            rows.push((
                passage,
                [
                    &[counts[at].citations][..],
                    &counts[at].features(whole),
                    &of_section,
                    &near.features(whole),
                    &places,
                    &so_far,
                ]
                .concat(),
            ));
            before = Counts::sum(&[before, counts[at]]);
        }
    }
    rows
}

/// The references that some passages cite, in their order of first mention.
pub fn mentioned(paper: &Paper, is_in: impl Fn(usize) -> bool) -> Vec<usize> {
    let cited = paper.marks().into_iter().enumerate().filter(|(at, _)| is_in(*at)).flat_map(|(_, marks)| marks);
    indexmap::IndexSet::<usize>::from_iter(cited.map(|mark| mark.1)).into_iter().collect()
}

pub fn review_part(paper: &Paper, model: &Model) -> ReviewPart {
    let mut probabilities = vec![0.0; paper.passages.len()];
    features(paper).into_iter().for_each(|(at, row)| probabilities[at] = model.part.probability(&row));
    ReviewPart { references: mentioned(paper, |at| probabilities[at] >= 0.5), probabilities }
}
