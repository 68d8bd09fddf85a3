//! From a tool's way of counting offsets to UTF-16 code units. No file declares its way, so quotes decide.

use super::Found;
use crate::model::{Span, Unit, quote_matches};
use crate::text::Offsets;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    CodePoints,
    Utf16,
}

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
            match (self.counting, u32::try_from(offset)) {
                (Counting::CodePoints, Ok(point)) => offsets.utf16_of_point(point as usize) as i64,
                _ => offset,
            }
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
/// counted as one, or a counted byte order mark.
pub fn convert_offsets(units: &mut [Unit], offsets: &Offsets, usual: Counting, had_mark: bool, found: &mut Found) {
    let other = if usual == Counting::Utf16 { Counting::CodePoints } else { Counting::Utf16 };
    let short_line_ends;
    let mut best = Way { counting: usual, short_line_ends: &[], counts_mark: false };
    let mut fewest = best.mismatches(units, offsets);
    if fewest > 0 {
        short_line_ends = [usual, other].map(|counting| (counting, line_ends(offsets, counting)));
        for (counting, short) in &short_line_ends {
            for (short_line_ends, counts_mark) in [(&[][..], false), (&[], had_mark), (short, false), (short, had_mark)]
            {
                let way = Way { counting: *counting, short_line_ends, counts_mark };
                let mismatches = way.mismatches(units, offsets);
                if mismatches < fewest {
                    (best, fewest) = (way, mismatches);
                }
            }
        }
    }
    let unit_name = if other == Counting::Utf16 { "UTF-16 code units" } else { "code points" };
    found.count(
        format!("annotations count offsets in {unit_name}, as their quotes show"),
        (best.counting == other).into(),
    );
    found.count(
        "annotations count a CRLF as one character, as their quotes show",
        (!best.short_line_ends.is_empty()).into(),
    );
    for unit in units.iter_mut().filter(|unit| unit.span().is_some()) {
        unit.place(&best.convert(unit, offsets));
    }
}
