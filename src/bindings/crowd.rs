//! Merging crowd work, and making tasks.

use super::annotations::written_to_js;
use super::ratings::{corpus_from_js, corpus_to_js};
use super::{from_js, result_from_js, set, to_js};
use crate::Result;
use crate::crowd::{self, Crowd, CrowdOptions, TaskOptions};
use crate::model::Corpus;
use crate::reports::{self, ReportOptions};
use tsify::Ts;
use wasm_bindgen::prelude::*;

fn optional(corpus: Option<Ts<Corpus>>) -> Result<Option<Corpus>> {
    corpus.as_ref().map(corpus_from_js).transpose()
}

#[wasm_bindgen]
pub fn crowd(corpus: Ts<Corpus>, gold: Option<Ts<Corpus>>, options: Ts<CrowdOptions>) -> Result<Ts<Crowd>> {
    let mut crowd = crowd::crowd(&corpus_from_js(&corpus)?, optional(gold)?.as_ref(), &from_js(&options, "options")?)?;
    let consensus = corpus_to_js(std::mem::take(&mut crowd.consensus));
    let result = to_js(&crowd);
    set(&result.js_value(), "consensus", consensus);
    Ok(result)
}

#[wasm_bindgen(unchecked_return_type = "Written")]
pub fn tasks(
    corpus: Ts<Corpus>,
    gold: Option<Ts<Corpus>>,
    practice: Option<Ts<Corpus>>,
    options: Ts<TaskOptions>,
) -> Result<JsValue> {
    let (corpus, gold, practice) = (corpus_from_js(&corpus)?, optional(gold)?, optional(practice)?);
    crowd::tasks(&corpus, gold.as_ref(), practice.as_ref(), &from_js(&options, "options")?).map(written_to_js)
}

#[wasm_bindgen(js_name = reportCrowd, unchecked_return_type = "Written")]
pub fn report_crowd(crowd: Ts<Crowd>, options: Ts<ReportOptions>) -> Result<JsValue> {
    Ok(written_to_js(reports::crowd(&result_from_js(&crowd)?, &from_js(&options, "options")?)))
}
