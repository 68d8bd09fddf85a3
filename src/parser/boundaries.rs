//! Unit boundaries: the best path through a linear-chain CRF over words (Viterbi).

use std::ops::Range;

const OUTSIDE: usize = 0;
const BEGIN: usize = 1;
const INSIDE: usize = 2;

/// The runs of words that are units. `transitions[3 * from + to]` scores a pair of tags; the path starts outside.
pub fn best_units(tags: &[[f32; 3]], transitions: &[f32]) -> Vec<Range<usize>> {
    let mut scores = [0.0, f64::NEG_INFINITY, f64::NEG_INFINITY];
    let mut sources = Vec::with_capacity(tags.len());
    for logits in tags {
        let best = [OUTSIDE, BEGIN, INSIDE].map(|to| {
            let allowed = if to == INSIDE { BEGIN..3 } else { OUTSIDE..3 };
            highest(allowed.map(|from| (from, scores[from] + f64::from(transitions[3 * from + to] + logits[to]))))
        });
        scores = best.map(|(_, score)| score);
        sources.push(best.map(|(from, _)| from as u8));
    }
    let mut tag = highest(scores.into_iter().enumerate()).0;
    let (mut units, mut end) = (Vec::new(), tags.len());
    for (word, sources) in sources.iter().enumerate().rev() {
        if tag == BEGIN {
            units.push(word..end);
        }
        if tag != INSIDE {
            end = word;
        }
        tag = sources[tag].into();
    }
    units.reverse();
    units
}

/// The option with the highest score.
pub fn highest(options: impl Iterator<Item = (usize, f64)>) -> (usize, f64) {
    options.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, f64::NEG_INFINITY))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_path_that_brute_force_finds() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let tags: Vec<[f32; 3]> = (0..rng.usize(0..7)).map(|_| [(); 3].map(|()| rng.f32())).collect();
            let transitions = [(); 9].map(|()| rng.f32());
            let path = |code: usize| (0..tags.len() as u32).map(move |word| code / 3usize.pow(word) % 3);
            let score = |code| {
                let steps = std::iter::once(OUTSIDE).chain(path(code)).zip(path(code)).zip(&tags);
                let step = |((from, to), logits): ((usize, usize), &[f32; 3])| match (from, to) {
                    (OUTSIDE, INSIDE) => f64::NEG_INFINITY,
                    _ => f64::from(transitions[3 * from + to] + logits[to]),
                };
                (code, steps.map(step).sum())
            };
            let expected: Vec<usize> = path(highest((0..3usize.pow(tags.len() as u32)).map(score)).0).collect();
            let mut found = vec![OUTSIDE; tags.len()];
            for unit in best_units(&tags, &transitions) {
                found[unit.clone()].fill(INSIDE);
                found[unit.start] = BEGIN;
            }
            assert_eq!(found, expected);
        }
    }
}
