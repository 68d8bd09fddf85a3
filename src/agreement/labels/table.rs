//! Ratings, item by item. Only those that were given are stored.

use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Default)]
pub struct Table {
    /// For each rating.
    pub annotators: Vec<u32>,
    pub values: Vec<u32>,
    /// Where each item's ratings end.
    ends: Vec<u32>,
    /// How many items each stands for; empty if one each.
    repeats: Vec<u32>,
    /// Runs of items in one block: the block, and where the run ends.
    runs: Vec<(u32, u32)>,
}

/// Two annotators, and the items that they share.
pub type PairTable = ([u32; 2], Table);

pub struct Item {
    pub index: usize,
    pub ratings: Range<usize>,
    pub repeats: f64,
}

/// An annotator gave an item two different values.
pub struct Repeat {
    pub item: u32,
    pub annotator: u32,
    pub values: [u32; 2],
}

impl Table {
    /// Sorts columns by item. Items are numbered below `count`, and one with no ratings stays empty.
    pub fn from_columns(items: &[u32], mut annotators: Vec<u32>, mut values: Vec<u32>, count: usize) -> Self {
        let mut ends = vec![0u32; count];
        let runs = vec![(0, count as u32)];
        if items.iter().zip(items.iter().skip(1)).fold(true, |is_sorted, (a, b)| is_sorted & (a <= b)) {
            items.iter().zip(1..).for_each(|(&item, end)| ends[item as usize] = end);
            (1..count).for_each(|item| ends[item] = ends[item].max(ends[item - 1]));
            return Self { annotators, values, ends, repeats: Vec::new(), runs };
        }
        items.iter().for_each(|&item| ends[item as usize] += 1);
        ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        let scatter = |column: &[u32], ends: &mut [u32]| {
            let mut sorted = vec![0; column.len()];
            for (&item, &entry) in items.iter().zip(column) {
                sorted[ends[item as usize] as usize] = entry;
                ends[item as usize] += 1;
            }
            sorted
        };
        // Scattering is slow, so both columns go as one where they fit.
        if annotators.iter().chain(&values).fold(0, |bits, code| bits | code) >> 16 == 0 {
            values.iter_mut().zip(&annotators).for_each(|(value, annotator)| *value |= annotator << 16);
            values = scatter(&values, &mut ends);
            annotators
                .iter_mut()
                .zip(&mut values)
                .for_each(|(annotator, both)| (*annotator, *both) = (*both >> 16, *both & 0xFFFF));
        } else {
            (annotators, values) = (scatter(&annotators, &mut ends.clone()), scatter(&values, &mut ends));
        }
        Self { annotators, values, ends, repeats: Vec::new(), runs }
    }

    /// Gives each item its block.
    pub fn deal(&mut self, blocks: impl Iterator<Item = u32>) {
        self.runs.clear();
        blocks.zip(1..).for_each(|(block, end)| self.extend_run(block, end));
    }

    fn extend_run(&mut self, block: u32, end: u32) {
        match self.runs.last_mut() {
            Some(run) if run.0 == block => run.1 = end,
            _ => self.runs.push((block, end)),
        }
    }

    /// Adds an item, with each rating's annotator and value.
    pub fn push(&mut self, block: u32, ratings: impl IntoIterator<Item = [u32; 2]>) {
        for [annotator, value] in ratings {
            self.annotators.push(annotator);
            self.values.push(value);
        }
        self.ends.push(self.values.len() as u32);
        self.extend_run(block, self.ends.len() as u32);
    }

    fn items_in(&self, items: Range<usize>) -> impl Iterator<Item = Item> + '_ {
        let mut start = items.start.checked_sub(1).map_or(0, |before| self.ends[before] as usize);
        self.ends[items.clone()].iter().zip(items).map(move |(&end, index)| Item {
            index,
            ratings: std::mem::replace(&mut start, end as usize)..end as usize,
            repeats: self.repeats.get(index).map_or(1.0, |&repeats| repeats.into()),
        })
    }

    pub fn items(&self) -> impl Iterator<Item = Item> + '_ {
        self.items_in(0..self.ends.len())
    }

    pub fn item(&self, index: usize) -> Item {
        self.items_in(index..index + 1).next().expect("the range has one item")
    }

    pub fn item_count(&self) -> usize {
        self.ends.len()
    }

    pub fn blocks(&self) -> impl Iterator<Item = (u32, impl Iterator<Item = Item> + '_)> {
        let mut start = 0;
        self.runs
            .iter()
            .map(move |&(block, end)| (block, self.items_in(std::mem::replace(&mut start, end as usize)..end as usize)))
    }

    pub fn values(&self, item: &Item) -> &[u32] {
        &self.values[item.ratings.clone()]
    }

    /// Each rating's annotator and value.
    pub fn ratings(&self, item: &Item) -> impl Iterator<Item = [u32; 2]> + use<'_> {
        self.annotators[item.ratings.clone()]
            .iter()
            .zip(self.values(item))
            .map(|(&annotator, &value)| [annotator, value])
    }

    /// The ratings for which `keep` holds, given their place and annotator.
    pub fn filtered(&self, keep: impl Fn(usize, u32) -> bool) -> Self {
        let mut kept = Self { repeats: self.repeats.clone(), ..Self::default() };
        kept.annotators.reserve(self.values.len());
        kept.values.reserve(self.values.len());
        for (block, items) in self.blocks() {
            for item in items {
                let ratings = item.ratings.clone().zip(self.ratings(&item));
                kept.push(block, ratings.filter(|&(at, [annotator, _])| keep(at, annotator)).map(|(_, rating)| rating));
            }
        }
        kept
    }

    /// Drops the ratings that repeat an earlier one, and counts them. Annotators are numbered below `annotators`.
    pub fn merge_repeats(&mut self, annotators: usize) -> Result<usize, Repeat> {
        // Where each annotator's last rating ends.
        let (mut last, mut repeats) = (vec![0u32; annotators], Vec::new());
        for item in self.items() {
            for (&annotator, at) in self.annotators[item.ratings.clone()].iter().zip(item.ratings.clone()) {
                let before = std::mem::replace(&mut last[annotator as usize], at as u32 + 1) as usize;
                if before > item.ratings.start {
                    let values = [self.values[before - 1], self.values[at]];
                    if values[0] != values[1] {
                        return Err(Repeat { item: item.index as u32, annotator, values });
                    }
                    repeats.push(at);
                }
            }
        }
        if !repeats.is_empty() {
            *self = self.filtered(|at, _| repeats.binary_search(&at).is_err());
        }
        Ok(repeats.len())
    }

    /// Puts each item's ratings in the order of their annotators, so that sums do not depend on the order of the input.
    pub fn sort_ratings(&mut self) {
        let (mut ratings, mut start) = (Vec::new(), 0);
        for &end in &self.ends {
            let own = std::mem::replace(&mut start, end as usize)..end as usize;
            let (annotators, values) = (&mut self.annotators[own.clone()], &mut self.values[own]);
            if !annotators.is_sorted() {
                ratings.clear();
                ratings
                    .extend(annotators.iter().zip(&*values).map(|(&a, &value)| u64::from(a) << 32 | u64::from(value)));
                ratings.sort_unstable();
                for ((annotator, value), rating) in annotators.iter_mut().zip(values).zip(&ratings) {
                    (*annotator, *value) = ((rating >> 32) as u32, *rating as u32);
                }
            }
        }
    }

    pub fn rating_pairs(&self) -> usize {
        let pairs = self.items().map(|item| item.ratings.len() as u64).map(|size| size * size.saturating_sub(1) / 2);
        pairs.sum::<u64>().try_into().unwrap_or(usize::MAX)
    }

    /// A table of the shared items for each pair of the chosen annotators. Ratings must be sorted.
    pub fn pairs(&self, is_chosen: impl Fn(u32) -> bool) -> Vec<PairTable> {
        let (mut cells, mut counts, mut chosen) = (Vec::new(), FxHashMap::<(u64, u64), u32>::default(), Vec::new());
        for (block, items) in self.blocks() {
            for item in items {
                chosen.clear();
                let ratings = self.ratings(&item).filter(|&[annotator, _]| is_chosen(annotator));
                chosen.extend(ratings.map(|[annotator, value]| u64::from(annotator) << 32 | u64::from(value)));
                for (index, &a) in chosen.iter().enumerate() {
                    chosen[index + 1..].iter().for_each(|&b| *counts.entry((a, b)).or_default() += 1);
                }
            }
            let cell = |((a, b), count): ((u64, u64), u32)| {
                ([(a >> 32) as u32, (b >> 32) as u32], block, [a as u32, b as u32], count)
            };
            cells.extend(counts.drain().map(cell));
        }
        cells.sort_unstable();
        let table = |cells: &[([u32; 2], u32, [u32; 2], u32)]| {
            let mut table = Self::default();
            for &([a, b], block, [x, y], count) in cells {
                table.push(block, [[a, x], [b, y]]);
                table.repeats.push(count);
            }
            (cells[0].0, table)
        };
        cells.chunk_by(|a, b| a.0 == b.0).map(table).collect()
    }
}
