//! A text and a profile, as a task shows them.

use crate::Result;
use crate::alignment::{Lexicon, Text};
use crate::model::{Document, ProfileChoice, Span};
use crate::rules::Referee;
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    pub sentences: Vec<Span>,
    pub words: Vec<Span>,
    /// The profile's, with the main label first and then by priority.
    pub labels: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main_label: Option<String>,
    /// Whether the profile wants a scheme on each link.
    pub wants_schemes: bool,
}

pub fn layout(document: &Document, profile: Option<&ProfileChoice>) -> Result<Layout> {
    document.check_limits()?;
    let referee = Referee::new(profile)?;
    let profile = referee.profile();
    let text = Text::new(document, Vec::new(), None, &mut Lexicon::new(profile))?;
    let main_label = profile.labels.iter().find(|(_, label)| label.main).map(|(name, _)| name.clone());
    let prior = profile.priority.iter().filter_map(|name| Some(profile.label(name)?.0));
    let mut labels = Vec::new();
    for name in main_label.as_deref().into_iter().chain(prior).chain(profile.labels.keys().map(String::as_str)) {
        labels.extend(labels.iter().all(|known| known != name).then(|| name.to_owned()));
    }
    let wants_schemes = referee.severity("missing-scheme").is_some();
    Ok(Layout { sentences: text.sentences().into(), words: text.words().into(), labels, main_label, wants_schemes })
}
