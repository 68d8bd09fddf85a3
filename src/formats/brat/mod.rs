//! brat's standoff format: a `.ann` file beside a `.txt` file (<https://brat.nlplab.org/standoff.html>).

mod standoff;
mod write;

pub use write::WRITER;

use super::input::convert_offsets;
use super::{Counting, Found, Reader, Source};
use crate::model::Unit;
use crate::text::{Offsets, lines};
use crate::{ErrorCode, Result};
use standoff::entry;

pub const READER: Reader = Reader { name: "brat", detect: |source| source.extension() == "ann", read };

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let companion = source.required_companion()?;
    let (mut annotation, orphans) = standoff::parse(source.text)?;
    let offsets = Offsets::new(companion.text);
    convert_offsets(&mut annotation.units, &offsets, Counting::CodePoints, &companion, found);
    if annotation.units.last().is_some_and(|unit| is_cut_off(source.text, unit, &offsets)) {
        let error = ErrorCode::MalformedFile.because("the file is cut off in the middle of its last unit");
        return Err(error.at_line(lines(source.text).count()));
    }
    found.count("Attributes or notes left out, as what they belong to does not exist", orphans);
    found.count("Empty .ann files, which count as “found nothing”", source.text.trim().is_empty().into());
    found.add(Some(companion.text.to_owned()), annotation);
    Ok(())
}

/// Whether the file stops, with no line end, before the unit's quote is complete.
fn is_cut_off(source: &str, unit: &Unit, offsets: &Offsets) -> bool {
    let last_line = source.rsplit(['\n', '\r']).next().unwrap_or_default();
    let quote = unit.text.as_deref().unwrap_or_default();
    let wording = unit.wording(Some(offsets)).unwrap_or_default().trim_end();
    entry(last_line).is_some_and(|(id, ..)| id == unit.id)
        && (unit.text.is_none() || (wording.len() > quote.len() && wording.starts_with(quote)))
}
