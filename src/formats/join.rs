//! Joins the same document across files, by its text or else by its id.

use super::Found;
use crate::model::{Annotation, Corpus, Document};
use crate::text::{Offsets, excerpt, lines};
use crate::{Error, ErrorCode, Result};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};
use std::ops::Range;

/// The lines of a text without trailing white space, which tools add and drop freely.
fn bare_lines(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    lines(text.trim_end()).map(|line| line.start..line.start + text[line].trim_end().len())
}

/// The same for texts that differ only in line ends or trailing white space.
pub fn text_key(text: &str) -> u64 {
    let mut hasher = FxHasher::default();
    bare_lines(text).for_each(|line| text[line].hash(&mut hasher));
    hasher.finish()
}

/// The number of the first line in which two texts differ, and each one's line from the word where they part.
fn first_difference<'a>(a: &'a str, b: &'a str) -> Option<(usize, &'a str, &'a str)> {
    let padded = |text: &'a str| bare_lines(text).map(move |line| Some(&text[line])).chain([None]);
    let (number, (a, b)) = (1..).zip(padded(a).zip(padded(b))).find(|(_, (a, b))| a != b)?;
    let (a, b) = (a.unwrap_or_default(), b.unwrap_or_default());
    let shared = a.floor_char_boundary(a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count());
    let from = a[..shared].rfind(' ').map_or(0, |space| space + 1);
    Some((number, &a[from..], &b[from..]))
}

/// Moves a document's offsets to a text that differs from its own only in line ends or trailing white space.
fn realign(document: &mut Document, target: &str) {
    let Some(own) = document.text.as_deref().filter(|own| *own != target) else { return };
    let spans = |text| {
        let offsets = Offsets::new(text);
        (bare_lines(text).map(|line| offsets.span(line)).collect::<Vec<_>>(), offsets.utf16_len() as i64)
    };
    let ((from, length), (to, target_length)) = (spans(own), spans(target));
    let moved = |offset: i64| match from.partition_point(|line| line[0] <= offset).checked_sub(1) {
        _ if offset > length => offset - length + target_length,
        Some(line) => to[line][1].min(to[line][0] + offset - from[line][0]),
        None => offset.min(0),
    };
    for unit in document.annotations.iter_mut().flat_map(|annotation| &mut annotation.units) {
        let fragments = unit.fragments.iter_mut().flatten();
        unit.start.iter_mut().chain(&mut unit.end).chain(fragments).for_each(|offset| *offset = moved(*offset));
    }
    let stated = document.segments.iter_mut().chain(&mut document.paragraphs).flatten().flatten();
    stated.for_each(|offset| *offset = moved(*offset));
}

struct Joined<'a> {
    document: Document,
    /// The first and the latest file that it was found in.
    files: [&'a str; 2],
}

#[derive(Default)]
struct Joiner<'a> {
    joined: Vec<Joined<'a>>,
    by_id: FxHashMap<String, usize>,
    by_text: FxHashMap<u64, Vec<usize>>,
}

impl<'a> Joiner<'a> {
    fn add(&mut self, mut document: Document, file: &'a str, twins_by_text: bool) -> Result<()> {
        let key = document.text.as_deref().map(text_key);
        let same_text = || {
            let candidates = self.by_text.get(&key.filter(|_| twins_by_text)?)?;
            candidates.iter().copied().find(|&index| self.joined[index].may_take(&document, file))
        };
        let Some(index) = self.by_id.get(&document.id).copied().or_else(same_text) else {
            self.by_id.insert(document.id.clone(), self.joined.len());
            key.into_iter().for_each(|key| self.by_text.entry(key).or_default().push(self.joined.len()));
            let annotations = std::mem::take(&mut document.annotations);
            let mut joined = Joined { document, files: [file; 2] };
            joined.take(Document { annotations, ..Document::default() }, file)?;
            self.joined.push(joined);
            return Ok(());
        };
        self.joined[index].take(document, file)
    }
}

impl<'a> Joined<'a> {
    /// Whether a document with another id is this one. Within one file, or one annotator's work, it never is.
    fn may_take(&self, other: &Document, file: &str) -> bool {
        let own = &self.document;
        let repeats =
            other.annotations.iter().any(|new| own.annotations.iter().any(|old| old.annotator == new.annotator));
        let both_bare = own.annotations.is_empty() && other.annotations.is_empty();
        self.files[1] != file
            && !repeats
            && !both_bare
            && own.text.as_ref().zip(other.text.as_ref()).is_some_and(|(a, b)| first_difference(a, b).is_none())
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
            let same_author =
                |old: &&Annotation| (&old.annotator, old.role) == (&annotation.annotator, annotation.role);
            match self.document.annotations.iter().find(same_author) {
                None => self.document.annotations.push(annotation),
                Some(old) if *old == annotation => {}
                Some(_) => {
                    return Err(self.conflict(format!("has two different annotations by {}", annotation.annotator)));
                }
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

pub fn join(read: Vec<(&str, Found)>) -> Result<Corpus> {
    let (mut joiner, mut corpus) = (Joiner::default(), Corpus::default());
    for (number, (file, mut found)) in read.into_iter().enumerate() {
        // Documents whose id is known go first, so that none of them loses its twin to a mere copy of the text.
        found.documents.sort_by_key(|document| !joiner.by_id.contains_key(&document.id));
        for document in found.documents {
            joiner.add(document, file, number > 0).map_err(|error| error.in_file(file))?;
        }
        corpus.ratings.append(&mut found.ratings);
        corpus.notes.append(&mut found.notes);
    }
    corpus.documents = joiner.joined.into_iter().map(|joined| joined.document).collect();
    Ok(corpus)
}
