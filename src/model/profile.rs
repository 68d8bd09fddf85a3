//! A profile: one guideline's vocabulary, and the severity of each rule under it. docs/profiles.md is its manual.

use super::{Annotation, Corpus, Mapping, SCHEME_GROUPS};
use crate::text::same_name;
use crate::{Error, ErrorCode, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum RuleSetting {
    Error,
    Warning,
    Hint,
    Off,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a severity, or a rule's options")]
pub struct RuleOptions {
    pub severity: Option<RuleSetting>,
    /// Replaces the rule's own message. `{0}` and `{1}` are its first two units, and `{all}` is all of them.
    pub message: Option<String>,
    /// For `long-link`: the least distance in paragraphs to report. By default, 4.
    pub paragraphs: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a count, as { min, max }")]
pub struct Count {
    pub min: usize,
    pub max: Option<usize>,
}

impl Count {
    pub fn is_stated(self) -> bool {
        self.min > 0 || self.max.is_some()
    }

    /// Whether `actual` is too few rather than too many, and the bound that it breaks.
    pub fn broken_by(self, actual: usize) -> Option<(bool, usize)> {
        if actual < self.min {
            Some((true, self.min))
        } else {
            self.max.filter(|&max| actual > max).map(|max| (false, max))
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a label's options")]
pub struct Label {
    /// Other names for it. Case and spacing never matter.
    pub aliases: Vec<String>,
    /// Whether it marks a main thesis.
    pub main: bool,
    /// An attribute whose value, such as For or Against, attaches the unit to the main thesis without a link.
    pub stance: Option<String>,
    /// How many units of an annotation have it.
    pub units: Count,
    /// How many links lead from such a unit.
    pub conclusions: Count,
    /// How many links lead to such a unit.
    pub premises: Count,
}

/// Links that are allowed. An empty list allows anything in its place.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a link, as { from, to, relations }")]
pub struct LinkRule {
    /// Labels of the premise.
    pub from: Vec<String>,
    /// Labels of its target.
    pub to: Vec<String>,
    /// Kinds, or relations' own names.
    pub relations: Vec<String>,
}

/// One guideline's vocabulary, and the severity of each rule under it.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a profile")]
pub struct Profile {
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// `argree-profile/1`.
    pub format: Option<String>,
    pub name: Option<String>,
    /// A built-in profile to start from. Objects are merged into its own, `null` removes an entry, and lists replace.
    pub extends: Option<String>,
    /// Labels by name, or just a list of names.
    #[tsify(type = "Record<string, Label | null> | string[]")]
    pub labels: BTreeMap<String, Label>,
    /// Labels in the order in which they win a tied vote. The others follow, by name.
    pub priority: Vec<String>,
    pub links: Vec<LinkRule>,
    /// From a label or a relation's name to another, to a kind, to a scheme or to `ignore`.
    #[tsify(type = "Record<string, string>")]
    pub map: BTreeMap<String, String>,
    /// Schemes by functional group. By default, Pimenov's groups of Walton's schemes.
    #[tsify(type = "Record<string, string[] | null>")]
    pub schemes: BTreeMap<String, Vec<String>>,
    /// Each rule's severity, or its options.
    #[tsify(type = "Record<string, RuleSetting | RuleOptions>")]
    pub rules: BTreeMap<String, RuleOptions>,
}

/// A built-in profile's name, or a profile.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[tsify(type = "string | Profile")]
pub struct ProfileChoice(pub Value);

impl From<&str> for ProfileChoice {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

const FORMAT: &str = "argree-profile/1";

const BUILT_IN: &[(&str, &str)] = &[
    ("basic", "{}"),
    ("scientific", include_str!("profiles/scientific.json")),
    ("essay", include_str!("profiles/essay.json")),
    ("microtext", include_str!("profiles/microtext.json")),
    ("debate", include_str!("profiles/debate.json")),
];

fn built_in(name: &str) -> Result<Value> {
    let unknown = || Error::unknown_name("profile", name, BUILT_IN.iter().map(|(known, _)| *known));
    let (_, json) = BUILT_IN.iter().find(|(known, _)| *known == name).ok_or_else(unknown)?;
    Ok(spelt_out(serde_json::from_str(json).expect("a test loads every built-in profile")))
}

/// Expands the two short forms: labels as a list, and a rule as its severity.
fn spelt_out(mut profile: Value) -> Value {
    if let Some(labels) =
        profile.get_mut("labels").filter(|labels| labels.as_array().is_some_and(|all| all.iter().all(Value::is_string)))
    {
        let names = std::mem::replace(labels, Value::Object(Map::new()));
        names
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .for_each(|name| labels[name] = Value::Object(Map::new()));
    }
    let rules =
        profile.get_mut("rules").and_then(Value::as_object_mut).into_iter().flat_map(|rules| rules.values_mut());
    for rule in rules.filter(|rule| rule.is_string()) {
        let severity = rule.take();
        rule["severity"] = severity;
    }
    profile
}

/// RFC 7396's merge patch.
fn merged(mut base: Value, patch: &Value) -> Value {
    let Value::Object(patch) = patch else { return patch.clone() };
    let mut entries = Map::new();
    for (key, value) in base.as_object_mut().into_iter().flatten() {
        if patch.get(key).is_none_or(|new| !new.is_null()) {
            entries.insert(key.clone(), value.take());
        }
    }
    for (key, new) in patch.iter().filter(|(_, new)| !new.is_null()) {
        let old = entries.get_mut(key).map(Value::take).unwrap_or_default();
        entries.insert(key.clone(), merged(old, new));
    }
    Value::Object(entries)
}

/// serde names an unknown key or value and the known ones, each in backticks.
fn misspelt(error: serde_json::Error) -> Error {
    let message = error.to_string();
    let mut names = message.split('`').skip(1).step_by(2);
    match names.next().filter(|_| message.starts_with("unknown")) {
        Some(name) => {
            Error::unknown_name(if message.starts_with("unknown field") { "key" } else { "severity" }, name, names)
        }
        None => ErrorCode::InvalidArgument
            .because(format!("in the profile: {}", message.split(" at line ").next().unwrap_or_default())),
    }
}

impl Profile {
    /// `basic`, if there is no choice. The names of rules are checked by `rules::load_profile`.
    pub fn resolve(choice: Option<&ProfileChoice>) -> Result<Self> {
        if let Some(format) = choice.and_then(|choice| choice.0["format"].as_str()).filter(|&format| format != FORMAT) {
            return Err(Error::unknown_name("profile format", format, [FORMAT]));
        }
        let json = match choice.map(|choice| &choice.0) {
            None => built_in("basic")?,
            Some(Value::String(name)) => built_in(name)?,
            Some(own) => merged(built_in(own["extends"].as_str().unwrap_or("basic"))?, &spelt_out(own.clone())),
        };
        let mut profile: Self =
            serde_json::from_str(&serde_json::to_string(&json).map_err(misspelt)?).map_err(misspelt)?;
        let mut ends = profile.links.iter().flat_map(|link| link.from.iter().chain(&link.to)).chain(&profile.priority);
        if let Some(name) = ends.find(|name| profile.label(name).is_none()) {
            return Err(Error::unknown_name("label", name, profile.labels.keys().map(String::as_str)));
        }
        drop(ends);
        if profile.schemes.is_empty() {
            for (group, schemes) in SCHEME_GROUPS {
                profile.schemes.insert((*group).to_owned(), schemes.iter().map(|&scheme| scheme.to_owned()).collect());
            }
        }
        Ok(profile)
    }

    /// The label that a name or an alias stands for.
    pub fn label(&self, name: &str) -> Option<(&str, &Label)> {
        let mut labels = self.labels.iter().map(|(own, label)| (own.as_str(), label));
        labels.find(|(own, label)| same_name(own, name) || label.aliases.iter().any(|alias| same_name(alias, name)))
    }

    pub fn is_main(&self, name: &str) -> bool {
        let mut mains = self.labels.iter().filter(|(_, label)| label.main);
        mains.any(|(own, label)| [own].into_iter().chain(&label.aliases).any(|own| same_name(own, name)))
    }

    pub fn mapped<'a>(&self, annotation: &'a Annotation) -> Cow<'a, Annotation> {
        let mut mapped = Cow::Borrowed(annotation);
        if !self.map.is_empty() {
            Mapping::new(&self.map).apply(mapped.to_mut());
        }
        mapped
    }

    pub fn mapped_corpus<'a>(&self, corpus: &'a Corpus) -> Cow<'a, Corpus> {
        let mut mapped = Cow::Borrowed(corpus);
        if !self.map.is_empty() {
            let mapping = Mapping::new(&self.map);
            mapped
                .to_mut()
                .documents
                .iter_mut()
                .flat_map(|document| &mut document.annotations)
                .for_each(|work| mapping.apply(work));
        }
        mapped
    }
}
