//! Tables of ratings: long, with a row for each rating, or wide, with a column for each annotator.

mod coder;
mod guess;
mod layout;

pub use guess::cannot_tell;
pub use layout::{Layout, Rater};

use super::{Found, Reader, Source};
use crate::{Result, limits};

pub const READER: Reader = Reader { name: "ratings", detect, read };

/// A file that is named as a table is one. Any other must show it in its header, as prose has commas too.
fn detect(source: &Source) -> bool {
    source.is_named_as_table()
        || source.table().is_some_and(|table| source.options.columns.is_some() || guess::has_known_header(table))
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let table = source.required_table()?;
    let layout = guess::complete(Layout::default().overruled(table, source)?, table, source.text)?;
    // Columns that doubled as they filled would take three times their size. The last row may pass the limit.
    let (rows, each) = (memchr::memchr_iter(b'\n', source.text.as_bytes()).count() + 1, layout.labels.len());
    found.cells.reserve(rows.saturating_mul(each).min(source.text.len() / 2).min(limits::RATINGS.most + each));
    let mut rater = Rater::new(&layout, table);
    table.each_row(source.text, |row| rater.add_row(row, &mut found.cells))?;
    rater.finish(found)
}
