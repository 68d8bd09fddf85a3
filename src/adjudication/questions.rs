//! What annotators differ on, as questions in Pimenov's (2023) order: whatever moves most of a graph comes first.

use super::rows::Rows;
use crate::alignment::{Facet, Member, pairs_of};
use crate::arranging::Arrange;
use petgraph::unionfind::UnionFind;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use tsify::Tsify;

/// With more, a graph is a forest, whose roots follow from its units and links.
const MOST_THESES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Main,
    /// Units with premises.
    Inner,
    Links,
    /// And kinds.
    Schemes,
    Leaves,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Choice {
    /// The annotators who say so, as indexes into the overlay's.
    pub by: Vec<usize>,
    /// Whether the agreed annotation says so now.
    pub current: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Question {
    /// It stays the same as the agreed annotation changes.
    pub id: String,
    pub topic: Topic,
    /// Indexes into the overlay's. For a link, its premise comes first.
    pub units: Vec<usize>,
    pub links: Vec<usize>,
    /// The most popular first.
    pub choices: Vec<Choice>,
}

struct Asker<'r, 'a> {
    rows: &'r Rows<'a>,
    agreed: usize,
    /// The rows of the ends of each of the overlay's links.
    ends: Vec<[usize; 2]>,
    questions: Vec<Question>,
}

/// A question about links waits until `agreed` has their premise, and one about a scheme until it has the link.
pub fn ask(rows: &Rows, agreed: usize) -> Vec<Question> {
    let mut asker = Asker { rows, agreed, ends: rows.links.keys().copied().collect(), questions: Vec::new() };
    asker.main_theses();
    asker.units();
    asker.links();
    asker.schemes();
    asker.questions.arrange_by_key(|question| question.topic);
    asker.questions
}

impl Asker<'_, '_> {
    /// `answer` is nothing for a side that has no say.
    fn ask<T: PartialEq>(
        &mut self,
        topic: Topic,
        [units, links]: [Vec<usize>; 2],
        answer: impl Fn(usize) -> Option<T>,
    ) {
        let Some(agreed) = answer(self.agreed) else { return };
        let mut answers: Vec<(T, Vec<usize>)> = Vec::new();
        for (side, said) in self.rows.counted.iter().filter_map(|&side| Some((side, answer(side)?))) {
            match answers.iter_mut().find(|(known, _)| *known == said) {
                Some((_, by)) => by.push(side),
                None => answers.push((said, vec![side])),
            }
        }
        if answers.len() < 2 {
            return;
        }
        let mut choices = Vec::from_iter(answers.into_iter().map(|(said, by)| Choice { by, current: said == agreed }));
        choices.arrange_by(|a, b| b.by.len().cmp(&a.by.len()));
        let name = |at: usize| {
            let first = self.rows.members[units[at]][0];
            format!("{}/{}", self.rows.side(first.0).annotator(), self.rows.unit(first).unit.id)
        };
        let id = match topic {
            Topic::Main => "main".into(),
            Topic::Inner | Topic::Leaves => format!("unit {}", name(0)),
            Topic::Links => format!("links {}", name(0)),
            Topic::Schemes => format!("scheme {} {}", name(0), name(1)),
        };
        self.questions.push(Question { id, topic, units, links, choices });
    }

    fn main_theses(&mut self) {
        let rows = self.rows;
        let theses = Vec::from_iter(rows.counted.iter().map(|&side| rows.main_theses(side)));
        if theses.iter().all(|own| own.len() <= MOST_THESES) {
            let units = Vec::from_iter(BTreeSet::from_iter(theses.concat()));
            self.ask(Topic::Main, [units, Vec::new()], |side| Some(rows.main_theses(side)));
        }
    }

    /// Disputed units that mostly overlap are one question, as when one annotator splits what another does not.
    fn units(&mut self) {
        let rows = self.rows;
        let version = |row: usize, side: usize| {
            let unit = rows.unit((side, rows.member(row, side)?));
            Some((unit.span.ok_or_else(|| unit.normalised()), unit.label))
        };
        let differs = |row: usize| rows.counted.iter().any(|&side| version(row, side) != version(row, rows.counted[0]));
        let is_open = Vec::from_iter((0..rows.members.len()).map(differs));
        let mut together = UnionFind::new(is_open.len());
        for sides in pairs_of(&rows.counted) {
            for found in &rows.text.pair(sides).alignment.overlaps {
                let [a, b] = [0, 1].map(|end| rows.of((sides[end], found.units[end])));
                if is_open[a] && is_open[b] && 2 * found.shared > found.lengths[0].min(found.lengths[1]) {
                    together.union(a, b);
                }
            }
        }
        let mut clusters = BTreeMap::<usize, Vec<usize>>::new();
        for row in (0..is_open.len()).filter(|&row| is_open[row]) {
            clusters.entry(together.find_mut(row)).or_default().push(row);
        }
        let mut clusters = Vec::from_iter(clusters.into_values());
        clusters.arrange_by_key(|cluster| cluster[0]);
        for cluster in clusters {
            let mut units = cluster.iter().flat_map(|&row| rows.counting(&rows.members[row])).map(|own| rows.unit(own));
            let topic = if units.any(|unit| unit.has_premises || unit.is_main) { Topic::Inner } else { Topic::Leaves };
            let answer = |side| Some(Vec::from_iter(cluster.iter().map(|&row| version(row, side))));
            self.ask(topic, [cluster.clone(), Vec::new()], answer);
        }
    }

    fn links(&mut self) {
        let (rows, agreed) = (self.rows, self.agreed);
        for row in 0..rows.members.len() {
            let [first, end] = [row, row + 1].map(|row| self.ends.partition_point(|ends| ends[0] < row));
            let answer = |side: usize| {
                let told = |link: usize| {
                    let company = rows.company((side, link), 0).into_iter();
                    let present = BTreeSet::from_iter(company.filter(|&row| rows.member(row, agreed).is_some()));
                    (rows.of((side, rows.side(side).links[link].ends.1)), present)
                };
                Some(BTreeSet::from_iter(rows.side(side).links_from(rows.member(row, side)?).map(told)))
            };
            self.ask(Topic::Links, [vec![row], (first..end).collect()], answer);
        }
    }

    fn schemes(&mut self) {
        let rows = self.rows;
        for (index, (ends, drawn)) in rows.links.iter().enumerate() {
            let facets = |&(side, link): &Member| Facet::ALL.map(|facet| rows.side(side).links[link].get(facet));
            let answer = |side: usize| drawn.iter().find(|own| own.0 == side).map(facets);
            self.ask(Topic::Schemes, [ends.to_vec(), vec![index]], answer);
        }
    }
}
