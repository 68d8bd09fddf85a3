//! The part of a corpus that is measured: the chosen annotators' work, in one round or group.

use super::intervals::{Frame, lot};
use super::labels::RatingTable;
use super::options::{AgreeOptions, resamples};
use crate::Result;
use crate::model::{Annotation, Corpus, Document, Ratings};

#[derive(Clone)]
pub struct Sample<'a> {
    /// By id.
    pub documents: Vec<&'a Document>,
    pub ratings: &'a Ratings,
    /// Only items whose ids have this part, such as `round=2`.
    pub part: Option<String>,
    pub options: &'a AgreeOptions,
}

/// An item's id split at the part that `by` makes, as in `round=2/item7`: the part's value, and the rest.
pub fn split_part<'n>(item: &'n str, by: Option<&str>) -> (Option<&'n str>, &'n str) {
    let parted = by.and_then(|by| item.strip_prefix(by)?.strip_prefix('=')?.split_once('/'));
    parted.map_or((None, item), |(value, rest)| (Some(value), rest))
}

impl<'a> Sample<'a> {
    pub fn new(corpus: &'a Corpus, options: &'a AgreeOptions) -> Self {
        let mut documents: Vec<&Document> = corpus.documents.iter().collect();
        documents.sort_unstable_by_key(|&document| (&document.id, &document.text));
        Self { documents, ratings: &corpus.ratings, part: None, options }
    }

    pub fn work(&self, document: &'a Document) -> impl Iterator<Item = &'a Annotation> + use<'a> {
        let options = self.options;
        document.annotations.iter().filter(move |work| options.counts(&work.annotator, work.role))
    }

    pub fn shared(&self) -> impl Iterator<Item = &'a Document> + '_ {
        self.documents.iter().copied().filter(|document| self.work(document).nth(1).is_some())
    }

    fn seed(&self) -> u32 {
        self.options.seed.unwrap_or_default()
    }

    pub fn document_lot(&self, document: &Document) -> u64 {
        lot(document.id.as_bytes(), self.seed())
    }

    fn item_lots(&self) -> impl Iterator<Item = u64> + '_ {
        self.ratings
            .item_names
            .iter()
            .map(|item| lot(split_part(item, self.options.by.as_deref()).1.as_bytes(), self.seed()))
    }

    /// The indexes of the ratings that count.
    pub fn rows(&self) -> Vec<u32> {
        let Ratings { item_names, annotator_names, items, annotators, roles, .. } = self.ratings;
        let counts: Vec<[bool; 4]> = annotator_names
            .iter()
            .map(|name| crate::model::Role::ALL.map(|role| self.options.counts(name, role)))
            .collect();
        let is_in_part = |item: u32| {
            self.part.is_none()
                || split_part(&item_names[item as usize], self.options.by.as_deref()).0 == self.part.as_deref()
        };
        let role = |row: usize| roles.get(row).copied().unwrap_or_default() as usize;
        let rows =
            (0..items.len()).filter(|&row| counts[annotators[row] as usize][role(row)] && is_in_part(items[row]));
        rows.map(|row| row as u32).collect()
    }

    /// `people` are the sorted names of all annotators.
    pub fn table(&self, rows: Vec<u32>, people: &[&str], frame: &Frame) -> Result<RatingTable> {
        let names = &self.ratings.item_names;
        let mut order: Vec<(u64, u32)> = self.item_lots().zip(0..).collect();
        order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| names[a.1 as usize].cmp(&names[b.1 as usize])));
        let (lots, order): (Vec<u64>, Vec<u32>) = order.into_iter().unzip();
        let mut ratings = RatingTable::new(self.ratings, rows, people, &order, self.options.scale())?;
        ratings.table.deal(lots.into_iter().map(|lot| frame.block(lot)));
        Ok(ratings)
    }
}

/// One for documents and one for items. All the samples of one call share them.
pub struct Frames {
    pub documents: Frame,
    pub items: Frame,
}

impl Frames {
    pub fn new(samples: &[Sample], options: &AgreeOptions) -> Result<Self> {
        let (resamples, seed) = (resamples(options.resamples)?, options.seed.unwrap_or_default());
        let documents = samples.iter().flat_map(|sample| sample.shared().map(|document| sample.document_lot(document)));
        let items = samples.iter().flat_map(|sample| sample.item_lots());
        Ok(Self {
            documents: Frame::new(documents.collect(), "documents", resamples, seed),
            items: Frame::new(items.collect(), "items", resamples, seed),
        })
    }
}
