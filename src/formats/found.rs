//! What one file held, and the notes that reading it gave rise to.

use crate::model::{Document, Rating};
use crate::text::first_few;
use std::borrow::Cow;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Found {
    pub documents: Vec<Document>,
    pub ratings: Vec<Rating>,
    /// Notes that the file itself carries.
    pub notes: Vec<String>,
    counts: BTreeMap<Cow<'static, str>, usize>,
}

impl Found {
    /// Counts things that were assumed or left out. `what` follows a number, as in "3 units were …".
    pub fn count(&mut self, what: impl Into<Cow<'static, str>>, count: usize) {
        if count > 0 {
            *self.counts.entry(what.into()).or_default() += count;
        }
    }
}

/// One note for each thing counted, over all files.
pub fn notes(read: &[(&str, Found)]) -> Vec<String> {
    let mut totals: BTreeMap<&str, (usize, Vec<&str>)> = BTreeMap::new();
    for (name, found) in read {
        for (what, count) in &found.counts {
            let (total, names) = totals.entry(what).or_default();
            *total += count;
            names.push(name);
        }
    }
    totals.into_iter().map(|(what, (total, names))| format!("{total} {what} ({}).", first_few(&names))).collect()
}
