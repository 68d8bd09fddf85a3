//! The rules, for a corpus and live.

use super::ratings::corpus_from_js;
use super::{from_js, from_large_value, to_js, to_value};
use crate::Result;
use crate::model::{Annotation, Corpus};
use crate::rules::{self, CheckOptions, CheckReport, Fix, LinkAnswer, Stage, ValidatorOptions};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn check(corpus: Ts<Corpus>, options: Ts<CheckOptions>) -> Result<Ts<CheckReport>> {
    Ok(to_js(&rules::check(&corpus_from_js(&corpus)?, &from_js(&options, "options")?)?))
}

fn annotation_from_js(annotation: &Ts<Annotation>) -> Result<Annotation> {
    from_large_value(&annotation.js_value(), "annotation")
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

    pub fn check(&self, annotation: Ts<Annotation>, stage: Ts<Stage>) -> Result<Ts<CheckReport>> {
        Ok(to_js(&self.0.check(annotation_from_js(&annotation)?, from_js(&stage, "stage")?)?))
    }

    #[wasm_bindgen(js_name = canLink)]
    pub fn can_link(
        &self,
        annotation: Ts<Annotation>,
        premise: JsValue,
        conclusion: JsValue,
        relation: JsValue,
    ) -> Result<Ts<LinkAnswer>> {
        let (premise, conclusion) = (string(&premise, "premise")?, string(&conclusion, "conclusion")?);
        Ok(to_js(&self.0.can_link(
            annotation_from_js(&annotation)?,
            &premise,
            &conclusion,
            relation.as_string().as_deref(),
        )?))
    }

    #[wasm_bindgen(js_name = applyFix)]
    pub fn apply_fix(&self, annotation: Ts<Annotation>, fix: Ts<Fix>) -> Result<Ts<Annotation>> {
        Ok(to_js(&self.0.apply_fix(annotation_from_js(&annotation)?, from_js(&fix, "fix")?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "SchemeGroup[]")]
    pub fn schemes(&self) -> JsValue {
        to_value(&self.0.schemes())
    }
}
