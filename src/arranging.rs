//! A stable sort for code that is not hot. Each use of a standard sort adds about 8 KB to a binary; these share one.

use std::cmp::Ordering;

#[inline(never)]
fn order(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..length).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

pub trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let mut sources = order(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        // Each cycle of the permutation is followed once.
        for start in 0..self.len() {
            let mut at = start;
            while sources[at] != start {
                let next = std::mem::replace(&mut sources[at], at);
                self.swap(at, next);
                at = next;
            }
            sources[at] = at;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Arrange;

    #[test]
    fn equals_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..60 {
            let mut ours: Vec<(u8, usize)> = (0..length).map(|at| (rng.u8(..9), at)).collect();
            let mut theirs = ours.clone();
            ours.arrange_by_key(|own| own.0);
            theirs.sort_by_key(|own| own.0);
            assert_eq!(ours, theirs);
        }
    }
}
