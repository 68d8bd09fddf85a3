//! Bytes to text.

use super::File;
use crate::text::lines;
use crate::{ErrorCode, Result};
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;

pub fn encoding_named(label: Option<&str>) -> Result<&'static Encoding> {
    let Some(label) = label else { return Ok(UTF_8) };
    let unknown = format!("unknown encoding \"{label}\"; name one such as windows-1252 or shift_jis");
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(ErrorCode::InvalidArgument.because(unknown))
}

pub fn decode<'a>(file: &'a File, encoding: &'static Encoding) -> Result<Cow<'a, str>> {
    let (text, encoding, malformed) = encoding.decode(&file.bytes);
    if !malformed && !text.contains('\0') {
        return Ok(text);
    }
    let good = text.find(['\u{FFFD}', '\0']).unwrap_or(0);
    let cause =
        format!("the bytes are not valid {}; save it as UTF-8, or name its encoding with --encoding", encoding.name());
    Err(ErrorCode::InvalidEncoding.because(cause).in_file(&file.name).at_line(line_at(&text, good)))
}

/// The number of the line that a byte is on.
pub fn line_at(text: &str, byte: usize) -> usize {
    lines(text).take_while(|line| line.start <= byte).count().max(1)
}
