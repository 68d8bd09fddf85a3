//! Naito, Inoue and Inui's analyses of a crowd's sentences, and the choice of test questions from a pilot.

use super::documents::Batch;
use super::models::Ballot;
use super::statistics::{Correlation, p_value};
use super::{Crowd, pieces};
use crate::Result;
use crate::agreement::intervals::{Frame, lot};
use crate::agreement::labels::Table;
use crate::agreement::measure::{Mean, Scope, share};
use crate::agreement::spans::{UNLABELLED, f1};
use crate::arranging::Arrange;
use crate::model::{Annotation, Corpus, Document, Role};
use crate::task::Asked;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct HeatMap {
    pub document: String,
    pub workers: usize,
    /// Its `sentences.f1`.
    #[tsify(type = "number | null")]
    pub agreement: Option<f64>,
    /// For each label, each sentence's votes.
    #[tsify(type = "Record<string, number[]>")]
    pub votes: BTreeMap<String, Vec<u32>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CurvePoint {
    pub min_votes: usize,
    /// The vote's F1 against gold over sentences, by label; `null` where neither has the label.
    #[tsify(type = "Record<string, number | null>")]
    pub f1: BTreeMap<String, Option<f64>>,
}

/// Between a document's `sentences.f1` and its number of sentences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct LengthCorrelation {
    #[tsify(type = "number | null")]
    pub r: Option<f64>,
    /// Two-sided.
    #[tsify(type = "number | null")]
    pub p: Option<f64>,
    pub n: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

pub fn frame(documents: &[&Document]) -> Frame {
    Frame::new(documents.iter().map(|document| lot(document.id.as_bytes(), 0)).collect(), "documents", 1000, 0)
}

pub fn block(frame: &Frame, document: &Document) -> u32 {
    frame.block(lot(document.id.as_bytes(), 0))
}

fn name(batch: &Batch, label: u32) -> String {
    batch.label(label).map_or(UNLABELLED, String::as_str).to_owned()
}

fn curve(batch: &Batch, with_labels: bool) -> Vec<CurvePoint> {
    let (special, mut table, mut right) = (batch.special(), Table::default(), Vec::new());
    for (panel, gold) in batch.panels.iter().zip(batch.gold).filter_map(|(panel, gold)| Some((panel, gold.as_ref()?))) {
        panel.rate_pieces(panel.text().sentences(), special, &mut table);
        right.extend(pieces::known(gold, panel.text().sentences(), special, with_labels).flatten());
    }
    let ballot = Ballot { table: &table, ..batch.ballot(0, &[]) };
    let verdicts = ballot.vote(1, false);
    let point = |min_votes: usize| {
        // For each label: the sentences that both give it, and each one's.
        let mut counts = BTreeMap::<u32, [usize; 2]>::new();
        for ((item, verdict), &right) in table.items().zip(&verdicts).zip(&right) {
            let Some(given) = verdict.label else { continue };
            let has_enough = (verdict.confidence * item.ratings.len() as f64).round() as usize >= min_votes;
            counts.entry(right).or_default()[1] += 1;
            let [both, all] = counts.entry(given).or_default();
            (*both, *all) = (*both + usize::from(has_enough && given == right), *all + usize::from(has_enough));
        }
        counts.remove(&special[1]);
        CurvePoint {
            min_votes,
            f1: counts.into_iter().map(|(label, [both, all])| (name(batch, label), share(2 * both, all))).collect(),
        }
    };
    (1..=table.items().map(|item| item.ratings.len()).max().unwrap_or(0)).map(point).collect()
}

pub fn of_sentences(batch: &Batch, frame: &Frame, with_labels: bool, crowd: &mut Crowd) {
    let (names, mut correlation) = (&batch.lexicon.labels.shown, Correlation::default());
    let overall = f1::sentences(batch.panels, names, Scope { blocks: frame.blocks(), by_label: true });
    crowd.measures.0.insert_before(0, "sentences.f1".into(), frame.finish(overall));
    if names.len() > Scope::MOST_LABELS {
        return;
    }
    for panel in batch.panels.iter().filter(|panel| panel.text().offsets.is_some()) {
        let (sentences, mut votes) = (panel.text().sentences().len(), BTreeMap::<u32, Vec<u32>>::new());
        for &(sentence, label) in panel.sides.iter().flat_map(|&side| panel.marks(side).sentences()) {
            votes.entry(label).or_insert_with(|| vec![0; sentences])[sentence as usize] += 1;
        }
        let agreement = f1::sentences(std::slice::from_ref(panel), names, Scope::default()).measure.value;
        agreement.into_iter().for_each(|agreement| correlation.add([agreement, sentences as f64]));
        let votes = votes.into_iter().map(|(label, votes)| (name(batch, label), votes)).collect();
        crowd.heat_maps.push(HeatMap {
            document: panel.text().document.id.clone(),
            workers: panel.sides.len(),
            agreement,
            votes,
        });
    }
    let r = correlation.r();
    let reason = r.is_none().then(|| "it needs three documents, which differ in length and in agreement".into());
    crowd.length_correlation =
        Some(LengthCorrelation { r, p: r.map(|r| p_value(r, correlation.n)), n: correlation.n as usize, reason });
    crowd.curve = curve(batch, with_labels);
}

/// A fair question is one that three workers or more did and would on average pass. Of those, the best have high scores
/// and short texts: a text twice as long must score 0.1 more.
pub fn questions(
    batch: &Batch,
    consensus: &[Annotation],
    asked: Asked,
    count: usize,
    warnings: &mut Vec<String>,
) -> Result<Corpus> {
    let mut fair = Vec::new();
    for (at, (panel, work)) in batch
        .panels
        .iter()
        .zip(consensus)
        .enumerate()
        .filter(|(_, (panel, work))| panel.sides.len() > 2 && !work.units.is_empty())
    {
        let scores = panel.text().sides.iter().map(|side| batch.score(at, [work, side.annotation], asked).map(Some));
        let score = scores.collect::<Result<Mean>>()?.value().filter(|&score| batch.job.grading.passes(score));
        fair.extend(score.map(|score| (score - 0.1 * (panel.text().length().unwrap_or(1).max(1) as f64).log2(), at)));
    }
    fair.arrange_by(|a, b| b.0.total_cmp(&a.0));
    let short = (fair.len() < count).then(|| {
        format!(
            "Of {count} test questions, only {} could be picked: on the other texts, workers agree too little.",
            fair.len()
        )
    });
    warnings.extend(short);
    let question = |&(_, at): &(f64, usize)| {
        let gold = Annotation { annotator: Role::Gold.name().into(), role: Role::Gold, ..consensus[at].clone() };
        batch.panels[at].text().document.with(vec![gold])
    };
    Ok(Corpus { documents: fair.iter().take(count).map(question).collect(), ..Corpus::default() })
}
