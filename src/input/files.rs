//! The input files, with zips and workbooks unpacked.

use crate::arranging::Arrange;
use crate::{Error, ErrorCode, Result, limits};
use std::io::{Cursor, Read};

/// INCEpTION puts zips in its zip, and people zip that again.
const DEEPEST_ZIP: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// A path with `/` or `\` between folders.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What a workbook becomes. It adds the size of that to the total so far.
pub type Sheets = fn(&File, &mut usize) -> Result<Vec<File>>;

/// A path without its extension, and the extension in lower case.
pub fn split_extension(path: &str) -> (&str, String) {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => (stem, extension.to_lowercase()),
        _ => (path, String::new()),
    }
}

/// Whether an operating system or a tool made a file for itself.
fn is_hidden(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    name.starts_with('.')
        || name.starts_with("~$")
        || ["Thumbs.db", "desktop.ini"].contains(&name)
        || path.split('/').any(|part| ["__MACOSX", ".git", ".ipynb_checkpoints"].contains(&part))
}

/// The plain files by name, and the errors of the archives that could not be opened.
pub fn unpack(given: Vec<File>, sheets: Sheets) -> Result<(Vec<File>, Vec<Error>)> {
    let total = given.iter().map(|file| file.bytes.len()).sum();
    let mut unpacker = Unpacker { files: Vec::new(), broken: Vec::new(), total, sheets };
    limits::INPUT_BYTES.check(unpacker.total)?;
    given.into_iter().try_for_each(|file| unpacker.add(file, 0))?;
    let Unpacker { mut files, broken, .. } = unpacker;
    files.arrange_by(|a, b| a.name.cmp(&b.name));
    files.dedup();
    match files.array_windows().find(|[a, b]| a.name == b.name) {
        Some([twin, _]) => {
            let cause = "two different files have this name; put them in different folders";
            Err(ErrorCode::ConflictingInput.because(cause).in_file(&twin.name))
        }
        None => Ok((files, broken)),
    }
}

struct Unpacker {
    sheets: Sheets,
    files: Vec<File>,
    broken: Vec<Error>,
    total: usize,
}

impl Unpacker {
    /// Only a limit stops the unpacking.
    fn add(&mut self, mut file: File, depth: usize) -> Result<()> {
        file.name = file.name.replace('\\', "/");
        let (stem, extension) = split_extension(&file.name);
        let is_zip = [b"PK\x03\x04", b"PK\x05\x06"].iter().any(|mark| file.bytes.starts_with(*mark));
        if is_hidden(&file.name) {
            return Ok(());
        }
        if !is_zip || depth == DEEPEST_ZIP || ["docx", "pptx", "odt", "ods"].contains(&extension.as_str()) {
            self.files.push(file);
            return Ok(());
        }
        self.total -= if depth == 0 { file.bytes.len() } else { 0 };
        let entries = unzip(&file.bytes, &mut self.total).and_then(|entries| {
            let is_workbook = entries.iter().any(|entry| entry.name == "xl/workbook.xml");
            if !is_workbook {
                return Ok(entries
                    .into_iter()
                    .map(|entry| File { name: format!("{stem}/{}", entry.name), ..entry })
                    .collect());
            }
            entries.into_iter().try_for_each(|entry| limits::XML_BYTES.check(entry.bytes.len()))?;
            (self.sheets)(&file, &mut self.total)
        });
        match entries.map_err(|error| error.in_file(&file.name)) {
            Ok(entries) => entries.into_iter().try_for_each(|entry| self.add(entry, depth + 1))?,
            Err(error) if error.code == ErrorCode::LimitExceeded => return Err(error),
            Err(error) => self.broken.push(error),
        }
        Ok(())
    }
}

fn unzip(bytes: &[u8], total: &mut usize) -> Result<Vec<File>> {
    fn broken(error: impl std::fmt::Display) -> Error {
        ErrorCode::MalformedFile.because(format!("the zip is damaged, cut off or encrypted: {error}"))
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let declared = archive.decompressed_size().unwrap_or(0).saturating_add(*total as u128);
    limits::INPUT_BYTES.check(declared.try_into().unwrap_or(usize::MAX))?;
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(broken)?;
        if entry.is_file() {
            // macOS writes UTF-8 names without saying so.
            let name = str::from_utf8(entry.name_raw())
                .map_or_else(|_| entry.name().map_err(broken), |name| Ok(name.into()))?;
            let mut file = File { name: name.into_owned(), bytes: Vec::new() };
            // The declared sizes may lie.
            let room = limits::INPUT_BYTES.most - *total;
            entry.take(room as u64 + 1).read_to_end(&mut file.bytes).map_err(broken)?;
            *total += file.bytes.len();
            limits::INPUT_BYTES.check(*total)?;
            files.push(file);
        }
    }
    Ok(files)
}
