//! What readers share: files, text, JSON, XML, tables and ways of counting offsets.

mod counting;
mod files;
pub mod json;
mod source;
mod table;
mod workbook;
pub mod xml;

pub use counting::{convert_offsets, locate, place_with_wording};
pub use files::{File, split_extension, unpack};
pub use source::{Source, Sources};
pub use table::{Row, Table, guard_cell};
