//! How far apart two labels are. Labels are numbered from 0, and no distance is above 1.

use std::borrow::Cow;
use std::rc::Rc;

#[derive(Clone)]
pub enum Scale {
    Nominal,
    /// One label against all the others.
    OneLabel(u32),
    /// Krippendorff's ordinal metric, which depends on how often each label is used. Labels are numbered in order.
    Ranks,
    /// The squared difference of the labels' positions.
    Squared(Vec<f64>),
    /// Any other distance. Its cost grows with the square of the number of labels.
    Pairwise(Rc<dyn Fn(usize, usize) -> f64>),
}

/// Positions from 0 to 1, whatever the size of the numbers.
pub fn normalised(numbers: &[f64]) -> Vec<f64> {
    let (min, max) = numbers.iter().fold((f64::MAX, f64::MIN), |(min, max), &x| (min.min(x / 2.0), max.max(x / 2.0)));
    numbers.iter().map(|x| if max > min { (x / 2.0 - min) / (max - min) } else { 0.0 }).collect()
}

impl Scale {
    /// The scale for labels that are used this often.
    pub fn fitted(&self, counts: &[f64]) -> Cow<'_, Self> {
        let Self::Ranks = self else { return Cow::Borrowed(self) };
        let mut below = 0.0;
        let middle = |&count: &f64| {
            below += count;
            below - count / 2.0
        };
        Cow::Owned(Self::Squared(normalised(&counts.iter().map(middle).collect::<Vec<_>>())))
    }

    /// The sum of the distances of all ordered pairs of values. `counts` is scratch space, and is all zero between calls.
    #[inline]
    pub fn spread(&self, values: &[u32], counts: &mut [u32]) -> f64 {
        let size = values.len() as f64;
        match self {
            Self::Nominal => {
                let mut alike = 0u64;
                for &value in values {
                    alike += u64::from(counts[value as usize]);
                    counts[value as usize] += 1;
                }
                values.iter().for_each(|&value| counts[value as usize] = 0);
                size * (size - 1.0) - 2.0 * alike as i64 as f64
            }
            Self::OneLabel(label) => {
                let own = values.iter().filter(|&value| value == label).count() as f64;
                2.0 * own * (size - own)
            }
            Self::Squared(positions) => {
                // Measured from one of the values, equal ones give exactly 0.
                let from = values.first().map_or(0.0, |&first| positions[first as usize]);
                let offsets = values.iter().map(|&value| positions[value as usize] - from);
                let (sum, squares) = offsets.fold((0.0, 0.0), |(sum, squares), x| (sum + x, squares + x * x));
                2.0 * (size * squares - sum * sum)
            }
            Self::Pairwise(distance) => {
                values.iter().for_each(|&value| counts[value as usize] += 1);
                let take =
                    |&value: &u32| Some((value as usize, f64::from(std::mem::take(&mut counts[value as usize]))));
                let distinct: Vec<(usize, f64)> =
                    values.iter().filter_map(take).filter(|&(_, count)| count > 0.0).collect();
                let pairs = distinct.iter().enumerate().flat_map(|(at, a)| distinct[..at].iter().map(move |b| (a, b)));
                pairs.map(|(a, b)| 2.0 * a.1 * b.1 * distance(a.0, b.0)).sum()
            }
            Self::Ranks => unreachable!("ranks are fitted first"),
        }
    }

    /// For each label that `wanted` has any of, its total distance from all of `amounts`.
    pub fn pull(&self, amounts: &[f64], wanted: &[f64]) -> Vec<f64> {
        let total: f64 = amounts.iter().sum();
        match self {
            Self::Nominal => amounts.iter().map(|own| total - own).collect(),
            &Self::OneLabel(label) => {
                let own = amounts[label as usize];
                (0..amounts.len() as u32).map(|other| if other == label { total - own } else { own }).collect()
            }
            Self::Squared(positions) => {
                let from = amounts.iter().position(|&amount| amount > 0.0).map_or(0.0, |first| positions[first]);
                let mean = from + amounts.iter().zip(positions).map(|(n, x)| n * (x - from)).sum::<f64>() / total;
                let squares: f64 = amounts.iter().zip(positions).map(|(n, x)| n * (x - mean).powi(2)).sum();
                positions.iter().map(|x| total * (x - mean).powi(2) + squares).collect()
            }
            Self::Pairwise(distance) => {
                let used: Vec<_> = amounts.iter().copied().enumerate().filter(|&(_, amount)| amount > 0.0).collect();
                let pull = |own: usize| used.iter().map(|&(other, amount)| amount * distance(own, other)).sum();
                (0..amounts.len()).map(|own| if wanted[own] > 0.0 { pull(own) } else { 0.0 }).collect()
            }
            Self::Ranks => unreachable!("ranks are fitted first"),
        }
    }
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
