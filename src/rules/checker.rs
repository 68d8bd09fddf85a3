//! Runs a profile's rules on one annotation, and words their findings.

use super::fix::{self, Fix, Safety};
use super::language::{Locale, Translations};
use super::registry::{REGISTRY, Rule};
use super::subject::{Finding, Subject};
use crate::model::{Annotation, Document, Graph, Profile, ProfileChoice, Severity, Span};
use crate::text::Offsets;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::sync::Arc;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// What is merely not done yet is only a hint.
    Draft,
    #[default]
    Submit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Diagnostic {
    pub document: String,
    pub annotator: String,
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    /// Ids.
    pub units: Vec<String>,
    /// Ids.
    pub arguments: Vec<String>,
    /// Where the first of the units is, if it is in the text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// Whether the annotator may stand by it: it is a warning or a hint, also on submit.
    pub acceptable: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct CheckReport {
    pub diagnostics: Vec<Diagnostic>,
    /// The findings that annotators have accepted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accepted: Vec<Diagnostic>,
}

/// A text as rules need it.
pub struct Page<'a> {
    pub offsets: Option<Offsets<'a>>,
    pub document: &'a Document,
    pub paragraph_ends: OnceCell<Arc<[i64]>>,
}

impl<'a> Page<'a> {
    pub fn of(document: &'a Document) -> Self {
        Self { offsets: document.offsets(), document, paragraph_ends: OnceCell::new() }
    }

    pub fn paragraph_ends(&self) -> &[i64] {
        self.paragraph_ends.get_or_init(|| {
            let ends = |offsets| {
                self.document.paragraph_ranges(offsets).into_iter().map(|range| offsets.span(range)[1]).collect()
            };
            self.offsets.as_ref().map(ends).unwrap_or_default()
        })
    }
}

/// A profile whose rules all exist.
pub fn load_profile(choice: Option<&ProfileChoice>) -> Result<Profile> {
    let profile = Profile::resolve(choice)?;
    match profile.rules.keys().find(|name| REGISTRY.iter().all(|rule| rule.name != *name)) {
        Some(name) => Err(Error::unknown_name("rule", name, REGISTRY.iter().map(|rule| rule.name))),
        None => Ok(profile),
    }
}

type Visit<'a> = dyn FnMut(&Subject, &'static Rule, Severity, Vec<Finding>) + 'a;

pub struct Checker {
    pub profile: Profile,
    pub locale: Locale,
    active: Vec<(&'static Rule, Severity)>,
}

const MORE: Translations = [
    "{a} more like this, at {all}.",
    "Ещё таких замечаний: {a}. Они относятся к {all}.",
    "同様の指摘があと{a}件あります：{all}。",
];
const AND_MORE: Translations = [" and {} more", " и ещё {}", "ほか{}件"];

impl Checker {
    pub fn new(choice: Option<&ProfileChoice>, locale: Locale) -> Result<Self> {
        let profile = load_profile(choice)?;
        let active = REGISTRY.iter().filter_map(|rule| Some((rule, rule.severity(&profile)?))).collect();
        Ok(Self { profile, locale, active })
    }

    /// Only the rules that are errors in every profile.
    pub fn integrity() -> Self {
        let profile = Profile::default();
        let errors = REGISTRY.iter().filter(|rule| rule.severity(&profile) == Some(Severity::Error));
        Self { active: errors.map(|rule| (rule, Severity::Error)).collect(), profile, locale: Locale::default() }
    }

    /// Visits the findings of each active rule.
    pub fn run(&self, page: &Page, annotation: &Annotation, visit: &mut Visit) {
        let annotation = self.profile.mapped(annotation);
        let subject = Subject::new(Graph::new(&annotation), page, &self.profile, self.locale);
        self.active.iter().for_each(|&(rule, severity)| visit(&subject, rule, severity, (rule.check)(&subject)));
    }

    pub fn errors(&self, page: &Page, annotation: &Annotation) -> usize {
        let mut errors = 0;
        self.run(page, annotation, &mut |_, _, severity, found| {
            errors += found.len() * usize::from(severity == Severity::Error)
        });
        errors
    }

    /// Past the first `most` of a rule, its findings are gathered into one.
    pub fn check(&self, page: &Page, annotation: &Annotation, stage: Stage, most: usize, report: &mut CheckReport) {
        self.run(page, annotation, &mut |subject, rule, severity, findings| {
            let (mut shown, mut rest) = (0, Finding::default().incomplete(true));
            for finding in findings {
                if severity != Severity::Error && is_accepted(subject, rule, &finding) {
                    report.accepted.push(self.describe(page, subject, rule, severity, stage, finding));
                    continue;
                }
                shown += 1;
                if shown <= most {
                    report.diagnostics.push(self.describe(page, subject, rule, severity, stage, finding));
                } else {
                    rest.incomplete &= finding.incomplete;
                    rest.units.extend(finding.units.first());
                    rest.arguments.extend(finding.arguments.first());
                }
            }
            if shown > most {
                let rest = rest.saying(0, [(shown - most).to_string()]);
                let message = render(self.locale.pick(&MORE), subject, &rest);
                report.diagnostics.push(Diagnostic {
                    message,
                    acceptable: false,
                    ..self.describe(page, subject, rule, severity, stage, rest)
                });
            }
        });
    }

    pub fn describe(
        &self,
        page: &Page,
        subject: &Subject,
        rule: &Rule,
        severity: Severity,
        stage: Stage,
        finding: Finding,
    ) -> Diagnostic {
        let own = self.profile.rules.get(rule.name).and_then(|options| options.message.as_deref());
        Diagnostic {
            document: page.document.id.clone(),
            annotator: subject.graph.annotation.annotator.clone(),
            rule: rule.name,
            severity: if stage == Stage::Draft && finding.incomplete { Severity::Hint } else { severity },
            message: render(own.unwrap_or(self.locale.pick(&rule.messages[finding.message])), subject, &finding),
            span: finding.units.first().and_then(|&unit| subject.place(unit)),
            units: finding.units.iter().map(|&unit| subject.units[unit].id.clone()).collect(),
            arguments: finding.arguments.iter().map(|&index| subject.arguments[index].id.clone()).collect(),
            // An edit names its target by id, so it needs ids to be unique.
            fix: finding
                .fix
                .filter(|_| subject.graph.has_unique_ids())
                .and_then(|(safety, edits)| Fix::new(safety, edits, self.locale)),
            acceptable: severity != Severity::Error,
        }
    }

    /// Applies safe fixes until none is left, and counts them. Each one shortens a span or removes a link, so that ends.
    pub fn fix(&self, page: &Page, annotation: &mut Annotation) -> usize {
        let mut fixed = 0;
        loop {
            let mut report = CheckReport::default();
            self.check(page, annotation, Stage::Submit, usize::MAX, &mut report);
            let fixes: Vec<&Fix> = report
                .diagnostics
                .iter()
                .filter_map(|found| found.fix.as_ref())
                .filter(|fix| fix.safety == Safety::Safe)
                .collect();
            let mut mended = annotation.clone();
            fix::apply(fixes.iter().flat_map(|fix| &fix.edits), &mut mended, page.offsets.as_ref());
            // A profile's own counts could make even a safe fix an error.
            if mended == *annotation || self.errors(page, &mended) > self.errors(page, annotation) {
                return fixed;
            }
            (*annotation, fixed) = (mended, fixed + fixes.len());
        }
    }
}

/// Acceptance goes by units alone, as hosts number their links afresh.
fn is_accepted(subject: &Subject, rule: &Rule, finding: &Finding) -> bool {
    let mut accepted = subject.graph.annotation.accepted.iter();
    accepted.any(|known| {
        let names = |&unit: &usize| known.units.contains(&subject.units[unit].id);
        known.rule == rule.name && known.units.len() == finding.units.len() && finding.units.iter().all(names)
    })
}

/// Fills a message's placeholders in one pass, so that braces in users' text stay text.
fn render(template: &str, subject: &Subject, finding: &Finding) -> String {
    let list = |units: &[usize]| {
        let quotes: Vec<String> = units.iter().take(3).map(|&unit| subject.quote(unit)).collect();
        let more =
            (units.len() > 3).then(|| subject.locale.pick(&AND_MORE).replace("{}", &(units.len() - 3).to_string()));
        subject.locale.list(&quotes) + more.as_deref().unwrap_or_default()
    };
    let unit = |position: usize| match (finding.units.get(position), finding.arguments.first()) {
        (Some(&unit), _) => subject.quote(unit),
        // An argument may have no unit at that end.
        (None, argument) => {
            argument.map(|&index| subject.locale.quoted(&subject.arguments[index].id)).unwrap_or_default()
        }
    };
    let mut pieces = template.split('{');
    let mut message = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('}').unwrap_or_default();
        let value = match name.as_bytes() {
            [digit @ (b'0' | b'1')] => unit(usize::from(digit - b'0')),
            [letter @ b'a'..=b'c'] => finding
                .details
                .as_ref()
                .and_then(|all| all.get(usize::from(letter - b'a')))
                .cloned()
                .unwrap_or_default(),
            b"all" => list(&finding.units),
            b"others" => list(&finding.others),
            _ => {
                message.extend(["{", piece]);
                continue;
            }
        };
        message.extend([&value, rest]);
    }
    message
}
