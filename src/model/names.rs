//! What the usual names of relations and schemes mean.

use super::{Argument, Kind};
use crate::text::fold_name;

const SUPPORT: &[&str] = &[
    "support",
    "supports",
    "supported",
    "sup",
    "pro",
    "for",
    "reason",
    "evidence",
    "exa",
    "inference",
    "defaultinference",
    "ra",
];

const ATTACK: &[&str] = &[
    "attack",
    "attacks",
    "attacked",
    "att",
    "con",
    "against",
    "rebut",
    "rebuts",
    "rebuttal",
    "reb",
    "undercut",
    "undercuts",
    "und",
    "undermine",
    "undermines",
    "partialattack",
    "contradicts",
    "conflict",
    "defaultconflict",
    "ca",
];

/// What AIF tools write on a node that has no scheme.
const NO_SCHEME: &[&str] = &["", "defaultinference", "defaultconflict", "defaultrephrase", "ra", "ca", "ma"];

/// Walton's schemes, by Pimenov's (2023) functional groups.
pub const SCHEME_GROUPS: &[(&str, &[&str])] = &[
    ("Practical", &["Practical Reasoning", "Positive Consequences", "Negative Consequences", "Applied Method"]),
    ("Authority", &["Expert Opinion", "Popular Opinion", "Position to Know"]),
    ("Causal", &["Cause to Effect", "Correlation to Cause"]),
    ("Elaboration", &["Verbal Classification", "Part to Whole", "Example", "Analogy", "Sign"]),
];

/// A scheme's name without case, spacing or a leading "Argument from"; nothing, if it names no scheme.
pub fn scheme_key(name: &str) -> Option<String> {
    let folded = fold_name(name);
    let key = folded.trim_prefix("argumentfrom");
    (!NO_SCHEME.contains(&key)).then(|| key.to_owned())
}

/// The functional group of one of Walton's schemes.
pub fn scheme_group(name: &str) -> Option<&'static str> {
    let scheme = walton_scheme(name)?;
    SCHEME_GROUPS.iter().find(|(_, schemes)| schemes.contains(&scheme)).map(|(group, _)| *group)
}

fn walton_scheme(name: &str) -> Option<&'static str> {
    let key = scheme_key(name)?;
    let spells_key =
        |scheme: &&str| scheme.bytes().filter(|&b| b != b' ').map(|b| b.to_ascii_lowercase()).eq(key.bytes());
    SCHEME_GROUPS.iter().flat_map(|(_, schemes)| schemes.iter().copied()).find(spells_key)
}

impl Kind {
    /// The kind that a relation's name implies.
    pub fn of_name(name: &str) -> Self {
        Argument::named("", Vec::new(), "", name).kind
    }
}

impl Argument {
    /// An argument whose kind and scheme follow from the source's name for the relation.
    pub fn named(id: impl Into<String>, premises: Vec<String>, conclusion: impl Into<String>, name: &str) -> Self {
        let folded = fold_name(name);
        let (kind, scheme) = if SUPPORT.contains(&folded.as_str()) {
            (Kind::Support, None)
        } else if ATTACK.contains(&folded.as_str()) {
            (Kind::Attack, None)
        } else {
            walton_scheme(name).map_or((Kind::Other, None), |scheme| (Kind::Support, Some(scheme.to_owned())))
        };
        let label = (!name.is_empty()).then(|| name.to_owned());
        Self { id: id.into(), premises, conclusion: conclusion.into(), kind, label, scheme, ..Self::default() }
    }
}
