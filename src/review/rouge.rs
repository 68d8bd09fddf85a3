//! ROUGE-1, -2 and -L (Lin 2004), over lower-cased words, without stemming.

use super::terms::words;
use crate::model::Dictionary;
use crate::{ErrorCode, Result, limits};
use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct RougeScore {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Rouge {
    pub rouge1: RougeScore,
    pub rouge2: RougeScore,
    pub rouge_l: RougeScore,
}

impl RougeScore {
    /// A text without words scores 0, as in rouge-score.
    fn add(&mut self, shared: usize, [candidate, reference]: [usize; 2], weight: f64) {
        let share = |of: usize| weight * shared as f64 / of.max(1) as f64;
        self.precision += share(candidate);
        self.recall += share(reference);
        self.f1 += 2.0 * share(candidate + reference);
    }

    fn add_grams(&mut self, texts: [&[usize]; 2], size: usize, weight: f64) {
        let mut counts = FxHashMap::<&[usize], [usize; 2]>::default();
        for (side, text) in texts.into_iter().enumerate() {
            text.windows(size).for_each(|gram| counts.entry(gram).or_default()[side] += 1);
        }
        self.add(counts.values().map(|&[a, b]| a.min(b)).sum(), texts.map(|text| text.windows(size).len()), weight);
    }
}

/// The length of the longest common subsequence, 64 words of `a` at a time (Hyyrö 2004).
fn longest_common(a: &[usize], b: &[usize], vocabulary: usize) -> usize {
    let (mut masks, mut carries, mut length) = (vec![0u64; vocabulary], vec![false; b.len()], 0);
    for block in a.chunks(64) {
        block.iter().enumerate().for_each(|(bit, &word)| masks[word] |= 1 << bit);
        let mut row = u64::MAX;
        for (&word, carry) in b.iter().zip(&mut carries) {
            let sum;
            (sum, *carry) = row.carrying_add(row & masks[word], *carry);
            row = sum | (row & !masks[word]);
        }
        length += row.count_zeros() as usize;
        block.iter().for_each(|&word| masks[word] = 0);
    }
    length
}

/// With several references, the mean.
pub fn rouge(candidate: &str, references: &[impl AsRef<str>]) -> Result<Rouge> {
    if references.is_empty() {
        return Err(ErrorCode::InvalidArgument.because("ROUGE needs a reference"));
    }
    let mut known = Dictionary::default();
    let mut coded = |text: &str| {
        limits::PAPER_LENGTH.check(text.len())?;
        let own = Vec::from_iter(words(text).into_iter().map(|word| known.insert_full(word).0));
        limits::ROUGE_WORDS.check(own.len()).map(|()| own)
    };
    let candidate = coded(candidate)?;
    let references = references.iter().map(|own| coded(own.as_ref())).collect::<Result<Vec<_>>>()?;
    let (mut mean, weight) = (Rouge::default(), 1.0 / references.len() as f64);
    for reference in &references {
        mean.rouge1.add_grams([&candidate, reference], 1, weight);
        mean.rouge2.add_grams([&candidate, reference], 2, weight);
        mean.rouge_l.add(
            longest_common(&candidate, reference, known.len()),
            [candidate.len(), reference.len()],
            weight,
        );
    }
    Ok(mean)
}

#[cfg(test)]
mod tests {
    use super::longest_common;

    #[test]
    fn the_bit_parallel_subsequence_equals_the_table() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let [a, b] = [(); 2].map(|()| Vec::from_iter((0..rng.usize(..200)).map(|_| rng.usize(..9))));
            let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
            for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
                table[i + 1][j + 1] =
                    (table[i][j] + usize::from(a[i] == b[j])).max(table[i][j + 1]).max(table[i + 1][j]);
            }
            assert_eq!(longest_common(&a, &b, 9), table[a.len()][b.len()]);
        }
    }
}
