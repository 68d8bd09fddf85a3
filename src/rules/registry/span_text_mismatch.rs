//! A unit's quote is not the text at its offsets: the text has changed, or offsets were counted in another unit. Runs
//! of white space compare equal, and trailing ones are ignored. If the quote is nearby, the unsafe fix moves the unit
//! there.

use super::{ERROR, Finding, Rule, Subject};
use crate::rules::fix::Edit;

pub const RULE: Rule = Rule {
    name: "span-text-mismatch",
    usual: ERROR,
    messages: &[[
        "A unit quotes {a}, but the text there reads {b}. The text may have changed, or offsets may be counted differently. Select it again.",
        "Во фрагменте записано {a}, а в тексте на этом месте {b}. Возможно, текст изменился или смещения считались иначе. Выделите его заново.",
        "ユニットの引用は{a}ですが、本文のその位置は{b}です。本文が変わったか、位置の数え方が違う可能性があります。選択し直してください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    /// How far from the offsets to look for the quote, in bytes.
    const REACH: usize = 2000;
    let Some(offsets) = subject.offsets else { return Vec::new() };
    let text = offsets.text();
    subject.each_unit(&|index, unit| {
        let quote = unit.text.as_deref().filter(|_| unit.quote_matches(offsets) == Some(false))?;
        let bytes = offsets.bytes(subject.place(index)?)?;
        let found = &text[bytes.clone()];
        // Long texts that begin alike are shown from the word where they part.
        let shared = quote.floor_char_boundary(quote.bytes().zip(found.bytes()).take_while(|(a, b)| a == b).count());
        let from = quote[..shared].rfind(' ').filter(|_| shared > 32).map_or(0, |space| space + 1);

        let start = text.floor_char_boundary(bytes.start.saturating_sub(REACH));
        let matches = text[start..text.floor_char_boundary(bytes.end + REACH)].match_indices(quote.trim());
        let closest = matches
            .map(|(at, _)| start + at)
            .min_by_key(|at| at.abs_diff(bytes.start))
            .filter(|_| !quote.trim().is_empty());
        let edit = closest.map(|at| Edit::moving(&unit.id, offsets.span(at..at + quote.trim().len())));
        Some(
            Finding::default()
                .saying(0, [quote, found].map(|side| subject.locale.quoted(&side[from..])))
                .suggesting(edit),
        )
    })
}
