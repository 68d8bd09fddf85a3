//! A text that nobody has annotated yet.

use super::{Format, Found, Source};
use crate::Result;
use crate::model::Document;

pub const FORMAT: Format = Format { name: "text", detect, read };

fn detect(source: &Source) -> bool {
    source.extension() == "txt"
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    found.documents.push(Document { text: Some(source.text.to_owned()), ..Document::default() });
    Ok(())
}
