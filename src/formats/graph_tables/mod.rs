//! Plain tables of nodes, of edges and of texts. A table of nodes takes the other two from its folder.

mod write;

pub use write::WRITER;

use super::input::{Row, Table, convert_offsets, locate};
use super::{Counting, Found, Reader, Source};
use crate::model::{Annotation, Argument, Document, Kind, Role, Unit};
use crate::text::{Offsets, excerpt, fold_name};
use crate::{ErrorCode, Result};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::DeserializeOwned;

pub const NODES_READER: Reader = Reader { name: "nodes", detect: is_node_table, read: read_nodes };
pub const EDGES_READER: Reader = Reader { name: "edges", detect: is_edge_table, read: read_lone_edges };
pub const TEXTS_READER: Reader = Reader { name: "texts", detect: is_text_table, read: read_lone_texts };

pub const DOCUMENT: &[&str] = &["document", "documentid", "doc", "docid"];
pub const ANNOTATOR: &[&str] = &["annotator", "annotatorid", "coder", "rater", "worker", "user"];
const NODE: &[&str] = &["id", "node", "nodeid", "unit", "unitid"];
const START: &[&str] = &["start", "begin", "startoffset"];
const END: &[&str] = &["end", "endoffset"];
const SOURCE: &[&str] = &["premise", "source", "from", "src", "sourceid", "fromid"];
const TARGET: &[&str] = &["conclusion", "target", "to", "trg", "targetid", "toid"];

fn has(source: &Source, all: &[&[&str]]) -> bool {
    source.options.columns.is_none()
        && source.table().is_some_and(|table| all.iter().all(|names| table.column(names).is_some()))
}

fn is_edge_table(source: &Source) -> bool {
    has(source, &[SOURCE, TARGET]) && !has(source, &[&["item", "itemid"]])
}

fn is_node_table(source: &Source) -> bool {
    let has_spans = has(source, &[START, END]) && !has(source, &[&["item", "itemid"]]);
    !is_edge_table(source)
        && (has_spans || (has(source, &[NODE, &["text", "label"]]) && partner(source, is_edge_table).is_some()))
}

fn is_text_table(source: &Source) -> bool {
    let is_known = |key: &str| {
        DOCUMENT.contains(&key) || ["id", "text", "title", "language", "meta", "segments", "paragraphs"].contains(&key)
    };
    has(source, &[&["text"]]) && source.table().is_some_and(|table| table.columns(is_known).len() == table.header.len())
}

/// The table of a kind that goes with a table of nodes: `a_edges` with `a_nodes`, or else the only one in the folder.
fn partner<'a>(nodes: &Source<'a>, is_kind: fn(&Source) -> bool) -> Option<Source<'a>> {
    let words = ["node", "unit", "edge", "link", "relation", "argument", "document", "text"];
    let base = |source: &Source| words.iter().fold(source.stem().to_lowercase(), |name, word| name.replace(word, ""));
    let tables = nodes
        .beside("")
        .filter(|other| other.folder() == nodes.folder() && other.name != nodes.name && other.extension() != "txt");
    let candidates: Vec<Source> = tables.filter(is_kind).collect();
    candidates
        .iter()
        .find(|other| base(other) == base(nodes))
        .or(candidates.first().filter(|_| candidates.len() == 1))
        .copied()
}

/// A cell that holds JSON; the default if it is empty.
fn json_cell<T: DeserializeOwned + Default>(row: &Row, column: Option<usize>) -> Result<T> {
    let Some(cell) = row.optional(column) else { return Ok(T::default()) };
    serde_json::from_str(&cell)
        .map_err(|error| ErrorCode::MalformedFile.because(format!("{} cannot be read: {error}", excerpt(&cell))))
}

pub fn role(cell: &str) -> Result<Role> {
    let role = Role::ALL.into_iter().find(|role| cell.is_empty() || cell.eq_ignore_ascii_case(role.name()));
    role.ok_or_else(|| {
        ErrorCode::MalformedFile
            .because(format!("{} is no role; those are human, gold, model and consensus", excerpt(cell)))
    })
}

/// Annotations by their document, annotator and role.
#[derive(Default)]
struct Works(IndexMap<(String, String, Role), Annotation>);

impl Works {
    /// Visits each row with the annotation that it belongs to, and that annotation's number.
    fn each_row(
        &mut self,
        source: &Source,
        mut visit: impl FnMut(&Row, &mut Annotation, usize) -> Result<()>,
    ) -> Result<()> {
        let table = source.required_table()?;
        let [document, annotator, role_column] = [DOCUMENT, ANNOTATOR, &["role"]].map(|names| table.column(names));
        let rows = table.each_row(source.text, |row| {
            let entry = self.0.entry((
                row.get(document).to_owned(),
                row.get(annotator).to_owned(),
                role(row.get(role_column))?,
            ));
            let index = entry.index();
            visit(row, entry.or_default(), index)
        });
        rows.map_err(|error| error.in_file(source.name))
    }

    fn add_nodes(&mut self, source: &Source, table: &Table) -> Result<()> {
        let [id, start, end, label] = [NODE, START, END, &["label", "type"]].map(|names| table.column(names));
        let [text, fragments, implicit, confidence, attributes, seconds] =
            ["text", "fragments", "implicit", "confidence", "attributes", "seconds"].map(|name| table.column(&[name]));
        self.each_row(source, |row, work, _| {
            work.seconds = work.seconds.or(row.number(seconds)?);
            let unit = Unit {
                id: row.optional(id).unwrap_or_else(|| format!("u{}", work.units.len() + 1)),
                start: row.integer(start)?,
                end: row.integer(end)?,
                fragments: json_cell(row, fragments)?,
                label: row.optional(label),
                text: row.optional(text).map(|_| row.raw(text).to_owned()),
                implicit: ["true", "1", "yes"].contains(&fold_name(row.get(implicit)).as_str()),
                attributes: json_cell(row, attributes)?,
                confidence: row.number(confidence)?,
            };
            // A row with nothing but its document and annotator says that nothing was found.
            work.units
                .extend([id, start, text, label].iter().any(|&column| !row.get(column).is_empty()).then_some(unit));
            Ok(())
        })
    }

    /// Rows with one id are one argument with linked premises.
    fn add_edges(&mut self, source: &Source) -> Result<()> {
        let table = source.required_table()?;
        let [from, to, id, name] =
            [SOURCE, TARGET, &["id", "argument"], &["label", "relation", "type"]].map(|names| table.column(names));
        let [kind, scheme, confidence, attributes] =
            ["kind", "scheme", "confidence", "attributes"].map(|name| table.column(&[name]));
        let mut positions: FxHashMap<(usize, String, String), usize> = FxHashMap::default();
        self.each_row(source, |row, work, number| {
            let own_id = row.optional(id);
            let id = own_id.clone().unwrap_or_else(|| format!("edge{}", work.arguments.len() + 1));
            let position =
                *positions.entry((number, id.clone(), row.get(to).to_owned())).or_insert(work.arguments.len());
            if position == work.arguments.len() {
                let mut argument = Argument::named(id, Vec::new(), row.get(to), row.get(name));
                if let Some(stated) = row.optional(kind) {
                    (argument.kind, argument.scheme) = (Kind::of_name(&stated), None);
                }
                let (scheme, attributes) =
                    (row.optional(scheme).or(argument.scheme.take()), json_cell(row, attributes)?);
                work.arguments.push(Argument { scheme, attributes, confidence: row.number(confidence)?, ..argument });
            }
            work.arguments[position].premises.extend(row.optional(from));
            Ok(())
        })
    }

    fn finish(self, found: &mut Found) {
        let mut documents: IndexMap<String, Vec<Annotation>> = IndexMap::new();
        for ((document, annotator, role), work) in self.0 {
            documents.entry(document).or_default().push(Annotation { annotator, role, ..work });
        }
        found.documents.extend(documents.into_iter().map(|(id, annotations)| Document {
            id,
            annotations,
            ..Document::default()
        }));
    }
}

fn texts(source: &Source) -> Result<Vec<Document>> {
    let table = source.required_table()?;
    let id = table.column(DOCUMENT).or(table.column(&["id"]));
    let [text, title, language, meta, segments, paragraphs] =
        ["text", "title", "language", "meta", "segments", "paragraphs"].map(|name| table.column(&[name]));
    let mut documents = Vec::new();
    let rows = table.each_row(source.text, |row| {
        documents.push(Document {
            id: row.get(id).to_owned(),
            text: Some(row.raw(text)).filter(|text| !text.is_empty()).map(str::to_owned),
            title: row.optional(title),
            language: row.optional(language),
            meta: json_cell(row, meta)?,
            segments: json_cell(row, segments)?,
            paragraphs: json_cell(row, paragraphs)?,
            annotations: Vec::new(),
        });
        Ok(())
    });
    rows.map(|()| documents).map_err(|error| error.in_file(source.name))
}

fn read_nodes(source: &Source, found: &mut Found) -> Result<()> {
    let [edges, text_table] =
        [is_edge_table, is_text_table].map(|is_kind| partner(source, is_kind).map(|table| table.take()).transpose());
    let (edges, text_table) = (edges?, text_table?);
    found.documents = text_table.as_ref().map(texts).transpose()?.unwrap_or_default();
    let mut works = Works::default();
    works.add_nodes(source, source.required_table()?)?;
    edges.iter().try_for_each(|edges| works.add_edges(edges))?;

    // A document's text is in the table of texts, or in a file that is named after it.
    let listed = std::mem::take(&mut found.documents);
    let by_id: FxHashMap<&str, &str> =
        listed.iter().filter_map(|document| Some((document.id.as_str(), document.text.as_deref()?))).collect();
    let mut unlisted = Vec::new();
    for ((id, ..), work) in &mut works.0 {
        let file = if id.is_empty() {
            source.companion()?
        } else {
            source.beside(&format!("{id}.txt")).next().map(|file| file.take()).transpose()?
        };
        let Some(text) = by_id.get(id.as_str()).copied().or(file.map(|file| file.text)) else { continue };
        let offsets = Offsets::new(text);
        convert_offsets(&mut work.units, &offsets, Counting::Utf16, source, found);
        locate(&mut work.units, &offsets, found);
        unlisted.extend(file.map(|_| (id.clone(), text)));
    }
    works.finish(found);
    let unlisted: FxHashMap<String, &str> = unlisted.into_iter().collect();
    found
        .documents
        .iter_mut()
        .for_each(|document| document.text = unlisted.get(&document.id).map(|&text| text.to_owned()));
    found.documents.splice(..0, listed);
    Ok(())
}

/// Without a table of nodes, the ends of an edge must be the statements themselves.
fn read_lone_edges(source: &Source, found: &mut Found) -> Result<()> {
    let mut works = Works::default();
    works.add_edges(source)?;
    for work in works.0.values_mut() {
        let mut seen: FxHashSet<&String> = work.arguments.iter().map(|argument| &argument.id).collect();
        let ends = work.arguments.iter().flat_map(|argument| argument.premises.iter().chain([&argument.conclusion]));
        work.units = ends
            .filter(|end| seen.insert(end))
            .map(|end| Unit { text: Some(end.clone()), ..Unit::over(end, &[]) })
            .collect();
    }
    if works.0.values().flat_map(|work| &work.units).all(|unit| unit.id.is_ascii() && !unit.id.contains(' ')) {
        return Err(ErrorCode::MissingFile.because(
            "this table of edges needs a table of nodes beside it, with an id and a text or offsets for each",
        ));
    }
    works.finish(found);
    Ok(())
}

fn read_lone_texts(source: &Source, found: &mut Found) -> Result<()> {
    found.documents = texts(source)?;
    Ok(())
}
