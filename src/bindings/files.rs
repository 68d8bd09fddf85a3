//! Files on their way in and out, as bytes.

use super::{set, to_value};
use crate::input::File;
use crate::{ErrorCode, Result, limits};
use js_sys::{Array, ArrayBuffer, Object, Uint8Array};
use serde::Deserialize;
use tsify::Tsify;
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

/// As `Written`.
pub fn files_to_js(files: Vec<File>, notes: &[String]) -> JsValue {
    let file_to_js = |file: File| {
        let object = Object::new();
        set(&object, "name", file.name);
        set(&object, "bytes", Uint8Array::from(&file.bytes[..]));
        object
    };
    let result = Object::new();
    set(&result, "files", files.into_iter().map(file_to_js).collect::<Array>());
    set(&result, "notes", to_value(&notes));
    result.into()
}
