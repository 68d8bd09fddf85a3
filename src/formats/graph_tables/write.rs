//! Writes `documents.csv`, `units.csv`, `arguments.csv` and `ratings.csv`, as far as there is anything for each.

use crate::Result;
use crate::formats::Writer;
use crate::formats::output::{Feature, Output, csv_bytes};
use crate::model::{Annotation, Corpus, Document, Unit};
use serde::Serialize;

pub const WRITER: Writer = Writer { name: "csv", loses: &[Feature::ACCEPTED, Feature::DIALOGUE], write };

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Empty if there is nothing in the value.
fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).ok().filter(|json| !["null", "{}", "[]"].contains(&json.as_str())).unwrap_or_default()
}

fn add(out: &mut Output, name: &str, header: &str, rows: impl Iterator<Item = Vec<String>>) -> Result<()> {
    let mut rows = rows.peekable();
    if rows.peek().is_none() {
        return Ok(());
    }
    out.add(name, csv_bytes([header.split(',').map(str::to_owned).collect()].into_iter().chain(rows)))
}

fn owned((document, work): (&Document, &Annotation), rest: impl IntoIterator<Item = String>) -> Vec<String> {
    [document.id.clone(), work.annotator.clone(), work.role.name().to_owned()].into_iter().chain(rest).collect()
}

fn write(corpus: &Corpus, out: &mut Output) -> Result<()> {
    let documents = corpus.documents.iter().map(|d| {
        let [title, language, text] = [&d.title, &d.language, &d.text].map(|value| cell(value.as_ref()));
        vec![d.id.clone(), title, language, text, json(&d.meta), json(&d.segments), json(&d.paragraphs)]
    });
    add(out, "documents.csv", "document,title,language,text,meta,segments,paragraphs", documents)?;

    let nothing = [Unit::default()];
    let units = corpus.documents.iter().flat_map(|document| {
        let offsets = document.offsets();
        let units = document.annotations.iter().flat_map(|work| {
            if work.units.is_empty() { &nothing } else { &work.units[..] }.iter().map(move |unit| (work, unit))
        });
        units.map(move |(work, u)| {
            let quote = u.text.as_deref().or_else(|| u.wording(offsets.as_ref()).filter(|_| u.fragments.is_empty()));
            let place =
                [u.id.clone(), cell(u.start), cell(u.end), cell(u.label.as_ref()), cell(quote), json(&u.fragments)];
            let more = [cell(u.implicit.then_some(true)), cell(u.confidence), json(&u.attributes), cell(work.seconds)];
            owned((document, work), place.into_iter().chain(more))
        })
    });
    add(
        out,
        "units.csv",
        "document,annotator,role,id,start,end,label,text,fragments,implicit,confidence,attributes,seconds",
        units,
    )?;

    let works =
        corpus.documents.iter().flat_map(|document| document.annotations.iter().map(move |work| (document, work)));
    let links = works.flat_map(|owner| owner.1.arguments.iter().map(move |argument| (owner, argument))).flat_map(
        |(owner, a)| {
            (0..a.premises.len().max(1)).map(move |premise| {
                let ends =
                    [a.id.clone(), cell(a.premises.get(premise)), a.conclusion.clone(), a.kind.name().to_owned()];
                owned(
                    owner,
                    ends.into_iter().chain([
                        cell(a.label.as_ref()),
                        cell(a.scheme.as_ref()),
                        cell(a.confidence),
                        json(&a.attributes),
                    ]),
                )
            })
        },
    );
    add(
        out,
        "arguments.csv",
        "document,annotator,role,id,premise,conclusion,kind,label,scheme,confidence,attributes",
        links,
    )?;

    let ratings = corpus
        .ratings
        .rows()
        .map(|r| vec![r.item.into(), r.annotator.into(), r.label.to_string(), r.role.name().into(), cell(r.seconds)]);
    add(out, "ratings.csv", "item,annotator,label,role,seconds", ratings)
}
