//! The agreed annotation, while it takes over a part of one annotator's.

use super::questions::{Question, Topic};
use super::rows::Rows;
use crate::model::{Annotation, Argument, Unit};
use std::collections::BTreeSet;

pub struct Draft<'r, 'a> {
    rows: &'r Rows<'a>,
    /// The sides of the agreed annotation as it was, and of the annotator.
    agreed: usize,
    source: usize,
    work: Annotation,
    /// Of the work's unit in each row.
    ids: Vec<Option<String>>,
}

impl<'r, 'a> Draft<'r, 'a> {
    pub fn new(rows: &'r Rows<'a>, agreed: usize, source: usize) -> Self {
        let id = |row| Some(rows.unit((agreed, rows.member(row, agreed)?)).unit.id.clone());
        let ids = (0..rows.members.len()).map(id).collect();
        Self { rows, agreed, source, work: rows.side(agreed).annotation.clone(), ids }
    }

    pub fn settle(mut self, question: &Question) -> Annotation {
        match question.topic {
            Topic::Main => self.take_theses(),
            Topic::Inner | Topic::Leaves => self.take_units(&question.units),
            Topic::Links => self.take_path(question.units[0]),
            Topic::Schemes => self.take_scheme([question.units[0], question.units[1]]),
        }
        self.work
    }

    fn new_id(&self, prefix: char) -> String {
        let ids = self.work.units.iter().map(|own| &own.id).chain(self.work.arguments.iter().map(|own| &own.id));
        let highest = ids.filter_map(|id| id.strip_prefix(prefix)?.parse::<u32>().ok()).max();
        format!("{prefix}{}", u64::from(highest.unwrap_or(0)) + 1)
    }

    fn argument_from(&self, row: usize) -> Option<&Argument> {
        let id = self.ids[row].as_ref()?;
        self.work.arguments.iter().find(|argument| argument.premises.contains(id))
    }

    /// Gives a row the source's unit, or none if the source has none.
    fn take_unit(&mut self, row: usize) {
        let Some(unit) = self.rows.member(row, self.source) else {
            return self.work.remove(self.ids[row].take().into_iter().collect());
        };
        let id = self.ids[row].clone().unwrap_or_else(|| self.new_id('u'));
        self.ids[row] = Some(id.clone());
        let unit = Unit { id, confidence: None, ..self.rows.unit((self.source, unit)).unit.clone() };
        match self.work.units.iter_mut().find(|own| own.id == unit.id) {
            Some(own) => *own = unit,
            None => self.work.units.insert(self.work.units.partition_point(|own| own.start <= unit.start), unit),
        }
    }

    /// A new unit brings the source's links, and so does a unit that is left without any.
    fn take_units(&mut self, cluster: &[usize]) {
        let (rows, before) = (self.rows, self.ids.clone());
        cluster.iter().for_each(|&row| self.take_unit(row));
        let mut loose = BTreeSet::new();
        for &row in cluster {
            match (&before[row], &self.ids[row]) {
                (None, Some(_)) => loose.extend(rows.premises(row, self.source).chain([row])),
                (Some(_), None) => loose.extend(rows.premises(row, self.agreed)),
                _ => {}
            }
        }
        for row in loose {
            if self.argument_from(row).is_none() {
                self.take_links(row);
            }
        }
    }

    /// Takes a row's links, with whatever units are missing on the way from it to one that the work has.
    fn take_path(&mut self, start: usize) {
        let (rows, source, mut path) = (self.rows, self.source, vec![start]);
        let mut next = 0;
        while let Some(&row) = path.get(next) {
            for target in rows.member(row, source).into_iter().flat_map(|unit| rows.side(source).targets(unit)) {
                let target = rows.of((source, target));
                if self.ids[target].is_none() {
                    self.take_unit(target);
                    path.push(target);
                }
            }
            next += 1;
        }
        path.into_iter().rev().for_each(|row| self.take_links(row));
    }

    /// Replaces a row's links by those of the source's whose targets the work has.
    fn take_links(&mut self, row: usize) {
        let (rows, source) = (self.rows, self.source);
        let (Some(id), Some(unit)) = (self.ids[row].clone(), rows.member(row, source)) else { return };
        let mut former = Vec::new();
        self.detach(&id, None, &mut former);
        for link in rows.side(source).links_from(unit) {
            let target = (source, rows.side(source).links[link].ends.1);
            let Some(target_id) = self.ids[rows.of(target)].clone() else { continue };
            for (index, &argument) in rows.side(source).arguments(link).iter().enumerate() {
                let is_undercut = argument.conclusion != rows.unit(target).unit.id;
                let attacked = self.argument_from(rows.of(target)).filter(|_| is_undercut);
                let conclusion = attacked.map_or(&target_id, |attacked| &attacked.id).clone();
                let company = rows.company((source, link), index);
                let premises = Vec::from_iter(company.into_iter().filter_map(|row| self.ids[row].clone()));
                for other in premises.iter().filter(|&other| *other != id) {
                    self.detach(other, Some(&conclusion), &mut former);
                }
                let id = self.new_id('r');
                self.work.arguments.push(Argument { id, premises, conclusion, confidence: None, ..argument.clone() });
            }
        }
        // What undercut an argument that is now empty goes on attacking the same premise.
        for (gone, premise) in former {
            self.work.arguments.retain(|own| own.id != gone);
            let heir = self.work.arguments.iter().find(|own| own.premises.contains(&premise));
            let heir = heir.map_or(premise, |own| own.id.clone());
            self.work
                .arguments
                .iter_mut()
                .filter(|own| own.conclusion == gone)
                .for_each(|own| own.conclusion.clone_from(&heir));
        }
    }

    /// Takes a premise out of its arguments, or of those with one conclusion. `emptied` gets each that it was the last of.
    fn detach(&mut self, premise: &String, conclusion: Option<&String>, emptied: &mut Vec<(String, String)>) {
        for argument in self.work.arguments.iter_mut().filter(|own| own.premises.contains(premise)) {
            if conclusion.is_none_or(|conclusion| *conclusion == argument.conclusion) {
                argument.premises.retain(|own| own != premise);
                emptied.extend(argument.premises.is_empty().then(|| (argument.id.clone(), premise.clone())));
            }
        }
    }

    /// A former thesis takes the place that the source gives it.
    fn take_theses(&mut self) {
        let rows = self.rows;
        let [wanted, had] = [self.source, self.agreed].map(|side| BTreeSet::from_iter(rows.main_theses(side)));
        let changed = Vec::from_iter(wanted.symmetric_difference(&had).copied());
        self.take_units(&changed);
        changed.iter().for_each(|&row| self.take_path(row));
        // A root without premises is no thesis.
        for row in wanted {
            if self.work.arguments.iter().all(|own| Some(&own.conclusion) != self.ids[row].as_ref()) {
                for premise in rows.premises(row, self.source) {
                    if self.ids[premise].is_none() {
                        self.take_unit(premise);
                    }
                    self.take_links(premise);
                }
            }
        }
    }

    fn take_scheme(&mut self, ends: [usize; 2]) {
        let rows = self.rows;
        let arguments = |side| {
            let drawn = rows.links[&ends].iter().find(|own| own.0 == side).expect("both sides of the question have it");
            rows.side(side).arguments(drawn.1)
        };
        let (own, theirs) = (arguments(self.agreed), arguments(self.source)[0]);
        for argument in self.work.arguments.iter_mut().filter(|argument| own.iter().any(|own| own.id == argument.id)) {
            (argument.kind, argument.label, argument.scheme) =
                (theirs.kind, theirs.label.clone(), theirs.scheme.clone());
        }
    }
}
