//! Fits a paper's prompts to a draft: nearer to where the writer is, and without what is written already.

use super::{Prompt, Prompts};
use crate::review::terms::{Vector, Vocabulary, bigrams, ranked, share_among};
use crate::{Result, limits};
use serde::Deserialize;
use tsify::Tsify;

/// A prompt that has this share of its pairs of words in the draft, or in a better prompt, would repeat it.
const REPEATING: f32 = 0.5;
/// And so would one this like a sentence of the draft, which rewords it.
const REWORDED: f32 = 0.6;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options, as { draft, context, most }")]
pub struct SuggestOptions {
    pub draft: Option<String>,
    /// The words that lead up to the suggestion. By default, the draft's last paragraph.
    pub context: Option<String>,
    /// In each list. By default, 5.
    pub most: Option<usize>,
}

pub fn suggest(prompts: &Prompts, options: &SuggestOptions) -> Result<Prompts> {
    let (draft, mut vocabulary) = (options.draft.as_deref().unwrap_or_default(), Vocabulary::default());
    limits::PAPER_LENGTH.check(draft.len())?;
    prompts.salient.iter().chain(&prompts.citing).for_each(|own| drop(vocabulary.add(&own.text)));
    let sentences = crate::text::paragraphs(draft).into_iter().flat_map(|own| crate::text::sentences(draft, own));
    let sentences = Vec::from_iter(sentences.map(|own| vocabulary.terms(&draft[own])));
    let (written, vectors) = (sentences.concat(), Vec::from_iter(sentences.iter().map(|own| vocabulary.vector(own))));
    let (pairs, singles) = (bigrams(&written), rustc_hash::FxHashSet::from_iter(written));
    let context = vocabulary.terms(options.context.as_deref().or(draft.trim_end().lines().last()).unwrap_or_default());
    let context = vocabulary.vector(&context);
    let mut fit = |list: &Vec<Prompt>| {
        let terms = Vec::from_iter(list.iter().map(|own| vocabulary.terms(&own.text)));
        let own: Vec<Vector> = terms.iter().map(|own| vocabulary.vector(own)).collect();
        let scores = Vec::from_iter(
            list.iter().zip(&own).map(|(prompt, own)| prompt.score * (1.0 + 3.0 * own.cosine(&context))),
        );
        let mut offered = rustc_hash::FxHashSet::default();
        let is_new = |&at: &usize| {
            let is_written = match terms[at][..] {
                [only] => singles.contains(&only),
                _ => {
                    share_among(&terms[at], &pairs) > REPEATING
                        || terms[at].len() > 4 && vectors.iter().any(|said| said.cosine(&own[at]) > REWORDED)
                }
            };
            let is_new = !is_written && share_among(&terms[at], &offered) <= REPEATING;
            offered.extend(bigrams(&terms[at]).into_iter().filter(|_| is_new));
            is_new
        };
        let kept = ranked(&scores).into_iter().filter(is_new).take(options.most.unwrap_or(5));
        Vec::from_iter(kept.map(|at| Prompt { score: scores[at], ..list[at].clone() }))
    };
    Ok(Prompts {
        paper: prompts.paper.clone(),
        phrases: fit(&prompts.phrases),
        citing: fit(&prompts.citing),
        cited: fit(&prompts.cited),
        salient: fit(&prompts.salient),
        aspects: prompts.aspects.iter().map(|(&aspect, list)| (aspect, fit(list))).collect(),
    })
}
