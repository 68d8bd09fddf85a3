//! The only module that knows JavaScript. Plain data goes in and out; errors are `Error` objects with a `code`.

#[cfg(feature = "annotations")]
mod agreement;
mod allocator;
#[cfg(feature = "annotations")]
mod annotations;
#[cfg(feature = "check")]
mod check;
#[cfg(feature = "annotations")]
mod crowd;
#[cfg(any(feature = "annotations", feature = "review"))]
mod files;
#[cfg(feature = "annotations")]
mod packing;
#[cfg(feature = "parser")]
mod parser;
#[cfg(feature = "annotations")]
mod ratings;
#[cfg(feature = "review")]
mod review;
#[cfg(feature = "task")]
mod task;
#[cfg(feature = "annotations")]
mod viewer;

#[cfg(any(feature = "check", feature = "parser"))]
use crate::model::Corpus;
use crate::{Error, ErrorCode, Result};
use js_sys::{JSON, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const JSON_TYPES: &str = "
/** Rating `i` gives `itemNames[items[i]]` the label `labels[values[i]]`, by `annotatorNames[annotators[i]]`. */
export interface RatingColumns {
    itemNames: string[];
    annotatorNames: string[];
    labels: RatingLabel[];
    items: Uint32Array;
    annotators: Uint32Array;
    values: Uint32Array;
    /** 0 human, 1 gold, 2 model, 3 consensus. Absent if all are human. */
    roles?: Uint8Array;
    /** NaN where there is no time. Absent if there is none at all. */
    seconds?: Float64Array;
}
export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };
export type Attributes = Record<string, Json>;
";

/// Talc is smaller and quicker than the standard allocator.
#[global_allocator]
static ALLOCATOR: allocator::Eager<talc::wasm::WasmDynamicTalc> =
    allocator::Eager::new(talc::wasm::new_wasm_dynamic_allocator());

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
    JSON::parse(&json).expect("serde_json writes JSON")
}

fn to_js<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    Ts::new_unchecked(to_value(value))
}

#[wasm_bindgen(raw_module = "../api/json.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = jsonBytes)]
    fn json_bytes(value: &JsValue) -> Result<Vec<u8>, JsValue>;
}

/// Plain data comes in as JSON, which is twice as fast as reading it field by field. `what` names it in an error.
fn from_value<T: DeserializeOwned>(value: &JsValue, what: &str) -> Result<T> {
    let invalid = |cause: String| ErrorCode::InvalidArgument.because_of_serde(format!("in the {what}{cause}"));
    let json = json_bytes(value).map_err(|_| invalid(": it holds itself, or a value that is not plain data".into()))?;
    let json = String::from_utf8(json).expect("an encoder gives UTF-8");
    serde_json::from_str(&json).map_err(|error| {
        // Naming the field takes a second deserialiser, for which the small binary has no room.
        #[cfg(feature = "annotations")]
        let path = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(&json))
            .err()
            .map(|again| again.path().clone());
        #[cfg(feature = "annotations")]
        let place = path.filter(|path| path.iter().len() > 0).map(|path| format!(", at {path}"));
        #[cfg(not(feature = "annotations"))]
        let place = (error.column() > 8).then(|| {
            let end = json.floor_char_boundary(error.column());
            format!(", at …{}", &json[json.floor_char_boundary(end.saturating_sub(40))..end])
        });
        let message = error.to_string();
        invalid(format!("{}: {}", place.unwrap_or_default(), message.split(" at line ").next().unwrap_or_default()))
    })
}

/// A result on its way back, for a report. Naming a faulty field would take a second deserialiser of each kind.
#[cfg(feature = "annotations")]
fn result_from_js<T: Tsify<JsType: JsCast> + DeserializeOwned>(result: &Ts<T>) -> Result<T> {
    let json = String::from_utf8(json_bytes(&result.js_value()).unwrap_or_default()).expect("an encoder gives UTF-8");
    serde_json::from_str(&json)
        .map_err(|_| ErrorCode::InvalidArgument.because("a report needs a result of agree or crowd"))
}

fn from_js<T: Tsify<JsType: JsCast> + DeserializeOwned>(value: &Ts<T>, what: &str) -> Result<T> {
    from_value(&value.js_value(), what)
}

/// A shallow copy of a corpus without its ratings, which may be typed columns.
#[cfg(any(feature = "check", feature = "parser"))]
fn without_ratings(corpus: &Ts<Corpus>) -> JsValue {
    let corpus = corpus.js_value();
    if !corpus.is_object() || js_sys::Array::is_array(&corpus) {
        return corpus;
    }
    let rest = js_sys::Object::assign(&js_sys::Object::new(), corpus.unchecked_ref()).into();
    set(&rest, "ratings", JsValue::UNDEFINED);
    rest
}

/// For calls that do not look at ratings.
#[cfg(feature = "annotations")]
fn documents_from_js(corpus: &Ts<Corpus>) -> Result<Corpus> {
    packing::unpack(&without_ratings(corpus))
}

/// The same, in the binaries that have no room for packing or for ratings.
#[cfg(all(any(feature = "check", feature = "parser"), not(feature = "annotations")))]
fn documents_from_js(corpus: &Ts<Corpus>) -> Result<Corpus> {
    use crate::model::{Document, FormatVersion};
    #[derive(serde::Deserialize)]
    #[serde(expecting = "a corpus")]
    struct Documents {
        #[serde(default)]
        format: FormatVersion,
        documents: Option<Vec<Document>>,
    }
    let Documents { format, documents } = from_value(&without_ratings(corpus), "corpus")?;
    Ok(Corpus { format, documents: documents.unwrap_or_default(), ..Corpus::default() })
}
