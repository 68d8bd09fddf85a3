//! Agreement on where units are.

pub mod f1;
pub mod gamma;
mod marks;
mod tuples;
pub mod u_alpha;
pub mod unitizing;

pub use marks::{Mark, Marks, SideMarks};
pub use u_alpha::Lengths;

use super::panel::Panel;

const NO_TEXT: &str = "it needs the documents' texts, and units with offsets";
const NO_SPANS: &str = "no annotator marked a span";

/// The panels that can be laid on a continuum, and its length. An annotator whose units all lack offsets has not left
/// the text unmarked, so such a panel cannot.
fn continua<'p, 's, 'a>(panels: &'p [Panel<'s, 'a>]) -> impl Iterator<Item = (&'p Panel<'s, 'a>, i64)> {
    panels.iter().filter(|panel| is_placed(panel)).filter_map(|panel| Some((panel, panel.text().length()?)))
}

fn is_placed(panel: &Panel) -> bool {
    panel.sides.iter().all(|&side| panel.side(side).units.first().is_none_or(|unit| unit.span.is_some()))
}

/// The index of a label in a table that ends with "no label".
fn slot(label: u32, names: &[String]) -> usize {
    (label as usize).min(names.len())
}

fn slot_name(slot: usize, names: &[String]) -> String {
    names.get(slot).map_or(UNLABELLED, String::as_str).to_owned()
}

pub const UNLABELLED: &str = "(no label)";
