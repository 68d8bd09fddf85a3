//! Checks argument annotations, measures agreement between annotators, and parses arguments.
//!
//! Data flows one way: bytes → [`formats`] → [`model`] → [`rules`], [`agreement`], [`crowd`] or [`parser`] → plain results.
//!
//! ```
//! use argree::formats::{File, ReadOptions, read};
//! use argree::rules::{CheckOptions, check};
//!
//! let file = |name: &str, text: &str| File { name: name.into(), bytes: text.into() };
//! let files = vec![
//!     file("a/cars.txt", "Cars should go. They pollute."),
//!     file("a/cars.ann", "T1\tclaim 0 15\tCars should go.\nR1\tsupports Arg1:T2 Arg2:T1\n"),
//! ];
//! let corpus = read(files, &ReadOptions::default())?;
//! let report = check(&corpus, &CheckOptions::default())?;
//! assert_eq!(report.diagnostics[0].rule, "dangling-reference");
//! # Ok::<(), argree::Error>(())
//! ```

#[cfg(feature = "annotations")]
pub mod adjudication;
#[cfg(feature = "annotations")]
pub mod agreement;
#[cfg(feature = "task")]
#[doc(hidden)]
pub mod alignment;
#[cfg(any(feature = "annotations", feature = "parser"))]
mod arborescence;
#[cfg(any(feature = "annotations", feature = "review"))]
#[cfg_attr(not(feature = "annotations"), allow(dead_code))]
mod arranging;
#[cfg(target_arch = "wasm32")]
mod bindings;
#[cfg(feature = "annotations")]
pub mod crowd;
mod error;
#[cfg(feature = "annotations")]
pub mod formats;
#[cfg(any(feature = "annotations", feature = "review"))]
#[cfg_attr(not(feature = "annotations"), allow(dead_code, unused_imports))]
mod input;
pub mod limits;
pub mod model;
#[cfg(feature = "parser")]
pub mod parser;
#[cfg(feature = "annotations")]
pub mod reports;
#[cfg(feature = "review")]
pub mod review;
#[cfg(any(feature = "check", feature = "parser"))]
pub mod rules;
mod sorting;
#[cfg(feature = "task")]
pub mod task;
pub mod text;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

pub use error::{Error, ErrorCode, Result};
