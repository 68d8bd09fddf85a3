//! A draft as Markdown or LaTeX, with BibTeX for what it cites. Whatever is still verbatim gets its quotation marks.

use super::draft::{Draft, citations, inspect_draft, verbatim};
use super::paper::{Name, Paper, Reference};
use crate::Result;
use crate::input::File;
use crate::text::{as_latex, as_markdown, first_few};
use serde::Deserialize;
use std::ops::Range;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    /// With Pandoc's citations.
    #[default]
    Markdown,
    Latex,
}

impl ExportFormat {
    fn cite(self, keys: &[&str]) -> String {
        match self {
            Self::Markdown => format!("[@{}]", keys.join("; @")),
            Self::Latex => format!("\\cite{{{}}}", keys.join(",")),
        }
    }

    fn quote(self, text: &str) -> String {
        match self {
            Self::Markdown => as_markdown(text),
            Self::Latex => as_latex(text),
        }
    }

    /// The writer's own Markdown stays markup. In LaTeX, only its headings do.
    fn own(self, text: &str) -> String {
        if self == Self::Latex { as_latex(text) } else { text.to_owned() }
    }
}

fn entry(paper: &Paper) -> String {
    if let Some((kind, rest)) = paper.bibtex.as_deref().and_then(|own| own.split_once('{')) {
        return format!("{kind}{{{},{}\n", paper.key(), rest.split_once(',').map_or("}", |own| own.1));
    }
    let Reference { title, authors, year, venue, doi, .. } = &paper.about;
    // BibTeX counts even escaped braces.
    let field = |text: &str| as_latex(&text.replace(['{', '}'], ""));
    let name = |Name { family, given }: &Name| {
        if given.is_empty() { format!("{{{}}}", field(family)) } else { format!("{}, {}", field(family), field(given)) }
    };
    let fields = [
        ("title", Some(format!("{{{}}}", field(title.as_ref().unwrap_or(&paper.id))))),
        ("author", Some(Vec::from_iter(authors.iter().map(name)).join(" and ")).filter(|own| !own.is_empty())),
        ("year", year.map(|own| own.to_string())),
        ("howpublished", venue.as_deref().map(field)),
        ("doi", doi.as_ref().map(|own| own.replace(['{', '}', '\\'], ""))),
    ];
    let lines = fields.into_iter().filter_map(|(name, value)| Some(format!("  {name} = {{{}}},\n", value?)));
    format!("@misc{{{},\n{}}}\n", paper.key(), String::from_iter(lines))
}

fn body(draft: &Draft, papers: &[Paper], format: ExportFormat) -> String {
    let (text, cited) = (&draft.text, Vec::from_iter(citations(&draft.text)));
    let quoted = |(bytes, source): (Range<usize>, usize)| {
        let words = format.quote(&text[bytes.clone()]);
        let has_marks = text[..bytes.start].ends_with(['“', '"', '«', '「']);
        let key = papers.iter().find(|own| own.id == draft.quotations[source].paper).map(Paper::key);
        // A quotation whose citation has gone from its paragraph gets it back.
        let end = text[bytes.end..].find("\n\n").map_or(text.len(), |at| bytes.end + at);
        let start = text[..bytes.start].rfind("\n\n").unwrap_or(0);
        let lost = key.filter(|key| {
            !cited.iter().any(|own| (start..end).contains(&own.0.start) && own.1.contains(&key.as_str()))
        });
        let citation = lost.map(|key| format!(" {}", format.cite(&[&key]))).unwrap_or_default();
        let [open, close] = if has_marks {
            [""; 2]
        } else if format == ExportFormat::Latex {
            ["``", "''"]
        } else {
            ["“", "”"]
        };
        (bytes, format!("{open}{words}{close}{citation}"))
    };
    let mut parts = Vec::from_iter(verbatim(draft).into_iter().map(quoted));
    parts.extend(cited.iter().map(|(bytes, keys)| (bytes.clone(), format.cite(keys))));
    parts.sort_by_key(|own| own.0.start);
    let (mut out, mut from) = (String::new(), 0);
    for (bytes, written) in parts {
        out += &(format.own(&text[from..bytes.start]) + &written);
        from = bytes.end;
    }
    out + &format.own(&text[from..])
}

/// The review and its bibliography, and notes on what is missing from them.
pub fn write_review(draft: &Draft, papers: &[Paper], format: ExportFormat) -> Result<(Vec<File>, Vec<String>)> {
    let (state, body) = (inspect_draft(draft, papers)?, body(draft, papers, format));
    let quoted = Vec::from_iter(verbatim(draft).into_iter().map(|own| &draft.quotations[own.1].paper));
    let used =
        Vec::from_iter(papers.iter().filter(|own| !state.uncovered.contains(&own.id) || quoted.contains(&&own.id)));
    let (name, review) = match format {
        ExportFormat::Markdown => ("review.md", format!("---\nbibliography: review.bib\n---\n\n{}\n", body.trim_end())),
        ExportFormat::Latex => {
            let heading =
                |found: &regex::Captures| format!("\\{}section{{{}}}", "sub".repeat(found[1].len() / 2 - 1), &found[2]);
            let body = pattern!(r"(?mR)^((?:\\#){1,3}) (.*)$").replace_all(&body, heading);
            let ending = "\\bibliographystyle{plain}\n\\bibliography{review}\n\\end{document}";
            (
                "review.tex",
                format!("\\documentclass{{article}}\n\\begin{{document}}\n\n{}\n\n{ending}\n", body.trim_end()),
            )
        }
    };
    let bare = Vec::from_iter(
        used.iter().filter(|own| own.about.authors.is_empty() || own.about.year.is_none()).map(|own| own.id.clone()),
    );
    let lacks = [
        ("Cited, but not among the papers", &state.unknown),
        ("Not cited", &state.uncovered),
        ("Their authors or year are unknown, so complete their entries", &bare),
    ];
    let notes =
        lacks.into_iter().filter(|own| !own.1.is_empty()).map(|(what, ids)| format!("{what}: {}.", first_few(ids)));
    let bibliography = Vec::from_iter(used.into_iter().map(entry)).join("\n");
    let files = [(name, review), ("review.bib", bibliography)]
        .map(|(name, text)| File { name: name.into(), bytes: text.into() });
    Ok((files.into(), notes.collect()))
}
