//! From labels and a level of measurement to numbered categories and their distances.

use super::scale::{Scale, normalised};
use crate::arranging::Arrange;
use crate::model::{Dictionary, RatingLabel};
use crate::text::{excerpt, first_few};
use crate::{Error, ErrorCode, Result, limits};
use serde::Deserialize;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[default]
    Nominal,
    Ordinal,
    Interval,
    Ratio,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Weights {
    Linear,
    #[default]
    Quadratic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum SetDistance {
    Jaccard,
    Masi,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(untagged, expecting = "the distance must be \"jaccard\", \"masi\" or a table, as { a: { b: 0.5 } }")]
pub enum Distance {
    Sets(SetDistance),
    /// One direction of each pair of labels is enough.
    Table(#[tsify(type = "Record<string, Record<string, number>>")] BTreeMap<String, BTreeMap<String, f64>>),
}

#[derive(Clone, Copy, Default)]
pub struct ScaleOptions<'a> {
    pub level: Option<Level>,
    pub order: Option<&'a [RatingLabel]>,
    pub distance: Option<&'a Distance>,
    pub weights: Weights,
}

pub struct Categories {
    /// Empty where nothing needs them.
    pub names: Vec<String>,
    pub count: usize,
    /// For alpha.
    pub scale: Scale,
    /// For weighted kappa and AC2; none for plain names.
    pub weighted: Option<Scale>,
    /// The two in words.
    pub wording: [&'static str; 2],
    pub is_numeric: bool,
    /// The sum of the weighted distances of all pairs of labels, once AC2 has needed it.
    pub total_distance: OnceCell<f64>,
}

fn invalid(cause: String) -> Error {
    ErrorCode::InvalidArgument.because(cause)
}

pub fn number(label: &RatingLabel) -> Option<f64> {
    match label {
        RatingLabel::Number(number) => Some(number + 0.0),
        RatingLabel::Name(name) => name.trim().parse().ok().filter(|number: &f64| number.is_finite()),
        RatingLabel::Set(_) => None,
    }
}

/// Sorted, without repeats.
fn members(label: &RatingLabel) -> Vec<String> {
    let RatingLabel::Set(members) = label else { return vec![name(label)] };
    let mut members: Vec<String> = members.iter().map(name).collect();
    members.sort_unstable();
    members.dedup();
    members
}

/// Labels with one name are one category: 1 and "1", or sets in another order.
pub fn name(label: &RatingLabel) -> String {
    match label {
        RatingLabel::Name(name) => name.trim().to_owned(),
        RatingLabel::Number(number) => (number + 0.0).to_string(),
        RatingLabel::Set(_) => format!("{{{}}}", members(label).join(", ")),
    }
}

fn set_scale(sets: &[&RatingLabel], distance: SetDistance) -> Scale {
    let mut known = Dictionary::<String>::default();
    let mut coded = |set| members(set).into_iter().map(|member| known.insert_full(member).0).collect();
    let sets: Vec<Vec<usize>> = sets.iter().map(|set| coded(set)).collect();
    Scale::Pairwise(Rc::new(move |a, b| {
        let (a, b) = (&sets[a], &sets[b]);
        let both = a.iter().filter(|member| b.contains(member)).count();
        let either = a.len() + b.len() - both;
        // Passonneau's (2006) monotonicity.
        let nesting = match distance {
            _ if both == either => return 0.0,
            SetDistance::Jaccard => 1.0,
            SetDistance::Masi if both == a.len().min(b.len()) => 2.0 / 3.0,
            SetDistance::Masi => 1.0 / 3.0,
        };
        1.0 - nesting * both as f64 / either as f64
    }))
}

fn table_scale(names: &[String], table: &BTreeMap<String, BTreeMap<String, f64>>) -> Result<Scale> {
    let stated = |a: &String, b: &String| table.get(a)?.get(b).copied();
    let mut distances = Vec::new();
    for (a, b) in names.iter().flat_map(|a| names.iter().map(move |b| (a, b))) {
        let fault = match (stated(a, b).or(stated(b, a)).or((a == b).then_some(0.0)), stated(b, a)) {
            (None, _) => "is missing",
            (Some(there), Some(back)) if there != back => "differs from the distance back",
            (Some(distance), _) if distance < 0.0 => "is negative",
            (Some(distance), _) if a == b && distance != 0.0 => "is not 0; give distances, not similarities",
            (Some(distance), _) => {
                distances.push(distance);
                continue;
            }
        };
        return Err(invalid(format!("in the table, the distance from {} to {} {fault}", excerpt(a), excerpt(b))));
    }
    let (count, most) = (names.len(), distances.iter().copied().fold(f64::MIN_POSITIVE, f64::max));
    Ok(Scale::Pairwise(Rc::new(move |a, b| distances[a * count + b] / most)))
}

impl Categories {
    pub fn nominal(count: usize) -> Self {
        let wording = ["the nominal distance", ""];
        Self {
            names: Vec::new(),
            count,
            scale: Scale::Nominal,
            weighted: None,
            wording,
            is_numeric: false,
            total_distance: OnceCell::new(),
        }
    }

    /// About how many distances it takes to find the chance disagreement of so many ratings.
    pub fn cost(&self, ratings: usize) -> usize {
        let is_pairwise =
            [Some(&self.scale), self.weighted.as_ref()].iter().any(|own| matches!(own, Some(Scale::Pairwise(_))));
        if is_pairwise { self.count.min(ratings).pow(2) } else { self.count }
    }

    /// Categories for numbers in rising order, or for the positions of ordered labels.
    pub fn numeric(numbers: Vec<f64>, level: Level, weights: Weights) -> Result<Self> {
        let (count, positions) = (numbers.len(), normalised(&numbers));
        let (scale, metric) = match level {
            Level::Nominal => return Ok(Self { is_numeric: true, ..Self::nominal(count) }),
            Level::Ordinal => (Scale::Ranks, "the ordinal distance"),
            Level::Interval => (Scale::Squared(positions.clone()), "the interval distance"),
            Level::Ratio => {
                if let Some(negative) = numbers.first().filter(|&&least| least < 0.0) {
                    return Err(invalid(format!("the ratio level is for values from 0 up, but there is {negative}")));
                }
                let ratio = move |a: usize, b: usize| {
                    let [x, y] = [a, b].map(|at| numbers[at] / 2.0);
                    if a == b { 0.0 } else { ((x - y) / (x + y)).powi(2) }
                };
                (Scale::Pairwise(Rc::new(ratio)), "the ratio distance")
            }
        };
        let (weighted, weighting) = match weights {
            Weights::Quadratic => (Scale::Squared(positions), "quadratic weights"),
            Weights::Linear => {
                (Scale::Pairwise(Rc::new(move |a, b| (positions[a] - positions[b]).abs())), "linear weights")
            }
        };
        if [&scale, &weighted].iter().any(|scale| matches!(scale, Scale::Pairwise(_))) {
            limits::PAIRWISE_LABELS.check(count)?;
        }
        Ok(Self {
            scale,
            weighted: Some(weighted),
            wording: [metric, weighting],
            is_numeric: true,
            ..Self::nominal(count)
        })
    }

    /// The categories of some labels, and each label's category. A blank label, or one that is `None`, has none.
    pub fn new(labels: &[Option<&RatingLabel>], options: ScaleOptions) -> Result<(Self, Vec<Option<u32>>)> {
        let ScaleOptions { order, distance, weights, .. } = options;
        let level = options.level.unwrap_or(if order.is_some() { Level::Ordinal } else { Level::Nominal });
        if distance.is_some() && options.level.is_some_and(|level| level != Level::Nominal) {
            return Err(invalid("give a level or a distance, not both".into()));
        }
        let keyed = |label| {
            let key = number(label).filter(|_| level != Level::Nominal).map_or_else(|| name(label), |x| x.to_string());
            (!key.is_empty()).then_some((key, label))
        };
        let labels: Vec<Option<(String, &RatingLabel)>> = labels.iter().map(|label| label.and_then(keyed)).collect();
        let distinct: Vec<(String, &RatingLabel)> = match order {
            Some(order) => order.iter().filter_map(keyed).collect(),
            None => {
                let mut used: Vec<_> =
                    labels.iter().flatten().map(|(key, label)| (number(label), key, *label)).collect();
                used.arrange_by(|a, b| a.0.unwrap_or(f64::MAX).total_cmp(&b.0.unwrap_or(f64::MAX)).then(a.1.cmp(b.1)));
                used.dedup_by_key(|(_, key, _)| *key);
                used.into_iter().map(|(_, key, label)| (key.clone(), label)).collect()
            }
        };
        let (names, distinct): (Vec<String>, Vec<&RatingLabel>) = distinct.into_iter().unzip();
        let known: Dictionary<&String> = names.iter().collect();
        if known.len() < names.len() {
            return Err(invalid("the order names a label twice".into()));
        }
        let code = |key: &String| {
            let unlisted = || invalid(format!("the label {} is not in the order: {}", excerpt(key), first_few(&names)));
            known.get_index_of(&key).map(|code| code as u32).ok_or_else(unlisted)
        };
        let codes =
            labels.iter().map(|label| label.as_ref().map(|(key, _)| code(key)).transpose()).collect::<Result<_>>()?;

        let has_sets = distinct.iter().any(|label| matches!(label, RatingLabel::Set(_)));
        let by_default = (has_sets && options.level.is_none()).then_some(&Distance::Sets(SetDistance::Masi));
        let categories = if let Some(distance) = distance.or(by_default) {
            limits::PAIRWISE_LABELS.check(names.len())?;
            let (scale, wording) = match distance {
                Distance::Sets(own @ SetDistance::Jaccard) => (set_scale(&distinct, *own), "the Jaccard distance"),
                Distance::Sets(own) => (set_scale(&distinct, *own), "the MASI distance (Passonneau 2006)"),
                Distance::Table(table) => (table_scale(&names, table)?, "a given table of distances"),
            };
            Self { weighted: Some(scale.clone()), scale, wording: [wording; 2], ..Self::nominal(names.len()) }
        } else {
            let positions = || (0..names.len()).map(|position| position as f64).collect();
            let words =
                || distinct.iter().zip(&names).filter(|(label, _)| number(label).is_none()).map(|(_, name)| name);
            match (level, distinct.iter().map(|label| number(label)).collect::<Option<Vec<f64>>>()) {
                (Level::Ordinal, _) if order.is_some() => Self::numeric(positions(), level, weights)?,
                (_, Some(numbers)) => Self::numeric(numbers, level, weights)?,
                (Level::Nominal, None) => Self::nominal(names.len()),
                (Level::Ordinal, None) => {
                    let words = first_few(&Vec::from_iter(words()));
                    return Err(invalid(format!(
                        "ordinal labels that are words ({words}) need their order, lowest first: give --order"
                    )));
                }
                (_, None) => {
                    let words = first_few(&Vec::from_iter(words()));
                    return Err(invalid(format!("the interval and ratio levels need numbers, but there is: {words}")));
                }
            }
        };
        Ok((Self { names, ..categories }, codes))
    }
}
