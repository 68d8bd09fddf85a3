//! Why annotators differ: each disagreement with its cause, the tables that count them, and advice.

mod advice;
mod causes;
mod disagreements;
mod tables;

pub use advice::Advice;
pub use causes::{Cause, Part, disputed_links, explain};
pub use disagreements::{Disagreement, Disagreements};
pub use tables::distance_bin;

use super::panel::Panel;
use super::study::Study;
use super::{Agreement, Items};
use crate::alignment::Facet;
use crate::alignment::Pair;
use crate::alignment::Side;
use crate::arranging::Arrange;
use crate::model::Span;
use crate::rules::group_of;
use crate::text::excerpt;
use advice::{Context, Evidence, Example};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use tables::{ConfusedSchemes, LinkDistance, SchemeUse, UnitsAndLinks, UnmatchedUnits};
use tsify::Tsify;

/// Any more are counted, but not listed.
const MOST_LISTED: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct CauseCount {
    pub cause: Cause,
    pub count: usize,
    /// Of all disagreements.
    pub share: f64,
}

/// Counts are over every pair of annotators of every document.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    pub causes: Vec<CauseCount>,
    pub unmatched: Vec<UnmatchedUnits>,
    pub distances: Vec<LinkDistance>,
    pub confused_schemes: Vec<ConfusedSchemes>,
    pub schemes: Vec<SchemeUse>,
}

/// The paragraph that each of a side's units starts in.
pub fn paragraphs_of(side: &Side, paragraphs: &[Span]) -> Vec<Option<usize>> {
    let paragraph = |span: Span| paragraphs.partition_point(|own| own[1] <= span[0]);
    side.units.iter().map(|unit| unit.span.filter(|_| !paragraphs.is_empty()).map(paragraph)).collect()
}

fn quote(pair: Pair, units: &[Part], links: &[Part]) -> String {
    let words = |side: usize, unit: usize| {
        let unit = &pair.sides[side].units[unit];
        excerpt(unit.wording.unwrap_or(&unit.unit.id))
    };
    let link = |&(side, link): &Part| {
        <[usize; 2]>::from(pair.sides[side].links[link].ends).map(|unit| words(side, unit)).join(" → ")
    };
    links.first().map(link).or(units.first().map(|&(side, unit)| words(side, unit))).unwrap_or_default()
}

/// Fills in the disagreements, the analysis and the advice.
pub fn analyse(study: &Study, panels: &[Panel], agreement: &mut Agreement) {
    let (mut tables, mut evidence) = (UnitsAndLinks::default(), BTreeMap::<Cause, Evidence>::new());
    let mut pairs = 0;
    for panel in panels {
        let (document, paragraphs) = (&panel.text().document.id, panel.text().paragraphs());
        for (pair, _) in panel.pairs() {
            pairs += 1;
            let places = pair.sides.map(|side| paragraphs_of(side, &paragraphs));
            let distance = |side: usize, link: usize| {
                let (premise, target) = pair.sides[side].links[link].ends;
                Some(places[side][premise]?.abs_diff(places[side][target]?))
            };
            let disputed = disputed_links(pair);
            tables.add(pair, &disputed, distance);
            let mut listed = disagreements::Lister::new(&mut agreement.disagreements, pair);
            explain(pair, disputed, |cause, units, links| {
                let (own, longest) = (
                    evidence.entry(cause).or_default(),
                    links.iter().filter_map(|&(side, link)| distance(side, link)).max(),
                );
                own.count += 1;
                own.local += usize::from(longest == Some(0));
                own.long += usize::from(longest >= Some(4));
                if listed.count() == MOST_LISTED {
                    return;
                }
                if own.examples.len() < 3 && own.examples.last().is_none_or(|last| last.document != *document) {
                    let (document, annotators) = (document.clone(), pair.sides.map(|side| side.annotator().to_owned()));
                    own.examples.push(Example {
                        disagreement: listed.count(),
                        document,
                        annotators,
                        quote: quote(pair, units, links),
                    });
                }
                listed.push(cause, units, links);
            });
        }
    }

    let total: usize = evidence.values().map(|own| own.count).sum();
    if total > MOST_LISTED {
        agreement
            .warnings
            .push(format!("Of {total} disagreements, the first {MOST_LISTED} are listed; the tables count all."));
    }
    let row = |(&cause, own): (&Cause, &Evidence)| CauseCount {
        cause,
        count: own.count,
        share: own.count as f64 / total as f64,
    };
    let mut causes: Vec<CauseCount> = evidence.iter().map(row).collect();
    causes.arrange_by_key(|row| Reverse(row.count));
    let (confused_schemes, schemes) = tables::schemes(panels, study.lexicon.names(Facet::Scheme));
    agreement.analysis =
        Analysis { causes, unmatched: tables.unmatched(), distances: tables.distances(), confused_schemes, schemes };

    let are_akin = |[a, b]: &[String; 2]| {
        group_of(study.lexicon.profile, a).is_some_and(|own| group_of(study.lexicon.profile, b) == Some(own))
    };
    let labels = agreement.confusions.get("labels").filter(|_| study.items == Items::Units);
    agreement.advice = advice::advise(
        evidence.into_iter(),
        &Context { analysis: &agreement.analysis, pairs, labels, are_akin: &are_akin },
    );
}
