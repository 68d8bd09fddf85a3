//! The rules' verdicts, without their wording.

use super::checker::{Checker, Page};
use super::{Locale, registry};
use crate::Result;
use crate::model::{Annotation, Document, Profile, ProfileChoice, Severity};

/// An error, by the indexes of its units and arguments.
pub struct Fault {
    pub rule: &'static str,
    pub units: Vec<usize>,
    pub arguments: Vec<usize>,
}

/// A profile's rules, for code that makes annotations and needs no messages.
pub struct Referee(Checker);

impl Referee {
    pub fn new(choice: Option<&ProfileChoice>) -> Result<Self> {
        let mut checker = Checker::new(choice, Locale::default())?;
        // What is judged has been mapped already.
        checker.profile.map.clear();
        Ok(Self(checker))
    }

    /// Only the rules that are errors under every guideline.
    pub fn integrity() -> Self {
        Self(Checker::integrity())
    }

    pub fn profile(&self) -> &Profile {
        &self.0.profile
    }

    pub fn severity(&self, rule: &str) -> Option<Severity> {
        registry::REGISTRY.iter().find(|known| known.name == rule)?.severity(&self.0.profile)
    }

    pub fn forbids(&self, rule: &str) -> bool {
        self.severity(rule) == Some(Severity::Error)
    }

    pub fn faults<'a>(&self, document: &Document, annotations: impl IntoIterator<Item = &'a Annotation>) -> Vec<Fault> {
        let (page, mut faults) = (Page::of(document), Vec::new());
        for annotation in annotations {
            self.0.run(&page, annotation, &mut |_, rule, severity, found| {
                let errors = found.into_iter().filter(|_| severity == Severity::Error);
                faults.extend(errors.map(|own| Fault { rule: rule.name, units: own.units, arguments: own.arguments }));
            });
        }
        faults
    }
}
