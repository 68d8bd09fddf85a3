//! The only module that knows JavaScript. Plain data goes in and out; errors are `Error` objects with a `code`.

#[cfg(feature = "annotations")]
mod annotations;
#[cfg(feature = "parser")]
mod parser;

use crate::{Error, ErrorCode, Result};
use js_sys::Reflect;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::{Deserializer, Serializer};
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
        let fields = [
            ("code", Some(to_value(&error.code))),
            ("file", error.file.map(Into::into)),
            ("line", error.line.map(Into::into)),
        ];
        for (name, value) in fields {
            if let Some(value) = value {
                Reflect::set(&thrown, &name.into(), &value).expect("an Error takes new properties");
            }
        }
        thrown.into()
    }
}

fn to_value(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::json_compatible()).expect("results are plain data")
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
        ErrorCode::InvalidArgument.because(format!("in the {what}{}: {cause}", path.unwrap_or_default()))
    })
}

fn from_js<T: Tsify<JsType: JsCast> + DeserializeOwned>(value: &Ts<T>, what: &str) -> Result<T> {
    from_value(&value.js_value(), what)
}
