//! From a tool's way of counting offsets to UTF-16 code units. No file declares its way, so quotes decide.

use super::Source;
use crate::formats::Counting;
use crate::formats::assemble::Found;
use crate::model::{Span, Unit, quote_matches};
use crate::text::{Finder, Offsets};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// One way in which a tool may have counted.
struct Way<'a> {
    counting: Counting,
    /// Where each CRLF stands in the tool's count, if it counted those as one.
    short_line_ends: &'a [i64],
    counts_mark: bool,
}

impl Way<'_> {
    fn convert(&self, unit: &Unit, offsets: &Offsets) -> Vec<Span> {
        let convert = |offset: i64| {
            let offset = offset - i64::from(self.counts_mark && offset > 0);
            let offset = offset + self.short_line_ends.partition_point(|&line_end| line_end < offset) as i64;
            if self.counting == Counting::CodePoints { offsets.utf16_offset(offset) } else { offset }
        };
        unit.pieces().map(|piece| piece.map(convert)).collect()
    }

    fn mismatches(&self, units: &[Unit], offsets: &Offsets) -> usize {
        let quoted =
            units.iter().filter(|unit| unit.span().is_some()).filter_map(|unit| Some((unit, unit.text.as_deref()?)));
        quoted.filter(|(unit, quote)| quote_matches(quote, self.convert(unit, offsets), offsets) != Some(true)).count()
    }
}

fn line_ends(offsets: &Offsets, counting: Counting) -> Vec<i64> {
    let places = offsets.text().match_indices("\r\n").map(|(byte, _)| offsets.utf16_of_byte(byte));
    let counted = places.map(|at| if counting == Counting::CodePoints { offsets.point_of_utf16(at) } else { at });
    counted.enumerate().map(|(earlier, at)| (at - earlier) as i64).collect()
}

/// Converts offsets from the tool's `usual` count, unless another explains more of the quotes: the other unit, a CRLF
/// counted as one, or a counted byte order mark. `source` is the file that holds the text.
pub fn convert_offsets(units: &mut [Unit], offsets: &Offsets, usual: Counting, source: &Source, found: &mut Found) {
    let stated = source.options.offsets;
    let usual = stated.unwrap_or(usual);
    let other = stated.unwrap_or(if usual == Counting::Utf16 { Counting::CodePoints } else { Counting::Utf16 });
    let short_line_ends;
    let mut best = Way { counting: usual, short_line_ends: &[], counts_mark: false };
    let mut fewest = best.mismatches(units, offsets);
    if fewest > 0 {
        let mark = source.had_mark() && source.text.len() == offsets.text().len();
        short_line_ends = [usual, other].map(|counting| (counting, line_ends(offsets, counting)));
        for (counting, short) in &short_line_ends {
            for (short_line_ends, counts_mark) in [(&[][..], false), (&[], mark), (short, false), (short, mark)] {
                let way = Way { counting: *counting, short_line_ends, counts_mark };
                let mismatches = way.mismatches(units, offsets);
                if mismatches < fewest {
                    (best, fewest) = (way, mismatches);
                }
            }
        }
    }
    let unit_name = if best.counting == Counting::Utf16 { "UTF-16 code units" } else { "code points" };
    if best.counting != usual {
        found.count(format!("Annotations whose quotes show that they count {unit_name}"), 1);
    }
    let length = offsets.utf16_len();
    if stated.is_none() && offsets.point_of_utf16(length) != length && units.iter().any(|unit| unit.text.is_none()) {
        found.count(
            format!("Annotations with emoji or the like but no quotes, taken to count {unit_name} (see --offsets)"),
            1,
        );
    }
    found.count(
        "Annotations whose quotes show that they count a CRLF as one",
        (!best.short_line_ends.is_empty()).into(),
    );
    for unit in units.iter_mut().filter(|unit| unit.span().is_some()) {
        unit.place(&best.convert(unit, offsets));
    }
}

/// Places a unit. If its own wording is not quite the text's there, that moves to the attribute `wording`.
pub fn place_with_wording(unit: &mut Unit, bytes: Range<usize>, offsets: &Offsets) {
    unit.place(&[offsets.span(bytes.clone())]);
    if unit.quote_matches(offsets) == Some(false) {
        let wording = unit.text.replace(offsets.text()[bytes].to_owned());
        unit.attributes.insert("wording".into(), wording.into());
    }
}

/// Finds the units that have only their words. Those with the same words take successive occurrences.
pub fn locate(units: &mut [Unit], offsets: &Offsets, found: &mut Found) {
    let finder = std::cell::LazyCell::new(|| Finder::new(offsets.text()));
    let mut searched: FxHashMap<String, usize> = FxHashMap::default();
    for unit in units.iter_mut().filter(|unit| unit.span().is_none() && !unit.implicit) {
        let wording = unit.text.clone().unwrap_or_default();
        let from = searched.entry(wording.clone()).or_default();
        match finder.find(&wording, *from).or_else(|| finder.find(&wording, 0)) {
            Some(bytes) => {
                *from = bytes.end;
                place_with_wording(unit, bytes, offsets);
            }
            None => found.count("Units not found in their text, and so without offsets", 1),
        }
    }
}
