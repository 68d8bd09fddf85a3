//! The units of several annotators, merged into groups of the same unit.

use super::text::Text;
use std::cmp::Reverse;

/// A side of the text, and one of its units.
pub type Member = (usize, usize);

pub struct Groups {
    /// Group after group.
    members: Vec<Member>,
    starts: Vec<usize>,
    /// For each of the text's sides, its units' groups; empty for a side that takes no part.
    of: Vec<Vec<usize>>,
}

impl Groups {
    /// Merges the pairwise matches by falling ratio, never two units of one annotator in a group. Groups of several
    /// units come first, in text order.
    pub fn new(text: &Text, sides: &[usize]) -> Self {
        let mut firsts = vec![0; text.sides.len()];
        let mut units: Vec<Member> = Vec::with_capacity(sides.iter().map(|&side| text.sides[side].units.len()).sum());
        for &side in sides {
            firsts[side] = units.len();
            units.extend((0..text.sides[side].units.len()).map(|unit| (side, unit)));
        }
        let mut matches = Vec::with_capacity(units.len());
        for [a, b] in pairs_of(sides) {
            let matched = text.pair([a, b]).alignment.matched();
            matches
                .extend(matched.map(|found| (found.ratio(), firsts[a] + found.units[0], firsts[b] + found.units[1])));
        }
        if sides.len() > 2 {
            matches.sort_by_key(|&(ratio, ..)| Reverse(ratio.to_bits()));
        }

        // Each group is a ring of units, and is named after its first.
        let (mut next, mut name): (Vec<usize>, Vec<usize>) = (0..units.len()).map(|unit| (unit, unit)).collect();
        fn ring(next: &[usize], start: usize) -> impl Iterator<Item = usize> + '_ {
            std::iter::successors(Some(start), move |&unit| Some(next[unit]).filter(|&next| next != start))
        }
        for (_, a, b) in matches {
            if name[a] != name[b] && ring(&next, a).all(|x| ring(&next, b).all(|y| units[x].0 != units[y].0)) {
                let (first, other) = (name[a].min(name[b]), name[a].max(name[b]));
                ring(&next, other).for_each(|unit| name[unit] = first);
                next.swap(a, b);
            }
        }

        let place = |unit: usize| text.sides[units[unit].0].units[units[unit].1].span.unwrap_or([i64::MAX; 2]);
        let names = (0..units.len()).filter(|&unit| name[unit] == unit);
        let (mut order, lone): (Vec<usize>, Vec<usize>) = names.partition(|&unit| next[unit] != unit);
        order.sort_by_cached_key(|&unit| ring(&next, unit).map(place).min());
        order.extend(lone);
        let mut groups =
            Self { members: Vec::with_capacity(units.len()), starts: vec![0], of: vec![Vec::new(); text.sides.len()] };
        sides.iter().for_each(|&side| groups.of[side] = vec![0; text.sides[side].units.len()]);
        for (group, &first) in order.iter().enumerate() {
            for (side, unit) in ring(&next, first).map(|unit| units[unit]) {
                groups.of[side][unit] = group;
                groups.members.push((side, unit));
            }
            groups.members[groups.starts[group]..].sort_unstable();
            groups.starts.push(groups.members.len());
        }
        groups
    }

    /// By side.
    pub fn members(&self, group: usize) -> &[Member] {
        &self.members[self.starts[group]..self.starts[group + 1]]
    }

    pub fn all(&self) -> impl Iterator<Item = &[Member]> {
        (0..self.starts.len() - 1).map(|group| self.members(group))
    }

    /// The groups with two members or more.
    pub fn aligned(&self) -> impl Iterator<Item = &[Member]> {
        self.all().take_while(|members| members.len() > 1)
    }

    pub fn of(&self, (side, unit): Member) -> usize {
        self.of[side][unit]
    }
}

pub fn pairs_of(sides: &[usize]) -> impl Iterator<Item = [usize; 2]> + '_ {
    sides.iter().enumerate().flat_map(|(index, &a)| sides[index + 1..].iter().map(move |&b| [a, b]))
}
