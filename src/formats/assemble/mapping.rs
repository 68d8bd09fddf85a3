//! The user's own names for labels and relations.

use super::{Found, Names};
use crate::model::{Annotation, Argument, Kind, RatingLabel, Ratings};
use crate::text::fold_name;
use rustc_hash::FxHashSet;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

const IGNORE: &str = "ignore";

struct Mapping<'a> {
    /// By the folded name: the name as given, what it becomes, and whether it has been met.
    entries: BTreeMap<String, (&'a str, &'a str, Cell<bool>)>,
}

impl Mapping<'_> {
    fn get(&self, name: Option<&str>) -> Option<&str> {
        let (_, target, used) = self.entries.get(&fold_name(name.filter(|_| !self.entries.is_empty())?))?;
        used.set(true);
        Some(target)
    }

    fn apply(&self, annotation: &mut Annotation) {
        let mut gone = FxHashSet::default();
        annotation.units.retain_mut(|unit| {
            match self.get(unit.label.as_deref()) {
                Some(IGNORE) => {
                    gone.insert(unit.id.clone());
                    return false;
                }
                Some(label) => unit.label = Some(label.to_owned()),
                None => {}
            }
            true
        });
        for argument in &mut annotation.arguments {
            match self.get(argument.label.as_deref()) {
                Some(IGNORE) => drop(gone.insert(argument.id.clone())),
                Some(target) => rename(argument, target),
                None => {}
            }
        }
        // An argument goes with its conclusion or its last premise, and may take an undercut with it.
        let mut known = 0;
        while known < gone.len() {
            known = gone.len();
            annotation.arguments.retain_mut(|argument| {
                let had_premises = !argument.premises.is_empty();
                argument.premises.retain(|premise| !gone.contains(premise));
                let is_lost = gone.contains(&argument.id)
                    || gone.contains(&argument.conclusion)
                    || (had_premises && argument.premises.is_empty());
                gone.extend(is_lost.then(|| argument.id.clone()));
                !is_lost
            });
        }
    }
}

/// A kind or a scheme is set beside the source's name; any other name replaces it.
fn rename(argument: &mut Argument, target: &str) {
    let meant = Argument::named("", Vec::new(), "", target);
    if target == meant.kind.name() {
        argument.kind = meant.kind;
    } else if meant.scheme.is_some() {
        argument.scheme = meant.scheme;
        argument.kind = if argument.kind == Kind::Other { meant.kind } else { argument.kind };
    } else {
        argument.label = meant.label;
        argument.kind = if meant.kind == Kind::Other { argument.kind } else { meant.kind };
    }
}

/// Applies the map, and gives notes on the relations that it leaves unknown and on its entries that met nothing.
pub fn apply(map: &BTreeMap<String, String>, read: &mut [(&str, Found)], ratings: &mut Ratings) -> Vec<String> {
    let entries =
        map.iter().map(|(name, target)| (fold_name(name), (name.as_str(), target.as_str(), Cell::new(false))));
    let mapping = Mapping { entries: entries.collect() };
    let mut unknown = BTreeSet::new();
    for (_, found) in read {
        let is_own = found.names == Names::Own;
        for annotation in found.annotations_mut() {
            let unsure = annotation.arguments.iter().filter(|argument| argument.kind == Kind::Other && !is_own);
            unknown.extend(
                unsure
                    .filter_map(|a| a.label.clone())
                    .filter(|name| name != "other" && mapping.get(Some(name)).is_none()),
            );
            mapping.apply(annotation);
        }
    }
    if !map.is_empty() {
        let relabel = |label: &RatingLabel| match mapping.get(Some(&label.to_string())) {
            Some(IGNORE) => None,
            Some(target) => Some(serde_json::from_str(target).unwrap_or_else(|_| RatingLabel::Name(target.to_owned()))),
            None => Some(label.clone()),
        };
        ratings.relabel(ratings.labels.iter().map(relabel).collect());
    }
    let unused = mapping.entries.values().filter(|(.., used)| !used.get()).map(|(name, ..)| (*name).to_owned());
    let lists = [
        ("Relations taken as neither support nor attack (see --map)", Vec::from_iter(unknown)),
        ("Names in the map that occur nowhere", unused.collect()),
    ];
    lists
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(what, names)| format!("{what}: {}.", names.join(", ")))
        .collect()
}
