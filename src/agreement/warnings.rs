//! What a reader of the figures should know about the data behind them.

use super::catalogue::{Entry, Method};
use super::labels::{Coefficient, Rated};
use super::measure::Scope;
use super::options::AgreeOptions;
use super::panel::Panel;
use super::study::Study;
use crate::model::Document;
use crate::rules::Referee;
use crate::text::{excerpt, first_few};
use rustc_hash::FxHashMap;

pub fn of_study(study: &Study, panels: &[Panel], chosen: &[&Entry]) -> Vec<String> {
    let takes = |is_it: fn(Method) -> bool| chosen.iter().any(|entry| is_it(entry.method));
    let (on_continuum, sample) =
        (takes(|method| matches!(method, Method::Unitizing | Method::UAlpha(_))), &study.sample);
    let having = |has: &dyn Fn(&Panel) -> bool| -> Vec<&Document> {
        panels.iter().filter(|panel| has(panel)).map(|panel| panel.text().document).collect()
    };
    let any_side = |panel: &Panel, has: &dyn Fn(usize) -> bool| panel.sides.iter().any(|&side| has(side));
    let is_unshared = |own: &&Document| {
        sample.work(own).nth(1).is_none() && (study.ratings.values.is_empty() || !own.annotations.is_empty())
    };
    let referee = Referee::integrity();
    let lists = [
        (
            sample.documents.iter().copied().filter(is_unshared).collect(),
            "Left out, with fewer than two human annotators",
        ),
        (
            having(&|panel| {
                !referee.faults(panel.text().document, panel.text().sides.iter().map(|side| side.annotation)).is_empty()
            }),
            "Compared as they are, though they have errors that may distort the figures",
        ),
        (
            having(&|panel| on_continuum && any_side(panel, &|side| panel.marks(side).has_overlaps())),
            "For the span alphas, an annotator's overlapping spans were merged, or gave way to the shorter one, in",
        ),
        (
            having(&|panel| {
                let is_placeless =
                    |side: usize| panel.side(side).units.iter().any(|unit| unit.span.is_none() && !unit.unit.implicit);
                on_continuum && (panel.text().length().is_none() || any_side(panel, &is_placeless))
            }),
            "The measures on the text leave out what has no text or no offsets, in",
        ),
        (
            having(&|panel| {
                chosen.iter().any(|entry| entry.name.starts_with("graph.cass"))
                    && any_side(panel, &|side| !panel.side(side).annotation.dialogue.is_empty())
            }),
            "CASS leaves out the dialogical relations of",
        ),
    ];
    let listed = |(documents, what): (Vec<&Document>, &str)| {
        let ids: Vec<&str> = documents.iter().map(|document| document.id.as_str()).collect();
        (!ids.is_empty()).then(|| format!("{what}: {}.", first_few(&ids)))
    };
    let counts = [
        (study.merged_rows, "Ratings that repeat an earlier one, counted once"),
        (study.unused_rows, "Ratings left out, as the labels are taken from the documents"),
    ];
    let counted = counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, what)| format!("{what}: {count}."));
    let is_mixed = !study.ratings.values.is_empty() && !study.lexicon.labels.shown.is_empty();
    let mixed = is_mixed
        .then(|| "The labels measures are of the ratings; for the units' labels, give --items units.".to_owned());
    lists.into_iter().filter_map(listed).chain(counted).chain(mixed).collect()
}

/// High raw agreement goes with a low alpha when one label is nearly everywhere.
fn skew(rated: &Rated) -> Option<String> {
    let (top, uses) = rated.counts.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))?;
    let share = uses / rated.counts.iter().sum::<f64>();
    let estimates =
        (share >= 0.7).then(|| rated.estimates(&[Coefficient::Percent, Coefficient::Alpha], Scope::default()))?;
    let (percent, alpha) = estimates[0].measure.value.zip(estimates[1].measure.value)?;
    (percent >= 0.7 && alpha < 0.667 && percent - alpha >= 0.25).then(|| {
        format!(
            "Raw agreement is {:.0}% but alpha is {alpha:.2}, because the labels are skewed: {} is {:.0}% of them, so chance \
             alone agrees that often or nearly. Alpha then speaks of the rare labels; see the figures by label, and AC1.",
            100.0 * percent,
            excerpt(&rated.categories.names[top]),
            100.0 * share,
        )
    })
}

pub fn of_labels(rated: &Rated, options: &AgreeOptions, coefficients: &[Coefficient]) -> Vec<String> {
    let (categories, mut spellings) = (rated.categories, FxHashMap::default());
    let names = categories.names.iter().filter(|_| !categories.is_numeric);
    let twins = names.filter_map(|name| {
        Some([spellings.insert(name.to_lowercase(), name)?, name].map(|own| excerpt(own)).join(" and "))
    });
    let twins: Vec<String> = twins.collect();
    let is_unscaled =
        categories.is_numeric && categories.count > 2 && categories.weighted.is_none() && options.level.is_none();
    let is_thin = |table: &&&super::labels::Table| table.items().map(|item| item.repeats).sum::<f64>() < 10.0;
    let thin =
        if coefficients.iter().any(|own| own.needs_pairs()) { rated.pairs.iter().filter(is_thin).count() } else { 0 };
    let warnings = [
        skew(rated),
        (!twins.is_empty()).then(|| format!("Labels that differ only in case count as different; --map joins them: {}.", first_few(&twins))),
        is_unscaled.then(|| "The labels are numbers, but were compared as names, so a near miss counts as a full one. For a scale, give --level.".into()),
        (thin > 0 && rated.pairs.len() > 1).then(|| {
            format!("Pairs of annotators who share fewer than 10 items: {thin}. They make Cohen's kappa and Scott's pi unsteady; quote alpha.")
        }),
    ];
    warnings.into_iter().flatten().collect()
}
