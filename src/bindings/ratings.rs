//! Ratings cross the boundary as typed columns, so that millions of them cost a few copies.

use super::{from_large_value, from_value, set};
use crate::model::{Corpus, Dictionary, RatingLabel, Ratings, Role};
use crate::{ErrorCode, Result, limits};
use js_sys::{Array, Float64Array, Object, Reflect, Uint8Array, Uint32Array};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Rating `i` gives `itemNames[items[i]]` the label `labels[values[i]]`, by `annotatorNames[annotators[i]]`.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase", expecting = "a list of ratings, or their columns")]
pub struct RatingColumns {
    item_names: Vec<String>,
    annotator_names: Vec<String>,
    labels: Vec<RatingLabel>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint32Array")]
    items: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint32Array")]
    annotators: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint32Array")]
    values: Uint32Array,
    /// 0 human, 1 gold, 2 model, 3 consensus. Absent if all are human.
    #[serde(default, with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    roles: JsValue,
    /// NaN where there is no time. Absent if there is none at all.
    #[serde(default, with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    seconds: JsValue,
}

/// A dictionary without repeats, and a column's codes into it.
fn recode<T: std::hash::Hash + Eq>(names: Vec<T>, column: &Uint32Array) -> Option<(Dictionary<T>, Vec<u32>)> {
    let mut dictionary = Dictionary::with_capacity_and_hasher(names.len(), Default::default());
    let codes: Vec<u32> = names.into_iter().map(|name| dictionary.insert_full(name).0 as u32).collect();
    Some((
        dictionary,
        column.to_vec().into_iter().map(|code| codes.get(code as usize).copied()).collect::<Option<_>>()?,
    ))
}

impl RatingColumns {
    fn into_ratings(self) -> Option<Ratings> {
        let (item_names, items) = recode(self.item_names, &self.items)?;
        let (annotator_names, annotators) = recode(self.annotator_names, &self.annotators)?;
        let (labels, values) = recode(self.labels, &self.values)?;
        let roles = if self.roles.is_undefined() { Vec::new() } else { self.roles.dyn_ref::<Uint8Array>()?.to_vec() };
        let roles: Vec<Role> =
            roles.into_iter().map(|role| Role::ALL.get(usize::from(role)).copied()).collect::<Option<_>>()?;
        let seconds =
            if self.seconds.is_undefined() { Vec::new() } else { self.seconds.dyn_ref::<Float64Array>()?.to_vec() };
        let fits = [annotators.len(), values.len()] == [items.len(); 2]
            && [roles.len(), seconds.len()].iter().all(|n| [0, items.len()].contains(n));
        fits.then_some(Ratings { item_names, annotator_names, labels, items, annotators, values, roles, seconds })
    }
}

pub fn corpus_from_js(corpus: &Ts<Corpus>) -> Result<Corpus> {
    let corpus = corpus.js_value();
    let columns = Reflect::get(&corpus, &"ratings".into())
        .ok()
        .filter(|ratings| ratings.is_object() && !Array::is_array(ratings));
    let Some(columns) = columns else { return from_large_value(&corpus, "corpus") };
    let rest = Object::assign(&Object::new(), corpus.unchecked_ref()).into();
    set(&rest, "ratings", Array::new());
    let columns: RatingColumns = from_value(&columns, "ratings")?;
    limits::RATINGS.check(columns.items.length() as usize)?;
    let unfit = || {
        ErrorCode::InvalidArgument
            .because("the ratings' columns must be typed arrays of one length, with codes within their dictionaries")
    };
    Ok(Corpus { ratings: columns.into_ratings().ok_or_else(unfit)?, ..from_large_value(&rest, "corpus")? })
}

#[cfg(feature = "annotations")]
pub fn corpus_to_js(mut corpus: Corpus) -> Ts<Corpus> {
    let ratings = std::mem::take(&mut corpus.ratings);
    let result = super::to_value(&corpus);
    if !ratings.is_empty() {
        let columns = Object::new().into();
        set(&columns, "itemNames", super::to_value(&Vec::from_iter(&ratings.item_names)));
        set(&columns, "annotatorNames", super::to_value(&Vec::from_iter(&ratings.annotator_names)));
        set(&columns, "labels", super::to_value(&Vec::from_iter(&ratings.labels)));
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
