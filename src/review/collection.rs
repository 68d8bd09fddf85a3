//! Which papers of a collection cite which.

use super::paper::{Paper, Reference};
use super::terms::folded;
use crate::{Result, limits};
use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::FxHashMap;

/// A shorter title could be a part of another, so it must be all of a reference's.
const SHORTEST_SOUGHT: usize = 40;

pub fn check_limits(papers: &[Paper]) -> Result<()> {
    limits::PAPERS.check(papers.len())?;
    papers.iter().try_for_each(Paper::check_limits)
}

/// Its DOI and its title, either of which tells a work.
pub fn identities(work: &Reference) -> impl Iterator<Item = String> {
    [&work.doi, &work.title].into_iter().flatten().map(|own| folded(own)).filter(|own| own.len() > 7)
}

/// For each paper's references, the other paper of the collection that it is.
pub fn cited_papers(papers: &[Paper]) -> Vec<Vec<Option<usize>>> {
    let known = papers.iter().enumerate().flat_map(|(at, paper)| identities(&paper.about).map(move |own| (own, at)));
    let known = FxHashMap::from_iter(known);
    let long = Vec::from_iter(known.keys().filter(|own| own.len() >= SHORTEST_SOUGHT));
    let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&long).ok();
    let find = |reference: &Reference| {
        let within =
            || Some(known[long[finder.as_ref()?.find(&folded(reference.printed.as_ref()?))?.pattern().as_usize()]]);
        identities(reference).find_map(|own| known.get(&own).copied()).or_else(within)
    };
    let cited = |(at, paper): (usize, &Paper)| {
        paper.references.iter().map(|own| find(own).filter(|&other| other != at)).collect()
    };
    papers.iter().enumerate().map(cited).collect()
}
