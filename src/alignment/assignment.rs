//! The best one-to-one matching of a sparse bipartite graph, with ties broken by order.
//!
//! Rows are added by shortest augmenting paths (the Hungarian method with a heap). Each row also has a private column
//! that stands for "unmatched", so every row is always assigned.

use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Outweighs any total of weights, so that more matches always win.
const UNMATCHED: i64 = 1 << 44;

struct Solver {
    /// Each row's columns with their costs, in order of preference.
    edges: Vec<Vec<(usize, i64)>>,
    /// The same edges by column.
    suitors: Vec<Vec<(usize, i64)>>,
    /// The dual solution: `cost - row_prices - column_prices` is never negative, and is zero on the assignment.
    row_prices: Vec<i64>,
    column_prices: Vec<i64>,
    column_of: Vec<usize>,
    row_of: Vec<Option<usize>>,
    /// For each column: the search that last reached it, and from which row.
    reached: Vec<(usize, usize)>,
    search: usize,
}

/// The rows and columns in the matching with the most pairs and then the greatest weight. Among those, the first row
/// has the earliest column that it can have, then the second row, and so on.
///
/// `edges` are sorted by row and column, and have weights from 0 to 2²⁴.
pub fn best_matching(edges: &[([usize; 2], i64)], [rows, columns]: [usize; 2]) -> Vec<[usize; 2]> {
    let mut is_wanted = vec![false; columns];
    if edges.array_windows().all(|[a, b]| a.0[0] != b.0[0])
        && edges.iter().all(|&([_, column], _)| !std::mem::replace(&mut is_wanted[column], true))
    {
        return edges.iter().map(|edge| edge.0).collect();
    }
    let mut candidates = vec![Vec::new(); rows];
    edges.iter().for_each(|&([row, column], weight)| candidates[row].push((column, -weight)));
    let mut suitors = vec![Vec::new(); columns + rows];
    for (row, edges) in candidates.iter_mut().enumerate() {
        edges.push((columns + row, UNMATCHED));
        edges.iter().for_each(|&(column, cost)| suitors[column].push((row, cost)));
    }
    let mut solver = Solver {
        edges: candidates,
        suitors,
        row_prices: vec![0; rows],
        column_prices: vec![0; columns + rows],
        column_of: vec![usize::MAX; rows],
        row_of: vec![None; columns + rows],
        reached: vec![(0, 0); columns + rows],
        search: 0,
    };
    (0..rows).for_each(|row| solver.add(row));
    (0..rows).for_each(|row| solver.prefer_earlier(row));
    solver.column_of.into_iter().enumerate().map(<[usize; 2]>::from).filter(|&[_, column]| column < columns).collect()
}

impl Solver {
    fn slack(&self, row: usize, (column, cost): (usize, i64)) -> i64 {
        cost - self.row_prices[row] - self.column_prices[column]
    }

    /// Marks a column as reached from a row, unless this search has been there.
    fn reach(&mut self, column: usize, from: usize) -> bool {
        let new = self.reached[column].0 != self.search;
        if new {
            self.reached[column] = (self.search, from);
        }
        new
    }

    fn add(&mut self, start: usize) {
        self.search += 1;
        let mut queue = BinaryHeap::new();
        let mut settled = Vec::new();
        let (mut row, mut distance) = (start, 0);
        let free = loop {
            for &edge in self.edges[row].iter().filter(|edge| self.reached[edge.0].0 != self.search) {
                // Of columns at one distance a free one comes first, as it ends the search.
                queue.push(Reverse((distance + self.slack(row, edge), self.row_of[edge.0].is_some(), edge.0, row)));
            }
            let mut nearest = std::iter::from_fn(|| queue.pop()).map(|Reverse(entry)| entry);
            let (reached_at, _, column, _) =
                nearest.find(|&(_, _, column, from)| self.reach(column, from)).expect("a row's own column is free");
            distance = reached_at;
            let Some(owner) = self.row_of[column] else { break column };
            settled.push((column, owner, distance));
            row = owner;
        };
        self.row_prices[start] += distance;
        for (column, owner, reached_at) in settled {
            self.row_prices[owner] += distance - reached_at;
            self.column_prices[column] -= distance - reached_at;
        }
        self.shift(free, start);
    }

    /// Gives `column` to the row that reached it, that row's old column to the one that reached it, and so on to `last`.
    fn shift(&mut self, mut column: usize, last: usize) {
        loop {
            let row = self.reached[column].1;
            self.row_of[column] = Some(row);
            std::mem::swap(&mut self.column_of[row], &mut column);
            if row == last {
                return;
            }
        }
    }

    /// Moves a row to the earliest column that it has in any best matching in which the rows before it stay.
    ///
    /// Best matchings are just those that use only edges without slack and leave no priced column free. So the row may
    /// move if later rows can make room along such edges, and its old column is either unpriced or taken over.
    fn prefer_earlier(&mut self, row: usize) {
        let old = self.column_of[row];
        let earlier = self.edges[row].iter().filter(|&&edge| edge.0 < old && self.slack(row, edge) == 0);
        for column in earlier.map(|edge| edge.0).collect::<Vec<_>>() {
            let Some(end) = self.make_room(row, column) else { continue };
            let refill = if end == old { Some(Vec::new()) } else { self.refill(row, old) };
            let Some(refill) = refill else { continue };
            self.row_of[old] = None;
            self.shift(end, row);
            for (mover, to) in refill {
                self.row_of[self.column_of[mover]] = None;
                (self.column_of[mover], self.row_of[to]) = (to, Some(mover));
            }
            return;
        }
    }

    /// Where a chain of later rows ends if `row` takes `column`: in the row's old column if possible, else a free one.
    fn make_room(&mut self, row: usize, column: usize) -> Option<usize> {
        self.search += 1;
        self.reach(column, row);
        let (mut open, mut free) = (vec![column], None);
        while let Some(column) = open.pop() {
            match self.row_of[column] {
                None => free = Some(column),
                Some(owner) if owner == row => return Some(column),
                Some(owner) if owner > row => {
                    for index in 0..self.edges[owner].len() {
                        let edge = self.edges[owner][index];
                        if self.slack(owner, edge) == 0 && self.reach(edge.0, owner) {
                            open.push(edge.0);
                        }
                    }
                }
                Some(_) => {}
            }
        }
        free
    }

    /// Moves of later rows, as `(row, column)` in the order to make them, that leave an unpriced column free in place
    /// of `vacated`. They cannot cross the chain of [`Self::make_room`], or that would have led to `vacated`.
    fn refill(&self, row: usize, vacated: usize) -> Option<Vec<(usize, usize)>> {
        let mut moved_to: FxHashMap<usize, usize> = FxHashMap::default();
        let mut open = vec![vacated];
        while let Some(column) = open.pop() {
            if self.column_prices[column] == 0 {
                let mover = |column: usize| self.row_of[column].and_then(|row| Some((row, *moved_to.get(&row)?)));
                let mut moves: Vec<_> = std::iter::successors(mover(column), |&(_, to)| mover(to)).collect();
                moves.reverse();
                return Some(moves);
            }
            for &(other, cost) in &self.suitors[column] {
                let own = self.column_of[other];
                if other > row
                    && own != column
                    && self.slack(other, (column, cost)) == 0
                    && !moved_to.contains_key(&other)
                {
                    moved_to.insert(other, column);
                    open.push(own);
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The best matching, as its pairs, its weight and each row's column.
    fn brute_force(candidates: &[Vec<(usize, i64)>], taken: u32) -> (usize, i64, Vec<Option<usize>>) {
        let Some((first, rest)) = candidates.split_first() else { return (0, 0, Vec::new()) };
        let options = first.iter().filter(|edge| taken & (1 << edge.0) == 0).map(Some).chain([None]);
        let completed = options.map(|edge| {
            let (pairs, weight, mut columns) = brute_force(rest, taken | edge.map_or(0, |edge| 1 << edge.0));
            columns.insert(0, edge.map(|edge| edge.0));
            (pairs + usize::from(edge.is_some()), weight + edge.map_or(0, |edge| edge.1), columns)
        });
        // `min_by_key` keeps the first of equals, which is the earliest column.
        completed.min_by_key(|(pairs, weight, _)| Reverse((*pairs, *weight))).unwrap()
    }

    #[test]
    fn equals_brute_force_with_its_ties() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..20_000 {
            let (rows, columns, heaviest, density) = (rng.usize(0..7), rng.usize(0..7), rng.i64(1..5), rng.f32());
            let mut row =
                || (0..columns).filter_map(|c| (rng.f32() < density).then_some((c, rng.i64(1..=heaviest)))).collect();
            let candidates: Vec<Vec<_>> = (0..rows).map(|_| row()).collect();
            let edges = candidates.iter().enumerate().flat_map(|(r, row)| row.iter().map(move |&(c, w)| ([r, c], w)));
            let expected = brute_force(&candidates, 0).2.into_iter().enumerate().filter_map(|(r, c)| Some([r, c?]));
            let found = best_matching(&Vec::from_iter(edges), [rows, columns]);
            assert_eq!(found, Vec::from_iter(expected), "{candidates:?}");
        }
    }
}
