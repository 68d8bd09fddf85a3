//! The report on a crowd's work.

use super::agreement::{overall, row};
use super::render::render;
use super::{Body, Cell, ReportFormat, ReportOptions, Section};
use crate::agreement::variant_name;
use crate::arranging::Arrange;
use crate::crowd::{Crowd, Worker};
use crate::formats::Written;
use crate::text::counted;
use std::iter::once;

fn workers(workers: &[Worker], format: ReportFormat) -> Section {
    let mut workers: Vec<&Worker> = workers.iter().collect();
    workers.arrange_by(|a, b| {
        let key = |own: &Worker| (own.flags.is_empty(), own.competence.value.unwrap_or(f64::MAX));
        key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal)
    });
    let is_csv = format == ReportFormat::Csv;
    let rows = workers.into_iter().map(|own| {
        let ends = [0, 1].map(|end| Cell::Figure(own.competence.interval.map(|interval| interval[end])));
        let interval = if is_csv { ends.into() } else { vec![Cell::Interval(own.competence.interval)] };
        let mut flags: Vec<String> = own.flags.iter().map(|flag| variant_name(flag).to_owned()).collect();
        flags.extend((!own.twins.is_empty()).then(|| format!("(as {})", own.twins.join(", "))));
        let figures = [Cell::Figure(own.agreement.value), Cell::Figure(own.gold.value), Cell::Seconds(own.seconds)];
        let verdict = [variant_name(&own.proposal).into(), flags.join(" ").into()];
        row(
            &own.annotator,
            [Cell::Count(own.tasks), Cell::Figure(own.competence.value)]
                .into_iter()
                .chain(interval)
                .chain(figures)
                .chain(verdict),
        )
    });
    let interval: &[&str] = if is_csv { &["low", "high"] } else { &["95% interval"] };
    Section::table(
        "Workers",
        [&["worker", "tasks", "competence"], interval, &["agreement", "gold", "seconds", "proposal", "flags"]].concat(),
        rows,
    )
}

fn review(crowd: &Crowd, most: usize) -> Section {
    let rows = crowd.review.iter().take(most).map(|own| {
        let [part, why] = [&own.part, &own.why].map(|text| Cell::from(text.as_deref().unwrap_or_default()));
        row(
            &own.task,
            [variant_name(&own.need).into(), Cell::Figure(Some(own.confidence)), Cell::Count(own.votes), part, why],
        )
    });
    Section::table("To review", ["task", "needs", "confidence", "votes", "part", "why"], rows)
}

fn curve(crowd: &Crowd) -> Section {
    let labels = crowd.curve.iter().take(1).flat_map(|point| point.f1.keys().map(String::as_str));
    let rows = crowd
        .curve
        .iter()
        .map(|point| once(Cell::Count(point.min_votes)).chain(point.f1.values().map(|&f1| Cell::Figure(f1))).collect());
    Section::table("F1 against gold", once("least votes").chain(labels), rows)
}

/// The tables that only a spreadsheet has room for.
fn long_tables(crowd: &Crowd) -> [Section; 3] {
    let assignments = crowd.assignments.iter().map(|own| {
        row(
            &own.annotator,
            [
                (&own.task).into(),
                Cell::Seconds(own.seconds),
                Cell::Figure(own.score),
                variant_name(&own.proposal).into(),
                own.reasons.join(" ").into(),
            ],
        )
    });
    let labels = crowd.labels.iter().map(|own| {
        row(
            &own.item,
            [
                own.label.as_ref().map(ToString::to_string).unwrap_or_default().into(),
                Cell::Figure(Some(own.confidence)),
            ],
        )
    });
    let votes = crowd
        .heat_maps
        .iter()
        .flat_map(|map| map.votes.iter().map(move |(label, votes)| (map, label, votes)))
        .flat_map(|(map, label, votes)| {
            votes.iter().zip(1..).map(move |(&votes, sentence)| {
                row(
                    &map.document,
                    [Cell::Count(sentence), label.into(), Cell::Count(votes as usize), Cell::Count(map.workers)],
                )
            })
        });
    [
        Section::table("Assignments", ["worker", "task", "seconds", "score", "proposal", "reasons"], assignments),
        Section::table("Labels", ["item", "label", "confidence"], labels),
        Section::table("Votes", ["document", "sentence", "label", "votes", "workers"], votes),
    ]
}

fn summary(crowd: &Crowd) -> Section {
    let flagged = crowd.workers.iter().filter(|own| !own.flags.is_empty()).count();
    let mut lines = vec![format!(
        "The {} of {} were merged by the method {}. Flagged workers: {flagged}. Parts that need more votes or an expert: {}.",
        variant_name(&crowd.items),
        counted(crowd.workers.len(), "worker"),
        variant_name(&crowd.method),
        crowd.review.len(),
    )];
    let by_label =
        crowd.measures.0.get("sentences.f1").and_then(|own| own.by_label.as_ref()).filter(|own| own.0.len() > 1);
    let values = by_label
        .map(|own| Vec::from_iter(own.0.iter().filter_map(|(label, own)| Some(format!("{label} {:.3}", own.value?)))));
    lines.extend(values.map(|values| format!("Agreement on sentences (F1): {}.", values.join(", "))));
    let correlation = crowd.length_correlation.as_ref().and_then(|own| Some((own.r?, own.p?, own.n)));
    lines.extend(
        correlation
            .map(|(r, p, n)| format!("A document's agreement against its length: r = {r:.2}, p = {p:.4}, n = {n}.")),
    );
    Section { title: "Consensus".into(), body: Body::Paragraphs(lines) }
}

pub fn crowd(crowd: &Crowd, &ReportOptions { format }: &ReportOptions) -> Written {
    let mut sections = vec![summary(crowd), workers(&crowd.workers, format), curve(crowd)];
    sections.push(review(crowd, if format == ReportFormat::Text { 10 } else { usize::MAX }));
    if format == ReportFormat::Csv {
        sections.swap(0, 1);
        sections.extend(long_tables(crowd));
    } else {
        sections.splice(1..1, overall(&crowd.measures));
    }
    sections.push(Section { title: "Warnings".into(), body: Body::Paragraphs(crowd.warnings.clone()) });
    render("crowd", sections, format)
}
