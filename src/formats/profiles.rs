//! A profile from a file: argree's JSON, brat's `annotation.conf`, or a Label Studio labelling configuration.

use super::ReadOptions;
use super::input::{File, Sources, json, xml};
use crate::model::ProfileChoice;
use crate::text::lines;
use crate::{ErrorCode, Result, rules};
use serde_json::{Map, Value, json};

/// The profile as JSON that has been checked, and that can be saved and extended.
pub fn read_profile(file: File) -> Result<Value> {
    let (files, options) = ([file], ReadOptions::default());
    let read = || {
        let sources = Sources::new(&files, &options)?;
        let text = sources.iter().map(|source| source.take()).next().transpose()?.map_or("", |source| source.text);
        let profile = match text.trim_start().as_bytes() {
            [b'{', ..] => json::parse(text)?,
            [b'<', ..] => label_studio(text)?,
            _ => brat(text)?,
        };
        let choice = ProfileChoice(profile);
        rules::load_profile(Some(&choice)).map(|_| choice.0)
    };
    read().map_err(|error| error.in_file(&files[0].name))
}

fn profile(labels: Vec<&str>, links: Vec<Value>) -> Result<Value> {
    if labels.is_empty() {
        return Err(ErrorCode::UnknownFormat.because("it declares no labels, so it is neither a profile, nor brat's annotation.conf, nor a labelling configuration"));
    }
    let labels: Map<_, _> = labels.into_iter().map(|label| (label.to_owned(), json!({}))).collect();
    Ok(json!({ "format": "argree-profile/1", "labels": labels, "links": links }))
}

/// Label Studio lets any relation join any labels.
fn label_studio(text: &str) -> Result<Value> {
    let tree = xml::parse(text)?;
    let values = |tag: &str| -> Vec<&str> {
        let nodes = tree.descendants().filter(|node| node.tag_name().name().eq_ignore_ascii_case(tag));
        // An export has a label's alias, where there is one.
        nodes.filter_map(|node| node.attribute("alias").or(node.attribute("value"))).collect()
    };
    let relations = values("Relation");
    profile(values("Label"), Vec::from_iter((!relations.is_empty()).then(|| json!({ "relations": relations }))))
}

/// See <https://brat.nlplab.org/configuration.html>. An event's roles link to its trigger, as they do when read.
fn brat(text: &str) -> Result<Value> {
    let (mut labels, mut links, mut macros, mut section) = (Vec::new(), Vec::new(), Vec::new(), "");
    for line in
        lines(text).map(|line| text[line].trim()).filter(|line| !line.is_empty() && !line.starts_with(['#', '!', '-']))
    {
        let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let roles: Vec<_> = rest
            .split(',')
            .filter_map(|role| role.trim().split_once(':'))
            .filter(|(role, _)| !role.starts_with('<'))
            .collect();
        // A built-in macro such as <ENTITY> stands for any label, as an empty list does.
        let expand = |types: &str| -> Vec<String> {
            let expanded = macros.iter().rev().fold(types.to_owned(), |types, &(name, value): &(&str, &str)| {
                if types.len() < 1 << 16 { types.replace(name, value) } else { types }
            });
            if expanded.contains('<') {
                Vec::new()
            } else {
                expanded.split('|').map(|label| label.trim().to_owned()).collect()
            }
        };
        match (section, line.split_once('=').filter(|_| line.starts_with('<')), &roles[..]) {
            _ if line.starts_with('[') => section = line,
            (_, Some((name, value)), _) => macros.push((name.trim(), value.trim())),
            ("[entities]" | "[spans]", ..) => labels.push(name),
            ("[relations]", _, [(_, from), (_, to)]) if !name.starts_with('<') && name != "ENTITY-NESTING" => {
                links.push(json!({ "from": expand(from), "to": expand(to), "relations": [name] }));
                links.extend(
                    rest.contains("symmetric")
                        .then(|| json!({ "from": expand(to), "to": expand(from), "relations": [name] })),
                );
            }
            ("[events]", _, roles) => {
                labels.push(name);
                let bare = |role: &'_ str| role.split(['?', '*', '+', '{']).next().map(str::to_owned);
                links.extend(
                    roles
                        .iter()
                        .map(|(role, types)| json!({ "from": expand(types), "to": [name], "relations": [bare(role)] })),
                );
            }
            _ => {}
        }
    }
    profile(labels, links)
}
