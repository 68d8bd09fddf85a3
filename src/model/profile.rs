//! A profile: one guideline's vocabulary and the severity of each rule under it.

use crate::text::fold_name;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// The spellings of the label that marks a main thesis.
    pub main: Vec<String>,
    /// Rules that the profile turns on, or whose usual severity it changes.
    pub rules: BTreeMap<String, Severity>,
}

const BUILT_IN: &[(&str, &str)] =
    &[("basic", include_str!("profiles/basic.json")), ("scientific", include_str!("profiles/scientific.json"))];

impl Profile {
    /// A built-in profile; `basic` if there is no name.
    pub fn named(name: Option<&str>) -> Result<Self> {
        let name = name.unwrap_or("basic");
        let Some((_, json)) = BUILT_IN.iter().find(|(known, _)| *known == name) else {
            return Err(Error::unknown_name("profile", name, BUILT_IN.iter().map(|(known, _)| *known)));
        };
        Ok(serde_json::from_str(json).expect("a test loads every built-in profile"))
    }

    pub fn is_main(&self, label: &str) -> bool {
        self.main.iter().any(|main| fold_name(main) == fold_name(label))
    }
}
