//! Joins the same document across files, by its text or else by its id.

use super::same_text::{first_difference, realign, text_key};
use super::{Found, Names};
use crate::model::{Document, Role};
use crate::text::excerpt;
use crate::{Error, ErrorCode, Result};
use rustc_hash::FxHashMap;

struct Joined<'a> {
    document: Document,
    /// Where each annotator's work is among the annotations.
    authors: FxHashMap<(String, Role), usize>,
    /// The first and the latest file that it was found in.
    files: [&'a str; 2],
    names: Names,
}

#[derive(Default)]
struct Joiner<'a> {
    joined: Vec<Joined<'a>>,
    by_id: FxHashMap<String, usize>,
    by_text: FxHashMap<u64, Vec<usize>>,
    /// By the id that a file gave it, and its text.
    by_both: FxHashMap<(String, Option<u64>), usize>,
}

impl<'a> Joiner<'a> {
    fn add(&mut self, mut document: Document, file: &'a str, names: Names) -> Result<()> {
        let both = (document.id.clone(), document.text.as_deref().map(text_key));
        // Tools number documents from 1, so an equal number proves nothing.
        let is_numbered = |index: &usize| [names, self.joined[*index].names].contains(&Names::Numbered);
        let by_id = self
            .by_id
            .get(&document.id)
            .filter(|index| !is_numbered(index) || both.1.is_none() || self.joined[**index].document.text.is_none());
        let by_text = || {
            self.by_text
                .get(&both.1?)?
                .iter()
                .rev()
                .take(64)
                .rev()
                .find(|&&index| self.joined[index].may_take(&document, file))
        };
        let index = self.by_both.get(&both).or(by_id).or_else(by_text).copied().unwrap_or_else(|| {
            let free = (1..).map(|copy| {
                if copy == 1 {
                    document.id.clone()
                } else {
                    format!("{} ({})", document.id, self.joined.len() + copy - 1)
                }
            });
            let id = { free }.find(|id| !self.by_id.contains_key(id)).unwrap_or_default();
            self.by_id.insert(id.clone(), self.joined.len());
            both.1.into_iter().for_each(|key| self.by_text.entry(key).or_default().push(self.joined.len()));
            let bare = Document { id, text: document.text.take(), ..Document::default() };
            self.joined.push(Joined { document: bare, authors: FxHashMap::default(), files: [file; 2], names });
            self.joined.len() - 1
        });
        self.by_both.insert(both, index);
        self.joined[index].take(document, file)
    }
}

impl<'a> Joined<'a> {
    /// Whether a document with another id is this one. Within one file, or one annotator's work, it never is.
    fn may_take(&self, other: &Document, file: &str) -> bool {
        let repeats = other.annotations.iter().any(|new| self.authors.contains_key(&(new.annotator.clone(), new.role)));
        let both_bare = self.authors.is_empty() && other.annotations.is_empty() && self.names != Names::Numbered;
        let texts = self.document.text.as_ref().zip(other.text.as_ref());
        self.files[1] != file && !repeats && !both_bare && texts.is_some_and(|(a, b)| first_difference(a, b).is_none())
    }

    fn conflict(&self, what: String) -> Error {
        ErrorCode::ConflictingInput.because(format!("document \"{}\" {what}", self.document.id))
    }

    fn take(&mut self, mut other: Document, file: &'a str) -> Result<()> {
        let [first, _] = self.files;
        self.files = [first, file];
        if let Some((own, text)) = self.document.text.as_ref().zip(other.text.as_ref()) {
            if let Some((line, there, here)) = first_difference(own, text) {
                let (here, there) = (excerpt(here), excerpt(there));
                return Err(self.conflict(format!(
                    "has another text in {first}: line {line} reads {here} here, but {there} there"
                )));
            }
            realign(&mut other, own);
        }
        for annotation in other.annotations {
            let count = self.document.annotations.len();
            let index = *self.authors.entry((annotation.annotator.clone(), annotation.role)).or_insert(count);
            if index == count {
                self.document.annotations.push(annotation);
            } else if self.document.annotations[index] != annotation {
                let elsewhere = if first == file { String::new() } else { format!(" (it is in {first} too)") };
                return Err(self.conflict(format!(
                    "has two different annotations by {}{elsewhere}; keep one",
                    annotation.annotator
                )));
            }
        }
        let own = &mut self.document;
        own.text = own.text.take().or(other.text);
        own.title = own.title.take().or(other.title);
        own.language = own.language.take().or(other.language);
        own.segments = own.segments.take().or(other.segments);
        own.paragraphs = own.paragraphs.take().or(other.paragraphs);
        other.meta.append(&mut own.meta);
        own.meta = other.meta;
        Ok(())
    }
}

pub fn join(read: Vec<(&str, Found)>) -> Result<Vec<Document>> {
    let mut joiner = Joiner::default();
    for (file, mut found) in read {
        // Documents whose id is known go first, so that none of them loses its twin to a mere copy of the text.
        found.documents.sort_by_cached_key(|document| !joiner.by_id.contains_key(&document.id));
        for document in found.documents {
            joiner.add(document, file, found.names).map_err(|error| error.in_file(file))?;
        }
    }
    Ok(joiner.joined.into_iter().map(|joined| joined.document).collect())
}
