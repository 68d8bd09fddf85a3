//! A document's units as rows in text order, with at most one unit of each annotation in a row.

use crate::Result;
use crate::agreement::AgreeOptions;
use crate::alignment::{Groups, Lexicon, Member, Side, SideUnit, Text};
use crate::arranging::Arrange;
use crate::model::{Annotation, Document};
use std::collections::BTreeMap;

pub struct Rows<'a> {
    pub text: Text<'a>,
    /// The sides that count in agreement. The others, such as gold, are only laid over them.
    pub counted: Vec<usize>,
    /// In each, the counted sides come first.
    pub members: Vec<Vec<Member>>,
    /// For each side's units, their rows.
    of: Vec<Vec<usize>>,
    /// By the rows of their two ends: each side that has the link, and its index there.
    pub links: BTreeMap<[usize; 2], Vec<Member>>,
}

impl<'a> Rows<'a> {
    /// `added` replaces any annotation with its name.
    pub fn new(
        document: &'a Document,
        options: &AgreeOptions,
        added: Option<&'a Annotation>,
        lexicon: &mut Lexicon<'a>,
    ) -> Result<Self> {
        let (counting, others): (Vec<_>, Vec<_>) =
            document.annotations.iter().partition(|work| options.counts(&work.annotator, work.role));
        let mut shown = counting.clone();
        for work in added.into_iter().chain(others.into_iter().filter(|work| !work.role.is_human())) {
            if shown.iter().all(|own| own.annotator != work.annotator) {
                shown.push(work);
            }
        }
        let text = Text::new(document, shown, Some(options.alignment.unwrap_or_default()), lexicon)?;
        let counts = |&side: &usize| counting.iter().any(|&work| std::ptr::eq(work, text.sides[side].annotation));
        let (counted, laid_over): (Vec<_>, Vec<_>) = (0..text.sides.len()).partition(counts);
        let members = Groups::new(&text, &counted).all().map(<[_]>::to_vec).collect();
        let mut rows = Self { text, counted, members, of: Vec::new(), links: BTreeMap::new() };
        rows.arrange();
        for side in laid_over {
            rows.lay_over(side);
            rows.arrange();
        }
        for (side, own) in rows.text.sides.iter().enumerate() {
            for (index, link) in own.links.iter().enumerate() {
                let ends = <[usize; 2]>::from(link.ends).map(|unit| rows.of[side][unit]);
                rows.links.entry(ends).or_default().push((side, index));
            }
        }
        Ok(rows)
    }

    fn arrange(&mut self) {
        let sides = &self.text.sides;
        self.members.arrange_by_key(|members| sides[members[0].0].units[members[0].1].span.unwrap_or([i64::MAX; 2]));
        self.of = vec![Vec::new(); sides.len()];
        for (row, members) in self.members.iter().enumerate() {
            for &(side, unit) in members {
                self.of[side].resize(sides[side].units.len(), 0);
                self.of[side][unit] = row;
            }
        }
    }

    /// Each unit joins the free row that it is most like, so that a copy of someone's unit is in that unit's row.
    fn lay_over(&mut self, side: usize) {
        let mut candidates = Vec::new();
        for other in (0..self.of.len()).filter(|&other| !self.of[other].is_empty()) {
            let pair = self.text.pair([side.min(other), side.max(other)]);
            for found in &pair.alignment.overlaps {
                let [unit, theirs] = [side > other, side < other].map(|end| found.units[usize::from(end)]);
                let is_alike = self.unit((side, unit)).label == self.unit((other, theirs)).label;
                if found.ratio() >= 0.5 || found.lengths.contains(&found.shared) {
                    candidates.push(((found.ratio().to_bits(), is_alike), unit, self.of[other][theirs]));
                }
            }
        }
        candidates.arrange_by(|a, b| b.0.cmp(&a.0));
        let mut is_placed = vec![false; self.side(side).units.len()];
        for (_, unit, row) in candidates {
            if !is_placed[unit] && self.member(row, side).is_none() {
                is_placed[unit] = true;
                self.members[row].push((side, unit));
            }
        }
        self.members.extend((0..is_placed.len()).filter(|&unit| !is_placed[unit]).map(|unit| vec![(side, unit)]));
    }

    pub fn side(&self, side: usize) -> &Side<'a> {
        &self.text.sides[side]
    }

    pub fn side_named(&self, annotator: &str) -> Option<usize> {
        self.text.sides.iter().position(|side| side.annotator() == annotator)
    }

    pub fn unit(&self, (side, unit): Member) -> &SideUnit<'a> {
        &self.side(side).units[unit]
    }

    pub fn of(&self, (side, unit): Member) -> usize {
        self.of[side][unit]
    }

    /// The index of a side's unit in a row.
    pub fn member(&self, row: usize, side: usize) -> Option<usize> {
        self.members[row].iter().find(|member| member.0 == side).map(|member| member.1)
    }

    /// Those of a row's units, or of a link's drawings, that count.
    pub fn counting<'m>(&'m self, members: &'m [Member]) -> impl Iterator<Item = Member> + 'm {
        members.iter().copied().filter(|member| self.counted.contains(&member.0))
    }

    /// The rows of a side's main theses.
    pub fn main_theses(&self, side: usize) -> Vec<usize> {
        let is_main = |&row: &usize| self.member(row, side).is_some_and(|unit| self.unit((side, unit)).is_main);
        (0..self.members.len()).filter(is_main).collect()
    }

    /// The rows that a side links to a row.
    pub fn premises(&self, row: usize, side: usize) -> impl Iterator<Item = usize> + '_ {
        let target = self.member(row, side);
        let links = self.side(side).links.iter().filter(move |link| Some(link.ends.1) == target);
        links.map(move |link| self.of((side, link.ends.0)))
    }

    /// The rows of the premises that are linked with a link's own, and that one.
    pub fn company(&self, (side, link): Member, argument: usize) -> Vec<usize> {
        let (own, (premise, target)) = (self.side(side), self.side(side).links[link].ends);
        let argument = own.arguments(link)[argument];
        if argument.premises.len() == 1 {
            return vec![self.of((side, premise))];
        }
        let is_of_it = |&link: &usize| {
            own.links[link].ends.1 == target && own.arguments(link).iter().any(|&own| std::ptr::eq(own, argument))
        };
        (0..own.links.len()).filter(is_of_it).map(|link| self.of((side, own.links[link].ends.0))).collect()
    }
}
