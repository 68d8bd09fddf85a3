//! Agreement on the labels of given items.

mod categories;
mod coefficients;
mod columns;
mod confusion;
mod scale;
mod table;
mod two_annotators;

pub use categories::{Categories, Distance, Level, ScaleOptions, Weights};
pub use coefficients::{Coefficient, Rated};
pub use columns::{AlphaOptions, Values, alpha};
pub use confusion::Confusion;
pub use table::{Repeat, Table};
