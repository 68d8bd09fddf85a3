//! The project's own JSON.

use super::assemble::Names;
use super::input::json;
use super::{Found, Reader, Source, Writer};
use crate::Result;
use crate::model::Corpus;

pub const READER: Reader = Reader { name: "argree", detect, read };

pub const WRITER: Writer =
    Writer { name: "argree", loses: &[], write: |corpus, out| out.add_json("corpus.json", corpus) };

fn detect(source: &Source) -> bool {
    source.has_key(&["documents", "ratings"]) || (source.has_key(&["format"]) && source.text.contains("\"argree/"))
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let mut unknown = Vec::new();
    let mut json = serde_json::Deserializer::from_str(source.text);
    let corpus = serde_ignored::deserialize(&mut json, |path| {
        unknown.push(path.to_string().rsplit('.').next().unwrap_or_default().to_owned());
    });
    let corpus: Corpus = match corpus.and_then(|corpus| json.end().map(|()| corpus)) {
        Ok(corpus) => corpus,
        Err(_) => json::parse_naming_fields(source.text)?,
    };
    for field in unknown {
        found.count(format!("Fields named “{field}”, left out as argree/1 has none"), 1);
    }
    found.names = Names::Own;
    (found.documents, found.ratings, found.notes) = (corpus.documents, corpus.ratings, corpus.notes);
    Ok(())
}
