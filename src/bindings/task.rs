//! What a task page calls.

use super::{from_js, to_js};
use crate::Result;
use crate::model::{Annotation, Document, ProfileChoice};
use crate::rules::load_profile;
use crate::task::{self, Grade, GradeOptions, Layout, Mode};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", expecting = "options")]
pub struct QuestionOptions {
    profile: Option<ProfileChoice>,
    /// What the task asked for. By default, `graph`, which grades everything.
    mode: Option<Mode>,
    /// The share of two units' union in which they may differ at no cost. By default, 0.2.
    tolerance: Option<f64>,
    /// By default, 0.7.
    pass_mark: Option<f64>,
}

#[wasm_bindgen]
pub fn layout(document: Ts<Document>, options: Ts<QuestionOptions>) -> Result<Ts<Layout>> {
    Ok(to_js(&task::layout(&from_js(&document, "document")?, from_js(&options, "options")?.profile.as_ref())?))
}

#[wasm_bindgen]
pub fn grade(
    document: Ts<Document>,
    right: Ts<Annotation>,
    given: Ts<Annotation>,
    options: Ts<QuestionOptions>,
) -> Result<Ts<Grade>> {
    let (document, QuestionOptions { profile, mode, tolerance, pass_mark }) =
        (from_js(&document, "document")?, from_js(&options, "options")?);
    let (profile, right, given) =
        (load_profile(profile.as_ref())?, from_js(&right, "right answer")?, from_js(&given, "answer")?);
    document.check_limits()?;
    let (asked, options) = (mode.unwrap_or(Mode::Graph).asked(), GradeOptions::new(tolerance, pass_mark)?);
    Ok(to_js(&task::grade(&document, [&profile.mapped(&right), &profile.mapped(&given)], asked, &profile, options)?))
}
