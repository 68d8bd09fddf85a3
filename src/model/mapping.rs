//! A user's own names for labels and relations: each becomes another name, a kind, a scheme or `ignore`.

use super::{Annotation, Argument, Kind};
use crate::text::fold_name;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::Cell;
use std::collections::BTreeMap;

pub const IGNORE: &str = "ignore";

pub struct Mapping<'a> {
    /// By the folded name: the name as given, what it becomes, and whether it has been met.
    entries: FxHashMap<String, (&'a str, &'a str, Cell<bool>)>,
}

impl<'a> Mapping<'a> {
    pub fn new(map: &'a BTreeMap<String, String>) -> Self {
        let entry =
            |(name, target): (&'a String, &'a String)| (fold_name(name), (&**name, &**target, Cell::new(false)));
        Self { entries: map.iter().map(entry).collect() }
    }

    /// The names that [`Self::get`] has not been asked for.
    pub fn unused(&self) -> impl Iterator<Item = &str> {
        self.entries.values().filter(|(.., used)| !used.get()).map(|(name, ..)| *name)
    }

    pub fn get(&self, name: Option<&str>) -> Option<&str> {
        let (_, target, used) = self.entries.get(&fold_name(name.filter(|_| !self.entries.is_empty())?))?;
        used.set(true);
        Some(target)
    }

    pub fn apply(&self, annotation: &mut Annotation) {
        let mut gone = FxHashSet::default();
        for unit in &mut annotation.units {
            match self.get(unit.label.as_deref()) {
                Some(IGNORE) => drop(gone.insert(unit.id.clone())),
                Some(label) => unit.label = Some(label.to_owned()),
                None => {}
            }
        }
        for argument in &mut annotation.arguments {
            match self.get(argument.label.as_deref()) {
                Some(IGNORE) => drop(gone.insert(argument.id.clone())),
                Some(target) => rename(argument, target),
                None => {}
            }
        }
        annotation.remove(gone);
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
