//! The sentences in which other papers cite a paper.

use super::Prompt;
use crate::review::citations::{NamedMark, named_marks};
use crate::review::collection::cited_papers;
use crate::review::paper::Paper;
use crate::review::readers::CITANCE;
use crate::review::terms::{Vocabulary, word_ranges};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A sentence that cites many works says little of each, and so does a very short one.
fn prompt(paper: &Paper, passage: usize, bytes: Range<usize>, works: usize) -> Prompt {
    let words = word_ranges(&paper.passages[passage].text[bytes.clone()]).count().min(20);
    Prompt::new(paper, passage, bytes, words as f32 / 20.0 / (works.max(1) as f32).sqrt())
}

/// For each paper, by the bibliographies of the others.
pub fn linked(papers: &[Paper]) -> Vec<Vec<Prompt>> {
    let mut citing = vec![Vec::new(); papers.len()];
    for (paper, cited) in papers.iter().zip(cited_papers(papers)) {
        for (passage, marks) in
            paper.marks().into_iter().enumerate().filter(|(_, own)| own.iter().any(|mark| cited[mark.1].is_some()))
        {
            for sentence in paper.passages[passage].sentence_ranges() {
                let works = BTreeSet::from_iter(
                    marks.iter().filter(|mark| sentence.contains(&mark.0.start)).map(|mark| mark.1),
                );
                for at in works.iter().filter_map(|&work| cited[work]) {
                    citing[at].push(prompt(paper, passage, sentence.clone(), works.len()));
                }
            }
        }
    }
    citing
}

/// From papers without a bibliography, by names and year. If the cited paper's own are unknown, they are taken to be those
/// that the most papers use, in sentences most like its title and abstract.
pub fn unlinked(papers: &[Paper], cited: usize) -> Vec<Prompt> {
    let (mut found, mut candidates) = (Vec::new(), Vec::<(Prompt, Vec<NamedMark>)>::new());
    for paper in
        papers.iter().enumerate().filter(|(at, own)| *at != cited && own.references.is_empty()).map(|own| own.1)
    {
        for (at, passage) in paper.passages.iter().enumerate() {
            for sentence in passage.sentence_ranges() {
                match named_marks(&passage.text[sentence.clone()]) {
                    marks if passage.section == CITANCE => found.push(prompt(paper, at, sentence, marks.len())),
                    marks if marks.is_empty() => {}
                    marks => candidates.push((prompt(paper, at, sentence, marks.len()), marks)),
                }
            }
        }
    }
    let (about, key) = (&papers[cited].about, |mark: &NamedMark| (mark.names[0].clone(), mark.year));
    let mut vocabulary = Vocabulary::default();
    let terms = Vec::from_iter(candidates.iter().map(|(own, _)| vocabulary.add(&own.text)));
    let opening = papers[cited].passages.first().map(|own| own.text.as_str());
    let topic = vocabulary.terms(&Vec::from_iter(about.title.as_deref().into_iter().chain(opening)).join(" "));
    let (topic, mut support) = (vocabulary.vector(&topic), BTreeMap::<_, BTreeMap<&str, f32>>::new());
    for ((own, marks), terms) in candidates.iter().zip(&terms) {
        let likeness = 0.1 + vocabulary.vector(terms).cosine(&topic);
        for mark in marks {
            let best = support.entry(key(mark)).or_default().entry(&own.paper).or_default();
            *best = best.max(likeness);
        }
    }
    let likeliest =
        support.iter().max_by(|a, b| a.1.values().sum::<f32>().total_cmp(&b.1.values().sum())).map(|own| own.0.clone());
    let names_it = |mark: &NamedMark| match about.authors[..] {
        [] => Some(key(mark)) == likeliest,
        _ => mark.fit(about) > 0 && about.year.is_none_or(|year| year == mark.year),
    };
    found.extend(candidates.into_iter().filter(|(_, marks)| marks.iter().any(names_it)).map(|own| own.0));
    found
}
