//! Agreement on graphs.

pub mod cass;
pub mod kirschner;
pub mod links_alpha;
pub mod three_levels;

use crate::alignment::Pair;
use std::cell::OnceCell;

/// What several measures, and several panels, need to know of one pair of annotations.
#[derive(Default)]
pub struct PairFacts {
    counts: OnceCell<three_levels::Counts>,
    /// The sets of units by label, and of links by kind.
    pub splits: [OnceCell<Vec<three_levels::Sets>>; 2],
    inclusions: OnceCell<Option<[f64; 2]>>,
    segmentation: OnceCell<Option<f64>>,
    relations: OnceCell<cass::Relations>,
    /// The labels of the spans that match exactly, and of those that match by overlap.
    pub span_matches: [OnceCell<Vec<u32>>; 2],
}

impl PairFacts {
    pub fn counts(&self, pair: Pair) -> &three_levels::Counts {
        self.counts.get_or_init(|| three_levels::Counts::new(pair))
    }

    pub fn inclusions(&self, pair: Pair) -> Option<[f64; 2]> {
        *self.inclusions.get_or_init(|| kirschner::inclusions(pair))
    }

    /// CASS, with some score of the relations.
    pub fn cass(&self, pair: Pair, score: fn(&cass::Relations) -> Option<f64>) -> Option<f64> {
        let relations = score(self.relations.get_or_init(|| cass::Relations::new(pair)))?;
        Some(cass::combine(relations, self.segmentation(pair)?))
    }

    pub fn segmentation(&self, pair: Pair) -> Option<f64> {
        *self.segmentation.get_or_init(|| cass::segmentation(pair))
    }
}
