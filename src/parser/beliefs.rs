//! The network's logits for a unit as calibrated probabilities of its label and its target together.

use super::manifest::{LabelLevel, Manifest};
use super::network::ParagraphLogits;

/// A label, and a target that goes with it: premises have one in their paragraph, and other units name themselves.
#[derive(Clone, Copy)]
pub struct Reading {
    pub label: usize,
    /// An index into the document's beliefs.
    pub target: usize,
    pub probability: f64,
}

pub struct Belief {
    pub readings: Vec<Reading>,
    /// That its link, or its stance, is an attack.
    pub attacks: f64,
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

/// For each unit, in text order.
pub fn of(paragraphs: &[ParagraphLogits], manifest: &Manifest) -> Vec<Belief> {
    let (mut beliefs, temperature) = (Vec::new(), manifest.temperature.unwrap_or(1.0));
    for logits in paragraphs {
        let first = beliefs.len();
        for (own, unit) in logits.units.iter().enumerate() {
            let mut readings = Vec::new();
            for (target, link) in (unit.first..).zip(&unit.targets) {
                let labels = unit.labels.iter().zip(&manifest.labels).enumerate();
                let fitting = labels.filter(|(_, (_, label))| (label.level == LabelLevel::Premise) == (target != own));
                // The two heads see the same evidence, so a reading has the mean of their logits.
                readings.extend(fitting.map(|(label, (logit, _))| Reading {
                    label,
                    target: first + target,
                    probability: f64::from(link + logit) / 2.0,
                }));
            }
            let top = readings.iter().map(|reading| reading.probability).fold(f64::MIN, f64::max);
            readings.iter_mut().for_each(|reading| {
                reading.probability = ((reading.probability - top) / temperature).max(-600.0).exp()
            });
            normalise(&mut readings);
            let attacks = 1.0 / (1.0 + (f64::from(unit.kinds[0] - unit.kinds[1]) / temperature).exp());
            beliefs.push(Belief { readings, attacks });
        }
    }
    beliefs
}
