//! Agreement between annotators: units are aligned, then each measure is averaged over pairs and over documents.

mod alignment;
mod assignment;
mod graphs;
mod measure;
mod side;

pub use alignment::{AlignmentName, AlignmentRule};
pub use measure::Measure;

use crate::model::{Corpus, Document, Profile, ProfileChoice};
use crate::text::first_few;
use crate::{Error, ErrorCode, Result, rules};
use graphs::three_levels::{Counts, MEASURES, PairMeasure};
use measure::Mean;
use serde::{Deserialize, Serialize};
use side::Side;
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options")]
pub struct AgreeOptions {
    /// Says which label marks a main thesis, and which names to map or ignore.
    pub profile: Option<ProfileChoice>,
    /// By default, all.
    pub measures: Option<Vec<String>>,
    /// By default, containment.
    pub alignment: Option<AlignmentRule>,
}

/// Measures by name, in the order in which they were asked for.
#[derive(Clone, Debug, PartialEq, Tsify)]
#[tsify(type = "Record<string, Measure>")]
pub struct Measures(pub Vec<(&'static str, Measure)>);

impl Measures {
    pub fn get(&self, name: &str) -> Option<&Measure> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, measure)| measure)
    }
}

impl Serialize for Measures {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, measure)| (name, measure)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct DocumentAgreement {
    pub id: String,
    pub annotators: Vec<String>,
    /// Means over its pairs of annotators.
    pub measures: Measures,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct PairAgreement {
    pub annotators: [String; 2],
    /// Means over the documents that both did.
    pub measures: Measures,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Agreement {
    /// The rule that matched units, in words.
    pub alignment: String,
    /// Means over documents.
    pub measures: Measures,
    /// Those with two or more human annotators, by id.
    pub documents: Vec<DocumentAgreement>,
    pub pairs: Vec<PairAgreement>,
    pub warnings: Vec<String>,
}

pub fn agree(corpus: &Corpus, options: &AgreeOptions) -> Result<Agreement> {
    corpus.check_limits()?;
    let profile = rules::load_profile(options.profile.as_ref())?;
    let corpus = &*profile.mapped_corpus(corpus);
    let rule = options.alignment.unwrap_or_default();
    let alignment = rule.describe()?;
    let chosen = choose(options.measures.as_deref())?;
    let new_means = || vec![Mean::default(); chosen.len()];
    let finish = |means: &[Mean]| {
        Measures(chosen.iter().zip(means).map(|(m, mean)| (m.name, mean.finish(m.why_undefined))).collect())
    };

    let (mut shared, unshared): (Vec<&Document>, Vec<_>) =
        corpus.documents.iter().partition(|d| d.human_work().count() > 1);
    shared.sort_by_key(|&document| (&document.id, &document.text));
    let (mut overall, mut by_pair, mut documents) = (new_means(), BTreeMap::new(), Vec::new());
    for document in &shared {
        let sides = sides(document, &profile)?;
        let mut means = new_means();
        for (a, b) in sides.iter().enumerate().flat_map(|(index, a)| sides[index + 1..].iter().map(move |b| (a, b))) {
            let counts = Counts::new(a, b, &alignment::align(a, b, rule)?);
            let pair = by_pair.entry([a.annotator, b.annotator]).or_insert_with(new_means);
            for (index, value) in chosen.iter().map(|measure| (measure.value)(&counts)).enumerate() {
                means[index].add(value);
                pair[index].add(value);
            }
        }
        overall.iter_mut().zip(&means).for_each(|(overall, mean)| overall.add(mean.value()));
        let annotators = sides.iter().map(|side| side.annotator.to_owned()).collect();
        documents.push(DocumentAgreement { id: document.id.clone(), annotators, measures: finish(&means) });
    }
    let pairs = by_pair
        .iter()
        .map(|(names, means)| PairAgreement { annotators: names.map(str::to_owned), measures: finish(means) });
    let mut warnings = warnings(&shared, &unshared);
    warnings.extend(
        (!corpus.ratings.is_empty()).then(|| "The ratings were left out: these measures compare graphs.".into()),
    );
    Ok(Agreement { alignment, measures: finish(&overall), documents, pairs: pairs.collect(), warnings })
}

fn choose(names: Option<&[String]>) -> Result<Vec<&'static PairMeasure>> {
    let named = |name: &String| {
        let unknown = || Error::unknown_name("measure", name, MEASURES.iter().map(|measure| measure.name));
        MEASURES.iter().find(|measure| measure.name == name).ok_or_else(unknown)
    };
    names.map_or_else(|| Ok(MEASURES.iter().collect()), |names| names.iter().map(named).collect())
}

/// A document's human annotations, by annotator.
fn sides<'a>(document: &'a Document, profile: &Profile) -> Result<Vec<Side<'a>>> {
    let offsets = document.offsets();
    let mut sides: Vec<Side> = document.human_work().map(|work| Side::new(work, offsets.as_ref(), profile)).collect();
    sides.sort_by_key(|side| side.annotator);
    match sides.array_windows().find(|[a, b]| a.annotator == b.annotator) {
        Some([twice, _]) => Err(ErrorCode::ConflictingInput
            .because(format!("document \"{}\" has two annotations by {}; keep one", document.id, twice.annotator))),
        None => Ok(sides),
    }
}

fn warnings(shared: &[&Document], unshared: &[&Document]) -> Vec<String> {
    let faulty: Vec<&Document> = shared.iter().copied().filter(|document| !rules::is_intact(document)).collect();
    let groups = [
        (unshared, "Left out, with fewer than two human annotators"),
        (&faulty, "Compared as they are, though they have errors that may distort the figures"),
    ];
    let warning = |(documents, what): (&[&Document], &str)| {
        let mut ids: Vec<&str> = documents.iter().map(|document| document.id.as_str()).collect();
        ids.sort_unstable();
        (!ids.is_empty()).then(|| format!("{what}: {}.", first_few(&ids)))
    };
    groups.into_iter().filter_map(warning).collect()
}
