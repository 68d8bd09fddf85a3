//! Ratings cross the boundary as typed columns, so that millions of them cost a few copies.

use super::packing::{pack_ratings, unpack};
use super::{from_value, set, to_value, without_ratings};
use crate::model::{Corpus, Dictionary, Ratings, Role};
use crate::{Error, ErrorCode, Result, limits};
use js_sys::{Array, Float64Array, Object, Reflect, Uint8Array, Uint32Array};
use serde::de::DeserializeOwned;
use std::hash::Hash;
use tsify::Ts;
use wasm_bindgen::prelude::*;

pub fn get(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn unfit() -> Error {
    ErrorCode::InvalidArgument
        .because("the ratings' columns must be typed arrays of one length, with codes within their dictionaries")
}

/// A dictionary without repeats, and a column's codes into it.
fn recode<T: Hash + Eq + DeserializeOwned>(
    columns: &JsValue,
    names: &str,
    column: &str,
) -> Result<(Dictionary<T>, Vec<u32>)> {
    let column: Uint32Array = get(columns, column).dyn_into().map_err(|_| unfit())?;
    limits::RATINGS.check(column.length() as usize)?;
    let mut dictionary = Dictionary::default();
    let codes: Vec<u32> = from_value::<Vec<T>>(&get(columns, names), names)?
        .into_iter()
        .map(|name| dictionary.insert_full(name).0 as u32)
        .collect();
    let recoded = column.to_vec().into_iter().map(|code| codes.get(code as usize).copied()).collect::<Option<_>>();
    Ok((dictionary, recoded.ok_or_else(unfit)?))
}

fn optional<T: JsCast>(columns: &JsValue, name: &str) -> Result<Option<T>> {
    Some(get(columns, name))
        .filter(|column| !column.is_undefined())
        .map(|column| column.dyn_into().map_err(|_| unfit()))
        .transpose()
}

fn ratings_from_columns(columns: &JsValue) -> Result<Ratings> {
    let (item_names, items) = recode(columns, "itemNames", "items")?;
    let (annotator_names, annotators) = recode(columns, "annotatorNames", "annotators")?;
    let (labels, values) = recode(columns, "labels", "values")?;
    let roles = optional::<Uint8Array>(columns, "roles")?.map(|roles| roles.to_vec()).unwrap_or_default();
    let roles: Vec<Role> = roles
        .into_iter()
        .map(|role| Role::ALL.get(usize::from(role)).copied())
        .collect::<Option<_>>()
        .ok_or_else(unfit)?;
    let seconds = optional::<Float64Array>(columns, "seconds")?.map(|seconds| seconds.to_vec()).unwrap_or_default();
    let fits = [annotators.len(), values.len()] == [items.len(); 2]
        && [roles.len(), seconds.len()].iter().all(|n| [0, items.len()].contains(n));
    fits.then_some(Ratings { item_names, annotator_names, labels, items, annotators, values, roles, seconds })
        .ok_or_else(unfit)
}

pub fn corpus_from_js(corpus: &Ts<Corpus>) -> Result<Corpus> {
    let ratings = get(&corpus.js_value(), "ratings");
    let ratings = if Array::is_array(&ratings) { pack_ratings(&ratings).unwrap_or_default() } else { ratings };
    if !ratings.is_object() {
        return unpack(&corpus.js_value());
    }
    Ok(Corpus { ratings: ratings_from_columns(&ratings)?, ..unpack(&without_ratings(corpus))? })
}

pub fn corpus_to_js(mut corpus: Corpus) -> Ts<Corpus> {
    let ratings = std::mem::take(&mut corpus.ratings);
    let result = to_value(&corpus);
    if !ratings.is_empty() {
        let columns = Object::new().into();
        set(&columns, "itemNames", to_value(&Vec::from_iter(&ratings.item_names)));
        set(&columns, "annotatorNames", to_value(&Vec::from_iter(&ratings.annotator_names)));
        set(&columns, "labels", to_value(&Vec::from_iter(&ratings.labels)));
        for (name, codes) in
            [("items", &ratings.items), ("annotators", &ratings.annotators), ("values", &ratings.values)]
        {
            set(&columns, name, Uint32Array::from(&codes[..]));
        }
        if !ratings.roles.is_empty() {
            set(
                &columns,
                "roles",
                Uint8Array::from(&ratings.roles.iter().map(|&role| role as u8).collect::<Vec<_>>()[..]),
            );
        }
        if !ratings.seconds.is_empty() {
            set(&columns, "seconds", Float64Array::from(&ratings.seconds[..]));
        }
        set(&result, "ratings", columns);
    }
    Ts::new_unchecked(result)
}
