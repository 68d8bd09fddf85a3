//! Validation: a profile's rules over an annotation, live or for a whole corpus.

mod checker;
mod fix;
mod language;
#[cfg(test)]
mod manual;
mod referee;
mod registry;
mod schemes;
mod subject;
mod validator;

pub use checker::{CheckReport, Diagnostic, Stage, load_profile};
pub use fix::{Action, Edit, Fix, Safety};
pub use language::{Locale, Translations};
pub use referee::{Fault, Referee};
pub use schemes::{SchemeGroup, SchemeQuestion, group_of};
pub use validator::{Kept, LinkAnswer, Validator, ValidatorOptions};

use crate::Result;
use crate::model::{Corpus, ProfileChoice};
use checker::{Checker, Page};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options")]
pub struct CheckOptions {
    /// By default, `basic`.
    pub profile: Option<ProfileChoice>,
    /// By default, `submit`.
    pub stage: Option<Stage>,
    pub locale: Option<Locale>,
}

impl CheckOptions {
    fn checker(&self, corpus: &Corpus) -> Result<(Checker, Stage)> {
        corpus.check_limits()?;
        Ok((Checker::new(self.profile.as_ref(), self.locale.unwrap_or_default())?, self.stage.unwrap_or_default()))
    }
}

/// Runs the profile's rules on every annotation.
pub fn check(corpus: &Corpus, options: &CheckOptions) -> Result<CheckReport> {
    let (checker, stage) = options.checker(corpus)?;
    let mut report = CheckReport::default();
    for document in &corpus.documents {
        let page = Page::of(document);
        document
            .annotations
            .iter()
            .for_each(|annotation| checker.check(&page, annotation, stage, usize::MAX, &mut report));
    }
    Ok(report)
}

/// Applies safe fixes until none is left, and counts them.
pub fn fix(corpus: &mut Corpus, options: &CheckOptions) -> Result<usize> {
    let (checker, _) = options.checker(corpus)?;
    let mut fixed = 0;
    for document in &mut corpus.documents {
        let mut annotations = std::mem::take(&mut document.annotations);
        let page = Page::of(document);
        fixed += annotations.iter_mut().map(|annotation| checker.fix(&page, annotation)).sum::<usize>();
        document.annotations = annotations;
    }
    Ok(fixed)
}
