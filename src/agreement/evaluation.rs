//! Takes the chosen measures over some panels and some ratings.

use super::catalogue::{Entry, Method, NO_LINKS, NO_SCHEMES, NO_SHARED_LINKS, NO_UNITS};
use super::graphs::three_levels::Sets;
use super::graphs::{PairFacts, links_alpha::links_alpha};
use super::intervals::Frame;
use super::labels::{Coefficient, Confusion, PairTable, Rated, Table};
use super::measure::{Estimate, Mean, Measure, Measures, Scope, Terms};
use super::options::Items;
use super::panel::Panel;
use super::spans::{f1, gamma::gamma, u_alpha, unitizing};
use super::study::Study;
use super::warnings;
use crate::alignment::Facet;
use crate::alignment::Pair;
use crate::{Result, limits};
use std::collections::BTreeMap;

const NO_DOCUMENTS: &str = "no document has two human annotators";

/// What to measure. A measure whose data is absent is passed over.
#[derive(Default)]
pub struct Data<'d, 's, 'a> {
    pub panels: Option<&'d [Panel<'s, 'a>]>,
    /// With the table of each pair of its annotators, if a measure needs those.
    pub ratings: Option<(&'d Table, Vec<&'d Table>)>,
}

#[derive(Clone, Copy, Default)]
pub struct Depth {
    pub intervals: bool,
    pub by_label: bool,
    pub confusions: bool,
}

#[derive(Default)]
pub struct Evaluation {
    pub estimates: Vec<(&'static Entry, Estimate)>,
    pub confusions: BTreeMap<String, Confusion>,
    /// `links.alpha` for each panel.
    pub links_by_panel: Vec<Measure>,
    pub warnings: Vec<String>,
}

pub fn coefficients(chosen: &[&Entry]) -> Vec<Coefficient> {
    chosen.iter().filter_map(|entry| if let Method::Labels(own) = entry.method { Some(own) } else { None }).collect()
}

/// The table of each pair of annotators, if a chosen measure needs them.
pub fn all_pairs(table: &Table, chosen: &[&Entry]) -> Result<Option<Vec<PairTable>>> {
    let pairs = || limits::RATING_PAIRS.check(table.rating_pairs()).map(|()| table.pairs(|_| true));
    coefficients(chosen).into_iter().any(Coefficient::needs_pairs).then(pairs).transpose()
}

fn mean(
    panels: &[Panel],
    scope: Scope,
    why_undefined: &'static str,
    value: impl Fn(Pair, &PairFacts) -> Option<f64>,
) -> Estimate {
    let (mut mean, mut ledger) = (Mean::default(), scope.ledger());
    for panel in panels {
        let own = panel.pairs().map(|(pair, facts)| value(pair, facts)).collect::<Mean>().value();
        mean.add(own);
        own.into_iter().for_each(|own| ledger.add(panel.sheet.block, Terms::share(own, 1.0)));
    }
    Estimate::new(mean.finish(why_undefined), ledger)
}

impl Study<'_> {
    pub fn frame(&self, entry: &Entry) -> &Frame {
        let is_on_ratings = matches!(entry.method, Method::Labels(_)) && self.items == Items::Ratings;
        if is_on_ratings { &self.frames.items } else { &self.frames.documents }
    }

    pub fn finish(&self, estimates: Vec<(&'static Entry, Estimate)>) -> Measures {
        estimates.into_iter().map(|(entry, estimate)| (entry.name, self.frame(entry).finish(estimate))).collect()
    }

    pub fn evaluate(&self, chosen: &[&'static Entry], data: Data, depth: Depth) -> Result<Evaluation> {
        let scope = |frame: &Frame| Scope {
            blocks: if depth.intervals { frame.blocks() } else { 0 },
            by_label: depth.by_label,
        };
        let mut evaluation = Evaluation::default();
        let coefficients = coefficients(chosen);
        let mut rate = |table: &Table, pairs: Vec<&Table>, frame: &Frame| {
            let with_errors = depth.by_label && self.items == Items::Ratings;
            let mut rated = Rated::new(table, &self.categories);
            (rated.pairs, rated.with_errors) = (pairs, with_errors);
            evaluation
                .confusions
                .extend(depth.confusions.then(|| Confusion::of(&rated)).flatten().map(|own| ("labels".into(), own)));
            evaluation.warnings.extend(
                depth.by_label.then(|| warnings::of_labels(&rated, self.options, &coefficients)).into_iter().flatten(),
            );
            rated.estimates(&coefficients, scope(frame))
        };
        let labels = match (data.ratings, data.panels) {
            _ if coefficients.is_empty() => Vec::new(),
            (Some((table, pairs)), _) => rate(table, pairs, &self.frames.items),
            (_, Some(panels)) if self.items != Items::Ratings => {
                let table = self.label_table(panels);
                let pairs = all_pairs(&table, chosen)?;
                rate(&table, pairs.iter().flatten().map(|(_, table)| table).collect(), &self.frames.documents)
            }
            _ => Vec::new(),
        };
        let mut labels = labels.into_iter();
        for &entry in chosen {
            let estimate = match (entry.method, data.panels) {
                (Method::Labels(_), _) => labels.next(),
                (_, Some([])) => Some(Estimate::undefined(NO_DOCUMENTS)),
                (method, Some(panels)) => {
                    Some(self.on_panels(method, panels, scope(&self.frames.documents), depth, &mut evaluation)?)
                }
                (_, None) => None,
            };
            evaluation.estimates.extend(estimate.map(|estimate| (entry, estimate)));
        }
        Ok(evaluation)
    }

    fn label_table(&self, panels: &[Panel]) -> Table {
        let mut table = Table::default();
        let special = [0, 1].map(|after| self.lexicon.labels.shown.len() as u32 + after);
        for panel in panels {
            match self.items {
                Items::Sentences => panel.rate_pieces(panel.text().sentences(), special, &mut table),
                Items::Words => panel.rate_pieces(panel.text().words(), special, &mut table),
                Items::Units | Items::Ratings => panel.rate_units(&mut table),
            }
        }
        table.values.iter_mut().for_each(|value| *value = self.label_codes[*value as usize]);
        table
    }

    fn on_panels(
        &self,
        method: Method,
        panels: &[Panel],
        scope: Scope,
        depth: Depth,
        evaluation: &mut Evaluation,
    ) -> Result<Estimate> {
        let labels = &self.lexicon.labels.shown;
        let split = |level: usize, names: &[String], index: fn(Sets) -> Option<f64>| {
            let sets = |pair: Pair| match level {
                0 => Sets::of_units(pair, names.len(), |unit| unit.label),
                _ => Sets::of_links(pair, names.len(), |link| link.get(Facet::Kind)),
            };
            let estimate = |code: usize| {
                mean(panels, scope, [NO_UNITS, NO_LINKS][level], |pair, facts| {
                    index(facts.splits[level].get_or_init(|| sets(pair))[code])
                })
            };
            (0..names.len())
                .filter(|_| scope.splits(names.len()))
                .map(|code| (names[code].clone(), estimate(code)))
                .collect()
        };
        Ok(match method {
            Method::Pairs(value, why_undefined) => mean(panels, scope, why_undefined, value),
            Method::Units(index) => Estimate {
                by_label: split(0, labels, index),
                ..mean(panels, scope, NO_UNITS, |pair, facts| index(facts.counts(pair).units))
            },
            Method::Links(index) => Estimate {
                by_label: split(1, self.lexicon.names(Facet::Kind), index),
                ..mean(panels, scope, NO_LINKS, |pair, facts| index(facts.counts(pair).links))
            },
            Method::Shared(facet) => {
                let mut table = Table::default();
                panels.iter().for_each(|panel| panel.rate_links(facet, &mut table));
                let rated = Rated::new(&table, &self.facets[facet as usize]);
                let confusion = depth.confusions.then(|| Confusion::of(&rated)).flatten();
                evaluation.confusions.extend(confusion.map(|own| (facet.plural().into(), own)));
                match facet {
                    _ if rated.paired > 0.0 => rated.estimates(&[Coefficient::Alpha], scope).remove(0),
                    Facet::Kind | Facet::Relation => Estimate::undefined(NO_SHARED_LINKS),
                    Facet::Scheme | Facet::Group => Estimate::undefined(NO_SCHEMES),
                }
            }
            Method::LinksAlpha => {
                let estimate;
                (estimate, evaluation.links_by_panel) = links_alpha(panels, scope);
                estimate
            }
            Method::SpanF1(fit) => f1::spans(panels, fit, labels, scope),
            Method::SentenceF1 => f1::sentences(panels, labels, scope),
            Method::Unitizing => unitizing::alpha(panels, labels, scope),
            Method::UAlpha(variant) => u_alpha::alpha(panels, variant, labels, scope),
            Method::Gamma => {
                gamma(panels, self.options.gamma.unwrap_or_default(), self.options.seed.unwrap_or_default(), scope)?
            }
            Method::Labels(_) => unreachable!("labels are rated together"),
        })
    }

    /// A document's own figures. A mean is then over its pairs, and `links.alpha` keeps the corpus's chance.
    pub fn of_document(&self, chosen: &[&'static Entry], panel: &Panel, links: Option<&Measure>) -> Result<Measures> {
        let over_pairs = |value: &dyn Fn(Pair, &PairFacts) -> Option<f64>, why_undefined| {
            panel.pairs().map(|(pair, facts)| value(pair, facts)).collect::<Mean>().finish(why_undefined)
        };
        let known = |entry: &Entry| match entry.method {
            Method::Pairs(value, why_undefined) => Some(over_pairs(&value, why_undefined)),
            Method::Units(index) => Some(over_pairs(&|pair, facts| index(facts.counts(pair).units), NO_UNITS)),
            Method::Links(index) => Some(over_pairs(&|pair, facts| index(facts.counts(pair).links), NO_LINKS)),
            Method::LinksAlpha => links.cloned(),
            _ => None,
        };
        let known: Vec<Option<Measure>> = chosen.iter().map(|entry| known(entry)).collect();
        let rest: Vec<_> =
            chosen.iter().zip(&known).filter(|(_, known)| known.is_none()).map(|(&entry, _)| entry).collect();
        let data = Data { panels: Some(std::slice::from_ref(panel)), ratings: None };
        let mut rest = self.evaluate(&rest, data, Depth::default())?.estimates.into_iter().peekable();
        let measure = |(entry, known): (&&Entry, Option<Measure>)| {
            Some((entry.name, known.or_else(|| Some(rest.next_if(|(own, _)| own.name == entry.name)?.1.measure))?))
        };
        Ok(chosen.iter().zip(known).filter_map(measure).collect())
    }
}
