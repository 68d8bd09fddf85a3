//! From a corpus to files, with notes on what the format could not hold.

use super::input::guard_cell;
use super::{File, WRITERS, WriteOptions};
use crate::model::{Annotation, Argument, Corpus, Document, Graph, Kind, Node, Unit};
use crate::{Error, ErrorCode, Result, limits};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Debug, Default)]
pub struct Written {
    pub files: Vec<File>,
    /// What was lost or changed.
    pub notes: Vec<String>,
}

/// Something that a corpus may have and a format may lack.
pub struct Feature {
    /// What becomes of it.
    note: &'static str,
    count: fn(&Corpus) -> usize,
}

fn documents(corpus: &Corpus, has: fn(&Document) -> bool) -> usize {
    corpus.documents.iter().filter(|document| has(document)).count()
}

fn annotations(corpus: &Corpus, has: fn(&Annotation) -> bool) -> usize {
    corpus.annotations().filter(|annotation| has(annotation)).count()
}

fn units(corpus: &Corpus, has: fn(&Unit) -> bool) -> usize {
    corpus.annotations().flat_map(|annotation| &annotation.units).filter(|unit| has(unit)).count()
}

fn arguments(corpus: &Corpus, has: fn(&Argument) -> bool) -> usize {
    corpus.annotations().flat_map(|annotation| &annotation.arguments).filter(|argument| has(argument)).count()
}

fn undercuts(annotation: &Annotation) -> usize {
    let graph = Graph::new(annotation);
    annotation
        .arguments
        .iter()
        .filter(|argument| graph.node(&argument.conclusion).and_then(Node::argument).is_some())
        .count()
}

const fn feature(note: &'static str, count: fn(&Corpus) -> usize) -> Feature {
    Feature { note, count }
}

impl Feature {
    pub const RATINGS: Self = feature("Ratings, left out", |c| c.ratings.len());
    pub const DESCRIPTIONS: Self = feature("Documents whose title, language or metadata is left out", |c| {
        documents(c, |d| d.title.is_some() || d.language.is_some() || !d.meta.is_empty())
    });
    pub const SEGMENTS: Self = feature("Documents whose stated segments or paragraphs are left out", |c| {
        documents(c, |d| d.segments.is_some() || d.paragraphs.is_some())
    });
    pub const ROLES: Self = feature("Annotations whose role is lost, so that they would be read as a person's", |c| {
        annotations(c, |a| !a.role.is_human())
    });
    pub const SECONDS: Self =
        feature("Annotations whose time is left out", |c| annotations(c, |a| a.seconds.is_some()));
    pub const ACCEPTED: Self =
        feature("Annotations whose accepted warnings are left out", |c| annotations(c, |a| !a.accepted.is_empty()));
    pub const DIALOGUE: Self =
        feature("Annotations whose dialogue is left out", |c| annotations(c, |a| !a.dialogue.is_empty()));
    pub const LABELS: Self = feature("Units whose label is left out", |c| units(c, |u| u.label.is_some()));
    pub const OFFSETS: Self = feature("Units whose offsets are left out, to be found again from their words", |c| {
        units(c, |u| u.span().is_some())
    });
    pub const FRAGMENTS: Self =
        feature("Discontinuous units, written with their gaps", |c| units(c, |u| !u.fragments.is_empty()));
    pub const PLACELESS: Self =
        feature("Units without offsets, left out with their links", |c| units(c, |u| u.span().is_none()));
    pub const IMPLICIT: Self = feature("Units no longer marked as implicit", |c| units(c, |u| u.implicit));
    pub const UNIT_ATTRIBUTES: Self = feature("Units whose attributes are left out", |c| {
        units(c, |u| u.attributes.keys().any(|name| name != "wording"))
    });
    pub const ARGUMENT_ATTRIBUTES: Self =
        feature("Arguments whose attributes are left out", |c| arguments(c, |a| !a.attributes.is_empty()));
    pub const CONFIDENCES: Self = feature("Confidences, left out", |c| {
        units(c, |u| u.confidence.is_some()) + arguments(c, |a| a.confidence.is_some())
    });
    pub const LINKED: Self = feature("Arguments with linked premises, written as separate links", |c| {
        arguments(c, |a| a.premises.len() > 1)
    });
    pub const UNDERCUTS: Self = feature("Undercuts, written as links to the attacked argument's first premise", |c| {
        c.annotations().map(undercuts).sum()
    });
    pub const RELATION_DETAILS: Self =
        feature("Arguments whose label or scheme is left out, as a relation has only one name", |c| {
            arguments(c, |a| {
                let kept = Argument::named("", Vec::new(), "", relation_name(a));
                kept.scheme != a.scheme || (a.label.is_some() && kept.label != a.label)
            })
        });
}

/// The one name that best says what an argument is: the first of its scheme, label and kind that gives its kind back.
pub fn relation_name(argument: &Argument) -> &str {
    let gives_scheme = |name: &&str| Argument::named("", Vec::new(), "", name).scheme == argument.scheme;
    let label = argument.label.as_deref();
    let names = [label.filter(gives_scheme), argument.scheme.as_deref().filter(gives_scheme), label];
    names.into_iter().flatten().find(|name| Kind::of_name(name) == argument.kind).unwrap_or(argument.kind.name())
}

/// A table that a spreadsheet opens as it is, and finds no formula in.
pub fn csv_bytes(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    // Without a byte order mark, Excel takes the file for a legacy encoding.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    for row in rows {
        writer.write_record(row.iter().map(|cell| guard_cell(cell).into_owned())).expect(IN_MEMORY);
    }
    writer.into_inner().expect(IN_MEMORY)
}

/// A name that is safe on every system, and that reading does not pass over.
fn file_name(name: &str) -> String {
    let safe = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    let safe = safe[..safe.floor_char_boundary(150)].trim_end_matches(['.', ' ']);
    let stem = safe.split('.').next().unwrap_or_default().to_lowercase();
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    let is_skipped = ["", "readme", "license", "licence", "copying", "typesystem", "__macosx"].contains(&stem.as_str());
    if is_device || is_skipped || safe.starts_with("~$") { format!("_{safe}") } else { safe.to_owned() }
}

/// Gives each name a file name of its own, even where case is ignored.
#[derive(Default)]
struct FileNames {
    given: FxHashMap<String, String>,
    taken: FxHashSet<String>,
}

impl FileNames {
    fn get(&mut self, name: &str) -> &str {
        self.given.entry(name.to_owned()).or_insert_with(|| {
            let mut candidate = file_name(name);
            while !self.taken.insert(candidate.to_lowercase()) {
                candidate = format!("{candidate}-{}", self.taken.len());
            }
            candidate
        })
    }
}

#[derive(Default)]
pub struct Output {
    written: Written,
    bytes: usize,
    documents: FileNames,
    annotators: FileNames,
    counts: Vec<(&'static str, usize)>,
}

impl Output {
    pub fn add(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<()> {
        let file = self.written.files.push_mut(File { name: name.into(), bytes: bytes.into() });
        self.bytes += file.bytes.len();
        limits::INPUT_BYTES.check(self.bytes)
    }

    pub fn add_json(&mut self, name: impl Into<String>, value: &impl serde::Serialize) -> Result<()> {
        self.add(name, serde_json::to_string(value).expect("the model is plain data") + "\n")
    }

    /// `annotator/document`, without an extension; just `document` if there is no annotation.
    pub fn path(&mut self, document: &Document, annotation: Option<&Annotation>) -> String {
        let name = self.documents.get(&document.id);
        let Some(Annotation { annotator, role, .. }) = annotation else { return name.to_owned() };
        let folder = if role.is_human() { annotator.clone() } else { format!("{annotator} ({})", role.name()) };
        format!("{}/{name}", self.annotators.get(&folder))
    }

    /// Counts things that were lost or changed.
    pub fn count(&mut self, note: &'static str, count: usize) {
        match self.counts.iter_mut().find(|(known, _)| *known == note) {
            Some((_, total)) => *total += count,
            None => self.counts.push((note, count)),
        }
    }
}

/// Refuses what reading would refuse.
fn check_distinct(corpus: &Corpus) -> Result<()> {
    let mut ids = FxHashSet::default();
    for document in &corpus.documents {
        let mut authors = FxHashSet::default();
        let repeated = document.annotations.iter().find(|work| !authors.insert((&work.annotator, work.role)));
        let fault = match repeated {
            _ if !ids.insert(&document.id) => "occurs twice".to_owned(),
            Some(work) => format!("has two annotations by {}", work.annotator),
            None => continue,
        };
        return Err(ErrorCode::ConflictingInput.because(format!("document \"{}\" {fault}; keep one", document.id)));
    }
    Ok(())
}

pub fn write(corpus: &Corpus, options: &WriteOptions) -> Result<Written> {
    let unknown = || Error::unknown_name("format", &options.format, WRITERS.iter().map(|writer| writer.name));
    let writer = WRITERS.iter().find(|writer| writer.name == options.format).ok_or_else(unknown)?;
    corpus.check_limits()?;
    check_distinct(corpus)?;
    let mut output = Output::default();
    writer.loses.iter().for_each(|feature| output.count(feature.note, (feature.count)(corpus)));
    (writer.write)(corpus, &mut output)?;
    let renamed = [&output.documents, &output.annotators]
        .into_iter()
        .flat_map(|names| &names.given)
        .filter(|(name, file)| name != file);
    output.count("Ids and annotators that were changed to make file names", renamed.count());
    let notes = output.counts.iter().filter(|(_, count)| *count > 0).map(|(note, count)| format!("{note}: {count}."));
    Ok(Written { notes: notes.collect(), ..output.written })
}
