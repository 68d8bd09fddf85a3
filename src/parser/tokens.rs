//! BERT's uncased WordPiece tokenizer, with byte offsets into the original text.

use crate::text::{is_ideograph, is_punctuation};
use crate::{ErrorCode, Result};
use rustc_hash::FxHashMap;
use std::ops::Range;
use unicode_normalization::char::decompose_canonical;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// A longer word is one unknown token, as in BERT.
const LONGEST_WORD: usize = 100;

/// A run of letters or one punctuation mark. Units begin and end only at the edges of words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub bytes: Range<usize>,
    pub tokens: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Tokens {
    pub ids: Vec<u32>,
    pub words: Vec<Word>,
}

pub struct Tokenizer {
    /// Pieces that begin a word, and those that continue one.
    pieces: [FxHashMap<Box<str>, u32>; 2],
    unknown: u32,
}

impl Tokenizer {
    /// `vocabulary` has one piece on each line, with `##` before those that continue a word.
    pub fn new(vocabulary: &str) -> Result<Self> {
        let mut tokenizer = Self { pieces: Default::default(), unknown: 0 };
        for (id, line) in (0..).zip(vocabulary.lines()) {
            let (table, piece) = line.strip_prefix("##").map_or((0, line), |piece| (1, piece));
            tokenizer.pieces[table].insert(piece.into(), id);
        }
        tokenizer.unknown = tokenizer.special("[UNK]")?;
        Ok(tokenizer)
    }

    pub fn special(&self, name: &str) -> Result<u32> {
        let missing = || ErrorCode::InvalidModel.because(format!("the vocabulary has no {name} token"));
        self.pieces[0].get(name).copied().ok_or_else(missing)
    }

    /// The tokens of `text[range]`. A word also ends at each of the sorted byte offsets in `cuts`.
    pub fn tokenize(&self, text: &str, range: Range<usize>, cuts: &[usize]) -> Tokens {
        let mut tokens = Tokens::default();
        let mut folded = String::new();
        let mut word = range.start..range.start;
        for (at, c) in text[range.clone()].char_indices().map(|(at, c)| (range.start + at, c)) {
            let alone = c.is_ascii_punctuation() || is_punctuation(c) || is_ideograph(c);
            if alone || c.is_whitespace() || cuts.binary_search(&at).is_ok() {
                self.end_word(&mut folded, word.clone(), &mut tokens);
            }
            if c.is_whitespace() {
                continue;
            }
            word = if folded.is_empty() { at } else { word.start }..at + c.len_utf8();
            fold(c, &mut folded);
            if alone {
                self.end_word(&mut folded, word.clone(), &mut tokens);
            }
        }
        self.end_word(&mut folded, word, &mut tokens);
        tokens
    }

    fn end_word(&self, folded: &mut String, bytes: Range<usize>, tokens: &mut Tokens) {
        if folded.is_empty() {
            return;
        }
        let first = tokens.ids.len();
        if folded.chars().count() > LONGEST_WORD || self.push_pieces(folded, &mut tokens.ids).is_none() {
            tokens.ids.truncate(first);
            tokens.ids.push(self.unknown);
        }
        tokens.words.push(Word { bytes, tokens: first..tokens.ids.len() });
        folded.clear();
    }

    /// Greedy longest match.
    fn push_pieces(&self, word: &str, ids: &mut Vec<u32>) -> Option<()> {
        let mut rest = word;
        while !rest.is_empty() {
            let table = &self.pieces[usize::from(rest.len() < word.len())];
            let (end, id) = (1..=rest.len()).rev().find_map(|end| Some((end, *table.get(rest.get(..end)?)?)))?;
            ids.push(id);
            rest = &rest[end..];
        }
        Some(())
    }
}

/// Appends `c` in lower case, without accents. Control and format characters vanish.
fn fold(c: char, folded: &mut String) {
    if c.is_ascii_graphic() {
        return folded.push(c.to_ascii_lowercase());
    }
    decompose_canonical(c, |part| {
        use GeneralCategory::{Control, Format, NonspacingMark, PrivateUse};
        if part != '\u{FFFD}' && !matches!(part.general_category(), Control | Format | NonspacingMark | PrivateUse) {
            folded.extend(part.to_lowercase());
        }
    });
}
