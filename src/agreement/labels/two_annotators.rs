//! Scott's pi and Cohen's kappa. They are defined for two annotators; for more, they are means over pairs (Light 1971).

use super::coefficients::{ONE_LABEL, Rated};
use super::scale::{Scale, dot};
use crate::agreement::measure::{Estimate, Mean, Measure, Scope, Terms};

/// Whose use of the labels sets chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chance {
    /// Both annotators' together, for Scott.
    Pooled,
    /// Each annotator's own, for Cohen.
    Own,
}

pub fn mean_over_pairs(rated: &Rated, scale: &Scale, chance: Chance, scope: Scope) -> Estimate {
    let (mut mean, mut ledger, mut last) = (Mean::default(), scope.ledger(), Measure::default());
    let mut scratch = vec![0; rated.counts.len()];
    for table in &rated.pairs {
        let (mut uses, mut n, mut apart) = ([0, 1].map(|_| vec![0.0; rated.counts.len()]), 0.0, 0.0);
        for item in table.items() {
            for (side, &value) in table.values(&item).iter().enumerate() {
                let own = if chance == Chance::Own { item.repeats } else { item.repeats / 2.0 };
                uses[side][value as usize] += own;
                uses[1 - side][value as usize] += item.repeats - own;
            }
            n += item.repeats;
            apart += item.repeats * scale.spread(table.values(&item), &mut scratch) / 2.0;
        }
        let pulls = [0, 1].map(|side| scale.pull(&uses[1 - side], &uses[side]));
        let expected = dot(&pulls[0], &uses[0]) / (n * n);
        last = Measure::corrected(apart / n, expected, n as usize, ONE_LABEL);
        mean.add(last.value);
        if last.value.is_none() || !ledger.is_kept() {
            continue;
        }
        // Terms are relative to the pair's own size and chance, so that every pair weighs the same.
        for (block, items) in table.blocks() {
            for item in items {
                let (values, weight) = (table.values(&item), item.repeats / n);
                let pulled = (pulls[0][values[0] as usize] + pulls[1][values[1] as usize]) / (n * expected);
                let observed = scale.spread(values, &mut scratch) / (2.0 * expected);
                ledger.add(block, Terms::new(weight * observed, weight * (pulled - 1.0), weight));
            }
        }
    }
    Estimate::new(if rated.pairs.len() == 1 { last } else { mean.finish(ONE_LABEL) }, ledger)
}
