//! S2ORC's JSON, in its versions of 2019, 2020 and 2021, and as doc2json writes it. Its own links are kept.

use super::Found;
use crate::Result;
use crate::input::json;
use crate::review::paper::{ABSTRACT, Citation, Name, Paper, Passage, Reference, stated, year_in};
use crate::review::sections::Outline;
use crate::text::Offsets;
use serde_json::Value;

fn text(value: &Value) -> Option<String> {
    match value {
        Value::Number(number) => Some(number.to_string()),
        _ => stated(value.as_str()?),
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn reference(entry: &Value) -> Reference {
    let name = |own: &Value| Some(Name { family: text(&own["last"])?, given: text(&own["first"]).unwrap_or_default() });
    Reference {
        title: text(&entry["title"]),
        authors: list(&entry["authors"]).iter().filter_map(name).collect(),
        year: text(&entry["year"]).and_then(|own| year_in(&own)),
        venue: text(&entry["venue"]),
        doi: [&entry["doi"], &entry["other_ids"]["doi"][0], &entry["other_ids"]["DOI"][0]].into_iter().find_map(text),
        label: None,
        printed: text(&entry["raw_text"]),
    }
}

fn paper(record: &Value) -> Paper {
    let parse =
        ["pdf_parse", "grobid_parse", "latex_parse"].map(|name| &record[name]).into_iter().find(|own| own.is_object());
    let (parse, about) = (parse.unwrap_or(record), record.get("metadata").unwrap_or(record));
    let mut entries = Vec::from_iter(parse["bib_entries"].as_object().into_iter().flatten());
    entries.sort_by_key(|(key, _)| (key.len(), *key));
    let mut paper =
        Paper { id: text(&record["paper_id"]).unwrap_or_default(), about: reference(about), ..Paper::default() };
    paper.references = entries.iter().map(|(_, entry)| reference(entry)).collect();
    if list(&parse["abstract"]).is_empty() {
        paper.add_abstract(about["abstract"].as_str().unwrap_or_default());
    }
    let (mut outline, mut heading) = (Outline::default(), String::new());
    for (part, paragraph) in
        ["abstract", "body_text"].into_iter().flat_map(|part| list(&parse[part]).iter().map(move |own| (part, own)))
    {
        let words = paragraph["text"].as_str().unwrap_or_default();
        let own =
            Vec::from_iter(["sec_num", "section"].into_iter().filter_map(|field| text(&paragraph[field]))).join(" ");
        if part != "abstract" && std::mem::replace(&mut heading, own) != heading {
            outline.open(&heading, 2);
        }
        let offsets = Offsets::new(words);
        let citation = |mark: &Value| {
            let reference = entries.iter().position(|(key, _)| mark["ref_id"].as_str() == Some(key))?;
            let span = [mark["start"].as_i64()?, mark["end"].as_i64()?].map(|point| offsets.utf16_offset(point));
            Some(Citation { passage: paper.passages.len(), span, reference })
        };
        paper.citations.extend(list(&paragraph["cite_spans"]).iter().filter_map(citation));
        paper.passages.push(if part == "abstract" { Passage::new(ABSTRACT, words) } else { outline.passage(words) });
    }
    paper
}

pub fn read(text: &str) -> Result<Found> {
    Ok(Found { papers: json::records::<Value>(text)?.iter().map(paper).collect(), ..Found::default() })
}
