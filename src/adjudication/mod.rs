//! Seeing several annotations of a document as one, and settling their differences.

mod draft;
mod items;
mod overlay;
mod questions;
mod rows;

pub use items::{ItemTable, items};
pub use overlay::{Dispute, LinkMark, LinkRow, Overlay, Party, Status, UnitMark, UnitRow};
pub use questions::{Choice, Question, Topic};

use crate::agreement::AgreeOptions;
use crate::agreement::sample::Sample;
use crate::alignment::{Lexicon, Side, check_load};
use crate::arranging::Arrange;
use crate::model::{Annotation, Corpus, Document, Profile};
use crate::{Error, Result, rules};
use rows::Rows;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Takes one annotator's answer to a question.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(expecting = "a decision, as { question, annotator }")]
pub struct Decision {
    pub question: String,
    pub annotator: String,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Adjudication {
    pub annotation: Annotation,
    pub overlay: Overlay,
    /// The agreed annotation's index among the overlay's annotators.
    pub agreed: usize,
    /// In the order in which to settle them.
    pub questions: Vec<Question>,
}

/// Each document's annotations laid over one another, by id. Of the options, those that choose annotators and align
/// their units apply.
pub fn overlay(corpus: &Corpus, options: &AgreeOptions) -> Result<Vec<Overlay>> {
    corpus.check_limits()?;
    let profile = rules::load_profile(options.profile.as_ref())?;
    let corpus = profile.mapped_corpus(corpus);
    let (sample, mut lexicon) = (Sample::new(&corpus, options), Lexicon::new(&profile));
    let units = |document: &&Document| document.annotations.iter().map(|work| work.units.len()).collect();
    check_load(sample.documents.iter().map(units))?;
    // Names are shown as they were first spelt, so they are met in the order in which `agree` meets them.
    for document in sample.shared().filter(|_| sample.documents.len() > 1) {
        let mut work = Vec::from_iter(sample.work(document));
        work.arrange_by_key(|work| work.annotator.clone());
        work.into_iter().for_each(|work| drop(Side::new(work, None, &mut lexicon)));
    }
    let lay = |document| Ok(Overlay::new(&Rows::new(document, options, None, &mut lexicon)?, &lexicon));
    sample.documents.iter().copied().map(lay).collect()
}

/// The questions that a document's annotators leave open, for an `agreed` annotation that first takes a `decision`.
pub fn adjudicate(
    document: &Document,
    mut agreed: Annotation,
    decision: Option<&Decision>,
    options: &AgreeOptions,
) -> Result<Adjudication> {
    let profile = rules::load_profile(options.profile.as_ref())?;
    let document = document.with(document.annotations.iter().map(|work| profile.mapped(work).into_owned()).collect());
    document.check_limits()?;
    check_load(
        [Vec::from_iter(document.annotations.iter().chain([&agreed]).map(|work| work.units.len()))].into_iter(),
    )?;
    while document
        .annotations
        .iter()
        .any(|work| work.annotator == agreed.annotator && options.counts(&work.annotator, work.role))
    {
        agreed.annotator.push('+');
    }
    if let Some(decision) = decision {
        agreed = decide(&document, &agreed, decision, &profile, options)?;
    }
    let mut lexicon = Lexicon::new(&profile);
    let rows = Rows::new(&document, options, Some(&agreed), &mut lexicon)?;
    let side = rows.side_named(&agreed.annotator).expect("it was added");
    let (overlay, questions) = (Overlay::new(&rows, &lexicon), questions::ask(&rows, side));
    Ok(Adjudication { annotation: agreed.clone(), overlay, agreed: side, questions })
}

fn decide(
    document: &Document,
    agreed: &Annotation,
    Decision { question, annotator }: &Decision,
    profile: &Profile,
    options: &AgreeOptions,
) -> Result<Annotation> {
    let rows = Rows::new(document, options, Some(agreed), &mut Lexicon::new(profile))?;
    let own = rows.side_named(&agreed.annotator).expect("it was added");
    let questions = questions::ask(&rows, own);
    let unknown = || Error::unknown_name("question", question, questions.iter().take(20).map(|own| own.id.as_str()));
    let question = questions.iter().find(|own| own.id == *question).ok_or_else(unknown)?;
    let answering = || question.choices.iter().flat_map(|choice| &choice.by).copied();
    let name = |side: usize| rows.side(side).annotator();
    let unknown = || Error::unknown_name("annotator", annotator, answering().map(name));
    let side = answering().find(|&side| name(side) == annotator).ok_or_else(unknown)?;
    Ok(draft::Draft::new(&rows, own, side).settle(question))
}
