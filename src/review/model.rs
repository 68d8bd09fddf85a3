//! The boosted trees that `train/review/trees.py` makes, and its weights for the words of a reference.

use crate::input::json;
use crate::{ErrorCode, Result};
use rustc_hash::FxHashMap;
use serde::Deserialize;

const FORMAT: &str = "argree-review-model/1";

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Node {
    Leaf(f32),
    /// A feature, its threshold, whether a missing value counts as below that, and the branches below and from it.
    Split(usize, f32, u8, Box<Node>, Box<Node>),
}

#[derive(Debug, Deserialize)]
pub struct Trees {
    base: f32,
    trees: Vec<Node>,
}

impl Trees {
    /// A missing feature is NaN.
    pub fn score(&self, features: &[f32]) -> f32 {
        let leaf = |mut node: &Node| loop {
            match node {
                Node::Leaf(value) => return *value,
                Node::Split(feature, threshold, missing_is_below, below, from) => {
                    let value = features.get(*feature).copied().unwrap_or(f32::NAN);
                    node = if value < *threshold || (value.is_nan() && *missing_is_below > 0) { below } else { from };
                }
            }
        };
        self.base + self.trees.iter().map(leaf).sum::<f32>()
    }

    pub fn probability(&self, features: &[f32]) -> f32 {
        1.0 / (1.0 + (-self.score(features)).exp())
    }
}

#[derive(Debug, Deserialize)]
pub struct Model {
    pub(super) part: Trees,
    pub(super) order: Trees,
    /// How much earlier than others a work is mentioned if its reference has a word, in thousandths.
    pub(super) earliness: FxHashMap<String, i16>,
    pub(super) cited: Trees,
    pub(super) salience: Trees,
}

impl Model {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            format: String,
        }
        let text = String::from_utf8_lossy(bytes);
        let invalid = |error: crate::Error| ErrorCode::InvalidModel.because(error.cause);
        match json::parse::<Head>(&text).map_err(invalid)?.format {
            format if format == FORMAT => json::parse(&text).map_err(invalid),
            format => {
                Err(ErrorCode::InvalidModel.because(format!("its format is {format}, but this version reads {FORMAT}")))
            }
        }
    }
}
