//! Key phrases: runs of content words that a paper repeats, above all those of its title and abstract.

use super::Prompt;
use crate::review::paper::{ABSTRACT, Paper};
use crate::review::terms::{folded, is_function_word, ranked, word_ranges};
use crate::text::is_unspaced;
use std::ops::Range;

const LONGEST: usize = 4;
/// Words of every paper, which tell nothing of one.
const COMMONPLACE: &str = "achieve achieves appendix based better compared demonstrate different eq equation existing fig figure \
    first following given like many new novel paper present previous propose proposed provide provides recent results \
    second section see several show shown shows significantly table three use used uses using various work данной работе";

fn parts(word: &str) -> bool {
    is_function_word(word)
        || word.starts_with(|c: char| c.is_ascii_digit())
        || word.len() == 1
        || COMMONPLACE.split(' ').any(|own| own == word)
}

/// Two to four neighbouring content words, an acronym, or in Japanese a whole run of kanji and katakana.
fn candidates(text: &str) -> Vec<Range<usize>> {
    let words = Vec::from_iter(word_ranges(text).filter(|word| !parts(&text[word.clone()].to_lowercase())));
    let mut found = Vec::new();
    for run in words.chunk_by(|a, b| ["", " ", "-"].contains(&&text[a.end..b.start])) {
        if text[run[0].clone()].starts_with(is_unspaced) {
            found.extend((run.len() > 2).then(|| run[0].start..run[run.len() - 1].end));
            continue;
        }
        let is_acronym =
            |word: &&Range<usize>| word.len() > 2 && text[(*word).clone()].chars().skip(1).any(char::is_uppercase);
        let is_whole = |own: &Range<usize>| !text[..own.start].ends_with('-') && !text[own.end..].starts_with('-');
        let phrases = (2..=LONGEST).flat_map(|size| run.windows(size)).map(|own| own[0].start..own[own.len() - 1].end);
        found.extend(phrases.chain(run.iter().filter(is_acronym).cloned()).filter(is_whole));
    }
    found
}

/// Each at its first place. One that is a part of a better one, or holds it, is left out.
pub fn key_phrases(paper: &Paper, most: usize) -> Vec<Prompt> {
    let mut found = indexmap::IndexMap::<String, (usize, Range<usize>, f32), rustc_hash::FxBuildHasher>::default();
    for (at, passage) in paper.passages.iter().enumerate() {
        for bytes in candidates(&passage.text) {
            let key = passage.text[bytes.clone()].to_lowercase().replace([' ', '-'], "");
            found.entry(key.trim_end_matches('s').to_owned()).or_insert((at, bytes, 0.0)).2 += 1.0;
        }
    }
    let title = folded(paper.about.title.as_deref().unwrap_or_default());
    let score = |(key, (passage, bytes, count)): (&String, &(usize, Range<usize>, f32))| {
        let own = &paper.passages[*passage];
        let place = 1.0 + f32::from(own.section == ABSTRACT) + 1.5 * f32::from(title.contains(key.as_str()));
        (count + 0.2).ln() * place * (word_ranges(&own.text[bytes.clone()]).count().min(3) as f32).powf(0.6)
    };
    let (scores, mut kept) = (Vec::from_iter(found.iter().map(score)), Vec::<usize>::new());
    let key = |at: usize| found.get_index(at).expect("it was scored").0.as_str();
    for at in ranked(&scores).into_iter().take(10 * most) {
        if kept.len() < most && kept.iter().all(|&other| !key(other).contains(key(at)) && !key(at).contains(key(other)))
        {
            kept.push(at);
        }
    }
    kept.into_iter().map(|at| Prompt::new(paper, found[at].0, found[at].1.clone(), scores[at])).collect()
}
