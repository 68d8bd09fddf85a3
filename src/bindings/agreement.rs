//! Agreement, and reports on it.

use super::annotations::written_to_js;
use super::ratings::{corpus_from_js, get};
use super::{from_js, result_from_js, set, to_js, to_value};
use crate::agreement::{self, AgreeOptions, Agreement, AlphaOptions, Disagreements, Measure, Values};
use crate::model::Corpus;
use crate::reports::{self, ReportOptions};
use crate::{ErrorCode, Result, limits};
use js_sys::{Float64Array, Uint32Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const ALPHA_COLUMNS: &str = "
/** Rating `i` is `values[i]`, given to `items[i]` by `annotators[i]`. A value of NaN is a missing rating. */
export interface AlphaColumns {
    items: Uint32Array;
    annotators: Uint32Array;
    values: Uint32Array | Float64Array;
}
";

#[wasm_bindgen(raw_module = "../api/disagreements.js")]
extern "C" {
    #[wasm_bindgen(js_name = disagreementRows)]
    fn disagreement_rows(names: JsValue, codes: &[u32]) -> JsValue;
}

#[wasm_bindgen]
pub fn agree(corpus: Ts<Corpus>, against: Option<Ts<Corpus>>, options: Ts<AgreeOptions>) -> Result<Ts<Agreement>> {
    let (corpus, against) = (corpus_from_js(&corpus)?, against.as_ref().map(corpus_from_js).transpose()?);
    let mut agreement = agreement::agree_against(&corpus, against.as_ref(), &from_js(&options, "options")?)?;
    let Disagreements { names, codes, .. } = std::mem::take(&mut agreement.disagreements);
    let result = to_js(&agreement);
    set(&result.js_value(), "disagreements", disagreement_rows(to_value(&names), &codes));
    Ok(result)
}

#[wasm_bindgen]
pub fn alpha(
    #[wasm_bindgen(unchecked_param_type = "AlphaColumns")] columns: JsValue,
    options: Ts<AlphaOptions>,
) -> Result<Ts<Measure>> {
    let unfit = |_| {
        ErrorCode::InvalidArgument
            .because("items, annotators and values must be Uint32Arrays; values may be a Float64Array")
    };
    let whole = |column: JsValue| {
        let column: Uint32Array = column.dyn_into().map_err(unfit)?;
        limits::RATINGS.check(column.length() as usize).map(|()| column.to_vec())
    };
    let (items, annotators) = (whole(get(&columns, "items"))?, whole(get(&columns, "annotators"))?);
    let values = match get(&columns, "values").dyn_into::<Float64Array>() {
        Ok(real) => limits::RATINGS.check(real.length() as usize).map(|()| Values::Real(real.to_vec()))?,
        Err(other) => Values::Whole(whole(other)?),
    };
    Ok(to_js(&agreement::alpha(items, annotators, values, &from_js(&options, "options")?)?))
}

#[wasm_bindgen(js_name = reportAgreement, unchecked_return_type = "Written")]
pub fn report_agreement(agreement: Ts<Agreement>, options: Ts<ReportOptions>) -> Result<JsValue> {
    Ok(written_to_js(reports::agreement(&result_from_js(&agreement)?, &from_js(&options, "options")?)))
}
