//! A unit's quote is not the text at its offsets.

use super::{Finding, Rule, Subject};
use crate::model::Severity;
use crate::text::excerpt;

pub const RULE: Rule = Rule { name: "span-text-mismatch", usual: Some(Severity::Error), check };

fn check(subject: &Subject) -> Vec<Finding> {
    let Some(offsets) = subject.offsets else { return Vec::new() };
    subject.each_unit(|index, unit| {
        let found = offsets.slice(subject.place(index)?)?;
        let quote = unit.text.as_deref().filter(|_| unit.quote_matches(offsets) == Some(false))?;
        // Long texts that begin alike are shown from just before the word where they part.
        let shared: usize =
            quote.chars().zip(found.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum();
        let from = quote[..shared].rfind(' ').filter(|_| shared > 32).map_or(0, |space| space + 1);
        Some(format!(
            "Unit {} quotes {}, but the text there reads {}. The text may have changed, or offsets may be counted \
             differently. Select it again.",
            unit.id,
            excerpt(&quote[from..]),
            excerpt(&found[from..]),
        ))
    })
}
