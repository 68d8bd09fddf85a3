//! `manifest.json`: what a model's weights are.

use crate::text::same_name;
use crate::{ErrorCode, Result};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
pub enum ModelFormat {
    #[serde(rename = "argree-model/1")]
    V1,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Manifest {
    pub format: ModelFormat,
    pub name: String,
    /// BCP 47 tags.
    pub languages: Vec<String>,
    pub licence: String,
    pub encoder: EncoderShape,
    pub shape: Shape,
    /// Whether it reads a text's title, and each paragraph's place.
    pub layout: bool,
    pub labels: Vec<ModelLabel>,
    pub schemes: Vec<String>,
    /// One of these at a unit's start is part of its marker.
    pub connectives: Vec<String>,
    /// Logits are divided by it, so that probabilities are calibrated.
    pub temperature: f64,
    pub weights: WeightsFile,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
pub struct EncoderShape {
    pub layers: usize,
    pub hidden: usize,
    pub heads: usize,
    pub intermediate: usize,
    /// The most tokens in one sequence.
    pub window: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct ModelLabel {
    pub name: String,
    pub level: LabelLevel,
}

/// Where units with a label stand in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum LabelLevel {
    /// States the text's thesis.
    Main,
    /// Heads an argument in its paragraph, and takes a stance on the thesis.
    Head,
    /// Links to another unit of its paragraph.
    Premise,
    /// Stands anywhere.
    Any,
}

impl LabelLevel {
    pub fn may_link(self) -> bool {
        matches!(self, Self::Premise | Self::Any)
    }

    pub fn may_be_root(self) -> bool {
        self != Self::Premise
    }
}

/// The graphs that a model gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// Premises argue for the heads in their paragraph, and heads take a stance on the main thesis.
    Essay,
    /// One tree for each paragraph, whose root links to the text's one main thesis.
    Tree,
    /// Any number of trees in each paragraph.
    Forest,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct WeightsFile {
    pub file: String,
    pub bytes: usize,
    pub sha256: String,
}

impl Manifest {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let manifest: Self = serde_json::from_slice(json)
            .map_err(|error| ErrorCode::InvalidModel.because(format!("not a model's manifest: {error}")))?;
        match manifest.fault() {
            Some(fault) => Err(ErrorCode::InvalidModel.because(fault)),
            None => Ok(manifest),
        }
    }

    /// A label's index, without regard to case or spacing.
    pub fn label(&self, name: &str) -> Option<usize> {
        self.labels.iter().position(|label| same_name(name, &label.name))
    }

    fn fault(&self) -> Option<&'static str> {
        use LabelLevel::{Any, Head, Main, Premise};
        let EncoderShape { layers, hidden, heads, intermediate, window } = self.encoder;
        let has = |level| self.labels.iter().any(|label| label.level == level);
        if layers == 0 || heads == 0 || hidden % heads != 0 || ![16, 32, 48, 64].contains(&(hidden / heads)) {
            Some("the encoder needs layers, and attention heads of 16, 32, 48 or 64 values")
        } else if hidden > 8192 || intermediate > 8192 || window < 64 {
            Some("the encoder's widths must be at most 8192, and its window at least 64")
        } else if self.shape == Shape::Essay && !(has(Main) && has(Head) && has(Premise) && !has(Any)) {
            Some("an essay's labels must be of the levels main, head and premise, with at least one of each")
        } else if self.shape != Shape::Essay && (has(Head) || !(has(Any) || has(Main) && has(Premise))) {
            Some("there must be a label for a root and one for a premise, and only essays have heads")
        } else if !(0.1..=10.0).contains(&self.temperature) {
            Some("the temperature must be from 0.1 to 10")
        } else if self.weights.bytes > 1 << 30 {
            Some("the weights must be at most 1 GiB")
        } else if self.weights.file.is_empty() || self.weights.file.contains(['/', '\\', ':']) {
            Some("the weights must be a file beside the manifest")
        } else {
            None
        }
    }
}
