//! What a caller can say about measuring agreement.

use super::labels::{Distance, Level, ScaleOptions, Weights};
use super::spans::gamma::GammaOptions;
use crate::alignment::AlignmentRule;
use crate::model::{ProfileChoice, RatingLabel, Role, or_default};
use crate::{Result, limits};
use serde::Deserialize;
use tsify::Tsify;

/// What the `labels` measures take as items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Items {
    Ratings,
    /// Aligned units.
    Units,
    Sentences,
    Words,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options")]
pub struct AgreeOptions {
    /// Says which label marks a main thesis, how schemes are grouped, and which names to map or ignore.
    pub profile: Option<ProfileChoice>,
    /// Names, or prefixes such as `spans`. By default, every cheap measure that applies.
    pub measures: Option<Vec<String>>,
    /// By default, containment.
    pub alignment: Option<AlignmentRule>,
    /// By default, the ratings if there are any, else the aligned units.
    pub items: Option<Items>,
    /// By default, nominal; or ordinal, if there is an order.
    pub level: Option<Level>,
    /// Every label that could be given, lowest first.
    pub order: Option<Vec<RatingLabel>>,
    /// In place of a level. For sets of labels, MASI is the default.
    pub distance: Option<Distance>,
    /// For weighted kappa and AC2 on an ordered level. By default, quadratic.
    pub weights: Option<Weights>,
    pub gamma: Option<GammaOptions>,
    /// Only these. One who is named counts even in another role than `human`.
    pub annotators: Option<Vec<String>>,
    #[serde(deserialize_with = "or_default")]
    pub exclude: Vec<String>,
    /// Compares the groups of documents, or of ratings, that this field makes.
    pub by: Option<String>,
    /// For intervals; 0 for none. By default, 1,000.
    pub resamples: Option<usize>,
    pub seed: Option<u32>,
    /// `false` gives only the overall measures.
    pub details: Option<bool>,
}

pub fn resamples(asked: Option<usize>) -> Result<usize> {
    let resamples = asked.unwrap_or(1000);
    limits::RESAMPLES.check(resamples).map(|()| resamples)
}

impl AgreeOptions {
    pub(crate) fn counts(&self, annotator: &str, role: Role) -> bool {
        let is_in = |names: &Vec<String>| names.iter().any(|name| name == annotator);
        self.annotators.as_ref().map_or(role.is_human(), is_in) && !is_in(&self.exclude)
    }

    pub(super) fn scale(&self) -> ScaleOptions<'_> {
        let (order, distance) = (self.order.as_deref(), self.distance.as_ref());
        ScaleOptions { level: self.level, order, distance, weights: self.weights.unwrap_or_default() }
    }
}
