//! The four prompters. [`prompts`] ranks each paper's quotations once; [`suggest`] fits those to a draft, quickly.

mod aspects;
mod citing;
mod features;
mod fitting;
mod phrases;
mod summary;

pub use aspects::Aspect;
pub use features::Analysis;
pub use fitting::{SuggestOptions, suggest};
pub use summary::{Summary, summarise};

use super::collection::check_limits;
use super::model::Model;
use super::paper::Paper;
use super::terms::ranked;
use crate::model::Span;
use crate::text::Offsets;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;
use tsify::Tsify;

/// How long each ranked list is.
const KEPT: usize = 60;

/// A quotation, with its source and its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Prompt {
    pub text: String,
    /// The id of the paper that it is from.
    pub paper: String,
    pub passage: usize,
    /// In the passage.
    pub span: Span,
    pub section: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    pub score: f32,
}

/// Each list has the best first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(expecting = "a paper's prompts")]
pub struct Prompts {
    pub paper: String,
    pub phrases: Vec<Prompt>,
    /// What other papers say where they cite it.
    pub citing: Vec<Prompt>,
    /// Its own sentences that resemble those or, without any, that a summary would have.
    pub cited: Vec<Prompt>,
    #[tsify(type = "Partial<Record<Aspect, Prompt[]>>")]
    pub aspects: BTreeMap<Aspect, Vec<Prompt>>,
    /// Its own sentences, by how much a summary would take from them.
    pub salient: Vec<Prompt>,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options, as { paper }")]
pub struct PromptOptions {
    /// Only for the paper with this id. The others are then taken to cite it, even without a bibliography to show that.
    pub paper: Option<String>,
}

impl Prompt {
    fn new(paper: &Paper, passage: usize, bytes: Range<usize>, score: f32) -> Self {
        let own = &paper.passages[passage];
        let (text, span) = (own.text[bytes.clone()].to_owned(), Offsets::new(&own.text).span(bytes));
        Self { text, paper: paper.id.clone(), passage, span, section: own.section.clone(), page: own.page, score }
    }
}

/// For each sentence, the likelihood that it is among those that a citing sentence speaks of.
fn citedness(analysis: &Analysis, citance: usize, model: &Model) -> Vec<f32> {
    let mut scores = vec![0.0; analysis.sentences.len()];
    analysis.pair_features(citance).into_iter().for_each(|(at, row)| scores[at] = model.cited.probability(&row));
    scores
}

fn of_paper(paper: &Paper, mut citing: Vec<Prompt>, model: &Model) -> Prompts {
    let analysis = Analysis::new(paper, &Vec::from_iter(citing.iter().map(|own| own.text.as_str())));
    let best = |scores: &[f32]| {
        let kept = ranked(scores).into_iter().filter(|&at| scores[at] > 0.0 && analysis.sentences[at].is_quotable);
        let prompt = |at: usize| {
            Prompt::new(paper, analysis.sentences[at].passage, analysis.sentences[at].bytes.clone(), scores[at])
        };
        Vec::from_iter(kept.take(KEPT).map(prompt))
    };
    let salience = Vec::from_iter(analysis.salience_features().iter().map(|row| model.salience.probability(row)));
    let mut cited = if citing.is_empty() { salience.clone() } else { vec![0.0; salience.len()] };
    for (at, prompt) in citing.iter_mut().enumerate() {
        cited.iter_mut().zip(citedness(&analysis, at, model)).for_each(|(sum, own)| *sum += own);
        prompt.score *= analysis.relevance(at);
    }
    citing.sort_by(|a, b| b.score.total_cmp(&a.score));
    citing.truncate(KEPT);
    let on_aspect = |aspect: Aspect| {
        let score = |(sentence, salience)| aspect.fit(analysis.text(sentence), sentence.section) * f32::sqrt(salience);
        (aspect, best(&Vec::from_iter(analysis.sentences.iter().zip(salience.iter().copied()).map(score))))
    };
    Prompts {
        paper: paper.id.clone(),
        phrases: phrases::key_phrases(paper, KEPT),
        citing,
        cited: best(&cited),
        aspects: Aspect::ALL.into_iter().map(on_aspect).collect(),
        salient: best(&salience),
    }
}

pub fn prompts(papers: &[Paper], options: &PromptOptions, model: &Model) -> Result<Vec<Prompts>> {
    check_limits(papers)?;
    let mut citing = citing::linked(papers);
    let Some(id) = &options.paper else {
        return Ok(papers.iter().zip(citing).map(|(paper, citing)| of_paper(paper, citing, model)).collect());
    };
    let unknown = || Error::unknown_name("paper", id, papers.iter().take(20).map(|own| own.id.as_str()));
    let at = papers.iter().position(|paper| paper.id == *id).ok_or_else(unknown)?;
    let mut own = citing.swap_remove(at);
    own.extend(citing::unlinked(papers, at));
    let mut met = rustc_hash::FxHashSet::default();
    own.retain(|prompt| met.insert(super::terms::folded(&prompt.text)));
    Ok(vec![of_paper(&papers[at], own, model)])
}

/// For each citing sentence, the paper's sentences that it most likely speaks of, the likeliest first.
pub fn cited_sentences(paper: &Paper, citances: &[String], model: &Model) -> Result<Vec<Vec<Prompt>>> {
    paper.check_limits()?;
    let analysis = Analysis::new(paper, &Vec::from_iter(citances.iter().map(String::as_str)));
    let best = |citance: usize| {
        let scores = citedness(&analysis, citance, model);
        let prompt = |at: usize| {
            Prompt::new(paper, analysis.sentences[at].passage, analysis.sentences[at].bytes.clone(), scores[at])
        };
        ranked(&scores).into_iter().take(10).map(prompt).collect()
    };
    Ok((0..citances.len()).map(best).collect())
}
