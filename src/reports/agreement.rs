//! The report on agreement.

use super::render::render;
use super::{Body, Cell, ReportFormat, ReportOptions, Section};
use crate::agreement::{Advice, Agreement, Analysis, ComparedSide, Confusion, Measure, Measures, variant_name};
use crate::arranging::Arrange;
use crate::formats::Written;
use indexmap::IndexSet;
use std::iter::once;

/// The columns of a breakdown, where there is no room for every measure.
const HEADLINES: &[&str] = &[
    "units.jaccard",
    "links.jaccard",
    "links.alpha",
    "schemes.match",
    "spans.u-alpha",
    "labels.percent",
    "labels.alpha",
    "labels.cohen",
    "spans.gamma",
];
const MOST_COLUMNS: usize = 7;

pub fn row(first: impl Into<Cell>, rest: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    once(first.into()).chain(rest).collect()
}

fn note(measure: &Measure) -> &str {
    measure.reason.as_deref().or(measure.interval_note.as_deref()).unwrap_or_default()
}

/// Every figure, one to a row.
fn long_table(agreement: &Agreement) -> Section {
    let Agreement { measures, documents, pairs, annotators, comparison, .. } = agreement;
    let sides = || comparison.iter().flatten();
    let scopes = once(("overall", String::new(), measures))
        .chain(sides().map(|side| ("side", side.name.clone(), &side.measures)))
        .chain(sides().filter_map(|side| Some(("difference", side.name.clone(), side.difference.as_ref()?))))
        .chain(documents.iter().map(|own| ("document", own.id.clone(), &own.measures)))
        .chain(pairs.iter().map(|own| ("pair", own.annotators.join(" & "), &own.measures)))
        .chain(annotators.iter().map(|own| ("without", own.annotator.clone(), &own.without)));
    let mut rows = Vec::new();
    for (scope, of, measures) in scopes {
        for (name, whole) in &measures.0 {
            for (label, measure) in once(("", whole))
                .chain(whole.by_label.iter().flat_map(|own| &own.0).map(|(label, own)| (&**label, own)))
            {
                let figures = [measure.value, measure.interval.map(|own| own[0]), measure.interval.map(|own| own[1])];
                let names = [scope, &of, name, label].map(Cell::from);
                rows.push(
                    names
                        .into_iter()
                        .chain(figures.map(Cell::Figure))
                        .chain([Cell::Count(measure.n), note(measure).into()])
                        .collect(),
                );
            }
        }
    }
    Section::table("Measures", ["scope", "of", "measure", "label", "value", "low", "high", "n", "note"], rows)
}

/// The overall figures, with each different note once below them.
pub fn overall(measures: &Measures) -> [Section; 2] {
    let mut notes = IndexSet::new();
    let rows = measures.0.iter().map(|(name, measure)| {
        let number =
            Some(note(measure)).filter(|note| !note.is_empty()).map(|note| (notes.insert_full(note).0 + 1).to_string());
        row(
            name,
            [
                Cell::Figure(measure.value),
                Cell::Interval(measure.interval),
                Cell::Count(measure.n),
                number.unwrap_or_default().into(),
            ],
        )
    });
    let table = Section::table("Agreement", ["measure", "value", "95% interval", "n", "note"], rows);
    let sentence = |note: &str| {
        note.chars().take(1).flat_map(char::to_uppercase).chain(note.chars().skip(1)).chain(['.']).collect()
    };
    [table, Section { title: "Notes".into(), body: Body::List(notes.into_iter().map(sentence).collect()) }]
}

fn breakdowns(Agreement { measures, documents, pairs, annotators, .. }: &Agreement) -> Vec<Section> {
    let defined: Vec<&str> =
        measures.0.iter().filter(|(_, own)| own.value.is_some()).map(|(name, _)| &**name).collect();
    let headlines: Vec<&str> = defined.iter().copied().filter(|name| HEADLINES.contains(name)).collect();
    let columns = if defined.len() <= MOST_COLUMNS || headlines.is_empty() { defined } else { headlines };
    // The lowest row comes first, as that is where to look.
    let table =
        |title, what, names: Vec<String>, value: &dyn Fn(usize, &str) -> Option<f64>, cell: fn(Option<f64>) -> Cell| {
            let columns: Vec<&str> =
                columns.iter().copied().filter(|name| (0..names.len()).any(|at| value(at, name).is_some())).collect();
            let sign = if matches!(cell(None), Cell::Change(_)) { -1.0 } else { 1.0 };
            let key = |at: usize| sign * columns.iter().filter_map(|name| value(at, name)).sum::<f64>();
            let mut order: Vec<usize> = (0..names.len()).filter(|_| names.len() > 1 && !columns.is_empty()).collect();
            order.arrange_by(|&a, &b| key(a).total_cmp(&key(b)));
            let rows = order.into_iter().map(|at| row(&names[at], columns.iter().map(|name| cell(value(at, name)))));
            Section::table(title, once(what).chain(columns.iter().copied()), rows)
        };
    let by_label = |name: &str| {
        measures.0[name].by_label.as_ref().filter(|_| !name.starts_with("links") && !name.starts_with("kinds"))
    };
    let labels: IndexSet<&str> =
        columns.iter().filter_map(|name| by_label(name)).flat_map(|own| own.0.keys().map(|label| &**label)).collect();
    vec![
        table(
            "By label",
            "label",
            labels.iter().map(|&own| own.into()).collect(),
            &|at, name| by_label(name)?.value(labels[at]),
            Cell::Figure,
        ),
        table(
            "By document",
            "document",
            documents.iter().map(|own| own.id.clone()).collect(),
            &|at, name| documents[at].measures.value(name),
            Cell::Figure,
        ),
        table(
            "By pair",
            "pair",
            pairs.iter().map(|own| own.annotators.join(" and ")).collect(),
            &|at, name| pairs[at].measures.value(name),
            Cell::Figure,
        ),
        table(
            "Change when one annotator is left out",
            "annotator",
            annotators.iter().map(|own| own.annotator.clone()).collect(),
            &|at, name| *annotators[at].change.get(name)?,
            Cell::Change,
        ),
    ]
}

fn comparisons(sides: &[ComparedSide]) -> impl Iterator<Item = Section> {
    sides.iter().filter_map(|side| {
        let (first, difference) = (&sides[0], side.difference.as_ref()?);
        let rows = difference
            .0
            .iter()
            .filter(|(name, _)| [first, side].iter().any(|own| own.measures.value(name).is_some()))
            .map(|(name, own)| {
                let verdict = match own.interval {
                    Some([low, _]) if low > 0.0 => "higher",
                    Some([_, high]) if high < 0.0 => "lower",
                    Some(_) => "no clear change",
                    None => note(own).split(':').next().unwrap_or_default(),
                };
                let values = [first, side].map(|own| Cell::Figure(own.measures.value(name)));
                row(
                    name,
                    values.into_iter().chain([Cell::Change(own.value), Cell::Interval(own.interval), verdict.into()]),
                )
            });
        let header = ["measure", &first.name, &side.name, "difference", "95% interval", ""];
        Some(Section::table(&format!("Comparison of {} with {}", side.name, first.name), header, rows))
    })
}

fn confusion(name: &str, Confusion { labels, counts }: &Confusion) -> Section {
    let whole = labels.iter().zip(counts).filter(|(_, counts)| counts.len() == labels.len());
    let rows = whole.map(|(label, counts)| row(label, counts.iter().map(|&count| Cell::Count(count as usize))));
    Section::table(&format!("Confusion of {name}"), once("").chain(labels.iter().map(String::as_str)), rows)
}

fn analysis(Analysis { causes, unmatched, distances, confused_schemes, schemes }: &Analysis) -> [Section; 5] {
    use Cell::{Count, Figure, Percent};
    let has_paragraphs = distances.iter().skip(1).any(|own| own.links > 0);
    [
        Section::table(
            "Causes",
            ["cause", "count", "share"],
            causes.iter().map(|own| row(variant_name(&own.cause), [Count(own.count), Percent(own.share)])),
        ),
        Section::table(
            "Unmatched units",
            ["unmatched neighbours", "leaves", "with premises"],
            unmatched.iter().map(|own| row(&own.neighbours, [Count(own.leaves), Count(own.inner)])),
        ),
        Section::table(
            "Disputed links by distance",
            ["paragraphs", "disputed", "of disputed links", "of all links", "rate"],
            distances.iter().filter(|_| has_paragraphs).map(|own| {
                row(
                    &own.paragraphs,
                    [
                        Count(own.disputed),
                        Percent(own.share_of_disputed),
                        Percent(own.share_of_links),
                        Percent(own.rate),
                    ],
                )
            }),
        ),
        Section::table(
            "Confused schemes",
            ["scheme", "taken for", "count", "of documents"],
            confused_schemes.iter().map(|own| {
                row(&own.schemes[0], [(&own.schemes[1]).into(), Count(own.count), Percent(own.share_of_documents)])
            }),
        ),
        Section::table(
            "Schemes",
            ["scheme", "uses", "of arguments", "disagreements", "match without it"],
            schemes.iter().map(|own| {
                row(
                    &own.scheme,
                    [
                        Count(own.uses),
                        Percent(own.share_of_arguments),
                        Count(own.disagreements),
                        Figure(own.match_without),
                    ],
                )
            }),
        ),
    ]
}

fn advice(Advice { text, examples, .. }: &Advice) -> String {
    let example = examples
        .first()
        .map(|own| format!(" For example, {} in {}: {}", own.annotators.join(" and "), own.document, own.quote));
    text.clone() + &example.unwrap_or_default()
}

pub fn agreement(agreement: &Agreement, &ReportOptions { format }: &ReportOptions) -> Written {
    let mut sections = Vec::new();
    if format == ReportFormat::Csv {
        sections.push(long_table(agreement));
    } else {
        sections.extend(overall(&agreement.measures));
        sections.extend(comparisons(agreement.comparison.as_deref().unwrap_or_default()));
        sections.extend(breakdowns(agreement));
    }
    let fits = |own: &Confusion| own.labels.len() > 1 && (format == ReportFormat::Csv || own.labels.len() <= 8);
    sections.extend(agreement.confusions.iter().filter(|(_, own)| fits(own)).map(|(name, own)| confusion(name, own)));
    sections.extend(analysis(&agreement.analysis));
    let shown = if format == ReportFormat::Text { 5 } else { usize::MAX };
    sections.push(Section {
        title: "Advice".into(),
        body: Body::List(agreement.advice.iter().take(shown).map(advice).collect()),
    });
    sections.push(Section { title: "Warnings".into(), body: Body::Paragraphs(agreement.warnings.clone()) });
    sections.push(Section { title: "Methods".into(), body: Body::Paragraphs(vec![agreement.methods.clone()]) });
    render("agreement", sections, format)
}
