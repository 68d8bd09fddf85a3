//! Which labels are taken for which.

use super::coefficients::Rated;
use crate::agreement::measure::Scope;
use crate::arranging::Arrange;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Confusion {
    pub labels: Vec<String>,
    /// Pairs of ratings of one item. The row is the label of the annotator whose name sorts first.
    pub counts: Vec<Vec<u64>>,
}

impl Confusion {
    /// Nothing if there are no labels, or too many. Each item's ratings must be sorted by annotator.
    pub fn of(rated: &Rated) -> Option<Self> {
        let mut used: Vec<usize> = (0..rated.counts.len()).filter(|&label| rated.counts[label] > 0.0).collect();
        if !(1..=Scope::MOST_LABELS).contains(&used.len()) {
            return None;
        }
        let (names, mut places) = (&rated.categories.names, vec![0; rated.counts.len()]);
        if rated.categories.weighted.is_none() && !rated.categories.is_numeric {
            used.arrange_by_key(|&label| &names[label]);
        }
        used.iter().enumerate().for_each(|(place, &label)| places[label] = place);
        let (mut counts, mut earlier) = (vec![vec![0; used.len()]; used.len()], Vec::<(usize, u64)>::new());
        for item in rated.table.items().filter(|item| item.ratings.len() > 1) {
            earlier.clear();
            for column in rated.table.values(&item).iter().map(|&value| places[value as usize]) {
                earlier.iter().for_each(|&(row, times)| counts[row][column] += times);
                match earlier.iter_mut().find(|(row, _)| *row == column) {
                    Some((_, times)) => *times += item.repeats as u64,
                    None => earlier.push((column, item.repeats as u64)),
                }
            }
        }
        Some(Self { labels: used.into_iter().map(|label| names[label].clone()).collect(), counts })
    }
}
