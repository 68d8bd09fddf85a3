//! CL-SciSumm's papers, and its lists of citing sentences.
//!
//! Many of its papers are not well-formed XML, or not UTF-8. So their tags are read one by one, and the fault is reported.

use super::Found;
use crate::input::{File, json, xml};
use crate::review::paper::{ABSTRACT, Paper, Passage, stated, tidy};
use crate::review::sections::Outline;
use crate::text::utf16_len;
use crate::{ErrorCode, Result, limits};
use encoding_rs::WINDOWS_1252;
use html_escape::decode_html_entities;
use serde::Deserialize;

/// The section of a sentence that is known to cite the paper in question.
pub const CITANCE: &str = "Citing sentence";

pub fn read(file: &File) -> Result<Found> {
    limits::PAPER_LENGTH.check(file.bytes.len())?;
    let mut found = Found { is_collection: true, ..Found::default() };
    let source = str::from_utf8(&file.bytes).map(Into::into).unwrap_or_else(|_| {
        found.remarks.push("it is not UTF-8, and was read as Windows-1252".into());
        WINDOWS_1252.decode(&file.bytes).0
    });
    let fault = xml::parse(source.trim_start()).err();
    found.remarks.extend(fault.map(|error| format!("{}; its sentences were read all the same", error.cause)));
    let tags = pattern!(
        r#"(?s)<S\s+sid\s*=\s*"([^"]*)"[^>]*>(.*?)</S>|<(SUB)?SECTION(?:\s+title\s*=\s*"([^"]*)")?|<ABSTRACT"#
    );
    // Entities are often escaped twice.
    let plain = |text: &str| tidy(&decode_html_entities(&decode_html_entities(text)));
    let (mut paper, mut outline) = (Paper::default(), Outline::default());
    for tag in tags.captures_iter(&source) {
        let Some(sentence) = tag.get(2).map(|own| plain(own.as_str())) else {
            let heading = tag.get(4).map_or(if tag[0].starts_with("<A") { ABSTRACT } else { "" }, |own| own.as_str());
            outline.open(&plain(heading), 2 + usize::from(tag.get(3).is_some()));
            paper.passages.push(outline.passage(""));
            continue;
        };
        match paper.passages.last_mut() {
            Some(Passage { text, sentences, .. }) => {
                let start = sentences.last().map_or(0, |last| last[1] + 1);
                *text += if sentences.is_empty() { "" } else { " " };
                *text += &sentence;
                sentences.push([start, start + utf16_len(&sentence) as i64]);
            }
            None => paper.about.title = stated(&sentence),
        }
    }
    paper.passages.retain(|own| !own.sentences.is_empty());
    if paper.passages.is_empty() {
        return Err(ErrorCode::EmptyInput.because("it has no sentences"));
    }
    Ok(Found { papers: vec![paper], ..found })
}

/// Each citing paper, with only its citing sentences.
pub fn read_citances(text: &str) -> Result<Found> {
    #[derive(Deserialize)]
    struct Citance {
        citing_paper_id: String,
        raw_text: String,
        clean_text: Option<String>,
    }
    let mut papers = indexmap::IndexMap::<String, Paper>::new();
    for Citance { citing_paper_id, raw_text, clean_text } in json::records(text)? {
        let sentence = tidy(&clean_text.unwrap_or(raw_text));
        let passage = Passage { sentences: vec![[0, utf16_len(&sentence) as i64]], ..Passage::new(CITANCE, &sentence) };
        let id = format!("{citing_paper_id}-citing");
        papers.entry(citing_paper_id).or_insert(Paper { id, ..Paper::default() }).passages.push(passage);
    }
    Ok(Found { papers: papers.into_values().collect(), is_collection: true, ..Found::default() })
}
