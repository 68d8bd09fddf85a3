//! Agreement between annotators: on labels, on spans and on graphs, with intervals and the causes of disagreement.
//!
//! A [`sample::Sample`] of a corpus is aligned into a [`study::Study`]. Each measure in the [`catalogue`] is then taken
//! over lists of [`panel::Panel`]s or over a table of ratings: for everyone, for each pair, and without each annotator.

pub(crate) mod analysis;
mod catalogue;
mod comparison;
mod evaluation;
mod graphs;
pub(crate) mod intervals;
pub(crate) mod labels;
pub(crate) mod measure;
mod methods;
mod options;
pub(crate) mod panel;
mod people;
pub(crate) mod sample;
pub(crate) mod spans;
mod study;
mod warnings;

pub use crate::alignment::{AlignmentName, AlignmentRule};
pub use analysis::{Advice, Analysis, Cause, Disagreement, Disagreements};
pub use comparison::ComparedSide;
pub use labels::{AlphaOptions, Confusion, Distance, Level, Values, Weights, alpha};
pub use measure::{Measure, Measures};
pub use options::{AgreeOptions, Items};
pub use people::{AnnotatorAgreement, PairAgreement};
pub use spans::gamma::GammaOptions;

use crate::model::{Corpus, Profile};
use crate::{Error, ErrorCode, Result, rules};
use catalogue::Entry;
use evaluation::{Data, Depth, all_pairs};
use labels::PairTable;
use panel::Panel;
use sample::{Frames, Sample};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use study::Study;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct DocumentAgreement {
    pub id: String,
    pub annotators: Vec<String>,
    pub measures: Measures,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Agreement {
    /// The rule that matched units, in words.
    pub alignment: String,
    pub measures: Measures,
    /// Those with two or more human annotators, by id.
    pub documents: Vec<DocumentAgreement>,
    pub pairs: Vec<PairAgreement>,
    pub annotators: Vec<AnnotatorAgreement>,
    /// Of `labels`, `kinds`, `relations`, `schemes` and `groups`, as far as they were measured.
    #[tsify(type = "Record<string, Confusion>")]
    pub confusions: BTreeMap<String, Confusion>,
    #[tsify(type = "Disagreement[]")]
    pub disagreements: Disagreements,
    pub analysis: Analysis,
    /// What would remove the most disagreements comes first.
    pub advice: Vec<Advice>,
    /// With `against` or `by`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Vec<ComparedSide>>,
    /// A paragraph that names each measure, its settings and its source.
    pub methods: String,
    pub warnings: Vec<String>,
}

pub fn agree(corpus: &Corpus, options: &AgreeOptions) -> Result<Agreement> {
    agree_against(corpus, None, options)
}

/// The same, and a comparison with an earlier round.
pub fn agree_against(corpus: &Corpus, against: Option<&Corpus>, options: &AgreeOptions) -> Result<Agreement> {
    let profile = rules::load_profile(options.profile.as_ref())?;
    let corpora: Vec<&Corpus> = [corpus].into_iter().chain(against).collect();
    corpora.iter().try_for_each(|corpus| corpus.check_limits())?;
    check_names(&corpora, options.annotators.iter().flatten().chain(&options.exclude))?;
    let corpora: Vec<_> = corpora.into_iter().map(|corpus| profile.mapped_corpus(corpus)).collect();
    let samples: Vec<Sample> = corpora.iter().map(|corpus| Sample::new(corpus, options)).collect();
    let frames = Frames::new(&samples, options)?;
    let alignment = options.alignment.unwrap_or_default().describe()?;

    let study = Study::new(samples[0].clone(), &profile, &frames)?;
    let (chosen, panels, details) = (study.chosen()?, study.panels(|_| true), options.details.unwrap_or(true));
    let rating_pairs = all_pairs(&study.ratings, &chosen)?;
    let data = everything(&study, &panels, rating_pairs.as_deref());
    let overall = study.evaluate(&chosen, data, Depth { intervals: true, by_label: details, confusions: details })?;
    let measures = study.finish(overall.estimates);
    let mut agreement = Agreement {
        methods: methods::paragraph(&study, &chosen, &measures, &alignment),
        warnings: [warnings::of_study(&study, &panels, &chosen), overall.warnings].concat(),
        confusions: overall.confusions,
        alignment,
        ..Agreement::default()
    };
    if details {
        for (index, panel) in panels.iter().enumerate() {
            agreement.documents.push(DocumentAgreement {
                id: panel.text().document.id.clone(),
                annotators: panel.text().sides.iter().map(|side| side.annotator().to_owned()).collect(),
                measures: study.of_document(&chosen, panel, overall.links_by_panel.get(index))?,
            });
        }
        let mut people = people::People::new(&study, &chosen, rating_pairs.as_deref(), &measures);
        agreement.pairs = people.pairs()?;
        agreement.annotators = people.annotators(&agreement.pairs)?;
        agreement.warnings.extend(people.warnings);
        analysis::analyse(&study, &panels, &mut agreement);
    }

    let sides = match (&options.by, samples.get(1)) {
        (Some(_), Some(_)) => {
            return Err(ErrorCode::InvalidArgument.because("compare against a corpus or by a field, not both"));
        }
        (Some(by), None) => comparison::groups(&samples[0], by, &mut agreement.warnings)?,
        (None, Some(against)) => vec![("against".into(), against.clone()), ("corpus".into(), samples[0].clone())],
        (None, None) => Vec::new(),
    };
    if !sides.is_empty() {
        let sides =
            sides.into_iter().map(|(name, sample)| Ok((name, side_estimates(sample, &study, &profile, &chosen)?)));
        agreement.comparison = Some(comparison::compare(&study, sides.collect::<Result<_>>()?));
    }
    Ok(Agreement { measures, ..agreement })
}

fn everything<'d, 's, 'a>(
    study: &'d Study,
    panels: &'d [Panel<'s, 'a>],
    pairs: Option<&'d [PairTable]>,
) -> Data<'d, 's, 'a> {
    let pairs = pairs.into_iter().flatten().map(|(_, table)| table).collect();
    Data { panels: Some(panels), ratings: (study.items == Items::Ratings).then_some((&study.ratings, pairs)) }
}

fn side_estimates(
    sample: Sample,
    whole: &Study,
    profile: &Profile,
    chosen: &[&'static Entry],
) -> Result<comparison::Estimates> {
    let options = AgreeOptions { items: Some(whole.items), ..whole.options.clone() };
    let study = Study::new(Sample { options: &options, ..sample }, profile, whole.frames)?;
    let (panels, pairs) = (study.panels(|_| true), all_pairs(&study.ratings, chosen)?);
    let data = everything(&study, &panels, pairs.as_deref());
    Ok(study.evaluate(chosen, data, Depth { intervals: true, ..Depth::default() })?.estimates)
}

/// A misspelt name would otherwise leave someone in, or out, unnoticed.
pub(crate) fn check_names<'a>(corpora: &[&Corpus], mut names: impl Iterator<Item = &'a String>) -> Result<()> {
    let mut known = BTreeSet::new();
    for corpus in corpora {
        known.extend(
            corpus.annotations().map(|work| &work.annotator).chain(&corpus.ratings.annotator_names).map(String::as_str),
        );
    }
    let unknown = names.find(|name| !known.contains(name.as_str()));
    unknown.map_or(Ok(()), |name| Err(Error::unknown_name("annotator", name, known.into_iter().take(50))))
}

/// The name that a plain variant, such as a cause, has in JSON.
pub(crate) fn variant_name(variant: &impl Serialize) -> &'static str {
    serde_variant::to_variant_name(variant).expect("it is a plain variant")
}
