//! Ratings item by item, the most disputed first.

use crate::agreement::AgreeOptions;
use crate::agreement::labels::name;
use crate::agreement::sample::Sample;
use crate::model::{Corpus, Dictionary, RatingLabel, Role};
use serde::Serialize;
use tsify::Tsify;

/// Item `i` has the ratings from `starts[i]` up to `starts[i + 1]`, in the order of their annotators' names.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct ItemTable {
    pub names: Vec<String>,
    pub annotators: Vec<String>,
    /// As a confusion matrix names them.
    pub labels: Vec<String>,
    /// Each as it was given.
    pub given: Vec<RatingLabel>,
    pub starts: Vec<usize>,
    pub by: Vec<u32>,
    pub values: Vec<u32>,
    /// For each item, its gold label, or −1.
    pub gold: Vec<i32>,
}

pub fn items(corpus: &Corpus, options: &AgreeOptions) -> ItemTable {
    let (ratings, mut labels, mut table) = (&corpus.ratings, Dictionary::default(), ItemTable::default());
    let mut code = |label: &RatingLabel| {
        let (code, is_new) = labels.insert_full(name(label));
        table.given.extend(is_new.then(|| label.clone()));
        code as u32
    };
    let codes = Vec::from_iter(ratings.labels.iter().map(&mut code));
    let mut rated = vec![(Vec::new(), -1); ratings.item_names.len()];
    for row in Sample::new(corpus, options).rows().into_iter().map(|row| row as usize) {
        rated[ratings.items[row] as usize].0.push((codes[ratings.values[row] as usize], ratings.annotators[row]));
    }
    for (row, _) in ratings.rows().enumerate().filter(|(_, own)| own.role == Role::Gold) {
        rated[ratings.items[row] as usize].1 = codes[ratings.values[row] as usize] as i32;
    }
    rated.iter_mut().for_each(|(votes, _)| votes.sort_unstable());
    let mut order = Vec::from_iter(0..rated.len());
    order.sort_by_cached_key(|&item| {
        let votes = &rated[item].0;
        let most = votes.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max();
        most.map_or(1.0, |most| most as f64 / votes.len() as f64).to_bits()
    });
    table.starts.push(0);
    for item in order {
        let (votes, gold) = &mut rated[item];
        votes.sort_by_key(|vote| &ratings.annotator_names[vote.1 as usize]);
        table.values.extend(votes.iter().map(|vote| vote.0));
        table.by.extend(votes.iter().map(|vote| vote.1));
        table.starts.push(table.by.len());
        table.names.push(ratings.item_names[item].clone());
        table.gold.push(*gold);
    }
    let annotators = ratings.annotator_names.iter().cloned().collect();
    ItemTable { annotators, labels: labels.into_iter().collect(), ..table }
}
