//! What all readers share: archives, encodings, JSON and XML.

mod decoding;
mod files;
pub mod json;
pub mod xml;

pub use decoding::{decode, encoding_named, line_at};
pub use files::{File, split_extension, unpack};
