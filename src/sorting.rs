//! Sorting in code that the small binary holds.

use std::collections::BinaryHeap;

/// A heap sort. The standard sorts are faster, but each adds about 8 KB to the small binary.
pub fn sorted<T: Ord>(values: impl Iterator<Item = T>) -> Vec<T> {
    values.collect::<BinaryHeap<T>>().into_sorted_vec()
}
