//! F1 over spans and over sentences, micro-averaged over pairs of annotators and over documents.

use super::{Mark, NO_SPANS, NO_TEXT, continua, slot_name};
use crate::agreement::measure::{Estimate, Ledger, Measure, Scope, Terms};
use crate::agreement::panel::Panel;
use crate::alignment::Overlap;
use crate::alignment::Pair;

/// One F1: how many marks found a partner, out of how many chances.
#[derive(Clone, Default)]
struct Score {
    agreed: f64,
    all: f64,
    documents: usize,
    ledger: Ledger,
}

/// The overall score, then each label's.
struct Scores<'n> {
    scores: Vec<Score>,
    /// The counts of the document at hand: for each label, or for all as one.
    counts: Vec<[usize; 2]>,
    names: &'n [String],
}

impl<'n> Scores<'n> {
    fn new(names: &'n [String], scope: Scope) -> Self {
        let labels = if scope.splits(names.len()) { names.len() + 1 } else { 0 };
        let scores = vec![Score { ledger: scope.ledger(), ..Score::default() }; labels + 1];
        Self { scores, counts: vec![[0; 2]; labels.max(1)], names }
    }

    fn add(&mut self, label: u32, [agreed, all]: [usize; 2]) {
        let at = (label as usize).min(self.counts.len() - 1);
        self.counts[at] = [self.counts[at][0] + agreed, self.counts[at][1] + all];
    }

    fn close(&mut self, panel: &Panel) {
        let total = [0, 1].map(|part| self.counts.iter().map(|own| own[part]).sum());
        let counts = [total].into_iter().chain(self.counts.iter().copied());
        for (score, [agreed, all]) in self.scores.iter_mut().zip(counts).filter(|(_, [_, all])| *all > 0) {
            score.agreed += agreed as f64;
            score.all += all as f64;
            score.documents += 1;
            score.ledger.add(panel.sheet.block, Terms::share(agreed as f64, all as f64));
        }
        self.counts.fill([0; 2]);
    }

    fn finish(self, why_undefined: &'static str) -> Estimate {
        let estimate = |Score { agreed, all, documents, ledger }| {
            Estimate::new(Measure::of((all > 0.0).then(|| agreed / all), documents, why_undefined), ledger)
        };
        let mut estimates = self.scores.into_iter().map(estimate);
        let overall = estimates.next().unwrap_or_default();
        let used = estimates.enumerate().filter(|(_, own)| own.measure.n > 0);
        Estimate { by_label: used.map(|(slot, own)| (slot_name(slot, self.names), own)).collect(), ..overall }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// The same span, once white space and punctuation are trimmed from its edges.
    Exact,
    /// Any overlap.
    Overlap,
}

/// The labels of the units that have a partner with the same label, one to one.
fn matches(pair: Pair, fit: Fit) -> Vec<u32> {
    let label = |side: usize, units: [usize; 2]| pair.sides[side].units[units[side]].label.unwrap_or(Mark::UNLABELLED);
    let fits = |found: &Overlap| {
        label(0, found.units) == label(1, found.units) && (fit == Fit::Overlap || found.lengths == [found.shared; 2])
    };
    pair.alignment.matching(fits).into_iter().map(|units| label(0, units)).collect()
}

pub fn spans(panels: &[Panel], fit: Fit, names: &[String], scope: Scope) -> Estimate {
    let mut scores = Scores::new(names, scope);
    for panel in panels {
        for unit in panel.sides.iter().flat_map(|&side| &panel.side(side).units) {
            scores.add(unit.label.unwrap_or(Mark::UNLABELLED), [0, panel.sides.len() - 1]);
        }
        for (pair, facts) in panel.pairs() {
            let matched = facts.span_matches[fit as usize].get_or_init(|| matches(pair, fit));
            matched.iter().for_each(|&label| scores.add(label, [2, 0]));
        }
        scores.close(panel);
    }
    scores.finish(NO_SPANS)
}

/// Naito, Inoue and Inui's agreement: each vote for a sentence's label is compared with each other annotator's.
pub fn sentences(panels: &[Panel], names: &[String], scope: Scope) -> Estimate {
    let (mut scores, mut votes) = (Scores::new(names, scope), Vec::new());
    for (panel, _) in continua(panels) {
        votes.clear();
        panel.sides.iter().for_each(|&side| votes.extend_from_slice(panel.marks(side).sentences()));
        votes.sort();
        for same in votes.chunk_by(PartialEq::eq) {
            scores.add(same[0].1, [same.len() - 1, panel.sides.len() - 1].map(|others| same.len() * others));
        }
        scores.close(panel);
    }
    scores.finish(if continua(panels).next().is_some() {
        "no unit covers more than half of a sentence"
    } else {
        NO_TEXT
    })
}
