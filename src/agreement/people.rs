//! Figures for each pair of annotators, and for the rest when one is left out.

use super::catalogue::Entry;
use super::evaluation::{Data, Depth};
use super::labels::{Confusion, PairTable, Table};
use super::measure::Measures;
use super::options::Items;
use super::panel::Panel;
use super::study::Study;
use crate::Result;
use crate::alignment::pairs_of;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tsify::Tsify;

/// In a crowd, these figures are for those who did most: at most this many, and as many as the budgets allow.
const MOST_PEOPLE: usize = 100;
/// In pairs of ratings.
const PAIRS_BUDGET: usize = 50_000_000;
/// In ratings. A unit that is compared with another annotator's costs about as much as five.
const LEAVING_BUDGET: usize = 100_000_000;
/// With more annotators, pairs have neither intervals nor confusion matrices.
const FEW_PEOPLE: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct PairAgreement {
    pub annotators: [String; 2],
    /// Over what both did.
    pub measures: Measures,
    #[tsify(type = "Record<string, Confusion>")]
    pub confusions: BTreeMap<String, Confusion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct AnnotatorAgreement {
    pub annotator: String,
    /// Those that they share with someone.
    pub documents: usize,
    pub ratings: usize,
    /// The measures among the others.
    pub without: Measures,
    /// By how much each measure rises when they are left out; `null` if it is undefined either way.
    #[tsify(type = "Record<string, number | null>")]
    pub change: IndexMap<String, Option<f64>, FxBuildHasher>,
}

pub struct People<'s, 'a> {
    study: &'s Study<'a>,
    chosen: &'s [&'static Entry],
    /// Every pair's ratings, if a measure needs them.
    rating_pairs: Option<&'s [PairTable]>,
    overall: &'s Measures,
    pub warnings: Vec<String>,
}

impl<'s, 'a> People<'s, 'a> {
    pub fn new(
        study: &'s Study<'a>,
        chosen: &'s [&'static Entry],
        rating_pairs: Option<&'s [PairTable]>,
        overall: &'s Measures,
    ) -> Self {
        Self { study, chosen, rating_pairs, overall, warnings: Vec::new() }
    }

    /// Marks those who did most, for as long as the running total of `cost(rank, ratings)` stays in budget.
    fn leading(&mut self, what: &str, budget: usize, cost: impl Fn(usize, usize) -> usize) -> Vec<bool> {
        let (mut is_leading, mut total) = (vec![false; self.study.people.len()], 0usize);
        for (rank, number) in self.study.by_activity().into_iter().enumerate() {
            total = total.saturating_add(cost(rank, self.study.work[number as usize][1]));
            if rank == MOST_PEOPLE || (rank > 2 && total > budget) {
                self.warnings
                    .push(format!("{what} only for the {rank} annotators who did most, of {}.", is_leading.len()));
                break;
            }
            is_leading[number as usize] = true;
        }
        is_leading
    }

    pub fn pairs(&mut self) -> Result<Vec<PairAgreement>> {
        let study = self.study;
        let cost = |rank: usize, ratings: usize| rank.saturating_mul(ratings + study.categories.cost(ratings) / 4);
        let is_leading = self.leading("Figures by pair are given", PAIRS_BUDGET, cost);
        let is_leading = |number: u32| is_leading[number as usize];
        let own_tables = self.rating_pairs.is_none().then(|| study.ratings.pairs(is_leading));
        let mut shared = BTreeMap::<[u32; 2], (Vec<Panel>, Option<&Table>)>::new();
        for (pair, table) in self.rating_pairs.or(own_tables.as_deref()).into_iter().flatten() {
            if pair.iter().copied().all(is_leading) {
                shared.entry(*pair).or_default().1 = Some(table);
            }
        }
        for panel in study.panels(is_leading) {
            for sides in pairs_of(&panel.sides) {
                let pair = sides.map(|side| panel.sheet.annotators[side]);
                shared.entry(pair).or_default().0.push(Panel::new(panel.sheet, sides.into()));
            }
        }
        let is_few = study.people.len() <= FEW_PEOPLE;
        let agreement = |(pair, (panels, table)): ([u32; 2], (Vec<Panel>, Option<&Table>))| {
            let data = Data {
                panels: Some(&panels[..]).filter(|own| !own.is_empty()),
                ratings: table.map(|own| (own, vec![own])),
            };
            let evaluation =
                study.evaluate(self.chosen, data, Depth { intervals: is_few, confusions: is_few, by_label: false })?;
            Ok(PairAgreement {
                annotators: pair.map(|number| study.people[number as usize].to_owned()),
                measures: study.finish(evaluation.estimates),
                confusions: evaluation.confusions,
            })
        };
        shared.into_iter().map(agreement).collect()
    }

    fn without(&self, number: u32, pairs: &[PairAgreement]) -> Result<Measures> {
        let study = self.study;
        let is_rest = |pair: &&PairAgreement| pair.annotators.iter().all(|name| name != study.people[number as usize]);
        if let Some(rest) =
            pairs.iter().find(is_rest).filter(|_| study.people.len() == 3 && study.items != Items::Ratings)
        {
            return Ok(rest.measures.clone());
        }
        let (panels, table) =
            (study.panels(|other| other != number), study.ratings.filtered(|_, other| other != number));
        let others = self.rating_pairs.into_iter().flatten().filter(|(pair, _)| !pair.contains(&number));
        let ratings = (study.items == Items::Ratings).then(|| (&table, others.map(|(_, table)| table).collect()));
        Ok(study
            .finish(study.evaluate(self.chosen, Data { panels: Some(&panels), ratings }, Depth::default())?.estimates))
    }

    /// Empty for fewer than three annotators.
    pub fn annotators(&mut self, pairs: &[PairAgreement]) -> Result<Vec<AnnotatorAgreement>> {
        let study = self.study;
        let units = |sheet: &super::panel::Sheet| {
            sheet.text.sides.len() * sheet.text.sides.iter().map(|side| side.units.len()).sum::<usize>()
        };
        let (ratings, pairs_rated) =
            (study.ratings.values.len(), self.rating_pairs.into_iter().flatten().map(|own| own.1.values.len() + 10));
        let compared = study.sheets.iter().map(units).sum::<usize>() + pairs_rated.sum::<usize>();
        let cost = (ratings + study.categories.cost(ratings)).saturating_add(compared.saturating_mul(5));
        let is_leading = self.leading("Figures without an annotator are given", LEAVING_BUDGET, |_, _| cost);
        let agreement = |number: usize| {
            let without = self.without(number as u32, pairs)?;
            let change = |name: &str| {
                (name.to_owned(), without.value(name).zip(self.overall.value(name)).map(|(new, old)| new - old))
            };
            let (change, [documents, ratings]) =
                (self.overall.0.keys().map(|name| change(name)).collect(), study.work[number]);
            Ok(AnnotatorAgreement { annotator: study.people[number].to_owned(), documents, ratings, without, change })
        };
        (0..is_leading.len()).filter(|&number| is_leading[number] && is_leading.len() > 2).map(agreement).collect()
    }
}
