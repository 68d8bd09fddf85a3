//! A figure that explains itself.

use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct Measure {
    /// `null` where it is undefined; `reason` then says why.
    #[tsify(type = "number | null")]
    pub value: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    /// How many values it is the mean of: documents or, for one document, pairs of annotators.
    pub n: usize,
    /// How many more were undefined, and so left out.
    pub undefined: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
}

/// A running mean of values that may be undefined.
#[derive(Clone, Default)]
pub struct Mean {
    sum: f64,
    measure: Measure,
}

impl Mean {
    pub fn add(&mut self, value: Option<f64>) {
        let Measure { n, undefined, min, max, .. } = &mut self.measure;
        let Some(value) = value else { return *undefined += 1 };
        self.sum += value;
        *n += 1;
        *min = Some(min.map_or(value, |min| min.min(value)));
        *max = Some(max.map_or(value, |max| max.max(value)));
    }

    pub fn value(&self) -> Option<f64> {
        (self.measure.n > 0).then(|| self.sum / self.measure.n as f64)
    }

    /// `why_undefined` is the reason to give if there were values, but none was defined.
    pub fn finish(&self, why_undefined: &'static str) -> Measure {
        let reason = if self.measure.undefined > 0 { why_undefined } else { "no document has two human annotators" };
        Measure { value: self.value(), reason: (self.measure.n == 0).then_some(reason), ..self.measure.clone() }
    }
}
