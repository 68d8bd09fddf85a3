//! The maximum spanning arborescence (Chu and Liu 1965; Edmonds 1967), by Tarjan's (1977) contraction with heaps.

use petgraph::unionfind::UnionFind;
use std::collections::BinaryHeap;

/// A node's possible parent. A node that names itself is a root.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub node: usize,
    pub parent: usize,
    pub score: i64,
}

/// A group's remaining choices by score. `shift` is added to all of them at once.
#[derive(Default)]
struct Heap {
    entries: BinaryHeap<(i64, usize)>,
    shift: i64,
}

impl Heap {
    fn merge(&mut self, mut other: Self) {
        if other.entries.len() > self.entries.len() {
            std::mem::swap(self, &mut other);
        }
        let difference = other.shift - self.shift;
        self.entries.extend(other.entries.into_iter().map(|(score, choice)| (score + difference, choice)));
    }
}

/// A node, or a cycle of groups that has been contracted.
#[derive(Default)]
struct Group {
    heap: Heap,
    /// Its best choice that leads out of it.
    chosen: Option<Choice>,
    /// The cycle that it became part of.
    within: Option<usize>,
}

/// The parent of each node in the forest with the highest total score. Every node needs the choice of being a root.
pub fn best_parents(nodes: usize, choices: &[Choice]) -> Vec<usize> {
    let mut groups: Vec<Group> = (0..nodes).map(|_| Group::default()).collect();
    for (index, choice) in choices.iter().enumerate() {
        groups[choice.node].heap.entries.push((choice.score, index));
    }
    // Nodes that are contracted together, and the outermost group of each such set's representative.
    let mut contracted = UnionFind::<usize>::new(nodes);
    let mut outermost: Vec<usize> = (0..nodes).collect();
    // Nodes that chosen edges connect: a choice within one such set closes a cycle.
    let mut connected = UnionFind::<usize>::new(nodes);

    let mut current = 0;
    while current < groups.len() {
        let heap = &mut groups[current].heap;
        let (score, choice) = std::iter::from_fn(|| heap.entries.pop())
            .map(|(score, index)| (score, choices[index]))
            .find(|(_, c)| c.node == c.parent || contracted.find_mut(c.node) != contracted.find_mut(c.parent))
            .expect("every node may be a root");
        // What is left now scores the gain from replacing this choice.
        heap.shift = -score;
        groups[current].chosen = Some(choice);
        if choice.node != choice.parent && !connected.union(choice.node, choice.parent) {
            let (mut cycle, mut members) = (Group::default(), Vec::new());
            let (mut member, index) = (current, groups.len());
            while groups[member].within.is_none() {
                groups[member].within = Some(index);
                cycle.heap.merge(std::mem::take(&mut groups[member].heap));
                let parent = groups[member].chosen.expect("a cycle's groups have chosen").parent;
                members.push(parent);
                member = outermost[contracted.find_mut(parent)];
            }
            for member in members {
                contracted.union(choice.node, member);
            }
            outermost[contracted.find_mut(choice.node)] = index;
            groups.push(cycle);
        }
        current += 1;
    }

    // From the outside in: a group's choice overrules those of the groups inside it that hold the same node.
    let mut parents = vec![0; nodes];
    for outer in (0..groups.len()).rev() {
        let Some(choice) = groups[outer].chosen else { continue };
        parents[choice.node] = choice.parent;
        let mut inner = Some(choice.node);
        while let Some(group) = inner.filter(|&group| group != outer) {
            groups[group].chosen = None;
            inner = groups[group].within;
        }
    }
    parents
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_forest(parents: &[usize]) -> bool {
        let last_ancestor = |node| parents.iter().fold(node, |node: usize, _| parents[node]);
        (0..parents.len()).map(last_ancestor).all(|root| parents[root] == root)
    }

    #[test]
    fn scores_as_well_as_brute_force() {
        let mut rng = fastrand::Rng::with_seed(3);
        for round in 0..600 {
            let nodes = rng.usize(1..6);
            // A low score for roots forces nested cycles, and a small range forces ties.
            let (root_cost, range) = (rng.i64(0..200), if round % 2 == 0 { 4 } else { 100 });
            let choices: Vec<Choice> = (0..nodes * nodes)
                .map(|index| (index / nodes, index % nodes))
                .map(|(node, parent)| Choice {
                    node,
                    parent,
                    score: rng.i64(0..range) - root_cost * i64::from(node == parent),
                })
                .collect();
            let total = |parents: &[usize]| (0..nodes).map(|n| choices[n * nodes + parents[n]].score).sum::<i64>();
            let best = (0..nodes.pow(nodes as u32))
                .map(|code| (0..nodes as u32).map(|node| code / nodes.pow(node) % nodes).collect::<Vec<_>>())
                .filter(|parents| is_forest(parents))
                .map(|parents| total(&parents))
                .max();
            let found = best_parents(nodes, &choices);
            assert!(is_forest(&found), "{choices:?}");
            assert_eq!(Some(total(&found)), best, "{choices:?}");
        }
    }
}
