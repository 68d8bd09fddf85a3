//! What a task page needs besides the rules: the pieces of a text to choose from, and the grading of an answer.

mod grading;
mod layout;

pub use grading::{Asked, Feedback, Grade, GradeOptions, Slip, grade};
pub use layout::{Layout, layout};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What a worker is asked to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Label sentences.
    #[default]
    Sentences,
    /// Choose sentences, and then label those.
    Split,
    /// Only choose sentences.
    Select,
    /// Label the given units.
    Label,
    /// Narrow the given units to phrases.
    Narrow,
    /// Mark and label any spans.
    Spans,
    /// Mark units, unless they are given, and link them.
    Graph,
}

impl Mode {
    pub fn asked(self) -> Asked {
        Asked {
            sentences: matches!(self, Self::Sentences | Self::Split | Self::Select),
            labels: self != Self::Select,
            links: self == Self::Graph,
        }
    }
}
