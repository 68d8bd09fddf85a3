//! What the trees are trained on. The features are the very ones that they are later given.

use super::paper::Paper;
use super::part::{features, mentioned};
use super::plan::{Shelf, tokens};
use super::prompters::Analysis;
use super::rouge::rouge;
use super::sections::Section;
use crate::Result;
use serde::Serialize;
use std::collections::BTreeSet;
use tsify::Tsify;

/// A missing feature is `null`.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Row {
    /// Of the passage, the sentence or the paper.
    pub index: usize,
    pub features: Vec<f32>,
    pub target: f32,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    #[tsify(type = "string[]")]
    pub tokens: BTreeSet<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PaperExamples {
    /// The target is whether the headings put a passage in the review part.
    pub part: Vec<Row>,
    /// The references in their order of first mention: in the review part, and in related work alone.
    pub mentions: [Vec<usize>; 2],
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct TopicExamples {
    pub sentences: Vec<String>,
    /// For each citing sentence, its candidates.
    pub cited: Vec<Vec<Row>>,
    /// With the citing sentences, and without. The target is a sentence's ROUGE-2 precision against the summary.
    pub salience: [Vec<Row>; 2],
}

fn row((index, features): (usize, Vec<f32>), target: f32) -> Row {
    Row { index, features, target, tokens: BTreeSet::new() }
}

pub fn paper_examples(paper: &Paper) -> PaperExamples {
    let sections = Vec::from_iter(paper.passages.iter().map(Section::of));
    let is_review = |at: usize| sections[at].is_some_and(Section::is_review);
    let is_related = |at: usize| {
        is_review(at)
            && [&paper.passages[at].section, &paper.passages[at].within]
                .iter()
                .any(|own| own.to_lowercase().contains("related"))
    };
    PaperExamples {
        part: features(paper)
            .into_iter()
            .map(|own| (f32::from(is_review(own.0)), own))
            .map(|(target, own)| row(own, target))
            .collect(),
        mentions: [mentioned(paper, is_review), mentioned(paper, is_related)],
    }
}

/// For papers in their order of first mention. The target falls from 1 to 0.
pub fn order_examples(papers: &[Paper]) -> Vec<Row> {
    let shelf = Shelf::new(papers);
    let example = |(features, paper): (Vec<f32>, &&Paper)| {
        let index = papers.iter().position(|own| std::ptr::eq(own, *paper)).expect("the shelf holds these papers");
        Row {
            index,
            features,
            target: 1.0 - index as f32 / (papers.len() - 1).max(1) as f32,
            tokens: tokens(&paper.about),
        }
    };
    shelf.features().into_iter().zip(&shelf.papers).map(example).collect()
}

pub fn topic_examples(paper: &Paper, citances: &[String], summary: &str) -> Result<TopicExamples> {
    let analyses = [&Vec::from_iter(citances.iter().map(String::as_str))[..], &[]].map(|own| Analysis::new(paper, own));
    let sentences = Vec::from_iter(analyses[0].sentences.iter().map(|own| analyses[0].text(own).to_owned()));
    let targets =
        sentences.iter().map(|own| Ok(rouge(own, &[summary])?.rouge2.precision as f32)).collect::<Result<Vec<_>>>()?;
    let salience = |own: &Analysis| {
        own.salience_features().into_iter().enumerate().zip(&targets).map(|(own, &target)| row(own, target)).collect()
    };
    let cited = |at: usize| analyses[0].pair_features(at).into_iter().map(|own| row(own, 0.0)).collect();
    Ok(TopicExamples {
        cited: (0..citances.len()).map(cited).collect(),
        salience: analyses.each_ref().map(salience),
        sentences,
    })
}
