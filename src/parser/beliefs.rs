//! The network's logits for a unit as calibrated probabilities of its label and its target together.

use super::manifest::Manifest;
use super::network::ParagraphLogits;

/// A label, and a target that goes with it: premises have one in their paragraph, and roots name themselves.
#[derive(Clone, Copy)]
pub struct Reading {
    pub label: usize,
    /// An index into the document's beliefs.
    pub target: usize,
    pub probability: f64,
}

/// What a unit's link to one target would be.
pub struct Relation {
    pub attacks: f64,
    /// In the order of the manifest's schemes.
    pub schemes: Vec<f64>,
}

pub struct Belief {
    pub readings: Vec<Reading>,
    /// For each target from `first` on. The unit's own is that of its stance on the thesis.
    pub relations: Vec<Relation>,
    first: usize,
}

impl Belief {
    pub fn relation(&self, target: usize) -> Option<&Relation> {
        self.relations.get(target.checked_sub(self.first)?)
    }
}

/// Scales readings to add up to 1.
pub fn normalise(readings: &mut [Reading]) {
    let total: f64 = readings.iter().map(|reading| reading.probability).sum();
    readings.iter_mut().for_each(|reading| reading.probability /= total);
}

pub fn total(readings: &[Reading], is_counted: impl Fn(&Reading) -> bool) -> f64 {
    readings.iter().filter(|reading| is_counted(reading)).map(|reading| reading.probability).sum()
}

/// The reading that fits and is likeliest.
pub fn likeliest(readings: &[Reading], fits: impl Fn(&Reading) -> bool) -> Option<Reading> {
    readings.iter().copied().filter(fits).max_by(|a, b| a.probability.total_cmp(&b.probability))
}

/// As results give a probability.
pub fn rounded(probability: f64) -> f64 {
    (probability * 1e4).round() / 1e4
}

fn softmax(logits: &[f32], temperature: f64) -> Vec<f64> {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let weights = Vec::from_iter(logits.iter().map(|&own| (f64::from(own - top) / temperature).max(-600.0).exp()));
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

/// For each unit, in text order.
pub fn of(paragraphs: &[ParagraphLogits], manifest: &Manifest) -> Vec<Belief> {
    let (mut beliefs, temperature) = (Vec::new(), manifest.temperature);
    for paragraph in paragraphs {
        let first = beliefs.len();
        for (own, unit) in paragraph.units.iter().enumerate() {
            let (mut choices, mut logits) = (Vec::new(), Vec::new());
            for (target, link) in (unit.first..).zip(&unit.targets) {
                for (label, logit) in unit.labels.iter().enumerate() {
                    let level = manifest.labels[label].level;
                    if if target == own { level.may_be_root() } else { level.may_link() } {
                        choices.push((label, first + target));
                        // The two heads see the same evidence, so a reading has the mean of their logits.
                        logits.push((link + logit) / 2.0);
                    }
                }
            }
            let reading = |((label, target), probability)| Reading { label, target, probability };
            let relation = |logits: &[f32]| Relation {
                attacks: softmax(&[0.0, logits[0]], temperature)[1],
                // Their head is a regularised regression, which is not overconfident.
                schemes: softmax(&logits[1..], 1.0),
            };
            beliefs.push(Belief {
                readings: choices.into_iter().zip(softmax(&logits, temperature)).map(reading).collect(),
                relations: unit.relations.chunks(1 + manifest.schemes.len()).map(relation).collect(),
                first: first + unit.first,
            });
        }
    }
    beliefs
}
