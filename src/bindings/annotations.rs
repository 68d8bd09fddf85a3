//! Reading, checking and comparing.

use super::{from_js, from_value, to_js};
use crate::agreement::{self, AgreeOptions, Agreement};
use crate::formats::{self, File, ReadOptions};
use crate::model::Corpus;
use crate::rules::{self, CheckOptions, CheckReport};
use crate::{ErrorCode, Result, limits};
use js_sys::{ArrayBuffer, Uint8Array};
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

#[wasm_bindgen]
pub fn read(
    #[wasm_bindgen(unchecked_param_type = "InputFile[]")] files: JsValue,
    options: Ts<ReadOptions>,
) -> Result<Ts<Corpus>> {
    let view = |file: InputFile| match file.bytes {
        bytes if bytes.is_instance_of::<ArrayBuffer>() => Ok((file.name, Uint8Array::new(&bytes))),
        bytes if bytes.is_instance_of::<Uint8Array>() => Ok((file.name, bytes.unchecked_into())),
        _ => Err(ErrorCode::InvalidArgument
            .because("its bytes must be a Uint8Array or an ArrayBuffer")
            .in_file(&file.name)),
    };
    let views = from_value::<Vec<InputFile>>(&files, "files")?.into_iter().map(view).collect::<Result<Vec<_>>>()?;
    // Too much input is refused before any of it is copied.
    limits::INPUT_BYTES
        .check(views.iter().fold(0, |total, (_, view)| (view.length() as usize).saturating_add(total)))?;
    let files = views.into_iter().map(|(name, view)| File { name, bytes: view.to_vec() }).collect();
    Ok(to_js(&formats::read(files, &from_js(&options, "options")?)?))
}

#[wasm_bindgen]
pub fn check(corpus: Ts<Corpus>, options: Ts<CheckOptions>) -> Result<Ts<CheckReport>> {
    Ok(to_js(&rules::check(&from_js(&corpus, "corpus")?, &from_js(&options, "options")?)?))
}

#[wasm_bindgen]
pub fn agree(corpus: Ts<Corpus>, options: Ts<AgreeOptions>) -> Result<Ts<Agreement>> {
    Ok(to_js(&agreement::agree(&from_js(&corpus, "corpus")?, &from_js(&options, "options")?)?))
}
