//! A text that nobody has annotated yet.

use super::{Found, Reader, Source};
use crate::Result;
use crate::model::Document;

pub const READER: Reader = Reader { name: "text", detect, read };

fn detect(source: &Source) -> bool {
    source.extension() == "txt"
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    found.documents.push(Document { text: Some(source.text.to_owned()), ..Document::default() });
    Ok(())
}
