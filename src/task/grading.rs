//! Partial credit for an answer to a test question, and what was wrong with it.

use crate::alignment::{Alignment, AlignmentRule, Facet, Lexicon, Side, Text};
use crate::model::{Annotation, Document, Profile, Span, Unit};
use crate::{ErrorCode, Result};
use serde::Serialize;
use tsify::Tsify;

/// Units that share less than this of their union are different units.
const LEAST_OVERLAP: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct GradeOptions {
    /// The share of two units' union in which they may differ at no cost.
    pub tolerance: f64,
    pub pass_mark: f64,
}

impl GradeOptions {
    pub fn new(tolerance: Option<f64>, pass_mark: Option<f64>) -> Result<Self> {
        let options = Self { tolerance: tolerance.unwrap_or(0.2), pass_mark: pass_mark.unwrap_or(0.7) };
        let fits = (0.0..1.0).contains(&options.tolerance) && (0.0..=1.0).contains(&options.pass_mark);
        fits.then_some(options)
            .ok_or_else(|| ErrorCode::InvalidArgument.because("a tolerance and a pass mark are from 0 to 1"))
    }

    pub fn passes(self, score: f64) -> bool {
        score >= self.pass_mark - 1e-9
    }
}

/// What the task asked for. Whatever else the right answer has is passed over.
#[derive(Clone, Copy)]
pub struct Asked {
    /// Whole sentences, so that both answers are read sentence by sentence.
    pub sentences: bool,
    pub labels: bool,
    pub links: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Slip {
    Missed,
    Extra,
    Boundary,
    Label,
    MissedLink,
    ExtraLink,
    Kind,
    Scheme,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Feedback {
    pub slip: Slip,
    /// The unit, or a link's premise and its target: as in the right answer, if it has them.
    pub quotes: Vec<String>,
    /// The right label, kind or scheme.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Grade {
    /// From 0 to 1.
    pub score: f64,
    pub passed: bool,
    pub feedback: Vec<Feedback>,
}

/// A unit for each sentence that a side has a label for.
fn by_sentence(side: &Side, sentences: &[Span], labels: &[String]) -> Annotation {
    let unit = |(sentence, label): (u32, u32)| Unit {
        label: labels.get(label as usize).cloned(),
        ..Unit::over(format!("{sentence}/{label}"), &[sentences[sentence as usize]])
    };
    Annotation { units: side.covered(sentences).into_iter().map(unit).collect(), ..Annotation::default() }
}

struct Marking<'s, 'a> {
    /// The right answer, then the one given.
    sides: [&'s Side<'a>; 2],
    alignment: Alignment,
    lexicon: &'s Lexicon<'a>,
    feedback: Vec<Feedback>,
}

impl Marking<'_, '_> {
    fn note(&mut self, slip: Slip, side: usize, units: &[usize], expected: Option<&String>) {
        let quotes = units.iter().map(|&unit| self.sides[side].units[unit].wording.unwrap_or_default().to_owned());
        self.feedback.push(Feedback { slip, quotes: quotes.collect(), expected: expected.cloned() });
    }

    /// A soft F1. A pair of units earns its overlap, in full within the tolerance; and half of that if the label is wrong.
    fn units(&mut self, with_labels: bool, tolerance: f64) -> f64 {
        let ([right, given], lexicon, mut credit) = (self.sides, self.lexicon, 0.0);
        let label = |unit: usize| right.units[unit].label.filter(|_| with_labels);
        let name = |unit: usize| label(unit).map(|label| &lexicon.labels.shown[label as usize]);
        for found in self.alignment.matched().copied().collect::<Vec<_>>() {
            let [own, other] = found.units;
            let (fit, is_mislabelled) = (
                (found.ratio() / (1.0 - tolerance)).min(1.0),
                label(own).is_some() && label(own) != given.units[other].label,
            );
            credit += if is_mislabelled { fit / 2.0 } else { fit };
            if fit < 1.0 {
                self.note(Slip::Boundary, 0, &[own], None);
            }
            if is_mislabelled {
                self.note(Slip::Label, 0, &[own], name(own));
            }
        }
        for (side, slip) in [Slip::Missed, Slip::Extra].into_iter().enumerate() {
            for unit in 0..self.sides[side].units.len() {
                if self.alignment.matches[side][unit].is_none() {
                    self.note(slip, side, &[unit], (side == 0).then(|| name(unit)).flatten());
                }
            }
        }
        soft_f1(credit, right.units.len() + given.units.len())
    }

    /// A link earns half if its kind is wrong, and three quarters if only its scheme is.
    fn links(&mut self) -> f64 {
        let (sides @ [right, given], lexicon, mut credit) = (self.sides, self.lexicon, 0.0);
        let with_schemes = given.links.iter().any(|link| link.get(Facet::Scheme).is_some());
        for (side, link) in (0..2).flat_map(|side| sides[side].links.iter().map(move |link| (side, link))) {
            let other = self.alignment.ends(side, link.ends).and_then(|ends| sides[1 - side].link(ends));
            let differs = |facet| {
                other.is_some_and(|other| link.get(facet).is_some() && link.get(facet) != given.links[other].get(facet))
            };
            let (slip, facet, earned) = match (side, other) {
                (1, Some(_)) => continue,
                (1, None) => (Some(Slip::ExtraLink), None, 0.0),
                (_, None) => (Some(Slip::MissedLink), Some(Facet::Kind), 0.0),
                _ if differs(Facet::Kind) => (Some(Slip::Kind), Some(Facet::Kind), 0.5),
                _ if with_schemes && differs(Facet::Scheme) => (Some(Slip::Scheme), Some(Facet::Scheme), 0.75),
                _ => (None, None, 1.0),
            };
            credit += earned;
            let expected = facet.and_then(|facet| lexicon.names(facet).get(link.get(facet)? as usize));
            slip.into_iter().for_each(|slip| self.note(slip, side, &[link.ends.0, link.ends.1], expected));
        }
        soft_f1(credit, right.links.len() + given.links.len())
    }
}

/// Finding nothing is right if there is nothing.
fn soft_f1(credit: f64, all: usize) -> f64 {
    if all == 0 { 1.0 } else { 2.0 * credit / all as f64 }
}

/// `answers` are the right one, then the one given. With links, the score is a third for units and two for links.
pub fn grade(
    document: &Document,
    answers: [&Annotation; 2],
    asked: Asked,
    profile: &Profile,
    options: GradeOptions,
) -> Result<Grade> {
    let mut lexicon = Lexicon::new(profile);
    let text = Text::new(document, Vec::new(), None, &mut lexicon)?;
    let [right, given] = answers.map(|answer| Side::new(answer, text.offsets.as_ref(), &mut lexicon));
    if asked.sentences {
        let [right, given] = [&right, &given].map(|side| by_sentence(side, text.sentences(), &lexicon.labels.shown));
        return grade(document, [&right, &given], Asked { sentences: false, ..asked }, profile, options);
    }
    let alignment = Alignment::new([&right, &given], AlignmentRule::Ratio(LEAST_OVERLAP))?;
    let mut marking = Marking { sides: [&right, &given], alignment, lexicon: &lexicon, feedback: Vec::new() };
    let units = marking.units(asked.labels, options.tolerance);
    let score = if asked.links && !right.links.is_empty() { (units + 2.0 * marking.links()) / 3.0 } else { units };
    Ok(Grade { score, passed: options.passes(score), feedback: marking.feedback })
}
