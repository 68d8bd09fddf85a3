//! Generates docs/rules.md and the profiles' JSON Schema, and fails while the committed ones are stale.
//! `UPDATE=1 cargo test manual` rewrites them.

use super::load_profile;
use super::registry::REGISTRY;
use crate::model::Profile;
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;

const PROFILES: [&str; 5] = ["basic", "scientific", "essay", "microtext", "debate"];

fn path(relative: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn assert_current(relative: &str, generated: &str) {
    if std::env::var_os("UPDATE").is_some() {
        fs::write(path(relative), generated).unwrap();
    }
    assert!(
        fs::read_to_string(path(relative)).unwrap() == generated,
        "{relative} is stale: run UPDATE=1 cargo test manual"
    );
}

#[test]
fn the_rules_page_is_current() {
    let profiles = PROFILES.map(|name| load_profile(Some(&name.into())).unwrap());
    let mut page = String::from("<!-- Generated from src/rules/registry. -->\n\n# Rules\n\n");
    page += "Each rule's severity in the [built-in profiles](profiles.md); a blank is off.\n\n";
    page += &format!("| Rule | {} |\n|{}\n", PROFILES.join(" | "), " --- |".repeat(PROFILES.len() + 1));
    for rule in REGISTRY {
        let cells = profiles
            .each_ref()
            .map(|profile| rule.severity(profile).map(|s| format!("{s:?}").to_lowercase()).unwrap_or_default());
        page += &format!("| [`{0}`](#{0}) | {1} |\n", rule.name, cells.join(" | "));
    }
    for rule in REGISTRY {
        let source =
            fs::read_to_string(path(&format!("src/rules/registry/{}.rs", rule.name.replace('-', "_")))).unwrap();
        let about: Vec<&str> = source.lines().map_while(|line| line.strip_prefix("//! ")).collect();
        page += &format!("\n## {}\n\n{}\n", rule.name, about.join("\n"));
    }
    assert_current("docs/rules.md", &page);
}

#[test]
fn the_schema_is_current() {
    let mut schema = schemars::schema_for!(Profile).to_value();
    // What the types do not show: the short forms, `null` to remove an entry, and the names that exist.
    let or = |first: Value, second: Value| json!({ "anyOf": [first, second] });
    let properties = &mut schema["properties"];
    for name in ["labels", "schemes"] {
        let entry = &mut properties[name]["additionalProperties"];
        *entry = or(entry.take(), json!({ "type": "null" }));
    }
    properties["labels"] = or(properties["labels"].take(), json!({ "type": "array", "items": { "type": "string" } }));
    let rule = &mut properties["rules"]["additionalProperties"];
    *rule = or(json!({ "$ref": "#/$defs/RuleSetting" }), rule.take());
    properties["rules"]["propertyNames"] = json!({ "enum": REGISTRY.iter().map(|rule| rule.name).collect::<Vec<_>>() });
    properties["extends"]["enum"] = json!(PROFILES);
    assert_current("profile.schema.json", &format!("{schema:#}\n"));
}

#[test]
fn translations_have_the_same_placeholders() {
    let placeholders = |message: &'static str| -> std::collections::BTreeSet<_> {
        message.split('{').skip(1).map(|piece| piece.split('}').next()).collect()
    };
    for [english, russian, japanese] in REGISTRY.iter().flat_map(|rule| rule.messages) {
        assert_eq!(
            [russian, japanese].map(|message| placeholders(message)),
            [placeholders(english), placeholders(english)]
        );
    }
}
