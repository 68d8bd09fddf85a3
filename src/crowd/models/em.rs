//! Dawid and Skene's (1979) model and MACE (Hovy et al. 2013), by expectation-maximisation from the votes' shares.

use super::{Ballot, iterate, normalise, replace};
use statrs::function::gamma::digamma;

/// A product of this many likelihoods cannot underflow.
const SAFE_FACTORS: usize = 16;

/// `maximise` gets the expected counts by worker, label given and true label, and each true label's total. It turns
/// them, in place, into likelihoods and the prior. Gives each item's belief in each label.
pub fn fit(ballot: &Ballot, iterations: Option<usize>, maximise: impl FnMut(&mut [f64], &mut [f64])) -> Vec<f64> {
    // With a constant number of labels, the inner loops are unrolled.
    match ballot.labels() {
        2 => fit_with::<2>(ballot, iterations, maximise),
        3 => fit_with::<3>(ballot, iterations, maximise),
        4 => fit_with::<4>(ballot, iterations, maximise),
        5 => fit_with::<5>(ballot, iterations, maximise),
        _ => fit_with::<0>(ballot, iterations, maximise),
    }
}

fn fit_with<const LABELS: usize>(
    ballot: &Ballot,
    iterations: Option<usize>,
    mut maximise: impl FnMut(&mut [f64], &mut [f64]),
) -> Vec<f64> {
    let (table, labels) = (ballot.table, if LABELS > 0 { LABELS } else { ballot.labels() });
    let cells: Vec<u32> = table
        .annotators
        .iter()
        .zip(&table.values)
        .map(|(worker, value)| (worker * labels as u32 + value) * labels as u32)
        .collect();
    let (mut beliefs, mut model, mut prior) =
        (ballot.shares(), vec![0.0; ballot.workers * labels * labels], vec![0.0; labels]);
    let (mut fixed, mut any) = ([0.0; LABELS], vec![0.0; labels]);
    iterate(iterations, || {
        let labels = if LABELS > 0 { LABELS } else { labels };
        let row = if LABELS > 0 { &mut fixed[..] } else { &mut any[..labels] };
        let (model, prior) = (&mut model[..], &mut prior[..labels]);
        model.fill(0.0);
        prior.fill(0.0);
        for (item, belief) in table.items().zip(beliefs.chunks_exact(labels)) {
            row.copy_from_slice(belief);
            prior.iter_mut().zip(&*row).for_each(|(total, belief)| *total += belief);
            for &cell in &cells[item.ratings] {
                model[cell as usize..][..labels].iter_mut().zip(&*row).for_each(|(count, belief)| *count += belief);
            }
        }
        maximise(model, prior);
        let mut change = 0.0;
        for (item, belief) in table.items().zip(beliefs.chunks_exact_mut(labels)) {
            if item.ratings.is_empty() || ballot.known(item.index).is_some() {
                continue;
            }
            row.copy_from_slice(prior);
            for some in cells[item.ratings].chunks(SAFE_FACTORS) {
                for &cell in some {
                    row.iter_mut()
                        .zip(&model[cell as usize..][..labels])
                        .for_each(|(belief, likelihood)| *belief *= likelihood);
                }
                normalise(row);
            }
            change += replace(belief, row);
        }
        change / table.item_count() as f64
    });
    beliefs
}

/// Each worker has a matrix of confusions.
pub fn dawid_skene(model: &mut [f64], prior: &mut [f64]) {
    // What a worker has never done is unlikely, not impossible.
    const UNSEEN: f64 = 1e-3;
    let labels = prior.len();
    for worker in model.chunks_exact_mut(labels * labels) {
        for truth in 0..labels {
            let total: f64 = worker[truth..].iter().step_by(labels).map(|count| count + UNSEEN).sum();
            worker[truth..].iter_mut().step_by(labels).for_each(|count| *count = (*count + UNSEEN) / total);
        }
    }
    prior.iter_mut().for_each(|count| *count += UNSEEN);
    normalise(prior);
}

/// Each worker either knows the label, or guesses by a habit of their own. The update is the paper's variational one,
/// with its priors.
pub fn mace(ballot: &Ballot) -> impl FnMut(&mut [f64], &mut [f64]) + use<> {
    const COMPETENCE_PRIOR: f64 = 0.5;
    const HABIT_PRIOR: f64 = 10.0;
    let labels = ballot.labels();
    // For each worker and label: the chance that they knew it, if they gave it and it is right.
    let mut knowing = vec![0.5 / (0.5 + 0.5 / labels as f64); ballot.workers * labels];
    let mut guessed = vec![0.0; labels];
    move |model, prior| {
        for (worker, knowing) in model.chunks_exact_mut(labels * labels).zip(knowing.chunks_exact_mut(labels)) {
            let mut knew = 0.0;
            for (label, counts) in worker.chunks_exact(labels).enumerate() {
                knew += counts[label] * knowing[label];
                guessed[label] = counts.iter().sum::<f64>() - counts[label] * knowing[label];
            }
            let guesses: f64 = guessed.iter().sum();
            let (all, all_habits) =
                (digamma(knew + guesses + 2.0 * COMPETENCE_PRIOR), digamma(guesses + labels as f64 * HABIT_PRIOR));
            let [knows, guesses] = [knew, guesses].map(|count| (digamma(count + COMPETENCE_PRIOR) - all).exp());
            for (label, likelihoods) in worker.chunks_exact_mut(labels).enumerate() {
                let by_guess = guesses * (digamma(guessed[label] + HABIT_PRIOR) - all_habits).exp();
                likelihoods.fill(by_guess);
                likelihoods[label] += knows;
                knowing[label] = knows / likelihoods[label];
            }
        }
        prior.fill(1.0 / labels as f64);
    }
}
