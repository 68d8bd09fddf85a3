//! What the network has lately made of each paragraph, so that an edit costs only the paragraph that it changed.

use super::heads::Words;
use super::network::ParagraphLogits;
use super::passages::Passage;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Words' vectors take 2.5 KB each, so only this many are kept in a generation. Logits are kept for a text of any length.
const WORDS: usize = 2048;

/// All that the network reads of a paragraph.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key(Vec<u32>);

impl Key {
    pub fn new(title: &[u32], passage: &Passage) -> Self {
        let lengths = [passage.place as u32, title.len() as u32, passage.tokens.ids.len() as u32];
        let marks = passage.tokens.words.iter().zip(&passage.edges).zip(&passage.connectives);
        let words = marks.map(|((word, &edge), &marker)| (word.tokens.end << 8) as u32 + u32::from(marker << 2 | edge));
        Self([&lengths, title, &passage.tokens.ids].concat().into_iter().chain(words).collect())
    }
}

#[derive(Default)]
pub struct Entry {
    pub words: Option<Words>,
    /// With the units that the network found, then with the last that were given.
    pub logits: [Option<ParagraphLogits>; 2],
}

impl Entry {
    pub fn answer(&self, given: Option<&Vec<Range<usize>>>) -> Option<&ParagraphLogits> {
        match given {
            Some(spans) => self.logits.iter().flatten().find(|logits| logits.spans == *spans),
            None => self.logits[0].as_ref(),
        }
    }
}

/// Two generations: what is not used in one is dropped after the next.
#[derive(Default)]
pub struct Cache {
    young: FxHashMap<Key, Entry>,
    old: FxHashMap<Key, Entry>,
    young_words: usize,
}

impl Cache {
    /// Call it between texts.
    pub fn age(&mut self) {
        if self.young_words > WORDS / 2 {
            self.old = std::mem::take(&mut self.young);
            self.young_words = 0;
        }
    }

    pub fn get(&self, key: &Key) -> Option<&Entry> {
        self.young.get(key).or_else(|| self.old.get(key))
    }

    /// The entry of a paragraph with so many words, which may be empty.
    pub fn entry(&mut self, key: &Key, words: usize) -> &mut Entry {
        self.young.entry(key.clone()).or_insert_with(|| {
            self.young_words += words;
            self.old.remove(key).unwrap_or_default()
        })
    }

    /// Drops a paragraph's vectors if there is no room for them.
    pub fn trim(&mut self, key: &Key) {
        if let Some(entry) = self.young.get_mut(key).filter(|_| self.young_words > WORDS) {
            entry.words = None;
        }
    }
}
