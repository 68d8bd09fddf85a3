//! CASS (Duthie, Lawrence, Budzynska and Reed 2016): the harmonic mean of a score for relations and one for segmentation.

use crate::agreement::measure::share;
use crate::alignment::Facet;
use crate::alignment::Pair;
use crate::alignment::Side;
use crate::model::Span;

/// The confusion matrix of the kind, or none, that each side gives each ordered pair of matched units.
pub struct Relations {
    pairs: f64,
    /// How many pairs each side relates, by kind.
    kinds: [Vec<f64>; 2],
    /// The pairs that both relate, and those that they give the same kind.
    shared: usize,
    same: usize,
}

impl Relations {
    pub fn new(pair: Pair) -> Self {
        let kind = |side: usize, link: usize| {
            let link = &pair.sides[side].links[link];
            link.get(Facet::Kind)
                .filter(|_| link.ends.0 != link.ends.1 && pair.alignment.ends(side, link.ends).is_some())
        };
        let kinds = [0, 1].map(|side| {
            // Three kinds make seven sets.
            let mut counts = vec![0.0; 7];
            (0..pair.sides[side].links.len())
                .filter_map(|link| kind(side, link))
                .for_each(|kind| counts[kind as usize] += 1.0);
            counts
        });
        let shared = pair.shared_links().filter_map(|[a, b]| kind(0, a).zip(kind(1, b)));
        let (shared, same) = shared.fold((0, 0), |(shared, same), (a, b)| (shared + 1, same + usize::from(a == b)));
        let matched = pair.alignment.matched().count() as f64;
        Self { pairs: matched * (matched - 1.0), kinds, shared, same }
    }

    fn related(&self) -> [f64; 2] {
        self.kinds.each_ref().map(|counts| counts.iter().sum())
    }

    pub fn kappa(&self) -> Option<f64> {
        let [a, b] = self.related();
        let alike: f64 = self.kinds[0].iter().zip(&self.kinds[1]).map(|(a, b)| a * b).sum();
        let expected = a + b - (a * b + alike) / self.pairs;
        (expected > 0.0).then(|| 1.0 - (a + b - (self.shared + self.same) as f64) / expected)
    }

    pub fn f1(&self) -> Option<f64> {
        share(2 * self.same, self.related().iter().sum::<f64>() as usize)
    }
}

/// A harmonic mean means nothing for a negative score, so that counts as 0.
pub fn combine(relations: f64, segmentation: f64) -> f64 {
    if relations > 0.0 { 2.0 * relations * segmentation / (relations + segmentation) } else { 0.0 }
}

/// The places between words at which a unit starts or ends.
fn boundaries(side: &Side, words: &[Span]) -> Vec<usize> {
    let mut edges: Vec<i64> = side.units.iter().flat_map(|unit| unit.unit.pieces()).flatten().collect();
    edges.sort();
    let mut before = 0;
    let place = |edge: i64| {
        before += words[before..].iter().take_while(|word| (word[0] + word[1]) / 2 < edge).count();
        before
    };
    let mut places: Vec<usize> =
        edges.into_iter().map(place).filter(|place| (1..words.len()).contains(place)).collect();
    places.dedup();
    places
}

/// Segmentation similarity (Fournier and Inkpen 2012). A boundary that only one side has costs 1, but two such
/// boundaries one word apart cost 0.5 together.
pub fn segmentation(pair: Pair) -> Option<f64> {
    let words = pair.text.words();
    let is_placed = |side: &Side| side.units.first().is_none_or(|unit| unit.span.is_some());
    if words.len() < 2 || !pair.sides.into_iter().all(is_placed) || pair.sides.iter().all(|side| side.units.is_empty())
    {
        return None;
    }
    let mut all: Vec<(usize, usize)> = (0..2)
        .flat_map(|side| boundaries(pair.sides[side], words).into_iter().map(move |place| (place, side)))
        .collect();
    all.sort();
    let mut lone = all.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() == 1).map(|same| same[0]).peekable();
    let mut edits = 0.0;
    while let Some((place, side)) = lone.next() {
        edits += if lone.next_if_eq(&(place + 1, 1 - side)).is_some() { 0.5 } else { 1.0 };
    }
    Some(1.0 - edits / (words.len() - 1) as f64)
}

#[cfg(test)]
mod tests {
    #[test]
    fn combines_as_its_authors_program_does() {
        assert!((super::combine(0.05453840852022301, 0.8627450980392157) - 0.10259149819921817).abs() < 1e-12);
    }
}
