//! Scores a parser's annotations against reference ones, as Kuribayashi et al. (2019) do. docs/parser.md defines them.

use super::structure::{Structure, StructureUnit};
use super::suggestions::group_of;
use crate::model::Kind;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use tsify::Tsify;

/// Scores from 0 to 1, F1 unless they say otherwise; `null` where neither side has anything to score.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct ParserScores {
    pub documents: usize,
    /// With given units: the mean for "link" and "no link" over ordered pairs of units in a paragraph.
    pub link: Option<f64>,
    /// With given units: the mean for support and attack.
    pub link_type: Option<f64>,
    /// With given units: the mean over labels.
    pub unit_type: Option<f64>,
    /// From raw text: exact span and label.
    pub unit_f1: Option<f64>,
    /// From raw text: both exact spans and the kind, for links from premises.
    pub relation_f1: Option<f64>,
    /// The same, with each stance counted as a relation too.
    pub relation_f1_with_stances: Option<f64>,
    /// With given units: the share of links in a chain of attacks that have the right target.
    pub attack_chains: Option<f64>,
    /// With given links: the share of those with a scheme whose likeliest group is right.
    pub scheme_group: Option<f64>,
    /// The share of those links that the most frequent group has.
    pub most_frequent_group: Option<f64>,
    /// With given units: the expected calibration error of the labels' and the premises' links' confidences, in 10 bins.
    pub calibration_error: Option<f64>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    both: usize,
    gold: usize,
    predicted: usize,
}

impl Counts {
    fn add_sets<T: Ord>(&mut self, gold: &BTreeSet<T>, predicted: &BTreeSet<T>) {
        self.both += gold.intersection(predicted).count();
        self.gold += gold.len();
        self.predicted += predicted.len();
    }

    fn f1(self) -> Option<f64> {
        (self.gold + self.predicted > 0).then(|| 2.0 * self.both as f64 / (self.gold + self.predicted) as f64)
    }
}

fn macro_f1(classes: impl IntoIterator<Item = Counts>) -> Option<f64> {
    let scores: Vec<f64> = classes.into_iter().filter_map(Counts::f1).collect();
    (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64)
}

fn classify<T: Ord + Clone>(classes: &mut BTreeMap<T, Counts>, gold: T, predicted: Option<T>) {
    let counts = classes.entry(gold.clone()).or_default();
    counts.gold += 1;
    counts.both += usize::from(predicted == Some(gold));
    if let Some(predicted) = predicted {
        classes.entry(predicted).or_default().predicted += 1;
    }
}

#[derive(Default)]
pub struct Tally {
    documents: usize,
    pairs: usize,
    links: Counts,
    kinds: BTreeMap<Kind, Counts>,
    labels: BTreeMap<String, Counts>,
    units: Counts,
    relations: Counts,
    relations_and_stances: Counts,
    attack_chains: Counts,
    groups: BTreeMap<String, Counts>,
    /// For each tenth of confidence: the right decisions less the confidences.
    bins: [f64; 10],
    decisions: usize,
}

impl Tally {
    /// `suggested` is for the links of `gold`, unit by unit.
    pub fn add_schemes(&mut self, gold: &Structure, suggested: impl Iterator<Item = Option<String>>) {
        for (unit, group) in gold.units.iter().zip(suggested) {
            if let (Some(scheme), Some(_)) = (unit.scheme, &group) {
                classify(&mut self.groups, group_of(scheme).to_owned(), group);
            }
        }
    }

    /// `given` has the same units as `gold`; `raw` was parsed from the text alone.
    pub fn add(&mut self, paragraphs: &[Range<usize>], gold: &Structure, given: &Structure, raw: &Structure) {
        self.documents += 1;
        let paragraph_of = |unit: &StructureUnit| paragraphs.partition_point(|p| p.end <= unit.bytes.start);
        let homes: Vec<usize> = gold.units.iter().map(paragraph_of).collect();
        self.pairs += homes.chunk_by(|a, b| a == b).map(|units| units.len() * (units.len() - 1)).sum::<usize>();
        let links = |structure: &Structure| -> BTreeSet<_> {
            let links = structure.units.iter().enumerate().filter_map(|(from, unit)| Some((from, unit.target?)));
            links.filter(|&(from, to)| from != to && homes[from] == homes[to]).collect()
        };
        self.links.add_sets(&links(gold), &links(given));
        let attacks = |unit: &StructureUnit| unit.kind == Some(Kind::Attack);
        for (unit, given) in gold.units.iter().zip(&given.units) {
            if attacks(unit) && unit.target.is_some_and(|target| attacks(&gold.units[target])) {
                self.attack_chains.gold += 1;
                self.attack_chains.both += usize::from(unit.target == given.target);
            }
        }
        for (gold, given) in gold.units.iter().zip(&given.units) {
            classify(&mut self.labels, gold.label.to_owned(), Some(given.label.to_owned()));
            for (confidence, is_right) in
                given.confidences.into_iter().zip([gold.label == given.label, gold.target == given.target])
            {
                let Some(confidence) = confidence else { continue };
                self.bins[((10.0 * confidence) as usize).min(9)] += f64::from(is_right) - confidence;
                self.decisions += 1;
            }
            if let Some(kind) = gold.kind.filter(|&kind| kind != Kind::Other) {
                classify(&mut self.kinds, kind, given.kind);
            }
        }

        let place = |unit: &StructureUnit| (unit.bytes.start, unit.bytes.end);
        let units = |s: &Structure| -> BTreeSet<_> { s.units.iter().map(|u| (place(u), u.label.to_owned())).collect() };
        self.units.add_sets(&units(gold), &units(raw));
        for (counts, stances) in [(&mut self.relations, false), (&mut self.relations_and_stances, true)] {
            let relations = |s: &Structure| -> BTreeSet<_> {
                let linked = s.units.iter().filter(|unit| unit.target.is_some() || (stances && unit.kind.is_some()));
                linked.map(|unit| (place(unit), unit.target.map(|target| place(&s.units[target])), unit.kind)).collect()
            };
            counts.add_sets(&relations(gold), &relations(raw));
        }
    }

    pub fn scores(self) -> ParserScores {
        let Counts { both, gold, predicted } = self.links;
        let pairs = self.pairs;
        let no_link =
            Counts { both: pairs + both - gold - predicted, gold: pairs - gold, predicted: pairs - predicted };
        let share = |part: usize, whole: usize| (whole > 0).then(|| part as f64 / whole as f64);
        let groups = || self.groups.values();
        let with_schemes = groups().map(|counts| counts.gold).sum();
        ParserScores {
            attack_chains: share(self.attack_chains.both, self.attack_chains.gold),
            scheme_group: share(groups().map(|counts| counts.both).sum(), with_schemes),
            most_frequent_group: share(groups().map(|counts| counts.gold).max().unwrap_or(0), with_schemes),
            documents: self.documents,
            link: macro_f1([self.links, no_link]),
            link_type: macro_f1(self.kinds.into_values()),
            unit_type: macro_f1(self.labels.into_values()),
            unit_f1: self.units.f1(),
            relation_f1: self.relations.f1(),
            relation_f1_with_stances: self.relations_and_stances.f1(),
            calibration_error: (self.decisions > 0)
                .then(|| self.bins.iter().map(|gap| gap.abs()).sum::<f64>() / self.decisions as f64),
        }
    }
}
