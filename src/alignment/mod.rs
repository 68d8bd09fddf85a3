//! Which of several annotators' units are the same unit. Agreement, consensus and grading all start from this.

mod assignment;
mod groups;
mod lexicon;
mod pairwise;
mod side;
mod text;

pub use groups::{Groups, Member, pairs_of};
pub use lexicon::{Facet, Lexicon};
pub use pairwise::{Alignment, AlignmentName, AlignmentRule, Overlap, overlap};
pub use side::{Side, SideLink, SideUnit};
pub use text::{Pair, Text, check_load};
