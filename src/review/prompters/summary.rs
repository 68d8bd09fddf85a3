//! Summaries of a paper's own sentences, up to a number of words.

use super::{Prompt, Prompts};
use crate::review::terms::{bigrams, share_among, words};
use crate::text::words as spaced_words;
use serde::Serialize;
use tsify::Tsify;

/// A sentence with this share of its pairs of words in the summary adds too little.
const REPEATING: f32 = 0.6;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Summary {
    /// Top-1: the most salient sentences, in the paper's order.
    pub summary: String,
    pub sentences: Vec<Prompt>,
    /// For top-3: that summary, one of the cited sentences, and one that takes each aspect in turn.
    pub candidates: [String; 3],
}

fn fill<'a>(ranked: impl IntoIterator<Item = &'a Prompt>, mut room: usize) -> Vec<Prompt> {
    let (mut chosen, mut known, mut pairs) =
        (Vec::<Prompt>::new(), crate::model::Dictionary::default(), Default::default());
    for prompt in ranked {
        let own = Vec::from_iter(words(&prompt.text).into_iter().map(|word| known.insert_full(word).0));
        let length = spaced_words(&prompt.text).len().max(prompt.text.split_whitespace().count());
        if length <= room && share_among(&own, &pairs) < REPEATING {
            room -= length;
            pairs.extend(bigrams(&own));
            chosen.push(prompt.clone());
        }
    }
    chosen.sort_by_key(|own| (own.passage, own.span));
    chosen
}

pub fn summarise(prompts: &Prompts, words: usize) -> Summary {
    let longest = prompts.aspects.values().map(Vec::len).max().unwrap_or(0);
    let in_turn = (0..longest).flat_map(|rank| prompts.aspects.values().filter_map(move |list| list.get(rank)));
    let all = [fill(&prompts.salient, words), fill(&prompts.cited, words), fill(in_turn, words)];
    let candidates = all.each_ref().map(|own| Vec::from_iter(own.iter().map(|own| own.text.as_str())).join(" "));
    let [sentences, ..] = all;
    Summary { summary: candidates[0].clone(), sentences, candidates }
}
