//! Pearson's correlation.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// Welford's running moments of pairs.
#[derive(Clone, Copy, Default)]
pub struct Correlation {
    pub n: f64,
    means: [f64; 2],
    squares: [f64; 2],
    product: f64,
}

impl Correlation {
    pub fn add(&mut self, pair: [f64; 2]) {
        self.n += 1.0;
        let before = [0, 1].map(|at| pair[at] - self.means[at]);
        self.means = [0, 1].map(|at| self.means[at] + before[at] / self.n);
        self.squares = [0, 1].map(|at| self.squares[at] + before[at] * (pair[at] - self.means[at]));
        self.product += before[0] * (pair[1] - self.means[1]);
    }

    /// Nothing for fewer than three pairs, or if either side is constant.
    pub fn r(&self) -> Option<f64> {
        let spread = (self.squares[0] * self.squares[1]).sqrt();
        (self.n > 2.0 && spread > 0.0).then(|| (self.product / spread).clamp(-1.0, 1.0))
    }

    /// Fisher's 95% interval.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let r = self.r()?;
        Some(if self.n > 3.0 {
            [-1.959_964, 1.959_964].map(|z| (r.atanh() + z / (self.n - 3.0).sqrt()).tanh())
        } else {
            [-1.0, 1.0]
        })
    }
}

/// The two-sided p of a correlation over `n` pairs.
pub fn p_value(r: f64, n: f64) -> f64 {
    let t = r.abs() * ((n - 2.0) / (1.0 - r * r)).sqrt();
    StudentsT::new(0.0, 1.0, n - 2.0).map_or(1.0, |student| 2.0 * student.cdf(-t))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_papers_correlation_has_its_p() {
        assert_eq!(format!("{:.4}", super::p_value(-0.40, 67.0)), "0.0008");
    }
}
