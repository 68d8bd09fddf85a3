//! Gamma (Mathet, Widlöcher and Métivier 2015): the disorder of the best alignment, against that of shifted copies.

use super::tuples::{Costs, Piece, least_disorder};
use super::{Mark, is_placed};
use crate::agreement::intervals::lot;
use crate::agreement::measure::{Estimate, Mean, Measure, Scope, Terms};
use crate::agreement::panel::Panel;
use crate::{ErrorCode, Result, limits};
use fastrand::Rng;
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "gamma's options")]
pub struct GammaOptions {
    /// The weight of a difference in position. By default, 1.
    pub position_weight: f64,
    /// The cost of a difference in label. By default, 1.
    pub label_weight: f64,
    /// Random continua for each document. By default, 30.
    pub samples: usize,
}

impl Default for GammaOptions {
    fn default() -> Self {
        Self { position_weight: 1.0, label_weight: 1.0, samples: 30 }
    }
}

/// Each fake annotator is a real one, shifted round the continuum. The shifts stay half a mean span apart if they can.
fn shifted(real: &[Vec<Piece>], length: f64, rng: &mut Rng) -> Vec<Vec<Piece>> {
    let spans = || real.iter().flatten();
    let apart = spans().map(|piece| piece.end - piece.start).sum::<f64>() / spans().count() as f64 / 2.0;
    let mut shifts: Vec<f64> = Vec::new();
    for _ in real {
        let mut draws = std::iter::repeat_with(|| rng.f64() * length);
        let free = draws.by_ref().take(100).find(|shift| shifts.iter().all(|other| (shift - other).abs() >= apart));
        shifts.extend(free.or_else(|| draws.next()));
    }
    let copy = |shift: f64| {
        let moved = |piece: &Piece| {
            let by = if piece.start + shift > length { shift - length } else { shift };
            Piece { start: piece.start + by, end: piece.end + by, ..*piece }
        };
        real[rng.u32(..real.len() as u32) as usize].iter().map(moved).collect()
    };
    shifts.into_iter().map(copy).collect()
}

/// The observed and the expected disorder.
fn disorders(panel: &Panel, options: GammaOptions, seed: u32) -> Result<Option<[f64; 2]>> {
    let pieces = |&side: &usize| {
        let placed = panel
            .side(side)
            .units
            .iter()
            .filter_map(|unit| Some((unit.unit.span()?, unit.label.unwrap_or(Mark::UNLABELLED))));
        let pieces = placed.map(|([start, end], label)| Piece { start: start as f64, end: end as f64, label });
        pieces.filter(|piece| piece.start < piece.end).collect()
    };
    let real: Vec<Vec<Piece>> = panel.sides.iter().map(pieces).collect();
    let Some(last) = real.iter().flatten().map(|piece| piece.end).reduce(f64::max).filter(|_| is_placed(panel)) else {
        return Ok(None);
    };
    let length = last.max(panel.text().length().unwrap_or(0) as f64);
    let costs = Costs { position: options.position_weight, label: options.label_weight };
    let mut rng = Rng::with_seed(lot(panel.text().document.id.as_bytes(), seed));
    let samples = std::iter::repeat_with(|| shifted(&real, length, &mut rng))
        .filter(|fake| fake.iter().any(|own| !own.is_empty()));
    let observed = least_disorder(real.clone(), costs)?;
    let expected: f64 = samples.take(options.samples).map(|fake| least_disorder(fake, costs)).sum::<Result<_>>()?;
    Ok(Some([observed, expected / options.samples as f64]))
}

/// The mean over documents.
pub fn gamma(panels: &[Panel], options: GammaOptions, seed: u32, scope: Scope) -> Result<Estimate> {
    const UNDEFINED: &str = "no annotator marked a span with offsets";
    if !(options.position_weight > 0.0 && options.label_weight >= 0.0 && options.samples > 0) {
        return Err(ErrorCode::InvalidArgument
            .because("gamma needs a positive position weight and samples, and no negative label weight"));
    }
    limits::RESAMPLES.check(options.samples)?;
    let (mut mean, mut ledger, mut last) = (Mean::default(), scope.ledger(), Measure::default());
    for panel in panels {
        let found = panel.disorder.get_or_init(|| disorders(panel, options, seed)).clone();
        let in_document = |error: crate::Error| {
            error.code.because(format!("document \"{}\" is {}", panel.text().document.id, error.cause))
        };
        let [observed, expected] = found.map_err(in_document)?.unwrap_or_default();
        last = Measure::corrected(observed, expected, 1, UNDEFINED);
        mean.add(last.value);
        last.value.into_iter().for_each(|value| ledger.add(panel.sheet.block, Terms::share(value, 1.0)));
    }
    let mean = mean.finish(UNDEFINED);
    let measure =
        if panels.len() == 1 { Measure { observed: last.observed, expected: last.expected, ..mean } } else { mean };
    Ok(Estimate::new(measure, ledger))
}
