//! Some of a document's annotators: all of them, a pair, or all but one. Measures are taken over lists of panels.

use super::graphs::PairFacts;
use super::labels::Table;
use super::spans::{self, SideMarks};
use crate::Result;
use crate::alignment::Facet;
use crate::alignment::Side;
use crate::alignment::{Groups, pairs_of};
use crate::alignment::{Pair, Text};
use crate::model::Span;
use std::cell::OnceCell;

/// A text, with what has been worked out about its sides and pairs. All its panels share that.
pub struct Sheet<'a> {
    pub text: Text<'a>,
    pub block: u32,
    /// Each side's number among the corpus's annotators.
    pub annotators: Vec<u32>,
    marks: Vec<SideMarks>,
    pairs: Vec<PairFacts>,
}

impl<'a> Sheet<'a> {
    pub fn new(text: Text<'a>, block: u32, annotators: Vec<u32>) -> Self {
        let marks = text.sides.iter().map(|_| SideMarks::default()).collect();
        let pairs = (0..text.pair_count()).map(|_| PairFacts::default()).collect();
        Self { text, block, annotators, marks, pairs }
    }
}

pub struct Panel<'s, 'a> {
    pub sheet: &'s Sheet<'a>,
    /// Two or more, in rising order.
    pub sides: Vec<usize>,
    groups: OnceCell<Groups>,
    /// The premise's group, the target's group, the side and its link, in that order.
    links: OnceCell<Vec<[u32; 4]>>,
    pub lengths: OnceCell<Vec<spans::Lengths>>,
    pub disorder: OnceCell<Result<Option<[f64; 2]>>>,
}

impl<'s, 'a> Panel<'s, 'a> {
    pub fn new(sheet: &'s Sheet<'a>, sides: Vec<usize>) -> Self {
        let (groups, links, lengths, disorder) = Default::default();
        Self { sheet, sides, groups, links, lengths, disorder }
    }

    pub fn text(&self) -> &'s Text<'a> {
        &self.sheet.text
    }

    pub fn side(&self, side: usize) -> &'s Side<'a> {
        &self.sheet.text.sides[side]
    }

    pub fn pairs(&self) -> impl Iterator<Item = (Pair<'s, 'a>, &'s PairFacts)> + '_ {
        pairs_of(&self.sides).map(|sides| self.text().pair(sides)).map(|pair| (pair, &self.sheet.pairs[pair.index]))
    }

    pub fn groups(&self) -> &Groups {
        self.groups.get_or_init(|| Groups::new(self.text(), &self.sides))
    }

    pub fn marks(&self, side: usize) -> spans::Marks<'s, 'a> {
        self.sheet.marks[side].of(self.text(), self.side(side))
    }

    /// Adds the aligned units to a table, as items that are rated with their labels.
    pub fn rate_units(&self, table: &mut Table) {
        for members in self.groups().aligned() {
            let rating = |&(side, unit): &(usize, usize)| {
                Some([self.sheet.annotators[side], self.side(side).units[unit].label?])
            };
            table.push(self.sheet.block, members.iter().filter_map(rating));
        }
    }

    /// Adds sentences or words, each rated as [`Side::labels_of`] says.
    pub fn rate_pieces(&self, pieces: &[Span], special: [u32; 2], table: &mut Table) {
        let rate = |&side: &usize| (self.sheet.annotators[side], self.side(side).labels_of(pieces, special));
        let rated: Vec<_> = self.sides.iter().map(rate).collect();
        for piece in 0..pieces.len() {
            table.push(self.sheet.block, rated.iter().map(|(annotator, labels)| [*annotator, labels[piece]]));
        }
    }

    /// Adds the links that several annotators share, each rated with its kind, say.
    pub fn rate_links(&self, facet: Facet, table: &mut Table) {
        let links = self.links.get_or_init(|| {
            let (groups, mut links) =
                (self.groups(), Vec::with_capacity(self.sides.iter().map(|&side| self.side(side).links.len()).sum()));
            for &(side, unit) in groups.aligned().flatten() {
                for link in self.side(side).links_from(unit) {
                    let target = groups.of((side, self.side(side).links[link].ends.1));
                    links.push([groups.of((side, unit)), target, side, link].map(|index| index as u32));
                }
            }
            links.chunk_by_mut(|a, b| a[0] == b[0]).for_each(|own| own.sort_by_key(|link| link[1]));
            links
        });
        for shared in links.chunk_by(|a, b| (a[0], a[1]) == (b[0], b[1])).filter(|shared| shared.len() > 1) {
            let rating = |&[.., side, link]: &[u32; 4]| {
                Some([self.sheet.annotators[side as usize], self.side(side as usize).links[link as usize].get(facet)?])
            };
            table.push(self.sheet.block, shared.iter().filter_map(rating));
        }
    }
}
