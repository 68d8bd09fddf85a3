//! The input files: unpacked, sorted by name, and decoded on demand.

use crate::{Error, ErrorCode, Result, limits};
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use std::cell::Cell;
use std::io::{Cursor, Read};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// A path with `/` or `\` between folders.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Whether a byte order mark was taken off; some tools count it in their offsets.
    pub had_mark: bool,
}

/// A path without its extension, and the extension in lower case.
pub fn split_extension(path: &str) -> (&str, String) {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => (stem, extension.to_lowercase()),
        _ => (path, String::new()),
    }
}

impl File {
    pub(super) fn decode(&self) -> Result<Decoded<'_>> {
        let (text, encoding, malformed) = UTF_8.decode(&self.bytes);
        if malformed || text.contains('\0') {
            let good = text.find(['\u{FFFD}', '\0']).unwrap_or(0);
            let cause = format!("the bytes are not valid {}; save the file as UTF-8", encoding.name());
            let line = text[..good].matches('\n').count() + 1;
            return Err(ErrorCode::InvalidEncoding.because(cause).in_file(&self.name).at_line(line));
        }
        Ok(Decoded { text, had_mark: Encoding::for_bom(&self.bytes).is_some() })
    }

    /// Whether it has the control characters that no text has.
    pub(super) fn is_binary(&self) -> bool {
        Encoding::for_bom(&self.bytes).is_none()
            && self.bytes.iter().take(1024).any(|byte| matches!(byte, 1..=8 | 14..=26))
    }

    /// Whether its name shows it to be one of the things that lie around in a corpus's folder.
    pub(super) fn is_never_data(&self) -> bool {
        let (stem, extension) = split_extension(self.name.rsplit('/').next().unwrap_or_default());
        ["readme", "license", "licence", "copying"].contains(&stem.to_lowercase().as_str())
            || ["md", "conf", "dtd", "pdf", "png", "jpg", "svg", "docx", "log", "bak"].contains(&extension.as_str())
    }

    /// Whether an operating system or a tool made it for itself.
    fn is_hidden(&self) -> bool {
        let name = self.name.rsplit('/').next().unwrap_or_default();
        name.starts_with('.')
            || name.starts_with("~$")
            || ["Thumbs.db", "desktop.ini"].contains(&name)
            || self.name.split('/').any(|part| ["__MACOSX", ".git", ".ipynb_checkpoints"].contains(&part))
    }
}

pub struct Files {
    files: Vec<File>,
    /// For each file, whether another has taken it as its text.
    taken: Vec<Cell<bool>>,
}

impl Files {
    pub fn new(given: Vec<File>) -> Result<Self> {
        let mut total = given.iter().map(|file| file.bytes.len()).sum();
        limits::INPUT_BYTES.check(total)?;
        let mut files = Vec::new();
        for file in given {
            if file.bytes.starts_with(b"PK\x03\x04") || file.bytes.starts_with(b"PK\x05\x06") {
                total -= file.bytes.len();
                unzip(&file, &mut total, &mut files).map_err(|error| error.in_file(&file.name))?;
            } else {
                files.push(file);
            }
        }
        files.iter_mut().for_each(|file| file.name = file.name.replace('\\', "/"));
        files.retain(|file| !file.is_hidden());
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files.dedup();
        if let Some([twin, _]) = files.array_windows().find(|[a, b]| a.name == b.name) {
            let cause = "two different files have this name; give each annotator a folder";
            return Err(ErrorCode::ConflictingInput.because(cause).in_file(&twin.name));
        }
        if files.is_empty() {
            return Err(ErrorCode::EmptyInput.because("there are no files to read"));
        }
        Ok(Self { taken: vec![Cell::new(false); files.len()], files })
    }

    pub fn has_data(&self) -> bool {
        self.files.iter().any(|file| !file.is_never_data())
    }

    /// Text files come last, when it is known which of them belong to another file.
    pub fn in_reading_order(&self) -> impl Iterator<Item = &File> {
        let is_text = |file: &&File| split_extension(&file.name).1 == "txt";
        self.files.iter().filter(move |file| !is_text(file)).chain(self.files.iter().filter(is_text))
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.files.binary_search_by(|file| file.name.as_str().cmp(name)).ok()
    }

    /// The `.txt` file with the same stem as `file`, which is then not read on its own.
    pub fn take_companion(&self, file: &File) -> Option<&File> {
        let stem = split_extension(&file.name).0;
        let index = ["txt", "TXT"].into_iter().find_map(|extension| self.position(&format!("{stem}.{extension}")))?;
        self.taken[index].set(true);
        Some(&self.files[index]).filter(|companion| companion.name != file.name)
    }

    pub fn is_companion(&self, file: &File) -> bool {
        self.position(&file.name).is_some_and(|index| self.taken[index].get())
    }
}

/// Adds a zip's files as if the zip were a folder.
fn unzip(zip: &File, total: &mut usize, files: &mut Vec<File>) -> Result<()> {
    fn broken(error: impl std::fmt::Display) -> Error {
        ErrorCode::MalformedFile.because(format!("the zip is damaged, cut off or encrypted: {error}"))
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(&zip.bytes)).map_err(broken)?;
    let declared = archive.decompressed_size().unwrap_or(0).saturating_add(*total as u128);
    limits::INPUT_BYTES.check(declared.try_into().unwrap_or(usize::MAX))?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(broken)?;
        if entry.is_file() {
            // macOS writes UTF-8 names without saying so.
            let inner = str::from_utf8(entry.name_raw())
                .map_or_else(|_| entry.name().map_err(broken), |name| Ok(name.into()))?;
            let mut file = File { name: format!("{}/{inner}", split_extension(&zip.name).0), bytes: Vec::new() };
            // The declared sizes may lie.
            entry.take((limits::INPUT_BYTES.most - *total + 1) as u64).read_to_end(&mut file.bytes).map_err(broken)?;
            *total += file.bytes.len();
            limits::INPUT_BYTES.check(*total)?;
            files.push(file);
        }
    }
    Ok(())
}
