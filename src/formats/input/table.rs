//! Delimited tables as people and spreadsheets save them.

use crate::input::line_at;
use crate::text::{excerpt, fold_name};
use crate::{Error, ErrorCode, Result};
use csv::{ReaderBuilder, StringRecord};
use std::borrow::Cow;

/// The rows that decide the delimiter and the header.
const SAMPLE_ROWS: usize = 40;

/// What makes a spreadsheet take a cell for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A cell as it is written: an apostrophe keeps what would be a formula as text. [`Row::raw`] takes it off again.
pub fn guard_cell(cell: &str) -> Cow<'_, str> {
    let is_risky = cell.trim_start_matches('\'').starts_with(FORMULA_STARTS) && cell.parse::<f64>().is_err();
    if is_risky { format!("'{cell}").into() } else { cell.into() }
}

pub struct Table {
    delimiter: u8,
    /// The byte at which the header row starts.
    start: usize,
    pub header: Vec<String>,
    keys: Vec<String>,
}

pub struct Row<'a>(&'a StringRecord);

impl<'a> Row<'a> {
    /// A cell with its spaces. It is empty in a row that is too short, or in a column that is not there.
    #[inline]
    pub fn raw(&self, column: impl Into<Option<usize>>) -> &'a str {
        let cell = column.into().and_then(|column| self.0.get(column)).unwrap_or_default();
        cell.strip_prefix('\'').filter(|rest| rest.trim_start_matches('\'').starts_with(FORMULA_STARTS)).unwrap_or(cell)
    }

    #[inline]
    pub fn get(&self, column: impl Into<Option<usize>>) -> &'a str {
        let cell = self.raw(column);
        // Most cells have nothing to trim, and this is the hottest path in reading ratings.
        let is_bare = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
        if is_bare(cell.as_bytes().first()) && is_bare(cell.as_bytes().last()) { cell } else { cell.trim() }
    }

    pub fn optional(&self, column: impl Into<Option<usize>>) -> Option<String> {
        Some(self.get(column)).filter(|cell| !cell.is_empty()).map(str::to_owned)
    }

    /// A number with a decimal point or a decimal comma; nothing for an empty cell.
    pub fn number(&self, column: impl Into<Option<usize>>) -> Result<Option<f64>> {
        let Some(cell) = Some(self.get(column)).filter(|cell| !cell.is_empty()) else { return Ok(None) };
        let number =
            cell.parse().or_else(|_| cell.replace(',', ".").parse()).ok().filter(|number: &f64| number.is_finite());
        number.map(Some).ok_or_else(|| ErrorCode::MalformedFile.because(format!("{} is not a number", excerpt(cell))))
    }

    pub fn integer(&self, column: impl Into<Option<usize>> + Copy) -> Result<Option<i64>> {
        match self.number(column)? {
            Some(number) if number != f64::from(number as i32) => {
                Err(ErrorCode::MalformedFile.because(format!("{} is not a whole number", excerpt(self.get(column)))))
            }
            number => Ok(number.map(|number| number as i64)),
        }
    }
}

fn reader(text: &str, delimiter: u8, quoting: bool) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .quoting(quoting)
        .from_reader(text.as_bytes())
}

/// The cells up to the last that is not empty.
fn filled_width(record: &StringRecord) -> usize {
    record.len() - record.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
}

impl Table {
    /// Takes the delimiter that makes the largest share of rows fit the header. The header is the first row that is as wide as
    /// the table, so titles and notes above it are passed over.
    pub fn sniff(text: &str) -> Option<Self> {
        let sample = &text[..text.floor_char_boundary(1 << 20)];
        let candidate = |delimiter| {
            let records = reader(sample, delimiter, true).into_records().map_while(std::result::Result::ok);
            let is_hint = |record: &StringRecord| record[0].starts_with("sep=");
            let rows: Vec<StringRecord> =
                records.filter(|row| filled_width(row) > 0 && !is_hint(row)).take(SAMPLE_ROWS).collect();
            let widths: Vec<usize> = rows.iter().map(filled_width).collect();
            let usual = widths.iter().copied().filter(|&width| width > 1);
            let usual = usual.max_by_key(|width| (widths.iter().filter(|other| *other == width).count(), *width))?;
            let top = widths.iter().position(|&width| width >= usual)?;
            // Merged headings above the header leave gaps in their row.
            let has_gap = |row: usize| {
                rows.get(row).is_none_or(|row| row.iter().take(usual).skip(1).any(|cell| cell.trim().is_empty()))
            };
            let top = top + usize::from(has_gap(top) && !has_gap(top + 1) && widths[top + 1] >= usual);
            let (header, width) = (&rows[top], widths[top]);
            let fitting = rows[top..].iter().filter(|row| row.len() > 1 && filled_width(row) <= width).count();
            let header_names: Vec<String> = header.iter().take(width).map(|name| name.trim().to_owned()).collect();
            let keys = header_names.iter().map(|name| fold_name(name)).collect();
            let table = Self { delimiter, start: header.position()?.byte() as usize, header: header_names, keys };
            Some(((1000 * fitting / rows.len(), width), table))
        };
        (*b"|,;\t").into_iter().filter_map(candidate).max_by_key(|(score, _)| *score).map(|(_, table)| table)
    }

    /// The column with the earliest of these names, which are without case or spacing.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.keys.iter().position(|key| key == name))
    }

    /// The columns whose names pass a test.
    pub fn columns(&self, test: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.keys.len()).filter(|&column| test(&self.keys[column])).collect()
    }

    /// The columns that a user named, joined by `+`.
    pub fn named(&self, names: &str) -> Result<Vec<usize>> {
        let find = |name: &str| {
            self.header.iter().position(|known| known == name).or_else(|| self.column(&[&fold_name(name)]))
        };
        let required = |name| {
            find(name).ok_or_else(|| Error::unknown_name("column", name, self.header.iter().map(String::as_str)))
        };
        find(names).map_or_else(|| names.split('+').map(required).collect(), |column| Ok(vec![column]))
    }

    /// Visits each row below the header that is not empty. An error gets the row's line.
    pub fn each_row(&self, text: &str, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        let body = &text[self.start..];
        let line = |byte: usize| line_at(text, text.len() - body[byte..].trim_start_matches(['\r', '\n']).len());
        let stray = stray_quote(body.as_bytes(), self.delimiter);
        // Tab-separated files are often written with no quoting at all.
        if let Some(byte) = stray.filter(|_| self.delimiter != b'\t') {
            let cause = "a quoted cell is not closed properly: the file is cut off, or a quotation mark inside it is not doubled";
            return Err(ErrorCode::MalformedFile.because(cause).at_line(line(byte)));
        }
        let (mut reader, mut record) = (reader(body, self.delimiter, stray.is_none()), StringRecord::new());
        let mut read = |record: &mut StringRecord| {
            reader.read_record(record).map_err(|e| ErrorCode::MalformedFile.because(e.to_string()))
        };
        read(&mut record)?;
        let header = record.clone();
        while read(&mut record)? {
            // Files that were joined end to end repeat their header.
            if record.as_slice().trim_start().is_empty() || record.as_slice() == header.as_slice() {
                continue;
            }
            let width = self.header.len();
            let result = if record.len() > width && filled_width(&record) > width {
                let cause = format!(
                    "this row has {} cells, but the header has {width}; quote a cell that holds the separator",
                    filled_width(&record)
                );
                Err(ErrorCode::MalformedFile.because(cause))
            } else {
                visit(&Row(&record))
            };
            result.map_err(|error| error.at_line(line(record.position().map_or(0, |at| at.byte() as usize))))?;
        }
        Ok(())
    }

    /// The first rows' cells, column by column, without the empty ones.
    pub fn sample(&self, text: &str) -> Vec<Vec<String>> {
        let mut columns = vec![Vec::new(); self.header.len()];
        for record in reader(&text[self.start..], self.delimiter, true).into_records().skip(1).take(1000).flatten() {
            columns.iter_mut().enumerate().for_each(|(column, cells)| cells.extend(Row(&record).optional(column)));
        }
        columns
    }
}

/// Where a cell opens with a quotation mark that is not closed at the cell's end. The CSV reader would take the rest of
/// the file for that cell without a word.
fn stray_quote(bytes: &[u8], delimiter: u8) -> Option<usize> {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| [delimiter, b'\n', b'\r'].contains(byte));
    let next_quote = |from: usize| memchr::memchr(b'"', &bytes[from..]).map(|at| from + at);
    let mut from = 0;
    while let Some(open) = next_quote(from) {
        from = open + 1;
        if is_edge(bytes[..open].last()) {
            loop {
                let Some(close) = next_quote(from) else { return Some(open) };
                from = close + 1;
                if bytes.get(from) != Some(&b'"') {
                    break;
                }
                from += 1;
            }
            if !is_edge(bytes[from..].iter().find(|&&byte| byte != b' ')) {
                return Some(open);
            }
        }
    }
    None
}
