//! The Cornell eRulemaking Corpus (Park and Cardie 2018): a `.ann.json` file beside a `.txt` file.

use super::input::convert_offsets;
use super::input::json;
use super::{Counting, Found, Reader, Source};
use crate::model::{Annotation, Argument, Span, Unit, or_default};
use crate::text::{Offsets, trim};
use crate::{ErrorCode, Result};
use serde::Deserialize;

pub const READER: Reader = Reader { name: "cdcp", detect: |source| source.has_key(&["prop_offsets"]), read };

/// From a range of propositions, with its last one, to a target.
type Link = ([usize; 2], usize);

#[derive(Deserialize)]
struct Comment {
    prop_offsets: Vec<Span>,
    prop_labels: Vec<String>,
    #[serde(default, deserialize_with = "or_default")]
    reasons: Vec<Link>,
    #[serde(default, deserialize_with = "or_default")]
    evidences: Vec<Link>,
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let companion = source.required_companion()?;
    let comment: Comment = json::parse(source.text)?;
    let offsets = Offsets::new(companion.text);
    let id = |index: usize| format!("p{index}");
    let unit =
        |(index, &span)| Unit { label: comment.prop_labels.get(index).cloned(), ..Unit::over(id(index), &[span]) };
    let mut units: Vec<Unit> = comment.prop_offsets.iter().enumerate().map(unit).collect();
    convert_offsets(&mut units, &offsets, Counting::CodePoints, &companion, found);
    // By the corpus's convention, a proposition takes in the spaces around it.
    for unit in &mut units {
        if let Some(bytes) = unit.span().and_then(|span| offsets.bytes(span)) {
            unit.place(&[offsets.span(trim(companion.text, bytes))]);
        }
    }
    let mut arguments = Vec::new();
    for (name, links) in [("reason", &comment.reasons), ("evidence", &comment.evidences)] {
        for &([first, last], target) in links {
            if last.saturating_sub(first) > units.len() {
                return Err(ErrorCode::MalformedFile.because(format!("there are no propositions {first} to {last}")));
            }
            arguments.push(Argument::named(
                format!("r{}", arguments.len() + 1),
                (first..=last).map(id).collect(),
                id(target),
                name,
            ));
        }
    }
    found.add(Some(companion.text.to_owned()), Annotation { units, arguments, ..Annotation::default() });
    Ok(())
}
