//! The rules, for a corpus and live.

use super::{documents_from_js, from_js, to_js, to_value};
use crate::Result;
use crate::model::{Annotation, Corpus};
use crate::rules::{self, CheckOptions, CheckReport, Fix, Kept, LinkAnswer, Stage, ValidatorOptions};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn check(corpus: Ts<Corpus>, options: Ts<CheckOptions>) -> Result<Ts<CheckReport>> {
    Ok(to_js(&rules::check(&documents_from_js(&corpus)?, &from_js(&options, "options")?)?))
}

fn string(value: &JsValue, what: &str) -> Result<String> {
    value.as_string().ok_or_else(|| crate::ErrorCode::InvalidArgument.because(format!("the {what} must be a string")))
}

#[wasm_bindgen]
pub struct RawValidator(rules::Validator);

#[wasm_bindgen]
impl RawValidator {
    #[wasm_bindgen(constructor)]
    pub fn new(text: JsValue, options: Ts<ValidatorOptions>) -> Result<RawValidator> {
        rules::Validator::new(string(&text, "text")?, &from_js(&options, "options")?).map(Self)
    }

    pub fn edit(
        &mut self,
        edited: Ts<Annotation>,
        units_head: usize,
        units_tail: usize,
        arguments_head: usize,
        arguments_tail: usize,
    ) -> Result<()> {
        let kept = Kept { units: [units_head, units_tail], arguments: [arguments_head, arguments_tail] };
        self.0.edit(from_js(&edited, "annotation")?, kept)
    }

    pub fn check(&self, stage: Ts<Stage>) -> Result<Ts<CheckReport>> {
        Ok(to_js(&self.0.check(from_js(&stage, "stage")?)))
    }

    #[wasm_bindgen(js_name = canLink)]
    pub fn can_link(&mut self, premise: JsValue, conclusion: JsValue, relation: JsValue) -> Result<Ts<LinkAnswer>> {
        let (premise, conclusion) = (string(&premise, "premise")?, string(&conclusion, "conclusion")?);
        Ok(to_js(&self.0.can_link(&premise, &conclusion, relation.as_string().as_deref())))
    }

    #[wasm_bindgen(js_name = applyFix)]
    pub fn apply_fix(&self, annotation: Ts<Annotation>, fix: Ts<Fix>) -> Result<Ts<Annotation>> {
        Ok(to_js(&self.0.apply_fix(from_js(&annotation, "annotation")?, from_js(&fix, "fix")?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "SchemeGroup[]")]
    pub fn schemes(&self) -> JsValue {
        to_value(&self.0.schemes())
    }
}
