//! BibTeX and BibLaTeX. Each entry is parsed on its own, so that a broken one costs no other.

use super::Found;
use crate::ErrorCode;
use crate::review::paper::{Name, Paper, Reference, stated, year_in};
use biblatex::{Bibliography, ChunksExt, Entry};

fn paper(entry: &Entry) -> Paper {
    let field = |names: &[&str]| names.iter().find_map(|name| stated(&entry.get(name)?.format_verbatim()));
    let name = |own: biblatex::Person| Name {
        family: format!("{} {}", own.prefix, own.name).trim().to_owned(),
        given: own.given_name,
    };
    let about = Reference {
        title: field(&["title"]),
        authors: entry.author().unwrap_or_default().into_iter().filter(|own| own.name != "others").map(name).collect(),
        year: field(&["year", "date"]).and_then(|own| year_in(&own)),
        venue: field(&["journal", "journaltitle", "booktitle", "publisher", "archiveprefix", "school", "institution"]),
        doi: field(&["doi"]),
        ..Reference::default()
    };
    let noted = || Some(pattern!(r"(?i)cited by:? ([0-9]+)").captures(&field(&["note"])?)?[1].to_owned());
    let cited_by = field(&["citations", "citationcount", "times-cited", "citedby"])
        .or_else(noted)
        .and_then(|own| own.parse().ok());
    let mut kept = entry.clone();
    // These are private, or long, and no bibliography prints them.
    ["abstract", "file", "annote", "annotation", "keywords"].into_iter().for_each(|name| drop(kept.remove(name)));
    let bibtex = Some(kept.to_bibtex_string().unwrap_or_else(|_| kept.to_biblatex_string()));
    let mut paper = Paper { id: entry.key.clone(), about, cited_by, bibtex, ..Paper::default() };
    paper.add_abstract(&field(&["abstract"]).unwrap_or_default());
    paper
}

pub fn read(text: &str) -> Found {
    let starts = Vec::from_iter(pattern!(r"(?mR)(?:^|\})[ \t]*(@([A-Za-z]+)\s*[{(])").captures_iter(text));
    let start =
        |at: usize| starts.get(at).map_or(text.len(), |found| found.get(1).expect("it is not optional").start());
    let (mut found, mut strings, mut line) =
        (Found { is_collection: true, ..Found::default() }, Vec::<(String, &str)>::new(), 1);
    for (at, kind) in starts.iter().map(|own| own[2].to_lowercase()).enumerate() {
        line += text[if at == 0 { 0 } else { start(at - 1) }..start(at)].matches('\n').count();
        let source = &text[start(at)..start(at + 1)];
        let name = source.split(['{', '(', ',', '=']).nth(1).unwrap_or_default().trim();
        let lowered = source.to_lowercase();
        let whole = String::from_iter(strings.iter().filter(|own| lowered.contains(&own.0)).map(|own| own.1)) + source;
        match (kind.as_str(), Bibliography::parse(&whole)) {
            ("comment" | "preamble", _) => {}
            ("string", Ok(_)) => strings.push((name.to_lowercase(), source)),
            (_, Ok(parsed)) => found.papers.extend(parsed.iter().map(paper)),
            (_, Err(error)) => {
                let cause = format!("the entry {} is broken: {}", crate::text::excerpt(name), error.kind);
                found.broken.push(ErrorCode::MalformedFile.because(cause).at_line(line));
            }
        }
    }
    found.broken.extend(starts.is_empty().then(|| ErrorCode::EmptyInput.because("it has no BibTeX entries")));
    found
}
