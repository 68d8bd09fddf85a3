//! Krippendorff's alpha straight from three columns of numbers.

use super::categories::{Categories, Level, Weights};
use super::coefficients::{Coefficient, Rated};
use super::table::{Repeat, Table};
use crate::agreement::intervals::{Frame, lot};
use crate::agreement::measure::{Measure, Scope};
use crate::agreement::options::resamples;
use crate::model::Dictionary;
use crate::{ErrorCode, Result, limits};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options")]
pub struct AlphaOptions {
    /// By default, nominal.
    pub level: Option<Level>,
    /// For the interval; 0 for none. By default, 1,000.
    pub resamples: Option<usize>,
    pub seed: Option<u32>,
}

pub enum Values {
    Whole(Vec<u32>),
    /// NaN is a missing rating.
    Real(Vec<f64>),
}

/// Numbers for a column's distinct entries, which rise as the entries do. Gives the entry that each number stands for.
fn renumber(column: &mut [u32], entry: impl Fn(usize, u32) -> f64) -> Vec<f64> {
    let mut distinct = Dictionary::<u64>::default();
    for (row, code) in column.iter_mut().enumerate() {
        // The low bits of whole numbers are all zero, which would crowd the hash table.
        *code = distinct.insert_full((entry(row, *code) + 0.0).to_bits().rotate_left(24)).0 as u32;
    }
    let mut entries: Vec<(f64, usize)> =
        distinct.iter().map(|bits| f64::from_bits(bits.rotate_right(24))).zip(0..).collect();
    entries.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut ranks = vec![0; entries.len()];
    entries.iter().zip(0..).for_each(|(&(_, code), rank)| ranks[code] = rank);
    column.iter_mut().for_each(|code| *code = ranks[*code as usize]);
    entries.into_iter().map(|(entry, _)| entry).collect()
}

/// A column whose numbers are small enough to index a table. Up to `most`, they are left as they are.
struct Dense {
    count: usize,
    /// Empty if each number stands for itself.
    entries: Vec<f64>,
}

impl Dense {
    fn new(column: &mut [u32], most: usize) -> Self {
        let max = column.iter().fold(0, |max, &code| code.max(max)) as usize;
        let entries = if max < most { Vec::new() } else { renumber(column, |_, code| code.into()) };
        Self { count: if max < most { max + 1 } else { entries.len() }, entries }
    }

    fn entry(&self, code: u32) -> f64 {
        self.entries.get(code as usize).copied().unwrap_or(code.into())
    }
}

/// Rating `i` is `values[i]`, given to `items[i]` by `annotators[i]`. The numbers need not be consecutive.
pub fn alpha(mut items: Vec<u32>, mut annotators: Vec<u32>, values: Values, options: &AlphaOptions) -> Result<Measure> {
    let invalid = |cause: &str| Err(ErrorCode::InvalidArgument.because(cause));
    let length = match &values {
        Values::Whole(values) => values.len(),
        Values::Real(values) => values.len(),
    };
    if [items.len(), annotators.len()] != [length; 2] {
        return invalid("items, annotators and values must have one length");
    }
    limits::RATINGS.check(length)?;
    let (values, numbers) = match values {
        Values::Whole(mut values) => {
            let numbers = Dense::new(&mut values, 1024);
            (values, numbers)
        }
        Values::Real(values) if values.iter().any(|value| value.is_infinite()) => {
            return invalid("a value is infinite; a missing one is NaN");
        }
        Values::Real(mut values) => {
            if values.iter().any(|value| value.is_nan()) {
                for column in [&mut items, &mut annotators] {
                    let mut values = values.iter();
                    column.retain(|_| values.next().is_some_and(|value| !value.is_nan()));
                }
                values.retain(|value| !value.is_nan());
            }
            let mut codes = vec![0; values.len()];
            let entries = renumber(&mut codes, |row, _| values[row]);
            (codes, Dense { count: entries.len(), entries })
        }
    };
    let [item_ids, annotator_ids] = [&mut items, &mut annotators].map(|column| Dense::new(column, 2 * length + 1024));
    let mut table = Table::from_columns(&items, annotators, values, item_ids.count);
    table.merge_repeats(annotator_ids.count).map_err(|Repeat { item, annotator, values }| {
        let (item, annotator, [a, b]) =
            (item_ids.entry(item), annotator_ids.entry(annotator), values.map(|own| numbers.entry(own)));
        ErrorCode::ConflictingInput
            .because(format!("annotator {annotator} gave item {item} both {a} and {b}; keep one"))
    })?;

    let (resamples, seed) = (resamples(options.resamples)?, options.seed.unwrap_or_default());
    let mut lots = Vec::new();
    let item_lot = |item: usize| lot(&item_ids.entry(item as u32).to_le_bytes(), seed);
    if resamples > 0 {
        lots.extend(table.items().filter(|item| !item.ratings.is_empty()).map(|item| item_lot(item.index)));
    }
    let frame = Frame::new(lots, "items", resamples, seed);
    if resamples > 0 {
        table.deal((0..item_ids.count).map(|item| frame.block(item_lot(item))));
    }
    let numbers = (0..numbers.count as u32).map(|code| numbers.entry(code)).collect();
    let categories = Categories::numeric(numbers, options.level.unwrap_or_default(), Weights::default())?;
    let scope = Scope { blocks: frame.blocks(), by_label: false };
    Ok(frame.finish(Rated::new(&table, &categories).estimates(&[Coefficient::Alpha], scope).remove(0)))
}
