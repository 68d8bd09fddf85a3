//! The only module that knows JavaScript. Plain data goes in and out; errors are `Error` objects with a `code`.

#[cfg(feature = "annotations")]
mod annotations;
#[cfg(feature = "check")]
mod check;
#[cfg(feature = "parser")]
mod parser;
mod ratings;

use crate::{Error, ErrorCode, Result};
use js_sys::Reflect;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Deserializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const JSON: &str = "
export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };
export type Attributes = Record<string, Json>;
";

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        thrown.set_name("ArgreeError");
        set(&thrown, "code", to_value(&error.code));
        error.file.into_iter().for_each(|file| set(&thrown, "file", file));
        error.line.into_iter().for_each(|line| set(&thrown, "line", line));
        thrown.into()
    }
}

fn set(object: &JsValue, name: &str, value: impl Into<JsValue>) {
    Reflect::set(object, &name.into(), &value.into()).expect("a plain object takes new properties");
}

/// The engine builds a result from JSON several times faster than wasm can, field by field.
fn to_value(value: &impl Serialize) -> JsValue {
    let json = serde_json::to_string(value).expect("results are plain data");
    js_sys::JSON::parse(&json).expect("serde_json writes JSON")
}

fn to_js<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    Ts::new_unchecked(to_value(value))
}

/// `what` names the argument in an error.
fn from_value<T: DeserializeOwned>(value: &JsValue, what: &str) -> Result<T> {
    T::deserialize(Deserializer::from(value.clone())).map_err(|error| {
        // Tracking the path is slow, so it is done on a second try.
        let again = serde_path_to_error::deserialize::<_, T>(Deserializer::from(value.clone())).err();
        let path = again.filter(|again| again.path().iter().len() > 0).map(|again| format!(", at {}", again.path()));
        let cause = JsValue::from(error).unchecked_into::<js_sys::Error>().message();
        ErrorCode::InvalidArgument.because_of_serde(format!("in the {what}{}: {cause}", path.unwrap_or_default()))
    })
}

/// As [`from_value`], but twice as fast on much data, by way of JSON. That would turn NaN into `null`, so a value
/// with any `null`, like one with any fault, is read directly after all.
fn from_large_value<T: DeserializeOwned>(value: &JsValue, what: &str) -> Result<T> {
    let json = js_sys::JSON::stringify(value).ok().and_then(|json| json.as_string());
    let quick = json.filter(|json| ![":null", ",null", "[null"].iter().any(|null| json.contains(null)));
    quick.and_then(|json| serde_json::from_str(&json).ok()).map_or_else(|| from_value(value, what), Ok)
}

fn from_js<T: Tsify<JsType: JsCast> + DeserializeOwned>(value: &Ts<T>, what: &str) -> Result<T> {
    from_value(&value.js_value(), what)
}
