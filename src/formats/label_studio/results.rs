//! An annotation's `result`, which mixes regions, relations and choices.

use crate::formats::input::convert_offsets;
use crate::formats::{Counting, Found, Source};
use crate::model::{Annotation, Argument, Attributes, Id, Role, Unit};
use crate::text::Offsets;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Part {
    id: Option<Id>,
    #[serde(rename = "type")]
    class: String,
    from_name: String,
    to_name: String,
    value: Content,
    score: Option<f64>,
    from_id: Id,
    to_id: Id,
    direction: String,
    labels: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Content {
    /// Numbers in a text; paths in a web page.
    start: Value,
    end: Value,
    /// A region's quote, or the lines of a text area.
    text: Value,
    labels: Vec<String>,
    choices: Vec<String>,
    #[serde(alias = "number")]
    rating: Option<f64>,
}

impl Part {
    fn span(&self) -> Option<[i64; 2]> {
        (self.class != "paragraphlabels").then_some([self.value.start.as_i64()?, self.value.end.as_i64()?])
    }

    pub fn is_span(&self) -> bool {
        self.span().is_some()
    }

    pub fn is_choice(&self) -> bool {
        !self.is_span() && self.choice().is_some()
    }

    fn choice(&self) -> Option<String> {
        let mut choices: Vec<&str> = self.value.choices.iter().map(String::as_str).collect();
        choices.sort_unstable();
        self.value.rating.map(|rating| rating.to_string()).or_else(|| (!choices.is_empty()).then(|| choices.join("\n")))
    }
}

/// The export does not say which field of the data was shown. It is the one that holds the first quote, else the one
/// with the name that the results point at or `text`, else the longest.
pub fn text_key(data: &Attributes, parts: &[&Part]) -> Option<String> {
    let quote =
        parts.iter().filter(|part| part.is_span()).find_map(|part| part.value.text.as_str()?.split("\\n").next());
    let shown = parts.iter().map(|part| part.to_name.as_str()).find(|name| !name.is_empty());
    let texts = data.iter().filter_map(|(key, value)| Some((key, value.as_str()?)));
    let rank = |&(key, text): &(&String, &str)| {
        (quote.is_some_and(|q| text.contains(q)), Some(key.as_str()) == shown, key == "text", text.len())
    };
    texts.max_by_key(rank).map(|(key, _)| key.clone())
}

/// Fills in `annotation`. Choices about the whole task become ratings of `item`.
pub fn read(
    parts: Vec<Part>,
    mut annotation: Annotation,
    item: &str,
    text: &str,
    source: &Source,
    found: &mut Found,
) -> Annotation {
    let Annotation { units, arguments, annotator, seconds, .. } = &mut annotation;
    let mut regions: FxHashMap<String, usize> = FxHashMap::default();
    for part in parts {
        if let Some(span) = part.span() {
            // A region's label, choices and notes are separate parts with one id.
            let id = part.id.as_ref().map_or_else(|| format!("u{}", units.len() + 1), |id| id.0.clone());
            let index = *regions.entry(id.clone()).or_insert(units.len());
            units.extend((index == units.len()).then(|| Unit::over(id, &[span])));
            describe(&mut units[index], part, text);
        } else if part.class == "relation" {
            let (from, to) = (&part.from_id.0, &part.to_id.0);
            let ways = [(from, to, "left"), (to, from, "right")].into_iter();
            let direction = if part.direction.is_empty() { "right" } else { &part.direction };
            let names = part.labels.clone().filter(|names| !names.is_empty()).unwrap_or_else(|| vec![String::new()]);
            for (premise, conclusion, _) in ways.filter(|(.., unless)| *unless != direction) {
                for name in &names {
                    arguments.push(Argument::named(
                        format!("r{}", arguments.len() + 1),
                        vec![premise.clone()],
                        conclusion,
                        name,
                    ));
                }
            }
        } else if let Some(choice) = part.choice() {
            let cells = &mut found.cells;
            let codes = [
                cells.item(&format!("{item}/{}", part.from_name)),
                cells.annotator(annotator),
                cells.named_label(&choice),
            ];
            cells.push(codes, Role::Human, *seconds);
        } else {
            found.count(format!("Results of the type “{}”, left out", part.class), 1);
        }
    }
    // A region may itself be called r1.
    for argument in arguments.iter_mut() {
        while regions.contains_key(&argument.id) {
            argument.id.push('′');
        }
    }
    let offsets = Offsets::new(text);
    convert_offsets(units, &offsets, Counting::CodePoints, source, found);
    let flat = |text: &str| text.replace("\\n", "\n").replace('\r', "\n");
    for unit in units.iter_mut() {
        let slice = unit
            .wording(Some(&offsets))
            .filter(|slice| unit.text.as_deref().is_some_and(|quote| flat(quote) == flat(slice)));
        unit.text = slice.map(str::to_owned).or(unit.text.take());
    }
    annotation
}

fn describe(unit: &mut Unit, part: Part, text: &str) {
    if let Some(choice) = part.choice() {
        unit.attributes.insert(part.from_name.clone(), choice.into());
    }
    match part.value.text {
        // Each CR and each LF of a quote is written as a backslash and an n.
        Value::String(quote) if quote.contains("\\n") && !text.contains(&quote) => {
            unit.text = Some(quote.replace("\\n", "\n"))
        }
        Value::String(quote) => unit.text = Some(quote),
        lines @ Value::Array(_) => drop(unit.attributes.insert(part.from_name, lines)),
        _ => {}
    }
    let mut labels = part.value.labels.into_iter();
    unit.label = unit.label.take().or_else(|| labels.next());
    if labels.len() > 0 {
        unit.attributes.insert("otherLabels".into(), labels.collect());
    }
    unit.confidence = unit.confidence.or(part.score);
}
