//! Agreement on graphs.

pub mod three_levels;
