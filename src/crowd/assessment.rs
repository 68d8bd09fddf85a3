//! How well each worker answers one kind of question, judged by the others' weighted vote.

use crate::agreement::labels::{Item, Table};
use rustc_hash::FxHashMap;

const ROUNDS: usize = 3;
/// What the crowd's accuracy weighs in a worker's weight, in answers.
const PRIOR: f64 = 3.0;
/// Even a worker at chance breaks a tie.
const LEAST_WEIGHT: f64 = 0.02;

/// A worker's answers that could be judged.
#[derive(Clone, Copy, Default)]
pub struct Record {
    pub trials: f64,
    pub agreed: f64,
    /// How many would be agreed if the answers had nothing to do with the items.
    pub chance: f64,
}

/// A figure with its 95% interval, and how many independent answers it rests on.
#[derive(Clone, Copy)]
pub struct Standing {
    pub value: f64,
    pub interval: [f64; 2],
    pub trials: f64,
}

pub struct Assessment<'a> {
    pub table: &'a Table,
    /// How much of an independent answer a rating is: less than one for a word of a span.
    pub worth: f64,
    pub records: Vec<Record>,
    /// The log-odds that a worker's answer adds.
    pub weights: Vec<f64>,
    /// Each item's answer by the weighted vote, or its known one.
    pub best: Vec<u32>,
}

/// One item's weighted votes.
struct Tally {
    scores: Vec<f64>,
    answers: Vec<u32>,
}

impl Tally {
    fn count(&mut self, table: &Table, item: &Item, weights: &[f64]) {
        self.answers.drain(..).for_each(|answer| self.scores[answer as usize] = 0.0);
        for [worker, answer] in table.ratings(item) {
            self.answers.extend((self.scores[answer as usize] == 0.0).then_some(answer));
            self.scores[answer as usize] += weights[worker as usize];
        }
    }

    /// The best answer, its score, and the score of the next.
    fn leaders(&self) -> (u32, [f64; 2]) {
        self.answers.iter().fold((0, [0.0; 2]), |(best, [first, second]), &answer| match self.scores[answer as usize] {
            score if score > first => (answer, [score, first]),
            score => (best, [first, second.max(score)]),
        })
    }
}

fn logit(share: f64) -> f64 {
    (share / (1.0 - share)).ln()
}

impl<'a> Assessment<'a> {
    pub fn new(table: &'a Table, workers: usize, known: &[Option<u32>], worth: f64) -> Self {
        let answers = table.values.iter().chain(known.iter().flatten()).max().map_or(0, |&last| last as usize + 1);
        let mut tally = Tally { scores: vec![0.0; answers], answers: Vec::new() };
        let mut assessment = Self { table, worth, records: Vec::new(), weights: vec![1.0; workers], best: Vec::new() };
        for _ in 0..ROUNDS {
            assessment.judge(&mut tally, known);
            let Self { records, weights, .. } = &mut assessment;
            let sum = |part: fn(&Record) -> f64| worth * records.iter().map(part).sum::<f64>();
            let [usual, chance] = [sum(|own| own.agreed) + 3.0, sum(|own| own.chance) + 1.0]
                .map(|hits| hits / (sum(|own| own.trials) + 4.0));
            for (weight, own) in weights.iter_mut().zip(&*records) {
                let shrunk =
                    |hits: f64, usual: f64| logit((worth * hits + PRIOR * usual) / (worth * own.trials + PRIOR));
                *weight = (shrunk(own.agreed, usual) - shrunk(own.chance, chance)).max(LEAST_WEIGHT);
            }
        }
        assessment
    }

    fn judge(&mut self, tally: &mut Tally, known: &[Option<u32>]) {
        let (table, mut uses) = (self.table, vec![0.0; tally.scores.len()]);
        let known = |item: &Item| known.get(item.index).copied().flatten();
        let is_judged = |item: &Item| item.ratings.len() > 1 || known(item).is_some();
        self.records = vec![Record::default(); self.weights.len()];
        self.best.clear();
        for item in table.items() {
            tally.count(table, &item, &self.weights);
            let (leader, [first, second]) = tally.leaders();
            self.best.push(known(&item).unwrap_or(leader));
            if !is_judged(&item) {
                continue;
            }
            uses[self.best[item.index] as usize] += 1.0;
            for [worker, answer] in table.ratings(&item) {
                // Without the worker's own vote, by how much their answer leads. A tie is half right.
                let lead = tally.scores[answer as usize]
                    - self.weights[worker as usize]
                    - if answer == leader { second } else { first };
                let by_others = if lead.abs() < 1e-9 { 0.5 } else { f64::from(lead > 0.0) };
                let record = &mut self.records[worker as usize];
                record.agreed += known(&item).map_or(by_others, |right| f64::from(answer == right));
                record.trials += 1.0;
            }
        }
        let judged: f64 = uses.iter().sum();
        for item in table.items().filter(is_judged) {
            table
                .ratings(&item)
                .for_each(|[worker, answer]| self.records[worker as usize].chance += uses[answer as usize] / judged);
        }
    }

    /// Agreement with the others beyond chance, with Wilson's interval. Nothing if chance would give it all.
    pub fn standing(&self, worker: usize) -> Option<Standing> {
        const Z: f64 = 1.959_964;
        let Record { trials, agreed, chance } = self.records[worker];
        let (n, share, chance) = (self.worth * trials, agreed / trials, chance / trials);
        let (middle, reach) =
            (share + Z * Z / (2.0 * n), Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt());
        let corrected = |share: f64| ((share - chance) / (1.0 - chance)).clamp(-1.0, 1.0);
        let interval = [-reach, reach].map(|reach| corrected((middle + reach) / (1.0 + Z * Z / n)));
        let value = corrected(share);
        (chance < 0.999).then_some(Standing {
            value,
            interval: [interval[0].min(value), interval[1].max(value)],
            trials: n,
        })
    }

    /// For each worker: the pairs of their answer with another's that are equal, and all such pairs.
    pub fn raw_agreement(&self) -> Vec<[usize; 2]> {
        let (mut pairs, mut counts) = (vec![[0; 2]; self.weights.len()], FxHashMap::<u32, usize>::default());
        for item in self.table.items() {
            let values = self.table.values(&item);
            // Counting again for each is quicker than a table, unless there are many.
            let is_crowded = values.len() > 16;
            counts.clear();
            values.iter().filter(|_| is_crowded).for_each(|&value| *counts.entry(value).or_default() += 1);
            for [worker, answer] in self.table.ratings(&item) {
                let same =
                    if is_crowded { counts[&answer] } else { values.iter().filter(|&&value| value == answer).count() };
                let [equal, all] = &mut pairs[worker as usize];
                (*equal, *all) = (*equal + same - 1, *all + values.len() - 1);
            }
        }
        pairs
    }
}
