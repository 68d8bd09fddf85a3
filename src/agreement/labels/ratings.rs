//! From a corpus's ratings to a table.

use super::categories::{Categories, ScaleOptions};
use super::table::{Repeat, Table};
use crate::model::Ratings;
use crate::text::excerpt;
use crate::{ErrorCode, Result};

pub struct RatingTable {
    pub table: Table,
    pub categories: Categories,
    /// The category of each of the ratings' labels, if it is used and not blank.
    pub codes: Vec<Option<u32>>,
    /// How many repeated rows were merged.
    pub merged: usize,
}

impl RatingTable {
    /// The table of some `rows`. Its items are in the given `order`, and its annotators index the sorted `people`.
    pub fn new(
        ratings: &Ratings,
        mut rows: Vec<u32>,
        people: &[&str],
        order: &[u32],
        scale: ScaleOptions,
    ) -> Result<Self> {
        let Ratings { item_names, annotator_names, labels, items, annotators, values, .. } = ratings;
        let mut used = vec![None; labels.len()];
        rows.iter().map(|&row| values[row as usize] as usize).for_each(|value| used[value] = Some(&labels[value]));
        let (categories, codes) = Categories::new(&used, scale)?;
        rows.retain(|&row| codes[values[row as usize] as usize].is_some());

        let mut ranks = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&item, rank)| ranks[item as usize] = rank);
        let numbers: Vec<u32> =
            annotator_names.iter().map(|name| people.partition_point(|own| *own < name.as_str()) as u32).collect();
        let known: Vec<u32> = codes.iter().map(|code| code.unwrap_or_default()).collect();
        let column =
            |own: &[u32], new: &[u32]| rows.iter().map(|&row| new[own[row as usize] as usize]).collect::<Vec<u32>>();
        let mut table = Table::from_columns(
            &column(items, &ranks),
            column(annotators, &numbers),
            column(values, &known),
            order.len(),
        );
        table.sort_ratings();
        let merged = table.merge_repeats(people.len()).map_err(|Repeat { item, annotator, mut values }| {
            values.sort_unstable();
            let (item, [a, b]) = (&item_names[order[item as usize] as usize], values.map(|own| excerpt(&categories.names[own as usize])));
            ErrorCode::ConflictingInput.because(format!(
                "{} rated item {} twice, as {a} and as {b}; keep one or, if these are rounds, name their column with --by",
                people[annotator as usize],
                excerpt(item)
            ))
        })?;
        Ok(Self { table, categories, codes, merged })
    }
}
