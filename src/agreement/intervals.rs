//! Seeded bootstrap intervals. Documents or items are dealt into blocks, and the blocks are resampled.

use super::measure::{Estimate, Ledger, Measure, Terms};
use fastrand::Rng;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};
use std::cell::OnceCell;

/// Up to this many documents or items, each is a block. Beyond, a block is a random sample of them, so the blocks are
/// still independent and alike, and an interval's cost stops growing.
const MOST_BLOCKS: usize = 400;
/// With fewer, a bootstrap interval covers the truth too rarely.
const FEWEST_BLOCKS: usize = 10;

/// A place in a seeded order. It depends on nothing but the name, so the order of the input never matters.
pub fn lot(name: &[u8], seed: u32) -> u64 {
    let fnv =
        name.iter().fold(0xCBF2_9CE4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    Rng::with_seed(fnv ^ u64::from(seed) << 32).u64(..)
}

/// The documents or the items that a sample consists of.
pub struct Frame {
    /// The least lot in each block but the first.
    starts: Vec<u64>,
    what: &'static str,
    resamples: usize,
    seed: u32,
    /// For each block, how often each resample draws it.
    draws: OnceCell<Vec<f32>>,
}

impl Frame {
    /// Things with one lot are one thing. So if two rounds share documents, their resamples are paired.
    pub fn new(mut lots: Vec<u64>, what: &'static str, resamples: usize, seed: u32) -> Self {
        lots.sort_unstable();
        lots.dedup();
        let blocks = lots.len().min(MOST_BLOCKS) as u64;
        let starts = (1..blocks).map(|block| lots[(block * lots.len() as u64 / blocks) as usize]).collect();
        Self { starts, what, resamples, seed, draws: OnceCell::new() }
    }

    /// 0 if no interval is wanted.
    pub fn blocks(&self) -> usize {
        if self.resamples == 0 { 0 } else { self.starts.len() + 1 }
    }

    pub fn block(&self, lot: u64) -> u32 {
        self.starts.partition_point(|&start| start <= lot) as u32
    }

    pub fn describe(&self) -> String {
        let blocks =
            if self.blocks() == MOST_BLOCKS { format!(" in {MOST_BLOCKS} random blocks") } else { String::new() };
        format!("{} resamples of the {}{blocks} (seed {})", self.resamples, self.what, self.seed)
    }

    fn draws(&self) -> &[f32] {
        self.draws.get_or_init(|| {
            let (blocks, mut rng) = (self.blocks(), Rng::with_seed(self.seed.into()));
            let (mut draws, mut counts) = (vec![0.0; blocks * self.resamples], vec![0u16; blocks]);
            for resample in 0..self.resamples {
                (0..blocks).for_each(|_| counts[rng.u32(..blocks as u32) as usize] += 1);
                for (block, count) in counts.iter_mut().enumerate() {
                    draws[block * self.resamples + resample] = std::mem::take(count).into();
                }
            }
            draws
        })
    }

    /// A measure's value in each resample; not finite where it has none.
    fn replicates(&self, value: f64, ledger: &Ledger) -> Vec<f64> {
        // Each sum is relative to its total, so single precision is enough.
        let sums = |part: fn(&Terms) -> f64| {
            let (total, mut sums) = (ledger.0.iter().map(part).sum::<f64>(), vec![0.0; self.resamples]);
            for (own, draws) in
                ledger.0.iter().map(part).zip(self.draws().chunks(self.resamples)).filter(|(own, _)| *own != 0.0)
            {
                let own = (own / total) as f32;
                sums.iter_mut().zip(draws).for_each(|(sum, draws)| *sum += draws * own);
            }
            sums
        };
        let ratios = |above: Vec<f32>, below: Vec<f32>| {
            above.into_iter().zip(below).map(|(above, below)| above / below.max(0.0))
        };
        let mut ratio: Vec<f32> = ratios(sums(|terms| terms.observed[0]), sums(|terms| terms.expected[0])).collect();
        if ledger.0.iter().any(|terms| terms.observed[1] != terms.expected[1]) {
            let weights = ratios(sums(|terms| terms.expected[1]), sums(|terms| terms.observed[1]));
            ratio.iter_mut().zip(weights).for_each(|(ratio, weights)| *ratio *= weights);
        }
        ratio.into_iter().map(|ratio| 1.0 - (1.0 - value) * f64::from(ratio)).collect()
    }

    /// Gives a measure the expanded percentile interval (Hesterberg 2015), which allows for a small sample as
    /// Student's t does.
    fn bound(&self, measure: &mut Measure, ledgers: &[&Ledger], replicates: impl FnOnce() -> Vec<f64>) {
        let Some(value) = measure.value.filter(|_| ledgers.iter().all(|ledger| ledger.is_kept())) else { return };
        let filled = |ledger: &&Ledger| ledger.0.iter().filter(|terms| terms.observed[1] > 0.0).count();
        let (blocks, what) = (ledgers.iter().map(filled).min().unwrap_or(0), self.what);
        if blocks < FEWEST_BLOCKS {
            let note = format!("too little data: an interval needs {FEWEST_BLOCKS} {what}, and there are {blocks}");
            return measure.interval_note = Some(note);
        }
        let mut values = replicates();
        values.retain(|value| value.is_finite());
        if values.len() < 40 {
            return measure.interval_note = Some("too few resamples have a value for an interval".into());
        }
        let n = blocks as f64;
        let t = StudentsT::new(0.0, 1.0, n - 1.0).expect("there are several blocks").inverse_cdf(0.025);
        let tail = (Normal::standard().cdf(t * (n / (n - 1.0)).sqrt()) * values.len() as f64) as usize;
        let [low, high] =
            [tail, values.len() - 1 - tail].map(|at| *values.select_nth_unstable_by(at, f64::total_cmp).1);
        if high - low < 1e-5 {
            measure.interval_note = Some(format!("all {what} give one value, so the interval understates the doubt"));
            return measure.interval = Some([value; 2]);
        }
        measure.interval = Some([low.min(value), high.max(value)]);
    }

    pub fn finish(&self, Estimate { mut measure, ledger, by_label }: Estimate) -> Measure {
        let value = measure.value.unwrap_or_default();
        self.bound(&mut measure, &[&ledger], || self.replicates(value, &ledger));
        if !by_label.is_empty() {
            measure.by_label = Some(by_label.into_iter().map(|(label, part)| (label, self.finish(part))).collect());
        }
        measure
    }

    /// `of` − `from`.
    pub fn difference(&self, of: &Estimate, from: &Estimate) -> Measure {
        let values = of.measure.value.zip(from.measure.value);
        let n = of.measure.n.min(from.measure.n);
        let mut measure = Measure::of(values.map(|(of, from)| of - from), n, "it is undefined on one side");
        self.bound(&mut measure, &[&of.ledger, &from.ledger], || {
            let [of, from] =
                [of, from].map(|side| self.replicates(side.measure.value.unwrap_or_default(), &side.ledger));
            of.iter().zip(from).map(|(of, from)| of - from).collect()
        });
        measure
    }
}
