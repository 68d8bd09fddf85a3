//! A paragraph for a paper, which names each measure with its settings and its source.

use super::catalogue::{Entry, Method};
use super::labels::Coefficient;
use super::measure::Measures;
use super::options::Items;
use super::study::Study;
use crate::text::counted;

pub fn paragraph(study: &Study, chosen: &[&Entry], measures: &Measures, alignment: &str) -> String {
    let defined: Vec<&Entry> = chosen.iter().copied().filter(|entry| measures.value(entry.name).is_some()).collect();
    let takes = |is_it: fn(Method) -> bool| defined.iter().any(|entry| is_it(entry.method));
    let rated = study.ratings.items().filter(|item| item.ratings.len() > 1).count();
    let data = [(study.sheets.len(), "document"), (rated, "item")].into_iter().filter(|&(count, _)| count > 0);
    let data: Vec<String> = data.map(|(count, what)| counted(count, what)).collect();
    if defined.is_empty() {
        return "No measure is defined on this data.".into();
    }
    let mut sentences = vec![format!(
        "Agreement among {} was measured with argree {} on {} that two or more of them annotated.",
        counted(study.people.len(), "annotator"),
        env!("CARGO_PKG_VERSION"),
        data.join(" and "),
    )];
    sentences.extend((!study.sheets.is_empty()).then(|| alignment.to_owned()));

    let ([metric, weights], gamma) = (study.categories.wording, study.options.gamma.unwrap_or_default());
    let described = |entry: &&Entry| {
        let setting = match entry.method {
            Method::Labels(Coefficient::Alpha) => format!(" with {metric}"),
            Method::Labels(coefficient) if coefficient.is_weighted() => format!(", with {weights}"),
            Method::Gamma => format!(
                ", from {} samples, with weights of {} for position and {} for label, averaged over documents",
                gamma.samples, gamma.position_weight, gamma.label_weight
            ),
            _ => String::new(),
        };
        format!("{}, {}{setting}", entry.name, entry.wording)
    };
    sentences.push(format!("The measures are: {}.", Vec::from_iter(defined.iter().map(described)).join("; ")));
    if takes(|method| matches!(method, Method::Pairs(..) | Method::Units(_) | Method::Links(_))) {
        sentences.push("Measures of two graphs are averaged over each document's pairs of annotators, then over documents; the others are pooled.".into());
    }
    if takes(|method| matches!(method, Method::Labels(_))) {
        let items = match study.items {
            Items::Ratings => "the ratings",
            Items::Units => "the labels of aligned units",
            Items::Sentences => "sentences, each with the label of the unit that covers more than half of it",
            Items::Words => "words, each with the label of the unit that covers more than half of it",
        };
        sentences.push(format!(
            "The labels measures are taken over {items}, with {}.",
            counted(study.categories.count, "label")
        ));
    }
    let with_interval = defined.iter().filter(|entry| measures.0[entry.name].interval.is_some());
    let mut frames: Vec<String> = with_interval.map(|entry| study.frame(entry).describe()).collect();
    frames.sort_unstable();
    frames.dedup();
    if !frames.is_empty() {
        sentences.push(format!(
            "Intervals are 95% expanded percentile intervals (Hesterberg 2015) from {}.",
            frames.join(" and ")
        ));
    }
    sentences.join(" ")
}
