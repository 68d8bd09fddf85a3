//! Words as they are compared: in lower case, stemmed, and weighted by rarity.

use crate::model::Dictionary;
use crate::text::{is_ideograph, is_unspaced};
use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

const FUNCTION_WORDS: &str = "a about above after again all also although among an and any are as at be because been \
    before being below between both but by can could did do does during each either et al e g i eg ie etc for from further \
    had has have having he her here his how however if in into is it its itself may me might more most much must my no \
    nor not of off on once one only or other our out over own per rather s same she should since so some such than that \
    the their them then there therefore these they this those though through thus to too two under until up upon us very \
    via was we well were what when where whether which while who whose why will with within without would yet you \
    а без был была были было быть в во все для до его ее её если же за и из или их к как ко который которая которое \
    которые которых ли между мы на над не нет ни но о об он она они от по под при с со так также то у что чтобы это этот \
    эти этой этого является";

pub fn is_function_word(word: &str) -> bool {
    static ALL: LazyLock<FxHashSet<&str>> = LazyLock::new(|| FUNCTION_WORDS.split_whitespace().collect());
    ALL.contains(word) || word.chars().all(|c| matches!(c, '\u{3040}'..='\u{309F}'))
}

/// Runs of letters and digits. Each Chinese or Japanese character is a word.
pub fn word_ranges(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut letters = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = letters.find(|(_, c)| c.is_alphanumeric())?;
        let mut end = start + first.len_utf8();
        while let Some((at, c)) =
            letters.next_if(|&(_, c)| !is_unspaced(first) && c.is_alphanumeric() && !is_unspaced(c))
        {
            end = at + c.len_utf8();
        }
        Some(start..end)
    })
}

pub fn words(text: &str) -> Vec<String> {
    word_ranges(text).map(|word| text[word].to_lowercase()).collect()
}

/// Only the letters and digits, without case or accents, which converters often lose.
pub fn folded(text: &str) -> String {
    text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn stem(word: &str) -> String {
    let is_cyrillic = word.starts_with(|c| matches!(c, 'а'..='ё'));
    Stemmer::create(if is_cyrillic { Algorithm::Russian } else { Algorithm::English }).stem(word).into_owned()
}

/// Numbers the terms of some texts, and counts the texts that have each.
#[derive(Default)]
pub struct Vocabulary {
    stems: Dictionary<String>,
    known: FxHashMap<String, Option<u32>>,
    texts_with: Vec<u32>,
    texts: usize,
}

/// Terms with their weights, in the order of the terms, of length one.
#[derive(Clone, Default)]
pub struct Vector(pub Vec<(u32, f32)>);

impl Vocabulary {
    /// A text's content words, in order. Japanese gives each two neighbouring characters.
    pub fn terms(&mut self, text: &str) -> Vec<u32> {
        let (mut terms, mut word) = (Vec::new(), String::new());
        for range in word_ranges(text) {
            word.clear();
            word.extend(text[range.clone()].chars().flat_map(char::to_lowercase));
            let is_content = |c: char| is_ideograph(c) || matches!(c, '\u{30A1}'..='\u{30FC}');
            if word.starts_with(is_content) {
                word.extend(text[range.end..].chars().next().filter(|&c| is_content(c)));
            }
            let term = self.known.get(&word).copied().unwrap_or_else(|| {
                let term = (!is_function_word(&word)).then(|| self.stems.insert_full(stem(&word)).0 as u32);
                self.known.insert(word.clone(), term);
                term
            });
            terms.extend(term);
        }
        self.texts_with.resize(self.stems.len(), 0);
        terms
    }

    /// The same, for a text that counts towards rarity.
    pub fn add(&mut self, text: &str) -> Vec<u32> {
        let terms = self.terms(text);
        FxHashSet::from_iter(&terms).into_iter().for_each(|&term| self.texts_with[term as usize] += 1);
        self.texts += 1;
        terms
    }

    pub fn rarity(&self, term: u32) -> f32 {
        ((self.texts as f32 + 1.0) / (self.texts_with[term as usize] as f32 + 0.5)).ln()
    }

    pub fn vector(&self, terms: &[u32]) -> Vector {
        let mut sorted = terms.to_vec();
        sorted.sort_unstable();
        Vector::new(
            sorted.chunk_by(u32::eq).map(|same| (same[0], (1.0 + (same.len() as f32).ln()) * self.rarity(same[0]))),
        )
    }
}

impl Vector {
    fn new(weights: impl Iterator<Item = (u32, f32)>) -> Self {
        let mut weights = Vec::from_iter(weights);
        let length = weights.iter().map(|own| own.1 * own.1).sum::<f32>().sqrt().max(1e-9);
        weights.iter_mut().for_each(|own| own.1 /= length);
        Self(weights)
    }

    pub fn mean<'a>(vectors: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Vec::from_iter(vectors.into_iter().flat_map(|own| own.0.iter().copied()));
        all.sort_by_key(|own| own.0);
        Self::new(all.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|own| own.1).sum())))
    }

    pub fn weight(&self, term: u32) -> f32 {
        self.0.binary_search_by_key(&term, |own| own.0).map_or(0.0, |at| self.0[at].1)
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        let (short, long) = if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        short.0.iter().map(|&(term, weight)| weight * long.weight(term)).sum()
    }
}

/// Each two neighbours.
pub fn bigrams<T: Copy + Eq + std::hash::Hash>(terms: &[T]) -> FxHashSet<[T; 2]> {
    terms.array_windows().copied().collect()
}

/// The share of a sequence's bigrams that are among some others.
pub fn share_among<T: Copy + Eq + std::hash::Hash>(terms: &[T], others: &FxHashSet<[T; 2]>) -> f32 {
    terms.array_windows().filter(|pair| others.contains(*pair)).count() as f32
        / terms.len().saturating_sub(1).max(1) as f32
}

/// Indexes from the highest score to the lowest. Equal scores keep their order.
pub fn ranked(scores: &[f32]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..scores.len());
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    order
}

/// For each value, the share of the others that are lower, with half of those that are equal. NaN stays NaN.
pub fn percentiles(values: &[f32]) -> Vec<f32> {
    let mut known = Vec::from_iter(values.iter().copied().filter(|value| !value.is_nan()));
    known.sort_by(f32::total_cmp);
    let place = |&value: &f32| {
        let places = known.partition_point(|&own| own < value) + known.partition_point(|&own| own <= value);
        if value.is_nan() { value } else { places as f32 / (2 * known.len()) as f32 }
    };
    values.iter().map(place).collect()
}
