//! A second opinion on a person's annotation.
//!
//! The network's belief is the prior, and the annotation is a noisy observation of the truth. A finding's probability is
//! that of a slip, given both; so the parser speaks up only where it is far surer than it is often wrong.

use super::beliefs::{Belief, Reading, likeliest, normalise, rounded, total};
use super::manifest::{LabelLevel, Manifest, Shape};
use super::said::{self, Said};
use super::structure::text_of;
use crate::model::{Annotation, Argument, Document, Graph, Kind, Severity, Unit};
use crate::rules::{Action, Diagnostic, Edit, Fix, Locale, Safety, Translations};
use crate::text::Offsets;
use crate::{ErrorCode, Result};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// How often an annotator is taken to slip on one label, target or kind, or to miss a unit.
const SLIP: f64 = 0.03;
/// How often they misread a unit altogether, so that its label and its target are both wrong.
const MISREADING: f64 = 0.01;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options")]
pub struct OpinionOptions {
    /// The least probability of a finding. By default, 0.2.
    pub threshold: Option<f64>,
    pub locale: Option<Locale>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Opinion {
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
    /// That the annotation is wrong here.
    pub probability: f64,
}

/// A rule's name and its message, in which `{0}` and `{1}` are units and `{a}` is a name.
type Wording = (&'static str, Translations);

const LABEL: Wording = (
    "model-label",
    ["The parser reads {0} as {a}.", "Парсер считает, что {0} — это {a}.", "パーサは{0}を{a}と判断しました。"],
);
const TARGET: Wording = (
    "model-target",
    ["The parser would link {0} to {1}.", "Парсер связал бы {0} с {1}.", "パーサは{0}を{1}につなげます。"],
);
const ROOT: Wording = (
    "model-target",
    [
        "The parser would link {0} to no unit but the main thesis.",
        "Парсер связал бы {0} только с главным тезисом.",
        "パーサは{0}を中心の主張以外にはつなげません。",
    ],
);
const REVERSED: Wording = (
    "model-reversed",
    [
        "The parser reads {1} as arguing for {0}, not the other way round.",
        "Парсер считает {1} доводом для {0}, а не наоборот.",
        "パーサは逆に、{1}を{0}の根拠と判断しました。",
    ],
);
const KIND: Wording = (
    "model-kind",
    [
        "The parser reads {0} as {a}.",
        "Парсер считает, что вид связи у {0} — {a}.",
        "パーサは{0}のリンクを{a}と判断しました。",
    ],
);
const MISSED: Wording = (
    "model-missed-unit",
    ["The parser would mark {0} as {a}.", "Парсер выделил бы {0} как {a}.", "パーサは{0}を{a}として選びます。"],
);
const RELINK: Translations = ["Link it there", "Связать с ним", "そこにつなぎ直す"];

/// One annotation, and the network's beliefs about its units.
pub struct Case<'a> {
    pub document: &'a Document,
    pub work: &'a Annotation,
    /// For each belief, its unit's index in the annotation.
    pub order: &'a [usize],
    pub beliefs: &'a [Belief],
    pub manifest: &'a Manifest,
}

/// The probability of a slip, where the network gives the annotator's choice of two the probability `agrees`.
fn suspicion(agrees: f64) -> f64 {
    SLIP * (1.0 - agrees) / (SLIP * (1.0 - agrees) + (1.0 - SLIP) * agrees)
}

struct Writer<'a> {
    case: &'a Case<'a>,
    offsets: Offsets<'a>,
    locale: Locale,
    opinions: Vec<Opinion>,
}

impl Writer<'_> {
    fn add(
        &mut self,
        (rule, message): Wording,
        probability: f64,
        units: &[&Unit],
        name: &str,
        argument: Option<&Argument>,
        edit: Option<Edit>,
    ) {
        let quote = |at: usize| {
            units.get(at).map(|unit| self.locale.quoted(unit.wording(Some(&self.offsets)).unwrap_or(&unit.id)))
        };
        let mut pieces = self.locale.pick(&message).split('{');
        let opening = pieces.next().unwrap_or_default().to_owned();
        let filled = pieces
            .map(|piece| piece[..1].parse().ok().and_then(quote).unwrap_or_else(|| name.to_owned()) + &piece[2..]);
        let (is_relink, is_new) =
            (edit.as_ref().is_some_and(|edit| edit.action == Action::SetConclusion), rule == MISSED.0);
        let fix = Fix::new(Safety::Unsafe, Vec::from_iter(edit), self.locale);
        let diagnostic = Diagnostic {
            document: self.case.document.id.clone(),
            annotator: self.case.work.annotator.clone(),
            rule,
            severity: Severity::Hint,
            message: opening + &String::from_iter(filled),
            units: units.iter().filter(|_| !is_new).map(|unit| unit.id.clone()).collect(),
            arguments: argument.map(|argument| argument.id.clone()).into_iter().collect(),
            span: units[0].span(),
            fix: fix.map(|fix| if is_relink { Fix { title: self.locale.pick(&RELINK).into(), ..fix } } else { fix }),
            acceptable: !is_new,
        };
        self.opinions.push(Opinion { diagnostic, probability: rounded(probability) });
    }
}

impl<'a> Case<'a> {
    fn unit(&self, at: usize) -> &'a Unit {
        &self.work.units[self.order[at]]
    }

    /// The belief, once what the annotator said is known.
    fn posterior(&self, Belief { readings, .. }: &Belief, said: &Said) -> Vec<Reading> {
        let (count, mut readings) = (readings.len() as f64, readings.clone());
        for reading in &mut readings {
            let chance = |is_same: bool, others: f64| if is_same { 1.0 - SLIP } else { SLIP / others.max(1.0) };
            let label =
                said.label.map_or(1.0, |label| chance(label == reading.label, self.manifest.labels.len() as f64 - 1.0));
            // An essay's premises do not link to its main thesis.
            let is_main = self.manifest.labels[reading.label].level == LabelLevel::Main;
            let fits = if said.has_premises && is_main && self.manifest.shape == Shape::Essay { SLIP } else { 1.0 };
            reading.probability *=
                fits * (label * chance(said.target == Some(reading.target), count - 2.0) + MISREADING / count);
        }
        normalise(&mut readings);
        readings
    }

    fn on_structure(&self, said: &[Said], writer: &mut Writer) {
        let posteriors: Vec<Vec<Reading>> =
            self.beliefs.iter().zip(said).map(|(belief, said)| self.posterior(belief, said)).collect();
        let other_target = |at: usize| likeliest(&posteriors[at], |reading| Some(reading.target) != said[at].target);
        let doubt = |at: usize| total(&posteriors[at], |reading| Some(reading.target) != said[at].target);
        // A link is reversed if its target would sooner link back to its premise than stay as it is.
        let reversed_with = |at: usize| {
            let target = said[at].target.filter(|&target| {
                target != at && total(&self.beliefs[at].readings, |own| own.target == target) < 0.5
            })?;
            likeliest(&self.beliefs[target].readings, |_| true).filter(|back| back.target == at).map(|_| target)
        };
        let single = self.work.arguments.iter().filter(|argument| argument.premises.len() == 1);
        let links: FxHashMap<_, _> = single.map(|own| ((&own.premises[0], &own.conclusion), own)).collect();
        let mut is_turned = vec![false; said.len()];
        (0..said.len())
            .filter_map(|at| reversed_with(at).filter(|&target| doubt(at) >= doubt(target)))
            .for_each(|target| is_turned[target] = true);
        for (at, (readings, own)) in posteriors.iter().zip(said).enumerate() {
            let (unit, movable) = (self.unit(at), own.argument.filter(|argument| argument.premises.len() == 1));
            let is_other = |reading: &Reading| own.label.is_some_and(|label| label != reading.label);
            let label_doubt = total(readings, is_other);
            if let Some(name) = likeliest(readings, is_other).map(|reading| &self.manifest.labels[reading.label].name) {
                writer.add(LABEL, label_doubt, &[unit], name, None, Some(Action::SetLabel.with(&unit.id, name)));
            }
            // Where a wrong label explains the wrong target, that is one finding.
            let both = total(readings, |reading| is_other(reading) && Some(reading.target) != own.target);
            let alone = if label_doubt >= doubt(at) { doubt(at) - both } else { doubt(at) };
            match (reversed_with(at), other_target(at)) {
                (Some(target), _) if is_turned[target] => {
                    let edit = movable.map(|argument| Action::ReverseArgument.on(&argument.id));
                    writer.add(REVERSED, doubt(at), &[unit, self.unit(target)], "", own.argument, edit);
                }
                (_, Some(better)) if better.target == at => {
                    writer.add(
                        ROOT,
                        alone,
                        &[unit],
                        "",
                        own.argument,
                        movable.map(|argument| Action::RemoveArgument.on(&argument.id)),
                    );
                }
                (_, Some(better)) if !is_turned[at] => {
                    let target = self.unit(better.target);
                    // A reversed link may be its premise's second, which `said` does not have.
                    if let Some(back) = links.get(&(&target.id, &unit.id)).filter(|_| own.argument.is_none()) {
                        let edit = Action::ReverseArgument.on(&back.id);
                        writer.add(REVERSED, doubt(at), &[target, unit], "", Some(back), Some(edit));
                        continue;
                    }
                    let edit = movable.map(|argument| Action::SetConclusion.with(&argument.id, &target.id));
                    writer.add(TARGET, alone, &[unit, target], "", own.argument, edit);
                }
                _ => {}
            }
        }
    }

    fn on_kinds(&self, said: &[Said], writer: &mut Writer) {
        for (at, (belief, Said { argument, kind, target, .. })) in self.beliefs.iter().zip(said).enumerate() {
            let (agrees, other) = match (kind, target.and_then(|target| belief.relation(target))) {
                (Some(Kind::Support), Some(relation)) => (1.0 - relation.attacks, Kind::Attack),
                (Some(Kind::Attack), Some(relation)) => (relation.attacks, Kind::Support),
                _ => continue,
            };
            let edit = argument.map(|argument| Action::SetKind.with(&argument.id, other.name()));
            writer.add(KIND, suspicion(agrees), &[self.unit(at)], other.name(), *argument, edit);
        }
    }

    /// The parser finds units that are none more often than annotators miss one, so it is never surer of a unit than of
    /// its label.
    fn on_missed(&self, parsed: &Annotation, writer: &mut Writer) {
        let mut marked: Vec<_> = self.work.units.iter().flat_map(Unit::pieces).collect();
        marked.sort_unstable();
        (1..marked.len()).for_each(|at| marked[at][1] = marked[at][1].max(marked[at - 1][1]));
        let graph = Graph::new(self.work);
        let mut ids = (1..).map(|number| format!("added{number}")).filter(|id| graph.node(id).is_none());
        for (unit, [start, end]) in parsed.units.iter().filter_map(|unit| Some((unit, unit.span()?))) {
            if marked[..marked.partition_point(|own| own[0] < end)].last().is_none_or(|own| own[1] <= start) {
                let label = unit.label.as_deref().unwrap_or_default();
                let edit = Edit { span: unit.span(), ..Action::AddUnit.with(&ids.next().unwrap_or_default(), label) };
                writer.add(
                    MISSED,
                    suspicion(1.0 - unit.confidence.unwrap_or_default().min(0.99)),
                    &[unit],
                    label,
                    None,
                    Some(edit),
                );
            }
        }
    }

    /// `parsed` is the parser's annotation of the bare text.
    pub fn opinions(&self, parsed: &Annotation, options: &OpinionOptions) -> Result<Vec<Opinion>> {
        let threshold = Some(options.threshold.unwrap_or(0.2)).filter(|threshold| (0.0..=1.0).contains(threshold));
        let threshold = threshold.ok_or_else(|| ErrorCode::InvalidArgument.because("a threshold is from 0 to 1"))?;
        let mut writer = Writer {
            case: self,
            offsets: text_of(self.document)?,
            locale: options.locale.unwrap_or_default(),
            opinions: Vec::new(),
        };
        let said = said::of(self.work, self.order, self.beliefs, self.manifest);
        self.on_structure(&said, &mut writer);
        self.on_kinds(&said, &mut writer);
        self.on_missed(parsed, &mut writer);
        let is_accepted = |Diagnostic { rule, units, .. }: &Diagnostic| {
            self.work.accepted.iter().any(|own| own.rule == *rule && own.units == *units)
        };
        writer.opinions.retain(|opinion| opinion.probability >= threshold && !is_accepted(&opinion.diagnostic));
        writer.opinions.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        Ok(writer.opinions)
    }
}
