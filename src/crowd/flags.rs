//! Signs of careless work. Each needs enough evidence that an honest worker rarely shows it.

use super::assessment::{Assessment, Standing};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Flag {
    Random,
    Constant,
    TooFast,
    Copied,
}

const FEWEST_TRIALS: f64 = 10.0;

/// The value that a share of the values are below.
pub fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    let at = (share * values.len().checked_sub(1)? as f64).round() as usize;
    Some(*values.select_nth_unstable_by(at, f64::total_cmp).1)
}

/// Workers well below, and surely below, a typical careful one. That is one a little above the median, as some are careless.
pub fn random(standings: &[Option<Standing>]) -> impl Iterator<Item = usize> + '_ {
    let known = |worker: usize| standings[worker].filter(|own| own.trials >= FEWEST_TRIALS);
    let values: Vec<f64> = (0..standings.len()).filter_map(known).map(|own| own.value).collect();
    let typical = (values.len() > 2).then(|| quantile(values, 0.6)).flatten();
    (0..standings.len()).filter(move |&worker| {
        known(worker).zip(typical).is_some_and(|(own, typical)| {
            own.value < f64::min(0.65 * typical, typical - 0.2) && own.interval[1] < 0.85 * typical
        })
    })
}

/// Workers who give one answer nearly always, even on the items, at least five, where the others chose another.
pub fn constant(assessment: &Assessment) -> Vec<usize> {
    let (table, workers) = (assessment.table, assessment.weights.len());
    // Boyer and Moore's vote finds an answer that is given more than half of the time.
    let mut usual = vec![(0, 0usize); workers];
    for (&worker, &answer) in table.annotators.iter().zip(&table.values) {
        let (own, lead) = &mut usual[worker as usize];
        *own = if *lead == 0 { answer } else { *own };
        *lead = if *own == answer { *lead + 1 } else { *lead - 1 };
    }
    // On all items, then on those: how often each gave that answer, out of how many.
    let mut counts = vec![[[0u32; 2]; 2]; workers];
    for item in table.items() {
        for [worker, answer] in table.ratings(&item) {
            let own = usual[worker as usize].0;
            for (count, applies) in counts[worker as usize].iter_mut().zip([true, assessment.best[item.index] != own]) {
                *count = [count[0] + u32::from(applies && answer == own), count[1] + u32::from(applies)];
            }
        }
    }
    let is_constant = |&worker: &usize| {
        let [all, telling] = counts[worker].map(|count| count.map(|own| assessment.worth * f64::from(own)));
        all[1] >= FEWEST_TRIALS && telling[1] >= 5.0 && all[0] >= 0.95 * all[1] && telling[0] >= 0.9 * telling[1]
    };
    (0..workers).filter(is_constant).collect()
}

/// Pairs who share at least six mistakes, and differ at most once for every five of them. Honest workers differ far more
/// often than they err alike.
pub fn copied(assessment: &Assessment, is_exempt: impl Fn(usize) -> bool) -> Vec<[usize; 2]> {
    /// A mistake that more make is a fault of the item's.
    const MOST_ALIKE: usize = 8;
    let (table, mut mistakes, mut wrong) = (assessment.table, FxHashMap::<[u32; 2], u32>::default(), Vec::new());
    for item in table.items() {
        wrong.clear();
        wrong.extend(
            table
                .ratings(&item)
                .filter(|&[worker, answer]| answer != assessment.best[item.index] && !is_exempt(worker as usize)),
        );
        wrong.sort_unstable_by_key(|&[worker, answer]| (answer, worker));
        for alike in wrong.chunk_by(|a, b| a[1] == b[1]).filter(|alike| (2..=MOST_ALIKE).contains(&alike.len())) {
            for (at, a) in alike.iter().enumerate() {
                alike[at + 1..].iter().for_each(|b| *mistakes.entry([a[0], b[0]]).or_default() += 1);
            }
        }
    }
    mistakes.retain(|_, count| assessment.worth * f64::from(*count) >= 6.0);
    let mut answers: FxHashMap<u32, Vec<(usize, u32)>> =
        mistakes.keys().flatten().map(|&worker| (worker, Vec::new())).collect();
    for item in table.items().take_while(|_| !mistakes.is_empty()) {
        for [worker, answer] in table.ratings(&item) {
            answers.get_mut(&worker).into_iter().for_each(|own| own.push((item.index, answer)));
        }
    }
    let is_copy = |(pair, count): &([u32; 2], u32)| {
        let [a, b] = pair.map(|worker| &answers[&worker]);
        let differs = |&&(item, answer): &&(usize, u32)| {
            b.binary_search_by_key(&item, |own| own.0).is_ok_and(|at| b[at].1 != answer)
        };
        a.iter().filter(differs).nth(*count as usize / 5).is_none()
    };
    let mut pairs: Vec<[usize; 2]> = mistakes
        .iter()
        .map(|(&pair, &count)| (pair, count))
        .filter(is_copy)
        .map(|(pair, _)| pair.map(|worker| worker as usize))
        .collect();
    pairs.sort_unstable();
    pairs
}

/// Below this share of the median time on a task, an assignment is too fast.
pub const HASTE: f64 = 0.25;

/// Most of at least three assignments, whose times are given as shares of their tasks' medians.
pub fn too_fast(paces: &[f64]) -> bool {
    paces.len() >= 3 && 2 * paces.iter().filter(|&&pace| pace < HASTE).count() > paces.len()
}
