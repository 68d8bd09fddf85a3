//! `manifest.json`: what a model's weights are, and how to tell that they arrived whole.

use crate::{ErrorCode, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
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
    pub labels: Vec<ModelLabel>,
    /// Logits are divided by it, so that probabilities are calibrated. By default, 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<f64>,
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

    fn fault(&self) -> Option<&'static str> {
        let EncoderShape { layers, hidden, heads, intermediate, window } = self.encoder;
        let has = |level| self.labels.iter().any(|label| label.level == level);
        if layers == 0 || heads == 0 || hidden % heads != 0 || ![16, 32, 48, 64].contains(&(hidden / heads)) {
            Some("the encoder needs layers, and attention heads of 16, 32, 48 or 64 values")
        } else if hidden > 8192 || intermediate > 8192 || window < 64 {
            Some("the encoder's widths must be at most 8192, and its window at least 64")
        } else if ![LabelLevel::Main, LabelLevel::Head, LabelLevel::Premise].into_iter().all(has) {
            Some("there must be a label of each level: main, head and premise")
        } else if self.temperature.is_some_and(|temperature| !(0.1..=10.0).contains(&temperature)) {
            Some("the temperature must be from 0.1 to 10")
        } else if self.weights.file.is_empty() || self.weights.file.contains(['/', '\\', ':']) {
            Some("the weights must be a file beside the manifest")
        } else {
            None
        }
    }
}

impl WeightsFile {
    pub fn verify(&self, bytes: &[u8]) -> Result<()> {
        let damaged = |why: String| Err(ErrorCode::InvalidModel.because(format!("the weights are damaged: {why}")));
        if bytes.len() != self.bytes {
            return damaged(format!("there are {} bytes, but the manifest says {}", bytes.len(), self.bytes));
        }
        let digest: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        if digest != self.sha256 {
            return damaged("their SHA-256 checksum is not the manifest's".into());
        }
        Ok(())
    }
}
