//! Live validation of one text, which is analysed once.

use super::checker::{CheckReport, Checker, Diagnostic, Page, Stage};
use super::fix::{self, Fix};
use super::language::Locale;
use super::registry::{conflicting_links, duplicate_link, illegal_link};
use super::schemes::{self, SchemeGroup};
use super::subject::Finding;
use crate::model::{Annotation, Argument, Document, Kind, ProfileChoice, Severity, Span};
use crate::text::{Counting, IndexedText};
use crate::{Result, limits};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use tsify::Tsify;

/// A list that is longer helps nobody who is annotating, and takes long to word.
const MOST_OF_A_RULE: usize = 10;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options")]
pub struct ValidatorOptions {
    /// By default, `basic`.
    pub profile: Option<ProfileChoice>,
    pub locale: Option<Locale>,
    /// The unit of every offset that goes in or comes out. By default, `utf16`.
    pub offsets: Option<Counting>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct LinkAnswer {
    pub allowed: bool,
    /// The rule behind `reason`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<&'static str>,
    /// Why not; or, if it is allowed, a warning that it would bring.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// How many units and arguments stay at the head and at the tail of their lists.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kept {
    pub units: [usize; 2],
    pub arguments: [usize; 2],
}

pub struct Validator {
    /// The work as last edited, in UTF-16 offsets.
    annotation: Annotation,
    text: IndexedText,
    document: Document,
    paragraph_ends: Arc<[i64]>,
    counts_points: bool,
    checker: Checker,
}

fn convert(annotation: &mut Annotation, convert: &dyn Fn(i64) -> i64) {
    for unit in &mut annotation.units {
        let offsets = unit.start.iter_mut().chain(&mut unit.end).chain(unit.fragments.iter_mut().flatten());
        offsets.for_each(|offset| *offset = convert(*offset));
    }
}

/// `edited` between the head and the tail of `old`.
fn spliced<T>(old: &mut Vec<T>, [head, tail]: [usize; 2], mut edited: Vec<T>) -> Vec<T> {
    let mut list = std::mem::take(old);
    let mut tail = list.split_off(list.len().saturating_sub(tail));
    list.truncate(head);
    list.append(&mut edited);
    list.append(&mut tail);
    list
}

impl Validator {
    pub fn new(text: String, options: &ValidatorOptions) -> Result<Self> {
        let mut document = Document { text: Some(text), ..Document::default() };
        document.check_limits()?;
        Ok(Self {
            annotation: Annotation::default(),
            paragraph_ends: Page::of(&document).paragraph_ends().into(),
            text: IndexedText::new(document.text.take().unwrap_or_default()),
            document,
            counts_points: options.offsets == Some(Counting::CodePoints),
            checker: Checker::new(options.profile.as_ref(), options.locale.unwrap_or_default())?,
        })
    }

    fn page(&self) -> Page<'_> {
        let paragraph_ends = Arc::clone(&self.paragraph_ends).into();
        Page { offsets: Some(self.text.offsets()), document: &self.document, paragraph_ends }
    }

    fn to_utf16(&self, annotation: &mut Annotation) {
        if self.counts_points {
            let offsets = self.text.offsets();
            convert(annotation, &|point| offsets.utf16_offset(point));
        }
    }

    /// Replaces the annotation, but for what is `kept`.
    pub fn edit(&mut self, mut edited: Annotation, kept: Kept) -> Result<()> {
        limits::UNITS.check(edited.units.len() + kept.units[0] + kept.units[1])?;
        self.to_utf16(&mut edited);
        // A host that knows only a relation's name gives it the kind `other`.
        for argument in edited.arguments.iter_mut().filter(|argument| argument.kind == Kind::Other) {
            let named = Argument::named("", Vec::new(), "", argument.label.as_deref().unwrap_or_default());
            (argument.kind, argument.scheme) = (named.kind, argument.scheme.take().or(named.scheme));
        }
        edited.units = spliced(&mut self.annotation.units, kept.units, edited.units);
        edited.arguments = spliced(&mut self.annotation.arguments, kept.arguments, edited.arguments);
        self.annotation = edited;
        Ok(())
    }

    fn spans(diagnostic: &mut Diagnostic) -> impl Iterator<Item = &mut Span> {
        let edits = diagnostic.fix.iter_mut().flat_map(|fix| &mut fix.edits);
        diagnostic.span.iter_mut().chain(edits.filter_map(|edit| edit.span.as_mut()))
    }

    pub fn check(&self, stage: Stage) -> CheckReport {
        let mut report = CheckReport::default();
        self.checker.check(&self.page(), &self.annotation, stage, MOST_OF_A_RULE, &mut report);
        if self.counts_points {
            let offsets = self.text.offsets();
            let diagnostics = report.diagnostics.iter_mut().chain(&mut report.accepted);
            diagnostics.flat_map(Self::spans).for_each(|span| *span = offsets.points(*span));
        }
        report
    }

    /// Whether a link may be drawn: by `relation`, which is a kind or a name, or else by any.
    pub fn can_link(&mut self, premise: &str, conclusion: &str, relation: Option<&str>) -> LinkAnswer {
        // No host's id has a NUL in it.
        const PROBE: &str = "\0";
        let mut probe =
            Argument::named(PROBE, vec![premise.to_owned()], conclusion, relation.unwrap_or(illegal_link::ANY));
        let drawn = self
            .annotation
            .arguments
            .iter()
            .find(|old| old.conclusion == conclusion && old.premises.iter().any(|id| id == premise));
        if let Some(drawn) = drawn.filter(|drawn| relation.is_none() || relation == Some(drawn.kind.name())) {
            (probe.kind, probe.label) = (drawn.kind, drawn.label.clone());
        }
        self.annotation.arguments.push(probe);
        let page = self.page();
        let mut answer = LinkAnswer { allowed: true, rule: None, reason: None };
        self.checker.run(&page, &self.annotation, &mut |subject, rule, severity, findings| {
            let is_new = |finding: &Finding| {
                !finding.incomplete && finding.arguments.iter().any(|&index| subject.arguments[index].id == PROBE)
            };
            let Some(finding) = findings.into_iter().find(is_new) else { return };
            let refuses = severity == Severity::Error
                || [duplicate_link::RULE.name, conflicting_links::RULE.name].contains(&rule.name);
            if answer.allowed && (refuses || (severity == Severity::Warning && answer.rule.is_none())) {
                let reason = self.checker.describe(&page, subject, rule, severity, Stage::Draft, finding).message;
                answer = LinkAnswer { allowed: !refuses, rule: Some(rule.name), reason: Some(reason) };
            }
        });
        self.annotation.arguments.pop();
        answer
    }

    pub fn apply_fix(&self, mut annotation: Annotation, mut fix: Fix) -> Result<Annotation> {
        limits::UNITS.check(annotation.units.len())?;
        self.to_utf16(&mut annotation);
        let offsets = self.text.offsets();
        for span in fix.edits.iter_mut().filter_map(|edit| edit.span.as_mut()).filter(|_| self.counts_points) {
            *span = span.map(|point| offsets.utf16_offset(point));
        }
        fix::apply(fix.edits.iter(), &mut annotation, Some(&offsets));
        if self.counts_points {
            convert(&mut annotation, &|offset| offsets.points([offset; 2])[0]);
        }
        Ok(annotation)
    }

    /// The profile's schemes by functional group, with a question for each group and scheme.
    pub fn schemes(&self) -> Vec<SchemeGroup> {
        schemes::groups(&self.checker.profile, self.checker.locale)
    }
}
