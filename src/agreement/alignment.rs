//! Which of two annotators' units are the same unit (Pimenov 2023).

use super::assignment::best_matching;
use super::side::{Side, SideUnit};
use crate::model::Span;
use crate::text::utf16_len;
use crate::{ErrorCode, Result, limits};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum AlignmentName {
    /// One unit contains the other.
    Containment,
    Exact,
}

/// When two units may match, once white space and punctuation are trimmed from their edges.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(untagged, expecting = "the alignment must be \"containment\", \"exact\" or a number")]
pub enum AlignmentRule {
    Named(AlignmentName),
    /// The least ratio of intersection to union.
    Ratio(f64),
}

impl Default for AlignmentRule {
    fn default() -> Self {
        Self::Named(AlignmentName::Containment)
    }
}

impl AlignmentRule {
    /// The rule in words, for a report.
    pub fn describe(self) -> Result<String> {
        let condition = match self {
            Self::Named(AlignmentName::Containment) => "one contains the other".to_owned(),
            Self::Named(AlignmentName::Exact) => "they are equal".to_owned(),
            Self::Ratio(ratio) if 0.0 < ratio && ratio <= 1.0 => {
                format!("their intersection is at least {ratio} of their union")
            }
            Self::Ratio(_) => {
                return Err(ErrorCode::InvalidArgument.because("an alignment ratio is above 0 and at most 1"));
            }
        };
        Ok(format!("Units match one to one when {condition}, ignoring white space and punctuation at their edges."))
    }

    fn accepts(self, shared: i64, [a, b]: [i64; 2]) -> bool {
        match self {
            Self::Named(AlignmentName::Containment) => shared == a.min(b),
            Self::Named(AlignmentName::Exact) => shared == a.max(b),
            Self::Ratio(least) => shared as f64 / (a + b - shared) as f64 >= least,
        }
    }

    /// The characters that two units share, if they may match: by offsets where both have them, else by text.
    fn weigh(self, a: &SideUnit, b: &SideUnit) -> Option<i64> {
        let (shared, lengths) = match (a.span, b.span) {
            (Some(x), Some(y)) => (overlap(x, y), [x, y].map(|span| overlap(span, span))),
            _ => {
                let (x, y) = (a.normalised(), b.normalised());
                let (short, long) = if x.len() <= y.len() { (x, y) } else { (y, x) };
                if short.is_empty() || !long.contains(short) {
                    return None;
                }
                (utf16_len(short) as i64, [x, y].map(|text| utf16_len(text) as i64))
            }
        };
        // A unit that lies in the gap of a discontinuous one is within its hull, but shares nothing with it.
        let touch =
            || a.span.and(b.span).is_none() || a.unit.pieces().any(|x| b.unit.pieces().any(|y| overlap(x, y) > 0));
        (shared > 0 && self.accepts(shared, lengths) && touch()).then_some(shared.min(1 << 24))
    }
}

fn overlap(a: Span, b: Span) -> i64 {
    a[1].min(b[1]).saturating_sub(a[0].max(b[0])).clamp(0, 1 << 60)
}

/// For each of `a`'s units, its match among `b`'s: the most matches, then the most shared characters, then text order.
pub fn align(a: &Side, b: &Side, rule: AlignmentRule) -> Result<Vec<Option<usize>>> {
    let mut candidates = vec![Vec::new(); a.units.len()];
    let mut compared = 0;
    let mut compare = |row: usize, column: usize| {
        compared += 1;
        candidates[row].extend(rule.weigh(&a.units[row], &b.units[column]).map(|weight| (column, weight)));
        limits::CANDIDATE_PAIRS.check(compared)
    };

    // A sweep over the spans meets each pair that overlaps, and no other.
    let spans = |side: usize| [a, b][side].units.iter().enumerate().filter_map(move |(i, u)| Some((u.span?, side, i)));
    let mut sweep: Vec<_> = spans(0).chain(spans(1)).collect();
    sweep.sort();
    let mut open: [Vec<(i64, usize)>; 2] = Default::default();
    for ([start, end], side, unit) in sweep {
        open[1 - side].retain(|&(other_end, _)| other_end > start);
        for &(_, other) in &open[1 - side] {
            if side == 0 { compare(unit, other)? } else { compare(other, unit)? }
        }
        open[side].push((end, unit));
    }

    // Units without offsets are sorted last, and may match any other.
    let [placed_rows, placed_columns] = [a, b].map(|side| side.units.partition_point(|unit| unit.span.is_some()));
    limits::CANDIDATE_PAIRS.check(a.units.len().saturating_mul(b.units.len() - placed_columns))?;
    for row in 0..a.units.len() {
        let first = if row < placed_rows { placed_columns } else { 0 };
        (first..b.units.len()).try_for_each(|column| compare(row, column))?;
    }
    candidates.iter_mut().for_each(|row| row.sort_unstable());
    Ok(best_matching(candidates, b.units.len()))
}
