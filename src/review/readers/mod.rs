//! From files to papers. A file or an entry that cannot be read is named, and the rest are still read.

mod bibtex;
mod csl;
mod pages;
mod prose;
mod s2orc;
mod scisumm;
mod tei;

pub use scisumm::CITANCE;

use super::citations;
use super::collection::identities;
use super::paper::Paper;
use crate::input::{File, decode, encoding_named, json, split_extension, unpack};
use crate::{Error, ErrorCode, Result, limits};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options, as { encoding }")]
pub struct PaperOptions {
    /// For files without a byte order mark. By default, UTF-8.
    pub encoding: Option<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Problem {
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    pub cause: String,
    /// Whether the file, or an entry of it, is left out. If not, it was read with this lack.
    pub skipped: bool,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Papers {
    pub papers: Vec<Paper>,
    pub problems: Vec<Problem>,
}

/// What one file holds.
#[derive(Default)]
struct Found {
    papers: Vec<Paper>,
    /// Entries that are left out.
    broken: Vec<Error>,
    remarks: Vec<String>,
    /// Records that lack a text by their nature.
    is_collection: bool,
}

impl From<Paper> for Found {
    fn from(paper: Paper) -> Self {
        Self { papers: vec![paper], ..Self::default() }
    }
}

fn unknown(cause: &str) -> Error {
    ErrorCode::UnknownFormat.because(cause)
}

fn read_json(text: &str) -> Result<Found> {
    let keys = json::outer_keys(text)?;
    let has = |any: &[&str]| keys.iter().any(|key| any.contains(&key.as_str()));
    match () {
        () if has(&["pdfPages"]) => pages::read(text).map(Found::from),
        () if has(&["body_text", "pdf_parse", "grobid_parse", "latex_parse"]) => s2orc::read(text),
        () if has(&["citance_number"]) => scisumm::read_citances(text),
        () if has(&["title", "id", "items", "author"]) => csl::read(text),
        () => Err(unknown("this JSON is neither a paper from S2ORC nor a collection in CSL-JSON")),
    }
}

fn read_file(file: &File, options: &PaperOptions) -> Result<Found> {
    if file.bytes.starts_with(b"%PDF") {
        return Err(unknown("a PDF is read only in the review page; here, give its text, or GROBID's TEI"));
    }
    let opening = String::from_utf8_lossy(&file.bytes[..file.bytes.len().min(400)]);
    if opening.contains("<PAPER") && opening.trim_start_matches('\u{FEFF}').trim_start().starts_with('<') {
        return scisumm::read(file);
    }
    let (text, extension) =
        (decode(file, encoding_named(options.encoding.as_deref())?)?, split_extension(&file.name).1);
    match (text.trim_start(), extension.as_str()) {
        ("", _) => Err(ErrorCode::EmptyInput.because("the file is empty")),
        (start, _) if start.starts_with('<') && start.contains("<TEI") => tei::read(&text).map(Found::from),
        (_, "xml" | "html" | "htm") => Err(unknown("this is neither GROBID's TEI nor CL-SciSumm's XML")),
        (_, "json" | "jsonl") => read_json(&text),
        (start, _) if pattern!(r#"^(?:\[\s*)?\{\s*""#).is_match(start) => read_json(&text),
        (start, _) if extension == "bib" || pattern!(r"^(?:%.*\s*)*@[A-Za-z]+\s*[{(]").is_match(start) => {
            Ok(bibtex::read(&text))
        }
        (_, "csv" | "tsv" | "ris" | "tex") => {
            Err(unknown("papers are read from S2ORC, TEI, CL-SciSumm, Markdown, text, BibTeX and CSL-JSON"))
        }
        _ => limits::PAPER_LENGTH.check(text.len()).map(|()| prose::read(&text).into()),
    }
}

/// A record's details are the surer, and a paper's text the fuller. The earlier one keeps its id.
fn merge(known: &mut Paper, added: Paper) {
    let (id, earlier) = (known.id.clone(), std::mem::take(known));
    let (record, full) = if earlier.has_body() { (added, earlier) } else { (earlier, added) };
    let about = if record.about.authors.is_empty() { full.about.clone() } else { record.about };
    *known = Paper {
        id,
        about,
        cited_by: record.cited_by.or(full.cited_by),
        bibtex: record.bibtex.or(full.bibtex.clone()),
        ..full
    };
}

impl Papers {
    fn note(&mut self, error: Error, skipped: bool) {
        self.problems.push(Problem {
            file: error.file.unwrap_or_default(),
            line: error.line,
            cause: error.cause,
            skipped,
        });
    }

    fn add(&mut self, name: &str, found: Found, index: &mut Vec<(String, Vec<String>)>) -> Result<()> {
        found.broken.into_iter().for_each(|error| self.note(error.in_file(name), true));
        let mut remarks = found.remarks;
        let stem = split_extension(name.rsplit('/').next().unwrap_or(name))
            .0
            .trim_end_matches(".tei")
            .trim_end_matches(".pdf");
        for mut paper in found.papers {
            if let Err(error) = paper.check_limits().and_then(|()| limits::PAPERS.check(paper.references.len())) {
                self.note(error.in_file(name), true);
                continue;
            }
            if paper.id.is_empty() {
                stem.clone_into(&mut paper.id);
            }
            if paper.citations.is_empty() {
                paper.citations = citations::link(&paper);
            }
            match () {
                () if found.is_collection => {}
                () if paper.references.is_empty() => {
                    remarks.push("no list of references was found, so what it cites is unknown".into())
                }
                () if paper.citations.is_empty() => {
                    remarks.push("no citation in its text could be linked to its references".into())
                }
                () => {}
            }
            let own = Vec::from_iter(identities(&paper.about));
            let is_twin = |at: &usize| index[*at].1.iter().any(|known| own.contains(known));
            let twins = Vec::from_iter((0..index.len()).filter(is_twin));
            if let Some(&at) = twins.iter().find(|&&at| self.papers[at].has_body() != paper.has_body()) {
                merge(&mut self.papers[at], paper);
            } else if twins.iter().any(|&at| self.papers[at].id == paper.id) {
                remarks.push(format!("{} is in the collection already", paper.id));
            } else {
                let given = paper.id.clone();
                for number in (2..).map_while(|number| Some(number).filter(|&number| number <= index.len() + 1)) {
                    let key = paper.key();
                    if index.iter().all(|known| known.0 != key) {
                        break;
                    }
                    paper.id = format!("{given}-{number}");
                }
                remarks.extend(
                    (paper.id != given)
                        .then(|| format!("another paper has the id {given}, so this one is {}", paper.id)),
                );
                index.push((paper.key(), own));
                self.papers.push(paper);
                limits::PAPERS.check(self.papers.len())?;
            }
        }
        remarks.dedup();
        remarks.into_iter().for_each(|cause| self.note(ErrorCode::MalformedFile.because(cause).in_file(name), false));
        Ok(())
    }
}

/// Adds the papers in some files to those that are `known`. A record and a text of one work become one paper.
pub fn read_papers(files: Vec<File>, known: Vec<Paper>, options: &PaperOptions) -> Result<Papers> {
    encoding_named(options.encoding.as_deref())?;
    let (mut files, broken) =
        unpack(files, |_, _| Err(unknown("a workbook holds no papers; export it as BibTeX or CSL-JSON")))?;
    // Records come first, so that their keys are the ids.
    files.sort_by_key(|file| !["bib", "json"].contains(&split_extension(&file.name).1.as_str()));
    let mut index = Vec::from_iter(known.iter().map(|paper| (paper.key(), identities(&paper.about).collect())));
    let mut all = Papers { papers: known, problems: Vec::new() };
    broken.into_iter().for_each(|error| all.note(error, true));
    for file in &mut files {
        // Converters leave null characters for glyphs that they do not know. UTF-16 has them from its start.
        if file.bytes.len() > 64 && !file.bytes[..64].contains(&0) && split_extension(&file.name).1 == "md" {
            file.bytes.retain(|&byte| byte != 0);
        }
        match read_file(file, options) {
            Ok(found) => all.add(&file.name, found, &mut index)?,
            Err(error) => all.note(error.in_file(&file.name), true),
        }
    }
    Ok(all)
}
