//! The project's own JSON.

use super::{Format, Found, Source, json};
use crate::Result;
use crate::model::Corpus;

pub const FORMAT: Format = Format { name: "argree", detect, read };

fn detect(source: &Source) -> bool {
    ["format", "documents", "ratings"].iter().any(|key| source.has_key(key))
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let mut unknown = Vec::new();
    let mut json = serde_json::Deserializer::from_str(source.text);
    let corpus = serde_ignored::deserialize(&mut json, |path| {
        unknown.push(path.to_string().rsplit('.').next().unwrap_or_default().to_owned());
    });
    let corpus: Corpus = match corpus.and_then(|corpus| json.end().map(|()| corpus)) {
        Ok(corpus) => corpus,
        Err(_) => json::parse(source.text)?,
    };
    for field in unknown {
        found.count(format!("fields named “{field}” were left out, as argree/1 has none"), 1);
    }
    (found.documents, found.ratings, found.notes) = (corpus.documents, corpus.ratings, corpus.notes);
    Ok(())
}
