//! Agreement on the labels of given items.

mod categories;
mod coefficients;
mod columns;
mod confusion;
mod ratings;
mod scale;
mod table;
mod two_annotators;

pub use categories::{Categories, Distance, Level, ScaleOptions, Weights, name, number};
pub use coefficients::{Coefficient, Rated};
pub use columns::{AlphaOptions, Values, alpha};
pub use confusion::Confusion;
pub use ratings::RatingTable;
pub use scale::normalised;
pub use table::{Item, PairTable, Table};
