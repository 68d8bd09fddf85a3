//! What the readers of annotations share: their files, tables and ways of counting offsets.

mod counting;
mod source;
mod table;
mod workbook;

pub use crate::input::{File, json, split_extension, xml};
pub use counting::{convert_offsets, locate, place_with_wording};
pub use source::{Source, Sources};
pub use table::{Row, Table, guard_cell};

/// The plain files by name, with a workbook's sheets as CSV, and the errors of the archives that could not be opened.
pub fn unpack(files: Vec<File>) -> crate::Result<(Vec<File>, Vec<crate::Error>)> {
    crate::input::unpack(files, workbook::sheets)
}
