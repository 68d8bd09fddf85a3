//! The default model: Dawid and Skene's, made safe for workers who gave few ratings.
//!
//! A worker's confusions are drawn toward the whole crowd's, scaled by the worker's own rate of error. And an item is
//! judged by what its workers did on the other items (collapsed variational Bayes; Asuncion et al. 2009), so no one
//! vouches for themself. With nothing known of the workers, the result is close to the majority's.

use super::{Ballot, iterate, normalise, replace};

/// What the crowd's confusions weigh in each row of a worker's, in ratings.
const ROW_PRIOR: f64 = 8.0;
/// What the crowd's rate of error weighs in a worker's, in errors.
const RATE_PRIOR: f64 = 1.0;
/// What even confusions weigh in each row of the crowd's, and even shares in each label's, in ratings and in items.
const CROWD_PRIOR: f64 = 20.0;

/// The crowd against its own majority: for each true label its share, its rate of error, and how its errors fall.
struct Crowd {
    prior: Vec<f64>,
    errs: Vec<f64>,
    /// By label given, then true label.
    errors: Vec<f64>,
}

impl Crowd {
    fn new(ballot: &Ballot, shares: &[f64]) -> Self {
        let labels = ballot.labels();
        let (mut prior, mut counts) = (vec![CROWD_PRIOR; labels], vec![0.0; labels * labels]);
        for (item, row) in ballot.table.items().zip(shares.chunks(labels)).filter(|(item, _)| item.ratings.len() > 1) {
            let most = row.iter().copied().fold(0.0, f64::max);
            let winners = || (0..labels).filter(|&label| row[label] == most);
            let weight = 1.0 / winners().count() as f64;
            for truth in winners() {
                prior[truth] += weight;
                ballot.table.values(&item).iter().for_each(|&value| counts[value as usize * labels + truth] += weight);
            }
        }
        let right: f64 = (0..labels).map(|label| counts[label * (labels + 1)]).sum();
        let usual = 1.0 - (right + 3.0) / (counts.iter().sum::<f64>() + 4.0);
        let mut errs = Vec::new();
        for truth in 0..labels {
            let right = std::mem::take(&mut counts[truth * (labels + 1)]) + CROWD_PRIOR * (1.0 - usual);
            let wrong = || (0..labels).filter(move |&given| given != truth).map(move |given| given * labels + truth);
            wrong().for_each(|cell| counts[cell] += CROWD_PRIOR * usual / (labels - 1) as f64);
            let errors: f64 = wrong().map(|cell| counts[cell]).sum();
            wrong().for_each(|cell| counts[cell] /= errors);
            errs.push(errors / (errors + right));
        }
        normalise(&mut prior);
        Self { prior, errs, errors: counts }
    }
}

/// What the workers are expected to have done.
struct Counts {
    /// By worker, label given and true label.
    given: Vec<f64>,
    /// By worker and true label.
    seen: Vec<f64>,
    /// For each worker: their errors, and those that the crowd would make on their items.
    errors: Vec<[f64; 2]>,
}

impl Counts {
    fn add(&mut self, [worker, value]: [usize; 2], belief: &[f64], crowd: &Crowd, sign: f64) {
        let labels = belief.len();
        let (given, seen) = (
            &mut self.given[(worker * labels + value) * labels..][..labels],
            &mut self.seen[worker * labels..][..labels],
        );
        let mut usual = 0.0;
        for (((given, seen), belief), errs) in given.iter_mut().zip(seen).zip(belief).zip(&crowd.errs) {
            *given += sign * belief;
            *seen += sign * belief;
            usual += belief * errs;
        }
        let [own, expected] = &mut self.errors[worker];
        (*own, *expected) = (*own + sign * (1.0 - belief[value]), *expected + sign * usual);
    }

    /// Multiplies the beliefs by the likelihood of a worker's label.
    fn weigh(&self, [worker, value]: [usize; 2], row: &mut [f64], crowd: &Crowd) {
        let (labels, [own, expected]) = (row.len(), self.errors[worker]);
        let (rate, guessing) = ((own + RATE_PRIOR) / (expected + RATE_PRIOR), 1.0 - 1.0 / labels as f64);
        let (given, seen) =
            (&self.given[(worker * labels + value) * labels..][..labels], &self.seen[worker * labels..][..labels]);
        for (truth, belief) in row.iter_mut().enumerate() {
            let errs = (rate * crowd.errs[truth]).min(guessing.max(crowd.errs[truth]));
            let usual = if truth == value { 1.0 - errs } else { errs * crowd.errors[value * labels + truth] };
            *belief *= (given[truth].max(0.0) + ROW_PRIOR * usual) / (seen[truth] + ROW_PRIOR);
        }
    }
}

/// Gives each item's belief in each label.
pub fn fit(ballot: &Ballot, iterations: Option<usize>) -> Vec<f64> {
    let (table, labels, mut beliefs) = (ballot.table, ballot.labels(), ballot.shares());
    let crowd = Crowd::new(ballot, &beliefs);
    let zeros = |count| vec![0.0; ballot.workers * count];
    let mut counts =
        Counts { given: zeros(labels * labels), seen: zeros(labels), errors: vec![[0.0; 2]; ballot.workers] };
    let ratings = |item: &_| table.ratings(item).map(|rating| rating.map(|code| code as usize));
    // An item that one worker rated says nothing of that worker.
    let is_telling =
        |item: &crate::agreement::labels::Item| item.ratings.len() > 1 || ballot.known(item.index).is_some();
    for (item, belief) in table.items().zip(beliefs.chunks(labels)).filter(|(item, _)| is_telling(item)) {
        ratings(&item).for_each(|rating| counts.add(rating, belief, &crowd, 1.0));
    }
    let mut row = vec![0.0; labels];
    iterate(iterations, || {
        let mut change = 0.0;
        for (item, belief) in
            table.items().zip(beliefs.chunks_mut(labels)).filter(|(item, _)| ballot.known(item.index).is_none())
        {
            row.copy_from_slice(&crowd.prior);
            let weight = f64::from(is_telling(&item));
            for (index, rating) in ratings(&item).enumerate() {
                counts.add(rating, belief, &crowd, -weight);
                counts.weigh(rating, &mut row, &crowd);
                if index % 8 == 7 {
                    normalise(&mut row);
                }
            }
            normalise(&mut row);
            change += replace(belief, &row);
            ratings(&item).for_each(|rating| counts.add(rating, belief, &crowd, weight));
        }
        change / table.item_count() as f64
    });
    // A label that nobody gave an item is no answer to it, however common it is elsewhere.
    for (item, belief) in
        table.items().zip(beliefs.chunks_mut(labels)).filter(|(item, _)| ballot.known(item.index).is_none())
    {
        row.fill(0.0);
        table.values(&item).iter().for_each(|&value| row[value as usize] = 1.0);
        belief.iter_mut().zip(&row).for_each(|(belief, was_given)| *belief *= was_given);
    }
    beliefs
}
