//! Reading, writing and fixing.

use super::files::{InputFile, files_from_js, files_to_js};
use super::ratings::{corpus_from_js, corpus_to_js};
use super::{from_js, set, to_js, to_value};
use crate::Result;
use crate::formats::{self, Inspection, ReadOptions, WriteOptions};
use crate::model::Corpus;
use crate::rules::{self, CheckOptions};
use js_sys::{Array, Object};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn read(
    #[wasm_bindgen(unchecked_param_type = "InputFile[]")] files: JsValue,
    options: Ts<ReadOptions>,
) -> Result<Ts<Corpus>> {
    formats::read(files_from_js(&files)?, &from_js(&options, "options")?).map(corpus_to_js)
}

#[wasm_bindgen]
pub fn inspect(
    #[wasm_bindgen(unchecked_param_type = "InputFile[]")] files: JsValue,
    options: Ts<ReadOptions>,
) -> Result<Ts<Inspection>> {
    Ok(to_js(&formats::inspect(files_from_js(&files)?, &from_js(&options, "options")?)?))
}

#[wasm_bindgen(unchecked_return_type = "Written")]
pub fn write(corpus: Ts<Corpus>, options: Ts<WriteOptions>) -> Result<JsValue> {
    formats::write(&corpus_from_js(&corpus)?, &from_js(&options, "options")?).map(written_to_js)
}

pub fn written_to_js(written: formats::Written) -> JsValue {
    files_to_js(written.files, &written.notes)
}

#[wasm_bindgen(js_name = readProfile, unchecked_return_type = "Profile")]
pub fn read_profile(file: Ts<InputFile>) -> Result<JsValue> {
    let file = files_from_js(&Array::of1(&file.js_value()))?.remove(0);
    Ok(to_value(&formats::read_profile(file)?))
}

#[wasm_bindgen(unchecked_return_type = "{ corpus: Corpus; fixed: number }")]
pub fn fix(corpus: Ts<Corpus>, options: Ts<CheckOptions>) -> Result<JsValue> {
    let (mut corpus, result) = (corpus_from_js(&corpus)?, Object::new());
    set(&result, "fixed", rules::fix(&mut corpus, &from_js(&options, "options")?)?);
    set(&result, "corpus", corpus_to_js(corpus));
    Ok(result.into())
}
