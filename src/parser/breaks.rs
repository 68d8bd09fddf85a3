//! Where a paragraph that is really several divides: the network's logits, under a prior on paragraphs' lengths.

use super::boundaries::highest;

/// The prior is log-normal about this many words. All three were chosen on held-out essays.
const USUAL_WORDS: f64 = 75.0;
const LENGTH_WEIGHT: f64 = 3.0;
const BREAK_BONUS: f64 = 1.5;
/// The most candidates that one paragraph spans.
const LONGEST: usize = 64;

fn length_score(words: usize) -> f64 {
    -LENGTH_WEIGHT * (words as f64 / USUAL_WORDS).ln().powi(2)
}

/// The best of some `candidates` among so many `words`. Each is a word past the first, in order, and its logit.
pub fn best_breaks(candidates: &[(usize, f32)], words: usize) -> Vec<usize> {
    let edges = [&[(0, 0.0)], candidates, &[(words, 0.0)]].concat();
    // Up to each edge: where the last paragraph begins, and the score.
    let mut best = vec![(0, 0.0)];
    for (end, &(word, logit)) in edges.iter().enumerate().skip(1) {
        let score = |start: usize| (start, best[start].1 + length_score(word - edges[start].0));
        let (start, score) = highest((end.saturating_sub(LONGEST)..end).map(score));
        best.push((start, score + f64::from(logit) + BREAK_BONUS));
    }
    let starts = std::iter::successors(best.last().map(|last| last.0), |&edge| Some(best[edge].0));
    let mut breaks: Vec<usize> = starts.take_while(|&edge| edge > 0).map(|edge| edges[edge].0).collect();
    breaks.reverse();
    breaks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_breaks_that_brute_force_finds() {
        let mut rng = fastrand::Rng::with_seed(3);
        for count in (0..9).cycle().take(200) {
            let candidates = Vec::from_iter((0..count).map(|at| (30 * at + rng.usize(1..30), 8.0 * rng.f32() - 5.0)));
            let chosen =
                |set: usize| candidates.iter().enumerate().filter(move |(at, _)| set >> at & 1 == 1).map(|own| own.1);
            let score = |set: usize| {
                let edges = Vec::from_iter([0].into_iter().chain(chosen(set).map(|own| own.0)).chain([300]));
                let lengths: f64 = edges.array_windows().map(|[start, end]| length_score(end - start)).sum();
                (set, lengths + chosen(set).map(|own| f64::from(own.1) + BREAK_BONUS).sum::<f64>())
            };
            let expected = Vec::from_iter(chosen(highest((0..1 << count).map(score)).0).map(|own| own.0));
            assert_eq!(best_breaks(&candidates, 300), expected);
        }
    }
}
