//! A figure that explains itself, and what resampling needs to know of it.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use tsify::Tsify;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Measure {
    /// `null` where it is undefined; `reason` then says why.
    #[tsify(type = "number | null")]
    pub value: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Cow<'static, str>>,
    /// How many things it rests on: items with two ratings or more, documents, or what it is the mean of.
    pub n: usize,
    /// For a mean: how many more values were undefined, and so left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undefined: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// The disagreement that was observed. A coefficient is 1 − observed / expected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed: Option<f64>,
    /// The disagreement that chance would give.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<f64>,
    /// For `spans.cu-alpha`: the share of the text, or of the label's, that it speaks of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<f64>,
    /// Gwet's, for Fleiss' kappa, AC1 and AC2 over ratings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard_error: Option<f64>,
    /// The 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<[f64; 2]>,
    /// Why there is no interval, or why it is not to be trusted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval_note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_label: Option<Measures>,
}

/// Measures by name or by label.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[tsify(type = "Record<string, Measure>")]
pub struct Measures(pub IndexMap<Cow<'static, str>, Measure, FxBuildHasher>);

impl Measures {
    pub fn value(&self, name: &str) -> Option<f64> {
        self.0.get(name)?.value
    }
}

impl<K: Into<Cow<'static, str>>> FromIterator<(K, Measure)> for Measures {
    fn from_iter<T: IntoIterator<Item = (K, Measure)>>(measures: T) -> Self {
        Self(measures.into_iter().map(|(name, measure)| (name.into(), measure)).collect())
    }
}

impl Measure {
    pub fn of(value: Option<f64>, n: usize, why_undefined: &'static str) -> Self {
        Self { value, n, reason: value.is_none().then_some(why_undefined.into()), ..Self::default() }
    }

    pub fn undefined(reason: &'static str) -> Self {
        Self::of(None, 0, reason)
    }

    /// A coefficient, which is undefined if chance gives no disagreement.
    pub fn corrected(observed: f64, expected: f64, n: usize, why_undefined: &'static str) -> Self {
        let is_defined = expected > 0.0;
        Self {
            observed: is_defined.then_some(observed),
            expected: is_defined.then_some(expected),
            ..Self::of(is_defined.then(|| 1.0 - observed / expected), n, why_undefined)
        }
    }
}

/// Every measure is 1 − observed / expected, and each of the two is a total over a weight. These are one block's parts
/// of the four, up to constant factors.
///
/// Expected disagreement is not a sum over blocks, so a block's part is its first-order contribution: for a mean over
/// pairs of values, twice its values' distance from all others, less the overall mean. A resample then costs the same
/// however many labels there are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    pub observed: [f64; 2],
    pub expected: [f64; 2],
}

impl Terms {
    pub fn new(observed: f64, expected: f64, weight: f64) -> Self {
        Self { observed: [observed, weight], expected: [expected, weight] }
    }

    /// For a measure that is not corrected for chance: `agreed` out of `all`.
    pub fn share(agreed: f64, all: f64) -> Self {
        Self::new(all - agreed, all, all)
    }

    pub fn add(&mut self, other: Self) {
        self.observed = [0, 1].map(|part| self.observed[part] + other.observed[part]);
        self.expected = [0, 1].map(|part| self.expected[part] + other.expected[part]);
    }
}

/// How much to work out.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    /// The number of blocks to keep terms for; 0 if no interval is wanted.
    pub blocks: usize,
    pub by_label: bool,
}

impl Scope {
    /// With more labels than this, there are no figures by label and no confusion matrix.
    pub const MOST_LABELS: usize = 100;

    pub fn ledger(self) -> Ledger {
        Ledger(vec![Terms::default(); self.blocks])
    }

    pub fn splits(self, labels: usize) -> bool {
        self.by_label && labels <= Self::MOST_LABELS
    }
}

/// Terms by block.
#[derive(Clone, Default)]
pub struct Ledger(pub Vec<Terms>);

impl Ledger {
    pub fn is_kept(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn add(&mut self, block: u32, terms: Terms) {
        if let Some(total) = self.0.get_mut(block as usize) {
            total.add(terms);
        }
    }
}

/// A measure that awaits its interval.
#[derive(Clone, Default)]
pub struct Estimate {
    pub measure: Measure,
    pub ledger: Ledger,
    pub by_label: Vec<(String, Estimate)>,
}

impl Estimate {
    pub fn new(measure: Measure, ledger: Ledger) -> Self {
        Self { measure, ledger, by_label: Vec::new() }
    }

    pub fn undefined(reason: &'static str) -> Self {
        Self::new(Measure::undefined(reason), Ledger::default())
    }
}

/// A running mean of values that may be undefined.
#[derive(Clone, Default)]
pub struct Mean {
    sum: f64,
    n: usize,
    undefined: usize,
    range: Option<[f64; 2]>,
}

impl Mean {
    pub fn add(&mut self, value: Option<f64>) {
        let Some(value) = value else { return self.undefined += 1 };
        self.sum += value;
        self.n += 1;
        self.range = Some(self.range.map_or([value; 2], |[min, max]| [min.min(value), max.max(value)]));
    }

    pub fn value(&self) -> Option<f64> {
        (self.n > 0).then(|| self.sum / self.n as f64)
    }

    pub fn finish(&self, why_undefined: &'static str) -> Measure {
        Measure {
            undefined: Some(self.undefined),
            min: self.range.map(|range| range[0]),
            max: self.range.map(|range| range[1]),
            ..Measure::of(self.value(), self.n, why_undefined)
        }
    }
}

impl FromIterator<Option<f64>> for Mean {
    fn from_iter<T: IntoIterator<Item = Option<f64>>>(values: T) -> Self {
        let mut mean = Self::default();
        values.into_iter().for_each(|value| mean.add(value));
        mean
    }
}

pub fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}
