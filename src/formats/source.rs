//! One file as a reader sees it.

use super::files::{Decoded, File, Files, split_extension};
use super::{json, xml};
use crate::Result;
use std::cell::OnceCell;

pub struct Source<'a> {
    file: &'a File,
    pub text: &'a str,
    files: &'a Files,
    keys: OnceCell<Result<Vec<String>>>,
}

impl<'a> Source<'a> {
    pub fn new(file: &'a File, text: &'a str, files: &'a Files) -> Self {
        Self { file, text, files, keys: OnceCell::new() }
    }

    /// The file's name without folders or extension.
    pub fn stem(&self) -> &'a str {
        split_extension(&self.file.name).0.rsplit('/').next().unwrap_or_default()
    }

    /// In lower case.
    pub fn extension(&self) -> String {
        split_extension(&self.file.name).1
    }

    /// The `.txt` file beside this one.
    pub fn companion(&self) -> Result<Option<Decoded<'a>>> {
        self.files.take_companion(self.file).map(File::decode).transpose()
    }

    fn looks_like_json(&self) -> bool {
        self.text.trim_start().starts_with(['{', '['])
    }

    fn keys(&self) -> &Result<Vec<String>> {
        self.keys.get_or_init(|| json::outer_keys(self.text))
    }

    /// Whether the file is JSON whose outer object, or first record, has this key.
    pub fn has_key(&self, key: &str) -> bool {
        self.looks_like_json() && self.keys().as_ref().is_ok_and(|keys| keys.iter().any(|known| known == key))
    }

    /// Where a file that no format claims is broken JSON or XML, says so.
    pub fn check_syntax(&self) -> Result<()> {
        if self.looks_like_json() || self.extension() == "json" {
            self.keys().as_ref().map_err(Clone::clone)?;
        } else if self.text.trim_start().starts_with("<?xml") || self.extension() == "xml" {
            xml::parse(self.text)?;
        }
        Ok(())
    }
}
