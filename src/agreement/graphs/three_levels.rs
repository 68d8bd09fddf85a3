//! Pimenov's (2023) agreement on units, links and schemes, for two annotators on one document.

use crate::agreement::side::Side;

/// The sizes of two sets and of their intersection.
#[derive(Clone, Copy, Default)]
pub struct Overlap {
    a: usize,
    b: usize,
    both: usize,
}

impl Overlap {
    fn jaccard(self) -> Option<f64> {
        share(self.both, self.a + self.b - self.both)
    }

    fn dice(self) -> Option<f64> {
        share(2 * self.both, self.a + self.b)
    }
}

fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

#[derive(Default)]
pub struct Counts {
    units: Overlap,
    /// Only links whose two ends are matched.
    links: Overlap,
    main: Overlap,
    same_kind: usize,
    same_relation: usize,
    /// Shared links on which both name a scheme.
    schemed: usize,
    same_scheme: usize,
}

impl Counts {
    /// `matches` gives each of `a`'s units its match among `b`'s.
    pub fn new(a: &Side, b: &Side, matches: &[Option<usize>]) -> Self {
        let pairs = || matches.iter().enumerate().filter_map(|(own, other)| Some((own, (*other)?)));
        let mut is_matched = vec![false; b.units.len()];
        pairs().for_each(|(_, other)| is_matched[other] = true);
        let mains = |side: &Side| side.units.iter().filter(|unit| unit.is_main).count();
        let both_main = pairs().filter(|&(own, other)| a.units[own].is_main && b.units[other].is_main).count();
        let mut counts = Self {
            units: Overlap { a: a.units.len(), b: b.units.len(), both: pairs().count() },
            main: Overlap { a: mains(a), b: mains(b), both: both_main },
            ..Self::default()
        };
        counts.links.b = b.links.iter().filter(|link| is_matched[link.ends.0] && is_matched[link.ends.1]).count();
        for link in &a.links {
            let Some(ends) = matches[link.ends.0].zip(matches[link.ends.1]) else { continue };
            counts.links.a += 1;
            let Some(other) = b.link(ends) else { continue };
            counts.links.both += 1;
            counts.same_kind += usize::from(link.kinds == other.kinds);
            counts.same_relation += usize::from(link.relations == other.relations);
            if !link.schemes.is_empty() && !other.schemes.is_empty() {
                counts.schemed += 1;
                counts.same_scheme += usize::from(link.schemes == other.schemes);
            }
        }
        counts
    }
}

pub struct PairMeasure {
    pub name: &'static str,
    pub value: fn(&Counts) -> Option<f64>,
    pub why_undefined: &'static str,
}

const NO_UNITS: &str = "neither annotator marked a unit";
const NO_LINKS: &str = "no link joins two matched units";
const NO_SHARED_LINKS: &str = "the annotators share no link";

const fn measure(name: &'static str, value: fn(&Counts) -> Option<f64>, why_undefined: &'static str) -> PairMeasure {
    PairMeasure { name, value, why_undefined }
}

pub const MEASURES: &[PairMeasure] = &[
    measure("units.jaccard", |c| c.units.jaccard(), NO_UNITS),
    measure("units.dice", |c| c.units.dice(), NO_UNITS),
    measure("links.jaccard", |c| c.links.jaccard(), NO_LINKS),
    measure("links.dice", |c| c.links.dice(), NO_LINKS),
    measure("kinds.match", |c| share(c.same_kind, c.links.both), NO_SHARED_LINKS),
    measure("relations.match", |c| share(c.same_relation, c.links.both), NO_SHARED_LINKS),
    measure("schemes.match", |c| share(c.same_scheme, c.schemed), "no shared link has a scheme from both annotators"),
    measure("main.match", |c| c.main.jaccard(), "neither annotator has a main thesis"),
];
