//! Pimenov's (2023) agreement on units, links and schemes, for two annotators on one document.

use crate::agreement::measure::share;
use crate::alignment::Facet;
use crate::alignment::Pair;
use crate::alignment::{SideLink, SideUnit};

/// Two sets: their sizes added up, and the size of their intersection.
#[derive(Clone, Copy, Default)]
pub struct Sets {
    pub sizes: usize,
    pub both: usize,
}

/// The sets of one class after another. Things of class `None` are in no set.
fn sets(
    classes: usize,
    all: impl Iterator<Item = Option<u32>>,
    shared: impl Iterator<Item = [Option<u32>; 2]>,
) -> Vec<Sets> {
    let mut sets = vec![Sets::default(); classes];
    all.flatten().for_each(|class| sets[class as usize].sizes += 1);
    shared.filter_map(|[a, b]| a.filter(|_| a == b)).for_each(|class| sets[class as usize].both += 1);
    sets
}

impl Sets {
    pub fn of_units(pair: Pair, classes: usize, class: impl Fn(&SideUnit) -> Option<u32>) -> Vec<Self> {
        let [a, b] = pair.sides.map(|side| &side.units);
        let shared = pair.alignment.matched().map(|found| [class(&a[found.units[0]]), class(&b[found.units[1]])]);
        sets(classes, a.iter().chain(b).map(&class), shared)
    }

    /// Only links whose two ends are matched count.
    pub fn of_links(pair: Pair, classes: usize, class: impl Fn(&SideLink) -> Option<u32>) -> Vec<Self> {
        let [a, b] = pair.sides.map(|side| &side.links);
        let own = |side: usize| {
            pair.sides[side].links.iter().filter(move |link| pair.alignment.ends(side, link.ends).is_some())
        };
        sets(classes, own(0).chain(own(1)).map(&class), pair.shared_links().map(|[x, y]| [class(&a[x]), class(&b[y])]))
    }

    pub fn jaccard(self) -> Option<f64> {
        share(self.both, self.sizes - self.both)
    }

    pub fn dice(self) -> Option<f64> {
        share(2 * self.both, self.sizes)
    }
}

pub struct Counts {
    pub units: Sets,
    pub links: Sets,
    pub main: Sets,
    /// By facet: the shared links on which both say the same, and those on which both say something.
    facets: [[usize; 2]; 3],
}

impl Counts {
    pub fn new(pair: Pair) -> Self {
        let mut facets = [[0; 2]; 3];
        for links in pair.shared_links() {
            for facet in [Facet::Kind, Facet::Relation, Facet::Scheme] {
                if let [Some(a), Some(b)] = [0, 1].map(|side| pair.sides[side].links[links[side]].get(facet)) {
                    facets[facet as usize][0] += usize::from(a == b);
                    facets[facet as usize][1] += 1;
                }
            }
        }
        let main = Sets::of_units(pair, 1, |unit| unit.is_main.then_some(0))[0];
        Self {
            units: Sets::of_units(pair, 1, |_| Some(0))[0],
            links: Sets::of_links(pair, 1, |_| Some(0))[0],
            main,
            facets,
        }
    }

    pub fn same(&self, facet: Facet) -> Option<f64> {
        let [same, all] = self.facets[facet as usize];
        share(same, all)
    }
}
