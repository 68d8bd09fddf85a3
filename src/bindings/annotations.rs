//! Reading, writing and fixing.

use super::ratings::{corpus_from_js, corpus_to_js};
use super::{from_js, set, to_js, to_value};
use crate::formats::{self, File, Inspection, ReadOptions, WriteOptions};
use crate::model::Corpus;
use crate::rules::{self, CheckOptions};
use crate::{ErrorCode, Result, limits};
use js_sys::{Array, ArrayBuffer, Object, Uint8Array};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Deserialize, Tsify)]
#[serde(expecting = "a file, as { name, bytes }")]
pub struct InputFile {
    /// A path. Its folders tell annotators apart.
    name: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array | ArrayBuffer")]
    bytes: JsValue,
}

#[wasm_bindgen(typescript_custom_section)]
const WRITTEN: &str = "
export interface Written {
    files: { name: string; bytes: Uint8Array<ArrayBuffer> }[];
    /** What the format could not hold. */
    notes: string[];
}
";

pub fn files_from_js(files: &JsValue) -> Result<Vec<File>> {
    let view = |file: InputFile| match file.bytes {
        bytes if bytes.is_instance_of::<ArrayBuffer>() => Ok((file.name, Uint8Array::new(&bytes))),
        bytes if bytes.is_instance_of::<Uint8Array>() => Ok((file.name, bytes.unchecked_into())),
        _ => Err(ErrorCode::InvalidArgument
            .because("its bytes must be a Uint8Array or an ArrayBuffer")
            .in_file(&file.name)),
    };
    let files: Vec<InputFile> = serde_wasm_bindgen::from_value(files.clone()).map_err(|error| {
        let cause = JsValue::from(error).unchecked_into::<js_sys::Error>().message();
        ErrorCode::InvalidArgument.because(format!("the files must be a list of {{ name, bytes }}: {cause}"))
    })?;
    let views = files.into_iter().map(view).collect::<Result<Vec<_>>>()?;
    // Too much input is refused before any of it is copied.
    limits::INPUT_BYTES
        .check(views.iter().fold(0, |total, (_, view)| (view.length() as usize).saturating_add(total)))?;
    Ok(views.into_iter().map(|(name, view)| File { name, bytes: view.to_vec() }).collect())
}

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
    let file_to_js = |file: File| {
        let object = Object::new();
        set(&object, "name", file.name);
        set(&object, "bytes", Uint8Array::from(&file.bytes[..]));
        object
    };
    let result = Object::new();
    set(&result, "files", written.files.into_iter().map(file_to_js).collect::<Array>());
    set(&result, "notes", to_value(&written.notes));
    result.into()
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
