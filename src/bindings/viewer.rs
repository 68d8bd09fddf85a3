//! What a viewer needs besides the figures: overlays, adjudication, and more about its input.

use super::files::files_from_js;
use super::ratings::{corpus_from_js, corpus_to_js};
use super::{from_js, set, to_js, to_value};
use crate::Result;
use crate::adjudication::{self, Adjudication, Decision, ItemTable};
use crate::agreement::AgreeOptions;
use crate::formats::{self, ReadOptions};
use crate::model::{Annotation, Corpus, Document};
use js_sys::Object;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "Overlay[]")]
pub fn overlay(corpus: Ts<Corpus>, options: Ts<AgreeOptions>) -> Result<JsValue> {
    Ok(to_value(&adjudication::overlay(&corpus_from_js(&corpus)?, &from_js(&options, "options")?)?))
}

#[wasm_bindgen]
pub fn adjudicate(
    document: Ts<Document>,
    annotation: Ts<Annotation>,
    decision: Option<Ts<Decision>>,
    options: Ts<AgreeOptions>,
) -> Result<Ts<Adjudication>> {
    let (document, annotation) = (from_js(&document, "document")?, from_js(&annotation, "annotation")?);
    let decision = decision.map(|decision| from_js(&decision, "decision")).transpose()?;
    Ok(to_js(&adjudication::adjudicate(&document, annotation, decision.as_ref(), &from_js(&options, "options")?)?))
}

/// `read` and `inspect` in one pass, and a checksum by which to know the files again.
#[wasm_bindgen(js_name = readInspected, unchecked_return_type = "{ corpus: Corpus; inspection: Inspection; checksum: string }")]
pub fn read_inspected(
    #[wasm_bindgen(unchecked_param_type = "InputFile[]")] files: JsValue,
    options: Ts<ReadOptions>,
) -> Result<JsValue> {
    let (files, result) = (files_from_js(&files)?, Object::new());
    set(&result, "checksum", formats::checksum(&files));
    let (corpus, inspection) = formats::read_inspected(files, &from_js(&options, "options")?)?;
    set(&result, "inspection", to_value(&inspection));
    set(&result, "corpus", corpus_to_js(corpus));
    Ok(result.into())
}

#[wasm_bindgen(js_name = tableColumns)]
pub fn table_columns(
    #[wasm_bindgen(unchecked_param_type = "InputFile[]")] files: JsValue,
    options: Ts<ReadOptions>,
) -> Result<Vec<String>> {
    formats::table_columns(files_from_js(&files)?, &from_js(&options, "options")?)
}

#[wasm_bindgen]
pub fn items(corpus: Ts<Corpus>, options: Ts<AgreeOptions>) -> Result<Ts<ItemTable>> {
    Ok(to_js(&adjudication::items(&corpus_from_js(&corpus)?, &from_js(&options, "options")?)))
}
