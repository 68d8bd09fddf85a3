//! One file as a reader sees it: its text, what it looks like, and the files beside it.

use super::{Table, json, xml};
use crate::formats::ReadOptions;
use crate::input::{File, decode, encoding_named, split_extension};
use crate::{ErrorCode, Result};
use encoding_rs::Encoding;
use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

struct Entry<'a> {
    file: &'a File,
    text: Result<Cow<'a, str>>,
    keys: OnceCell<Result<Vec<String>>>,
    table: OnceCell<Option<Table>>,
    /// Whether another file's reader has taken it as its own.
    taken: Cell<bool>,
}

/// All the files, by name.
pub struct Sources<'a> {
    entries: Vec<Entry<'a>>,
    options: &'a ReadOptions,
}

impl<'a> Sources<'a> {
    pub fn new(files: &'a [File], options: &'a ReadOptions) -> Result<Self> {
        let encoding = encoding_named(options.encoding.as_deref())?;
        let entry = |file| Entry {
            file,
            text: decode(file, encoding),
            keys: OnceCell::new(),
            table: OnceCell::new(),
            taken: Cell::new(false),
        };
        Ok(Self { entries: files.iter().map(entry).collect(), options })
    }

    pub fn iter(&'a self) -> impl Iterator<Item = Source<'a>> {
        self.with_prefix(String::new())
    }

    fn with_prefix(&'a self, prefix: String) -> impl Iterator<Item = Source<'a>> {
        let first = self.entries.partition_point(|entry| entry.file.name < prefix);
        self.entries[first..].iter().take_while(move |entry| entry.file.name.starts_with(&prefix)).map(|entry| {
            let text = entry.text.as_deref().unwrap_or_default();
            Source { name: &entry.file.name, text, options: self.options, entry, all: self }
        })
    }
}

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub name: &'a str,
    /// Empty if the bytes could not be decoded.
    pub text: &'a str,
    pub options: &'a ReadOptions,
    entry: &'a Entry<'a>,
    all: &'a Sources<'a>,
}

impl<'a> Source<'a> {
    /// The path up to and with its last `/`.
    pub fn folder(&self) -> &'a str {
        &self.name[..self.name.rfind('/').map_or(0, |slash| slash + 1)]
    }

    /// The file's name without folders or extension.
    pub fn stem(&self) -> &'a str {
        split_extension(&self.name[self.folder().len()..]).0
    }

    /// In lower case.
    pub fn extension(&self) -> String {
        split_extension(self.name).1
    }

    pub fn is_named_as_table(&self) -> bool {
        ["csv", "tsv", "tab", "xlsx"].contains(&self.extension().as_str())
    }

    pub fn check_encoding(&self) -> Result<()> {
        self.entry.text.as_ref().map(drop).map_err(Clone::clone)
    }

    /// Whether a byte order mark was taken off; some tools count it in their offsets.
    pub fn had_mark(&self) -> bool {
        Encoding::for_bom(&self.entry.file.bytes).is_some()
    }

    /// Whether it has control characters that neither text nor UTF-16 has much use for.
    pub fn is_binary(&self) -> bool {
        let start = || self.entry.file.bytes.iter().take(1024);
        let is_named_as_text =
            ["txt", "csv", "tsv", "json", "jsonl", "xml", "ann"].contains(&self.extension().as_str());
        !is_named_as_text && !self.had_mark() && start().any(|byte| matches!(byte, 0..=8 | 14..=26))
    }

    /// Whether its name shows it to be one of the things that lie around in a corpus's folder.
    pub fn is_never_data(&self) -> bool {
        const EXTENSIONS: &[&str] = &["md", "conf", "dtd", "pdf", "png", "jpg", "svg", "docx", "log", "bak"];
        const STEMS: &[&str] = &["readme", "license", "licence", "copying", "typesystem"];
        let is_labelling_configuration = self.text.trim_start().starts_with("<View");
        is_labelling_configuration
            || EXTENSIONS.contains(&self.extension().as_str())
            || (STEMS.contains(&self.stem().to_lowercase().as_str()) && self.extension() != "ann")
    }

    /// The files whose paths start with this one's folder and then `prefix`.
    pub fn beside(&self, prefix: &str) -> impl Iterator<Item = Source<'a>> + use<'a> {
        self.all.with_prefix(format!("{}{prefix}", self.folder()))
    }

    /// Keeps the file from being read on its own.
    pub fn take(&self) -> Result<Self> {
        self.entry.taken.set(true);
        self.check_encoding().map(|()| *self)
    }

    pub fn is_taken(&self) -> bool {
        self.entry.taken.get()
    }

    /// Takes the `.txt` file with the same stem, if there is one. `doc.ann.json` belongs to `doc.txt` too.
    pub fn companion(&self) -> Result<Option<Source<'a>>> {
        let stem = self.stem().trim_suffix(".ann");
        let is_text = |other: &Source| other.name != self.name && other.stem() == stem && other.extension() == "txt";
        self.beside(&format!("{stem}.")).find(is_text).map(|companion| companion.take()).transpose()
    }

    pub fn required_companion(&self) -> Result<Source<'a>> {
        let stem = self.stem().trim_end_matches(".ann");
        let missing = || ErrorCode::MissingFile.because(format!("its text, {stem}.txt, is missing; add that file too"));
        self.companion()?.ok_or_else(missing)
    }

    fn looks_like_json(&self) -> bool {
        self.text.trim_start().starts_with(['{', '['])
    }

    pub fn looks_like_xml(&self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    fn keys(&self) -> &Result<Vec<String>> {
        self.entry.keys.get_or_init(|| json::outer_keys(self.text))
    }

    /// Whether the file is JSON whose outer object, or first record, has one of these keys.
    pub fn has_key(&self, any: &[&str]) -> bool {
        self.looks_like_json()
            && self.keys().as_ref().is_ok_and(|keys| keys.iter().any(|key| any.contains(&key.as_str())))
    }

    /// The file's header and dialect, if it could be a table.
    pub fn table(&self) -> Option<&'a Table> {
        let sniff = || Table::sniff(self.text).filter(|_| !self.text.trim_start().starts_with(['{', '[', '<']));
        self.entry.table.get_or_init(sniff).as_ref()
    }

    pub fn required_table(&self) -> Result<&'a Table> {
        self.table().ok_or_else(|| ErrorCode::MalformedFile.because("there is no header row with two or more columns"))
    }

    /// Where a file that no format claims is broken JSON or XML, says so.
    pub fn check_syntax(&self) -> Result<()> {
        if self.looks_like_json() || self.extension() == "json" {
            json::records::<serde::de::IgnoredAny>(self.text)?;
        } else if self.text.trim_start().starts_with("<?xml") || self.extension() == "xml" {
            xml::parse(self.text)?;
        }
        Ok(())
    }
}
