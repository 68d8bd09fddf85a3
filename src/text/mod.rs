//! Plain text: offsets, paragraphs, sentences and words.
//!
//! Inside the crate a `Range<usize>` counts bytes. Everything that a user sees counts UTF-16 code units, and
//! [`Offsets`] is the only bridge between the two.

mod abbreviations;
mod escaping;
mod finder;
mod names;
mod offsets;
mod paragraphs;
mod sentences;
mod words;

pub use escaping::{as_latex, as_markdown};
pub use finder::{Finder, normalise};
pub use names::{fold_name, nearest, same_name};
pub use offsets::{Counting, IndexedText, Offsets, utf16_len};
pub use paragraphs::{lines, paragraphs};
pub use sentences::sentences;
pub use words::{
    counted, excerpt, first_few, is_ideograph, is_punctuation, is_unspaced, opening, splits_grapheme, splits_word,
    trim, trim_to_words, words,
};
