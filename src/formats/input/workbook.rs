//! An xlsx workbook as CSV files, so that tables are read in one way.

use super::File;
use crate::{Error, ErrorCode, Result, limits};
use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use std::io::Cursor;

fn broken(error: calamine::XlsxError) -> Error {
    ErrorCode::MalformedFile.because(format!("the workbook is damaged: {error}"))
}

/// Each visible sheet that has cells, with a line for each row. One sheet keeps the workbook's name; several lie under it.
pub fn sheets(file: &File, total: &mut usize) -> Result<Vec<File>> {
    let mut workbook = Xlsx::new(Cursor::new(&file.bytes)).map_err(broken)?;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        // Cells are streamed, since a whole range would be as large as the distance between its corners.
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(broken)?;
        let (mut csv, mut at) = (String::from('\u{FEFF}'), (0, 0));
        while let Some(cell) = cells.next_cell().map_err(broken)? {
            let (value, (row, column)) = (Data::from(cell.get_value().clone()).to_string(), cell.get_position());
            if value.is_empty() {
                continue;
            }
            let rows = row.saturating_sub(at.0) as usize;
            let columns = column.saturating_sub(if rows > 0 { 0 } else { at.1 }) as usize;
            *total = total.saturating_add(rows).saturating_add(columns).saturating_add(value.len());
            limits::INPUT_BYTES.check(*total)?;
            csv.extend(std::iter::repeat_n('\n', rows).chain(std::iter::repeat_n(',', columns)));
            csv.extend(["\"", &value.replace('"', "\"\""), "\""]);
            at = (row, column);
        }
        if csv.ends_with('"') {
            sheets.push(File { name: format!("{}/{}.csv", file.name, sheet.name), bytes: csv.into_bytes() });
        }
    }
    match &mut sheets[..] {
        [] => return Err(ErrorCode::EmptyInput.because("the workbook has no cells")),
        [only] => only.name.clone_from(&file.name),
        _ => {}
    }
    Ok(sheets)
}
