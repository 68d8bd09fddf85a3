//! Words and their tokens, with byte offsets into the original text: BERT's uncased WordPiece, or SentencePiece's unigrams.

use crate::text::{is_ideograph, is_punctuation};
use crate::{ErrorCode, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_canonical;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// A longer word is one unknown token, as in BERT.
const LONGEST_WORD: usize = 100;
/// SentencePiece's longest piece, in characters, and the mark that it puts for a space.
const LONGEST_PIECE: usize = 16;
const SPACE: char = '▁';
/// A character that has no piece costs more than any piece does.
const UNKNOWN_SCORE: f32 = -30.0;
/// The most words in a connective.
const LONGEST_CONNECTIVE: usize = 6;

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
    /// Pieces that begin a word, and WordPiece's that continue one.
    pieces: [FxHashMap<Box<str>, u32>; 2],
    /// Each unigram's log-probability. WordPiece has none.
    scores: Vec<f32>,
    unknown: u32,
    /// In lower case.
    connectives: FxHashSet<String>,
}

impl Tokenizer {
    /// Each has one entry on a line. WordPiece puts `##` before the pieces that continue a word; a unigram is followed by
    /// a tab and its log-probability in hundredths.
    pub fn new(vocabulary: &str, connectives: &str) -> Result<Self> {
        let connectives = connectives.lines().map(str::to_lowercase).collect();
        let mut tokenizer = Self { pieces: Default::default(), scores: Vec::new(), unknown: 0, connectives };
        let is_unigram = vocabulary.contains('\t');
        for (id, line) in (0..).zip(vocabulary.lines()) {
            let (table, piece) = if is_unigram {
                let entry = line.split_once('\t').and_then(|(piece, score)| Some((piece, score.parse::<i16>().ok()?)));
                let unscored = || ErrorCode::InvalidModel.because(format!("piece {id} of the vocabulary has no score"));
                let (piece, hundredths) = entry.ok_or_else(unscored)?;
                tokenizer.scores.push(f32::from(hundredths) / 100.0);
                (0, piece)
            } else {
                line.strip_prefix("##").map_or((0, line), |piece| (1, piece))
            };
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
        let is_unigram = !self.scores.is_empty();
        let mut tokens = Tokens::default();
        let mut letters = String::new();
        let mut word = range.start..range.start;
        let mut end_word = |letters: &mut String, bytes: Range<usize>| {
            if letters.is_empty() {
                return;
            }
            let first = tokens.ids.len();
            if is_unigram {
                let is_spaced = tokens.words.last().is_none_or(|last| last.bytes.end < bytes.start);
                let marked = is_spaced.then_some(SPACE).into_iter().chain(letters.nfkc());
                self.push_unigrams(
                    &marked.map(|c| if c == ' ' { SPACE } else { c }).collect::<String>(),
                    &mut tokens.ids,
                );
            } else if letters.chars().count() > LONGEST_WORD || self.push_pieces(letters, &mut tokens.ids).is_none() {
                tokens.ids.truncate(first);
                tokens.ids.push(self.unknown);
            }
            tokens.words.push(Word { bytes, tokens: first..tokens.ids.len() });
            letters.clear();
        };
        for (at, c) in text[range.clone()].char_indices().map(|(at, c)| (range.start + at, c)) {
            let alone = c.is_ascii_punctuation() || is_punctuation(c) || (!is_unigram && is_ideograph(c));
            if alone || c.is_whitespace() || cuts.binary_search(&at).is_ok() {
                end_word(&mut letters, word.clone());
            }
            if c.is_whitespace() {
                continue;
            }
            word = if letters.is_empty() { at } else { word.start }..at + c.len_utf8();
            if is_unigram {
                letters.extend(Some(c).filter(|&c| is_visible(c)));
            } else {
                fold(c, &mut letters);
            }
            if alone {
                end_word(&mut letters, word.clone());
            }
        }
        end_word(&mut letters, word);
        tokens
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

    /// The likeliest split (Viterbi). A run of unknown characters is one token.
    fn push_unigrams(&self, word: &str, ids: &mut Vec<u32>) {
        let edges: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        // From each character on: the best score, its first piece and where that ends.
        let mut best = vec![(0.0, self.unknown, 0); edges.len()];
        for start in (0..edges.len() - 1).rev() {
            best[start] = (best[start + 1].0 + UNKNOWN_SCORE, self.unknown, start + 1);
            for end in start + 1..edges.len().min(start + LONGEST_PIECE + 1) {
                let Some(&id) = self.pieces[0].get(&word[edges[start]..edges[end]]) else { continue };
                let score = best[end].0 + self.scores[id as usize];
                if score >= best[start].0 {
                    best[start] = (score, id, end);
                }
            }
        }
        let mut at = 0;
        while at + 1 < edges.len() {
            let (_, id, end) = best[at];
            if at == 0 || id != self.unknown || ids.last() != Some(&id) {
                ids.push(id);
            }
            at = end;
        }
    }

    /// How many of the first `words` make the longest connective, with any comma after it.
    pub fn connective(&self, text: &str, words: &[Word]) -> usize {
        let is_listed = |&count: &usize| {
            self.connectives.contains(&text[words[0].bytes.start..words[count - 1].bytes.end].to_lowercase())
        };
        let most = if self.connectives.is_empty() { 0 } else { words.len().min(LONGEST_CONNECTIVE) };
        let has_comma = |count: usize| words.get(count).is_some_and(|next| &text[next.bytes.clone()] == ",");
        (1..=most).rev().find(is_listed).map_or(0, |count| count + usize::from(has_comma(count)))
    }
}

fn is_visible(c: char) -> bool {
    use GeneralCategory::{Control, Format, PrivateUse};
    c != '\u{FFFD}' && !matches!(c.general_category(), Control | Format | PrivateUse)
}

/// Appends `c` in lower case, without accents. Control and format characters vanish.
fn fold(c: char, folded: &mut String) {
    if c.is_ascii_graphic() {
        return folded.push(c.to_ascii_lowercase());
    }
    decompose_canonical(c, |part| {
        if is_visible(part) && part.general_category() != GeneralCategory::NonspacingMark {
            folded.extend(part.to_lowercase());
        }
    });
}
