//! The documented limits. Past one comes a quick refusal that names it.

use crate::{Error, ErrorCode, Result};

/// How every refusal begins.
pub(crate) const PAST: &str = "past the limit of";

pub struct Limit {
    pub most: usize,
    name: &'static str,
}

pub const INPUT_BYTES: Limit = Limit { most: 256 << 20, name: "256 MB of input, unpacked, in one call" };
pub const XML_BYTES: Limit = Limit { most: 64 << 20, name: "64 MB in one XML file" };
pub const NESTING: Limit = Limit { most: 128, name: "128 levels of nesting" };
pub const TEXT_LENGTH: Limit = Limit { most: 10_000_000, name: "10 million UTF-16 code units in one text" };
pub const UNITS: Limit = Limit { most: 100_000, name: "100,000 units in one annotation" };
pub const RATINGS: Limit = Limit { most: 10_000_000, name: "10 million ratings" };
pub const TOKENS: Limit = Limit { most: 200_000, name: "200,000 tokens in one parse" };
pub const CANDIDATE_PAIRS: Limit =
    Limit { most: 4_000_000, name: "4 million pairs of units to compare between two annotations" };
pub const COMPARED_UNITS: Limit =
    Limit { most: 20_000_000, name: "20 million units to compare, over all pairs of annotations" };
pub const RATING_PAIRS: Limit =
    Limit { most: 100_000_000, name: "100 million pairs of ratings for Cohen's kappa or Scott's pi" };
pub const PAIRWISE_LABELS: Limit =
    Limit { most: 10_000, name: "10,000 distinct labels for ratios, sets, linear weights or a table of distances" };
pub const RESAMPLES: Limit = Limit { most: 20_000, name: "20,000 resamples" };
pub const MODEL_CELLS: Limit =
    Limit { most: 30_000_000, name: "30 million cells in a crowd model: workers × labels², or items × labels" };
pub const GROUPS: Limit = Limit { most: 100, name: "100 groups to compare" };
pub const GAMMA_TUPLES: Limit = Limit { most: 200_000, name: "200,000 candidate tuples in one alignment for gamma" };
pub const PAPERS: Limit = Limit { most: 2_000, name: "2,000 papers in one collection" };
pub const PAPER_LENGTH: Limit = Limit { most: 4 << 20, name: "4 MB of text in one paper or draft" };
pub const ROUGE_WORDS: Limit = Limit { most: 50_000, name: "50,000 words in one text for ROUGE" };

impl Limit {
    pub fn check(&self, amount: usize) -> Result<()> {
        if amount > self.most { Err(self.exceeded()) } else { Ok(()) }
    }

    pub fn exceeded(&self) -> Error {
        ErrorCode::LimitExceeded.because(format!("{PAST} {}", self.name))
    }
}
