//! From several workers' labels for each item to one.

mod em;
mod pooled;

use super::Method;
use crate::agreement::labels::Table;
use crate::{Result, limits};

/// Labels to be merged.
pub struct Ballot<'a> {
    pub table: &'a Table,
    pub workers: usize,
    /// For each label, its place in a tie: the lowest wins.
    pub ranks: Vec<usize>,
    /// The label that stands for leaving an item unmarked.
    pub none: Option<u32>,
    /// For each item, its right label if that is known; or empty.
    pub known: &'a [Option<u32>],
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub method: Method,
    pub min_votes: usize,
    /// Exactly this many, in place of as many as it takes.
    pub iterations: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// Nothing if nobody rated the item, or if no label has enough votes.
    pub label: Option<u32>,
    pub confidence: f64,
}

impl Ballot<'_> {
    pub fn labels(&self) -> usize {
        self.ranks.len()
    }

    pub fn known(&self, item: usize) -> Option<u32> {
        self.known.get(item).copied().flatten()
    }

    pub fn check_size(&self) -> Result<()> {
        limits::MODEL_CELLS.check(
            self.workers.saturating_mul(self.labels()).max(self.table.item_count()).saturating_mul(self.labels()),
        )
    }

    /// The strongest of some labels. Strengths that differ only by rounding are tied.
    fn strongest(&self, labels: impl Iterator<Item = (u32, f64)>) -> Option<(u32, f64)> {
        labels.reduce(|best, next| {
            let is_tied = (next.1 - best.1).abs() < 1e-9;
            let wins =
                if is_tied { self.ranks[next.0 as usize] < self.ranks[best.0 as usize] } else { next.1 > best.1 };
            if wins { next } else { best }
        })
    }

    /// The label with the most votes, and its share. In the paper's vote, leaving an item unmarked is no vote.
    pub fn vote(&self, least: usize, counts_none: bool) -> Vec<Verdict> {
        let mut counts = vec![0.0; self.labels()];
        let verdict = |item| {
            let values = self.table.values(&item);
            values.iter().for_each(|&value| counts[value as usize] += 1.0);
            let votes = values.iter().filter(|&&value| counts_none || Some(value) != self.none);
            let best = self
                .strongest(votes.map(|&value| (value, counts[value as usize])))
                .filter(|&(_, votes)| votes >= least as f64);
            let best = best.or(self.none.map(|none| (none, counts[none as usize])));
            values.iter().for_each(|&value| counts[value as usize] = 0.0);
            Verdict {
                label: best.map(|best| best.0),
                confidence: best.map_or(0.0, |best| best.1 / values.len().max(1) as f64),
            }
        };
        self.table.items().map(verdict).collect()
    }

    /// Each item's share of votes for each label, or its known label.
    fn shares(&self) -> Vec<f64> {
        let mut shares = vec![0.0; self.table.item_count() * self.labels()];
        for (item, row) in self.table.items().zip(shares.chunks_mut(self.labels())) {
            match self.known(item.index) {
                Some(label) => row[label as usize] = 1.0,
                None => self
                    .table
                    .values(&item)
                    .iter()
                    .for_each(|&value| row[value as usize] += 1.0 / item.ratings.len() as f64),
            }
        }
        shares
    }

    /// An item is unmarked only if that is likelier than all the labels together.
    fn likeliest(&self, beliefs: &[f64]) -> Vec<Verdict> {
        let verdict = |(item, row): (crate::agreement::labels::Item, &[f64])| {
            let unmarked = self.none.map(|none| (none, row[none as usize])).filter(|&(_, belief)| belief > 0.5 + 1e-9);
            let labels = row
                .iter()
                .zip(0..)
                .map(|(&belief, label)| (label, belief))
                .filter(|&(label, _)| Some(label) != self.none);
            let best = unmarked.or_else(|| self.strongest(labels)).filter(|_| !item.ratings.is_empty());
            Verdict { label: best.map(|best| best.0), confidence: best.map_or(0.0, |best| best.1) }
        };
        self.table.items().zip(beliefs.chunks(self.labels())).map(verdict).collect()
    }

    pub fn merge(&self, Settings { method, min_votes, iterations }: Settings) -> Result<Vec<Verdict>> {
        let mut verdicts = match method {
            Method::Vote => self.vote(min_votes, false),
            _ if method == Method::Majority || self.labels() < 2 => self.vote(0, true),
            _ => {
                self.check_size()?;
                self.likeliest(&match method {
                    Method::DawidSkene => em::fit(self, iterations, em::dawid_skene),
                    Method::Mace => em::fit(self, iterations, em::mace(self)),
                    _ => pooled::fit(self, iterations),
                })
            }
        };
        for (verdict, known) in verdicts.iter_mut().zip(self.known).filter(|(_, known)| known.is_some()) {
            *verdict = Verdict { label: *known, confidence: 1.0 };
        }
        Ok(verdicts)
    }
}

/// Runs `step`, which gives the mean change of an item's beliefs, as often as asked or until they settle.
fn iterate(iterations: Option<usize>, mut step: impl FnMut() -> f64) {
    for _ in 0..iterations.unwrap_or(100) {
        if step() < 1e-4 && iterations.is_none() {
            return;
        }
    }
}

/// Scales numbers to add up to 1.
#[inline]
fn normalise(row: &mut [f64]) {
    let scale = 1.0 / row.iter().sum::<f64>();
    row.iter_mut().for_each(|own| *own *= scale);
}

/// Puts an item's new beliefs in place of its old ones, and gives the change.
#[inline]
fn replace(old: &mut [f64], new: &[f64]) -> f64 {
    old.iter_mut().zip(new).map(|(old, &new)| (std::mem::replace(old, new) - new).abs()).sum()
}
