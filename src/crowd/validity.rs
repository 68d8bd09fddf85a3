//! The last step of a consensus: whatever still breaks a rule is taken out, the least sure part first.

use crate::model::{Annotation, Document};
use crate::rules::{Fault, Referee};
use crate::text::counted;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// Rules that only links could meet.
const SHAPE: &[&str] = &["no-main", "multiple-main", "unreachable", "link-count"];
/// Rules that a first step, which only chooses sentences, cannot meet.
const NAMING: &str = "missing-label";

/// The id of the least sure argument at fault, or else of the least sure unit. An unreachable branch goes whole, and
/// so does a graph that can have no main thesis.
fn culprits<'w>(fault: &Fault, work: &'w Annotation) -> Vec<&'w String> {
    if fault.rule == "no-main" {
        return work.units.iter().map(|unit| &unit.id).collect();
    }
    let arguments = fault.arguments.iter().map(|&at| (&work.arguments[at].id, work.arguments[at].confidence));
    let units = fault.units.iter().map(|&at| (&work.units[at].id, work.units[at].confidence));
    let parts: Vec<_> = if fault.arguments.is_empty() { units.collect() } else { arguments.collect() };
    let weakest = parts.iter().copied().reduce(|a, b| if b.1 <= a.1 { b } else { a });
    if fault.rule == "unreachable" { parts } else { Vec::from_iter(weakest) }.into_iter().map(|part| part.0).collect()
}

/// Says what was taken out, and what could not be mended. Work that `is_unlinked` is not held to rules of shape.
pub fn repair(referee: &Referee, document: &Document, work: &mut Annotation, is_unlinked: bool) -> Vec<String> {
    let (size, mut broken) = (work.units.len() + work.arguments.len(), BTreeSet::new());
    let is_unnamed = work.units.iter().all(|unit| unit.label.is_none());
    let left: BTreeSet<&str> = loop {
        let mut faults = referee.faults(document, [&*work]);
        faults.retain(|fault| !(is_unlinked && SHAPE.contains(&fault.rule) || is_unnamed && fault.rule == NAMING));
        // Too few units are not mended by taking one away.
        let counts_short = |fault: &&Fault| {
            fault.rule == "unit-count" && referee.profile().labels.values().all(|label| label.units.max.is_none())
        };
        let mendable: Vec<&Fault> =
            faults.iter().filter(|fault| !counts_short(fault) && !culprits(fault, work).is_empty()).collect();
        let gone: FxHashSet<String> = mendable.iter().flat_map(|fault| culprits(fault, work)).cloned().collect();
        if gone.is_empty() {
            break faults.iter().map(|fault| fault.rule).collect();
        }
        broken.extend(mendable.iter().map(|fault| fault.rule));
        work.remove(gone);
    };
    let (removed, list) =
        (size - work.units.len() - work.arguments.len(), |rules: BTreeSet<&str>| Vec::from_iter(rules).join(", "));
    let taken =
        (removed > 0).then(|| format!("To meet the profile, {} went: {}.", counted(removed, "part"), list(broken)));
    taken
        .into_iter()
        .chain((!left.is_empty()).then(|| format!("No consensus meets the profile: {}.", list(left))))
        .collect()
}
