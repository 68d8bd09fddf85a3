//! A sample made ready for measuring: documents aligned, and labels numbered.

use super::catalogue::{self, Entry, Need};
use super::labels::{Categories, ScaleOptions, Table};
use super::options::{AgreeOptions, Items};
use super::panel::{Panel, Sheet};
use super::sample::{Frames, Sample};
use super::spans::UNLABELLED;
use crate::alignment::{Facet, Lexicon};
use crate::alignment::{Text, check_load};
use crate::arranging::Arrange;
use crate::model::{Annotation, Kind, Profile, RatingLabel};
use crate::text::same_name;
use crate::{Result, limits};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The label of a sentence or a word that no unit covers.
const UNMARKED: &str = "(unmarked)";
/// With more annotators, Cohen's kappa and Scott's pi must be asked for.
const LARGEST_PANEL: usize = 20;

pub struct Study<'a> {
    pub sample: Sample<'a>,
    pub options: &'a AgreeOptions,
    pub frames: &'a Frames,
    pub lexicon: Lexicon<'a>,
    /// The documents with two annotators or more.
    pub sheets: Vec<Sheet<'a>>,
    /// Sorted. An annotator's number is an index into this.
    pub people: Vec<&'a str>,
    /// For each, the shared documents and the ratings that they did.
    pub work: Vec<[usize; 2]>,
    pub items: Items,
    /// Empty unless the items are the ratings.
    pub ratings: Table,
    pub merged_rows: usize,
    pub unused_rows: usize,
    /// Of the `labels` measures.
    pub categories: Categories,
    /// The category of each of the lexicon's labels, then of a unit without a label, then of unmarked text.
    pub label_codes: Vec<u32>,
    pub facets: [Categories; 4],
}

impl<'a> Study<'a> {
    pub fn new(sample: Sample<'a>, profile: &'a Profile, frames: &'a Frames) -> Result<Self> {
        let (options, mut rows) = (sample.options, sample.rows());
        let items = options.items.unwrap_or(if rows.is_empty() { Items::Units } else { Items::Ratings });
        let unused_rows = if items == Items::Ratings { 0 } else { std::mem::take(&mut rows).len() };

        check_load(sample.shared().map(|document| sample.work(document).map(|work| work.units.len()).collect()))?;
        let mut work = BTreeMap::<&str, [usize; 2]>::new();
        sample
            .shared()
            .flat_map(|document| sample.work(document))
            .for_each(|own| work.entry(&own.annotator).or_default()[0] += 1);
        let mut given = vec![0; sample.ratings.annotator_names.len()];
        rows.iter().for_each(|&row| given[sample.ratings.annotators[row as usize] as usize] += 1);
        for (name, given) in sample.ratings.annotator_names.iter().zip(given).filter(|&(_, given)| given > 0) {
            work.entry(name).or_default()[1] = given;
        }
        let (people, work): (Vec<&str>, Vec<_>) = work.into_iter().unzip();

        let mut lexicon = Lexicon::new(profile);
        let sheet = |document| {
            let text = Text::new(
                document,
                sample.work(document).collect(),
                Some(options.alignment.unwrap_or_default()),
                &mut lexicon,
            )?;
            let numbers =
                text.sides.iter().map(|side| people.partition_point(|own| *own < side.annotator()) as u32).collect();
            Ok(Sheet::new(text, frames.documents.block(sample.document_lot(document)), numbers))
        };
        let sheets: Vec<Sheet> = sample.shared().map(sheet).collect::<Result<_>>()?;

        let (ratings, merged_rows, categories, label_codes) = if items == Items::Ratings {
            let ratings = sample.table(rows, &people, &frames.items)?;
            (ratings.table, ratings.merged, ratings.categories, Vec::new())
        } else {
            let (categories, codes) = unit_categories(&lexicon, &sheets, items, options.scale())?;
            (Table::default(), 0, categories, codes)
        };
        let facets = Facet::ALL.map(|facet| Categories {
            names: lexicon.names(facet).to_vec(),
            ..Categories::nominal(lexicon.names(facet).len())
        });
        Ok(Self {
            sample,
            options,
            frames,
            lexicon,
            sheets,
            people,
            work,
            items,
            ratings,
            merged_rows,
            unused_rows,
            categories,
            label_codes,
            facets,
        })
    }

    /// Each document with the annotators for whom `keep` holds, if they are two or more.
    pub fn panels(&self, keep: impl Fn(u32) -> bool) -> Vec<Panel<'_, 'a>> {
        let sides = |sheet: &Sheet| (0..sheet.annotators.len()).filter(|&side| keep(sheet.annotators[side])).collect();
        self.sheets.iter().map(|sheet| Panel::new(sheet, sides(sheet))).filter(|panel| panel.sides.len() > 1).collect()
    }

    /// Annotators' numbers, from the one who did most.
    pub fn by_activity(&self) -> Vec<u32> {
        let mut numbers: Vec<u32> = (0..self.people.len() as u32).collect();
        numbers.arrange_by_key(|&number| Reverse(self.work[number as usize]));
        numbers
    }

    /// The measures that were asked for, or else those that the data has something for.
    pub fn chosen(&self) -> Result<Vec<&'static Entry>> {
        if let Some(names) = &self.options.measures {
            return catalogue::named(names);
        }
        let all: Vec<(&Annotation, bool)> = self
            .sample
            .documents
            .iter()
            .flat_map(|own| self.sample.work(own).map(|work| (work, own.text.is_some())))
            .collect();
        let arguments = || all.iter().flat_map(|(work, _)| &work.arguments);
        let links = arguments().next().is_some();
        let relations = arguments().any(|own| {
            own.label
                .as_deref()
                .is_some_and(|label| !Kind::ALL.iter().any(|kind| same_name(label.trim_end_matches('s'), kind.name())))
        });
        let schemes = arguments().any(|own| own.scheme.as_deref().and_then(crate::model::scheme_key).is_some());
        let spans = all.iter().any(|(work, has_text)| *has_text && work.units.iter().any(|unit| unit.span().is_some()));
        let labels = self.items != Items::Units
            || all.iter().any(|(work, _)| work.units.iter().any(|unit| unit.label.is_some()));
        let panel =
            labels && self.people.len() <= LARGEST_PANEL && self.ratings.rating_pairs() <= limits::RATING_PAIRS.most;
        let weights = labels && self.categories.weighted.is_some();
        Ok(catalogue::by_default(|need| match need {
            Need::Annotations => !all.is_empty() || self.items != Items::Ratings,
            Need::Links => links,
            Need::Relations => relations,
            Need::Schemes => schemes,
            Need::Spans => spans,
            Need::SpansAndLinks => spans && links,
            Need::Labels => labels,
            Need::Panel => panel,
            Need::Weights => weights,
            Need::PanelAndWeights => panel && weights,
            Need::Asking => false,
        }))
    }
}

fn unit_categories(
    lexicon: &Lexicon,
    sheets: &[Sheet],
    items: Items,
    options: ScaleOptions,
) -> Result<(Categories, Vec<u32>)> {
    let mut units = sheets.iter().flat_map(|sheet| &sheet.text.sides).flat_map(|side| &side.units);
    let by_pieces = items != Items::Units;
    let special =
        [(by_pieces && units.any(|unit| unit.label.is_none())).then_some(UNLABELLED), by_pieces.then_some(UNMARKED)];
    let names = lexicon.labels.shown.iter().map(|name| Some(name.as_str())).chain(special);
    let labels: Vec<Option<RatingLabel>> =
        names.map(|name| name.map(|name| RatingLabel::Name(name.to_owned()))).collect();
    let (categories, codes) = Categories::new(&Vec::from_iter(labels.iter().map(Option::as_ref)), options)?;
    Ok((categories, codes.into_iter().map(Option::unwrap_or_default).collect()))
}
