//! The coefficients for labels. Each is 1 − observed / expected disagreement; they differ in what they expect.

use super::categories::Categories;
use super::scale::{Scale, dot};
use super::table::{Item, Table};
use super::two_annotators::{Chance, mean_over_pairs};
use crate::agreement::measure::{Estimate, Measure, Scope, Terms};
use std::borrow::Cow;
use std::cell::OnceCell;

pub const NO_ITEMS: &str = "no item has labels from two annotators";
pub const ONE_LABEL: &str = "one label is used throughout, so there is nothing to tell agreement from chance";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coefficient {
    Percent,
    Bennett,
    Scott,
    Cohen,
    WeightedCohen,
    Fleiss,
    Ac1,
    Ac2,
    Alpha,
}

impl Coefficient {
    pub fn needs_pairs(self) -> bool {
        matches!(self, Self::Scott | Self::Cohen | Self::WeightedCohen)
    }

    pub fn is_weighted(self) -> bool {
        matches!(self, Self::WeightedCohen | Self::Ac2)
    }
}

/// A table, and how often its labels are used.
pub struct Rated<'a> {
    pub table: &'a Table,
    pub categories: &'a Categories,
    /// Each pair of annotators' shared items, for the coefficients that need them.
    pub pairs: Vec<&'a Table>,
    /// Whether the items are independent, as standard errors assume.
    pub with_errors: bool,
    /// The uses of each label in items with two ratings or more, and the number of those items.
    pub counts: Vec<f64>,
    pub paired: f64,
    /// The mean, over the items with any rating, of each label's share; and the number of those items.
    shares: OnceCell<(Vec<f64>, f64)>,
}

/// The disagreement that chance gives a rating.
enum Expects {
    Constant(f64),
    ByLabel(Vec<f64>),
}

/// The table on one scale.
struct Scored<'a> {
    rated: &'a Rated<'a>,
    scale: Cow<'a, Scale>,
    /// For each item, the distances of its ordered pairs of ratings, added up.
    spreads: OnceCell<Vec<f64>>,
    /// The mean, over items, of their pairs' mean distance.
    by_items: OnceCell<f64>,
}

impl<'a> Rated<'a> {
    pub fn new(table: &'a Table, categories: &'a Categories) -> Self {
        let (mut counts, mut paired) = (vec![0u32; categories.count], 0);
        for item in table.items().filter(|item| item.ratings.len() > 1) {
            let repeats = item.repeats as u32;
            table.values(&item).iter().for_each(|&value| counts[value as usize] += repeats);
            paired += repeats;
        }
        let (counts, paired) = (counts.into_iter().map(f64::from).collect(), paired.into());
        Self { table, categories, pairs: Vec::new(), with_errors: false, counts, paired, shares: OnceCell::new() }
    }

    fn shares(&self) -> &(Vec<f64>, f64) {
        self.shares.get_or_init(|| {
            let (mut shares, mut items) = (vec![0.0; self.counts.len()], 0.0);
            for item in self.table.items().filter(|item| !item.ratings.is_empty()) {
                let each = item.repeats / item.ratings.len() as f64;
                self.table.values(&item).iter().for_each(|&value| shares[value as usize] += each);
                items += item.repeats;
            }
            (shares.into_iter().map(|share| share / items).collect(), items)
        })
    }

    fn on<'s>(&'s self, scale: &'s Scale) -> Scored<'s> {
        Scored { rated: self, scale: scale.fitted(&self.counts), spreads: OnceCell::new(), by_items: OnceCell::new() }
    }

    pub fn estimates(&self, coefficients: &[Coefficient], scope: Scope) -> Vec<Estimate> {
        let Categories { scale, weighted, names, .. } = self.categories;
        let (nominal, metric, weighted) =
            (self.on(&Scale::Nominal), self.on(scale), weighted.as_ref().map(|own| self.on(own)));
        let estimate = |&coefficient: &Coefficient| match (coefficient, &weighted) {
            (Coefficient::Alpha, Some(_)) => metric.estimate(coefficient, scope),
            (_, Some(weighted)) if coefficient.is_weighted() => weighted.estimate(coefficient, scope),
            _ if coefficient.is_weighted() => Estimate::undefined("weights need a level, an order or a distance"),
            _ => nominal.estimate(coefficient, scope),
        };
        let mut estimates: Vec<Estimate> = coefficients.iter().map(estimate).collect();
        let used = || names.iter().zip(0..).filter(|&(_, label)| self.counts[label as usize] > 0.0);
        if scope.by_label && scope.splits(used().count()) {
            for (name, label) in used() {
                let scale = Scale::OneLabel(label);
                let against_rest = self.on(&scale);
                for (estimate, &coefficient) in
                    estimates.iter_mut().zip(coefficients).filter(|(_, own)| !own.is_weighted())
                {
                    estimate.by_label.push((name.clone(), against_rest.estimate(coefficient, scope)));
                }
            }
        }
        estimates
    }
}

impl Scored<'_> {
    fn spreads(&self) -> &[f64] {
        self.spreads.get_or_init(|| {
            let (table, mut counts) = (self.rated.table, vec![0; self.rated.counts.len()]);
            table.items().map(|item| self.scale.spread(table.values(&item), &mut counts)).collect()
        })
    }

    fn estimate(&self, coefficient: Coefficient, scope: Scope) -> Estimate {
        let (rated, scale) = (self.rated, &*self.scale);
        let count = rated.counts.len();
        let one_label = if let &Scale::OneLabel(label) = scale { Some(label as usize) } else { None };
        let classes = if one_label.is_some() { 2.0 } else { count as f64 };
        if rated.paired == 0.0 {
            return Estimate::undefined(NO_ITEMS);
        }
        if coefficient != Coefficient::Percent && rated.counts.iter().filter(|&&uses| uses > 0.0).nth(1).is_none() {
            return Estimate::new(Measure::of(None, rated.paired as usize, ONE_LABEL), scope.ledger());
        }
        match coefficient {
            Coefficient::Alpha => self.alpha(scope),
            Coefficient::Scott => mean_over_pairs(rated, scale, Chance::Pooled, scope),
            Coefficient::Cohen | Coefficient::WeightedCohen => mean_over_pairs(rated, scale, Chance::Own, scope),
            Coefficient::Percent => self.by_item(Expects::Constant(1.0), scope),
            Coefficient::Bennett => self.by_item(Expects::Constant(1.0 - 1.0 / classes), scope),
            Coefficient::Fleiss => {
                self.by_item(Expects::ByLabel(scale.pull(&rated.shares().0, &rated.shares().0)), scope)
            }
            Coefficient::Ac1 | Coefficient::Ac2 => {
                let ones = vec![1.0; count];
                let distances = match coefficient {
                    Coefficient::Ac1 => classes * (classes - 1.0),
                    _ => *rated.categories.total_distance.get_or_init(|| scale.pull(&ones, &ones).iter().sum()),
                };
                let factor = (classes * classes - distances) / (classes * (classes - 1.0));
                let plain = if one_label.is_some() { scale } else { &Scale::Nominal };
                let others = plain.pull(&rated.shares().0, &ones);
                self.by_item(Expects::ByLabel(others.into_iter().map(|others| 1.0 - factor * others).collect()), scope)
            }
        }
    }

    /// Krippendorff's alpha, in which each rating weighs the same.
    fn alpha(&self, scope: Scope) -> Estimate {
        let Rated { table, counts, paired, .. } = self.rated;
        let (pull, total) = (self.scale.pull(counts, counts), counts.iter().sum::<f64>());
        let (chance, spreads) = (dot(&pull, counts), self.spreads());
        let (mut ledger, mut observed) = (scope.ledger(), 0.0);
        for (block, items) in table.blocks() {
            let (mut own, mut pulled, mut size) = (0.0, 0.0, 0.0);
            for item in items.filter(|item| item.ratings.len() > 1) {
                own += item.repeats * spreads[item.index] / (item.ratings.len() - 1) as f64;
                if ledger.is_kept() {
                    pulled += item.repeats * table.values(&item).iter().map(|&value| pull[value as usize]).sum::<f64>();
                    size += item.repeats * item.ratings.len() as f64;
                }
            }
            observed += own;
            ledger.add(block, Terms::new(own, 2.0 * pulled - size * chance / total, size));
        }
        Estimate::new(
            Measure::corrected(observed / total, chance / (total * (total - 1.0)), *paired as usize, ONE_LABEL),
            ledger,
        )
    }

    /// Gwet's (2014) family, in which each item weighs the same.
    fn by_item(&self, chance: Expects, scope: Scope) -> Estimate {
        let (Rated { table, paired, .. }, spreads) = (self.rated, self.spreads());
        let expected = match &chance {
            Expects::ByLabel(chance) => dot(chance, &self.rated.shares().0),
            Expects::Constant(constant) => *constant,
        };
        let observed_in = |item: &Item| {
            let size = item.ratings.len() as f64;
            (size > 1.0).then(|| spreads[item.index] / (size * (size - 1.0)))
        };
        let expected_in = |item: &Item| match &chance {
            Expects::ByLabel(chance) => {
                table.values(item).iter().map(|&value| chance[value as usize]).sum::<f64>() / item.ratings.len() as f64
            }
            Expects::Constant(constant) => *constant,
        };
        let observed = *self.by_items.get_or_init(|| {
            table.items().filter_map(|item| Some(item.repeats * observed_in(&item)?)).sum::<f64>() / paired
        });
        let mut measure = Measure::corrected(observed, expected, *paired as usize, ONE_LABEL);
        let with_error = self.rated.with_errors && matches!(chance, Expects::ByLabel(_));
        let (mut ledger, mut squares) = (scope.ledger(), 0.0);
        let Some(value) = measure.value.filter(|_| with_error || ledger.is_kept()) else {
            return Estimate::new(measure, ledger);
        };
        let n = self.rated.shares().1;
        for (block, items) in table.blocks() {
            let mut terms = Terms::default();
            for item in items.filter(|item| !item.ratings.is_empty()) {
                let (own, by_chance, repeats) = (observed_in(&item), expected_in(&item), item.repeats);
                let observed = own.map_or([0.0; 2], |own| [repeats * own, repeats]);
                terms.add(Terms { observed, expected: [repeats * (2.0 * by_chance - expected), repeats] });
                if with_error {
                    let gain = own.map_or(0.0, |own| n / paired * (expected - own))
                        + 2.0 * (1.0 - value) * (by_chance - expected);
                    squares += repeats * (gain - value * expected).powi(2);
                }
            }
            ledger.add(block, terms);
        }
        measure.standard_error = (with_error && n > 1.0).then(|| (squares / (n * (n - 1.0))).sqrt() / expected);
        Estimate::new(measure, ledger)
    }
}
