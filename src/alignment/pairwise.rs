//! Which of two annotators' units are the same unit (Pimenov 2023).

use super::assignment::best_matching;
use super::side::Side;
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
    /// The rule in words, for a report. A ratio out of range is an error.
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

    fn accepts(self, Overlap { shared, lengths: [a, b], .. }: &Overlap) -> bool {
        match self {
            Self::Named(AlignmentName::Containment) => shared == a.min(b),
            Self::Named(AlignmentName::Exact) => shared == a.max(b),
            Self::Ratio(least) => *shared as f64 / (a + b - shared) as f64 >= least,
        }
    }
}

/// Two annotators' units that share characters: by offsets where both have them, else if one's text holds the other's.
#[derive(Clone, Copy)]
pub struct Overlap {
    pub units: [usize; 2],
    pub shared: i64,
    pub lengths: [i64; 2],
}

impl Overlap {
    fn of(sides: [&Side; 2], units: [usize; 2]) -> Option<Self> {
        let [a, b] = [0, 1].map(|side| &sides[side].units[units[side]]);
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
        (shared > 0 && touch()).then_some(Self { units, shared, lengths })
    }

    /// Intersection over union.
    pub fn ratio(&self) -> f64 {
        self.shared as f64 / (self.lengths[0] + self.lengths[1] - self.shared) as f64
    }
}

pub fn overlap(a: Span, b: Span) -> i64 {
    a[1].min(b[1]).saturating_sub(a[0].max(b[0])).clamp(0, 1 << 60)
}

/// Every pair of units that overlap, in the order of the first side's units and then the second's.
fn overlaps(sides @ [a, b]: [&Side; 2]) -> Result<Vec<Overlap>> {
    let (mut found, mut compared) = (Vec::with_capacity(a.units.len()), 0);
    let mut compare = |row: usize, column: usize| {
        compared += 1;
        found.extend(Overlap::of(sides, [row, column]));
        limits::CANDIDATE_PAIRS.check(compared)
    };

    // A sweep over the spans meets each pair that overlaps, and no other.
    let spans = |side: usize| sides[side].units.iter().enumerate().filter_map(move |(i, u)| Some((u.span?, side, i)));
    let mut sweep: Vec<_> = spans(0).chain(spans(1)).collect();
    sweep.sort_by_key(|(span, ..)| span[0]);
    let mut open: [Vec<(i64, usize)>; 2] = Default::default();
    for ([start, end], side, unit) in sweep {
        open[1 - side].retain(|&(other_end, _)| other_end > start);
        for &(_, other) in &open[1 - side] {
            if side == 0 { compare(unit, other)? } else { compare(other, unit)? }
        }
        open[side].push((end, unit));
    }

    // Units without offsets are sorted last, and may match any other.
    let [placed_rows, placed_columns] = sides.map(|side| side.units.partition_point(|unit| unit.span.is_some()));
    limits::CANDIDATE_PAIRS.check(a.units.len().saturating_mul(b.units.len() - placed_columns))?;
    for row in 0..a.units.len() {
        let first = if row < placed_rows { placed_columns } else { 0 };
        (first..b.units.len()).try_for_each(|column| compare(row, column))?;
    }
    found.sort_unstable_by_key(|overlap| overlap.units);
    Ok(found)
}

/// Two annotators' work on one document, and which of their units are the same.
pub struct Alignment {
    pub overlaps: Vec<Overlap>,
    /// For each side's units, their matches on the other side.
    pub matches: [Vec<Option<usize>>; 2],
}

impl Alignment {
    pub fn new(sides: [&Side; 2], rule: AlignmentRule) -> Result<Self> {
        let matches = sides.map(|side| vec![None; side.units.len()]);
        let mut alignment = Self { overlaps: overlaps(sides)?, matches };
        for [a, b] in alignment.matching(|overlap| rule.accepts(overlap)) {
            (alignment.matches[0][a], alignment.matches[1][b]) = (Some(b), Some(a));
        }
        Ok(alignment)
    }

    /// The best one-to-one choice among some overlaps: the most, then the most shared characters, then text order.
    pub fn matching(&self, accepts: impl Fn(&Overlap) -> bool) -> Vec<[usize; 2]> {
        let candidates = self.overlaps.iter().filter(|overlap| accepts(overlap));
        let edges: Vec<_> = candidates.map(|overlap| (overlap.units, overlap.shared.min(1 << 24))).collect();
        best_matching(&edges, [0, 1].map(|side| self.matches[side].len()))
    }

    pub fn matched(&self) -> impl Iterator<Item = &Overlap> {
        self.overlaps.iter().filter(|overlap| self.matches[0][overlap.units[0]] == Some(overlap.units[1]))
    }

    /// The other side's units at the ends of one of `side`'s links, if both are matched.
    pub fn ends(&self, side: usize, (premise, target): (usize, usize)) -> Option<(usize, usize)> {
        self.matches[side][premise].zip(self.matches[side][target])
    }
}
