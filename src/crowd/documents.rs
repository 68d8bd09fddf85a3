//! Merging annotations of texts: by sentence, by word or as graphs.

use super::assessment::Assessment;
use super::models::{Ballot, Settings, Verdict};
use super::workers::{Evidence, Turn};
use super::{Crowd, Doubt, Job, Merged, Method, Need, analyses, graph, links, pieces, validity};
use crate::agreement::labels::Table;
use crate::agreement::measure::Mean;
use crate::agreement::panel::{Panel, Sheet};
use crate::alignment::{AlignmentRule, Lexicon, Side, Text, check_load};
use crate::model::{Annotation, Corpus, Document, Role};
use crate::task::{Asked, grade};
use crate::text::{first_few, normalise, trim_to_words};
use crate::{ErrorCode, Result, limits};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The documents that anyone did, and a table of their items: sentences, words or groups of aligned units.
pub struct Batch<'s, 'a> {
    pub job: &'s Job<'s>,
    pub items: Merged,
    pub panels: &'s [Panel<'s, 'a>],
    /// The right answer of each document that is a test question.
    pub gold: &'s [Option<Side<'a>>],
    pub lexicon: &'s Lexicon<'a>,
    pub table: Table,
    /// Each document's items.
    pub ranges: Vec<Range<usize>>,
}

impl Batch<'_, '_> {
    /// After the lexicon's labels come a unit without a label, and unmarked text.
    pub fn special(&self) -> [u32; 2] {
        [0, 1].map(|after| self.lexicon.labels.shown.len() as u32 + after)
    }

    pub fn label(&self, code: u32) -> Option<&String> {
        self.lexicon.labels.shown.get(code as usize)
    }

    pub fn ballot<'b>(&'b self, workers: usize, known: &'b [Option<u32>]) -> Ballot<'b> {
        let mut ranks = self.job.ranks(&self.lexicon.labels.shown);
        ranks.extend([ranks.len(), ranks.len() + 1]);
        Ballot { table: &self.table, workers, ranks, none: Some(self.special()[1]), known }
    }

    fn asked(&self) -> Asked {
        let mut sides = self.panels.iter().flat_map(|panel| &panel.text().sides);
        let labels = sides.any(|side| side.units.iter().any(|unit| unit.label.is_some()));
        Asked { sentences: self.items == Merged::Sentences, labels, links: self.items == Merged::Graphs }
    }

    pub fn score(&self, document: usize, answers: [&Annotation; 2], asked: Asked) -> Result<f64> {
        Ok(grade(self.panels[document].text().document, answers, asked, self.job.referee.profile(), self.job.grading)?
            .score)
    }

    fn turns(&self, asked: Asked) -> Result<Vec<Turn>> {
        let mut turns = Vec::new();
        for (task, (panel, gold)) in self.panels.iter().zip(self.gold).enumerate() {
            for (Side { annotation, .. }, &worker) in panel.text().sides.iter().zip(&panel.sheet.annotators) {
                let score =
                    gold.as_ref().map(|gold| self.score(task, [gold.annotation, annotation], asked)).transpose()?;
                let seconds = annotation.seconds.unwrap_or(f64::NAN) as f32;
                turns.push(Turn { worker, task: task as u32, seconds, score: score.unwrap_or(f64::NAN) });
            }
        }
        Ok(turns)
    }

    /// Each document's consensus, valid under the profile as far as its units allow.
    fn consensus(
        &self,
        verdicts: &[Verdict],
        settings: Settings,
        weights: &links::Weights,
        review: &mut Vec<Doubt>,
    ) -> Vec<Annotation> {
        let annotate = |(panel, range): (&Panel, &Range<usize>)| {
            let (document, verdicts) = (panel.text().document, &verdicts[range.clone()]);
            let mut work = match self.items {
                Merged::Graphs => graph::consensus(self, panel, verdicts, settings, weights, review),
                _ => pieces::consensus(self, panel, range.start, verdicts, review),
            };
            (work.annotator, work.role) = (Role::Consensus.name().into(), Role::Consensus);
            let is_unlinked = self.items != Merged::Graphs;
            let why = validity::repair(&self.job.referee, document, &mut work, is_unlinked).into_iter();
            let votes = panel.sides.len();
            review.extend(why.map(|why| Doubt {
                task: document.id.clone(),
                part: None,
                need: Need::Expert,
                confidence: 0.0,
                votes,
                why: Some(why),
            }));
            work
        };
        self.panels.iter().zip(&self.ranges).map(annotate).collect()
    }
}

/// What the workers did: links, whole sentences or free spans. The paper's vote is on sentences.
fn what_was_done(documents: &[(&Document, Vec<&Annotation>)], method: Option<Method>) -> Merged {
    let is_placeless = |(document, works): &(&Document, Vec<&Annotation>)| {
        works.iter().any(|work| {
            !work.arguments.is_empty() || work.units.iter().any(|unit| document.text.is_none() || unit.span().is_none())
        })
    };
    let is_by_sentence = |(document, works): &(&Document, Vec<&Annotation>)| {
        let Some(offsets) = document.offsets() else { return true };
        let edges = |bytes| offsets.span(trim_to_words(offsets.text(), bytes));
        let sentences: Vec<_> = document.sentence_ranges(&offsets).into_iter().map(edges).collect();
        let spans = works.iter().flat_map(|work| &work.units).filter_map(|unit| offsets.bytes(unit.span()?));
        spans
            .map(edges)
            .all(|span| (0..2).all(|edge| sentences.binary_search_by_key(&span[edge], |own| own[edge]).is_ok()))
    };
    match () {
        () if documents.iter().any(is_placeless) => Merged::Graphs,
        () if method == Some(Method::Vote) || documents.iter().all(is_by_sentence) => Merged::Sentences,
        () => Merged::Spans,
    }
}

/// The right answer in a document of the gold: the one in that role, or else the only one.
pub fn right_answer(document: &Document) -> Result<Option<&Annotation>> {
    let in_role = |role| document.annotations.iter().find(|work| work.role == role);
    match (in_role(Role::Gold).or_else(|| in_role(Role::Consensus)), &document.annotations[..]) {
        (None, [_, _, ..]) => Err(ErrorCode::ConflictingInput.because(format!(
            "test question \"{}\" has several annotations; give one of them the role gold",
            document.id
        ))),
        (answer, all) => Ok(answer.or(all.first())),
    }
}

/// For each document, its right answer: in the gold, by its text or else its id; or in the document itself.
fn right_answers<'a>(documents: &[&'a Document], job: &Job<'a>) -> Result<Vec<Option<&'a Annotation>>> {
    let gold = job.gold.map_or(&[][..], |gold| &gold.documents);
    let by_text: FxHashMap<&String, &Document> =
        gold.iter().filter_map(|own| Some((own.text.as_ref()?, own))).collect();
    let by_id: FxHashMap<&String, &Document> = gold.iter().map(|own| (&own.id, own)).collect();
    let mut found = 0;
    let answer = |&document: &&'a Document| {
        let same = document.text.as_ref().and_then(|text| by_text.get(text));
        let named = by_id.get(&document.id).filter(|_| same.is_none());
        if let Some([a, b]) = named.and_then(|own| Some([own.text.as_ref()?, document.text.as_ref()?])) {
            let how = if normalise(a) == normalise(b) { "other spacing or case" } else { "another text" };
            return Err(ErrorCode::ConflictingInput
                .because(format!("document \"{}\" has {how} in the gold answers", document.id)));
        }
        let stated = same.or(named).map(|own| right_answer(own)).transpose()?.flatten();
        found += usize::from(stated.is_some());
        Ok(stated.or_else(|| document.annotations.iter().find(|work| work.role == Role::Gold)))
    };
    let answers = documents.iter().map(answer).collect::<Result<_>>()?;
    job.gold.map_or(Ok(()), |_| job.check_gold(found)).map(|()| answers)
}

pub fn merge(corpus: &Corpus, job: &Job) -> Result<Crowd> {
    if job.method() == Some(Method::Mean) {
        return Err(ErrorCode::InvalidArgument.because("the method mean is for numeric ratings"));
    }
    let work = |document| {
        Document::human_work(document).filter(|work| !job.options.exclude.contains(&work.annotator)).collect::<Vec<_>>()
    };
    let (done, undone): (Vec<_>, Vec<_>) =
        corpus.documents.iter().map(|own| (own, work(own))).partition(|(_, works)| !works.is_empty());
    let mut people: Vec<&str> = done.iter().flat_map(|(_, works)| works).map(|work| work.annotator.as_str()).collect();
    people.sort_unstable();
    people.dedup();
    let items = job.options.items.unwrap_or_else(|| what_was_done(&done, job.method()));
    let mut crowd = Crowd { items, ..Crowd::default() };
    let undone: Vec<&String> = undone.iter().map(|(document, _)| &document.id).collect();
    crowd
        .warnings
        .extend((!undone.is_empty()).then(|| format!("Left out, as no worker did them: {}.", first_few(&undone))));

    let rule = (items == Merged::Graphs).then(|| job.options.alignment.unwrap_or(AlignmentRule::Ratio(0.5)));
    if let Some(rule) = rule {
        rule.describe()?;
        check_load(done.iter().map(|(_, works)| works.iter().map(|work| work.units.len()).collect()))?;
    } else if let Some((document, _)) = done.iter().find(|(document, _)| document.text.is_none()) {
        return Err(ErrorCode::InvalidArgument
            .because(format!("document \"{}\" has no text to find sentences or words in", document.id)));
    }
    let documents: Vec<&Document> = done.iter().map(|(document, _)| *document).collect();
    let (frame, mut lexicon) = (analyses::frame(&documents), Lexicon::new(job.referee.profile()));
    let mut sheets = Vec::new();
    for (document, works) in done {
        let text = Text::new(document, works, rule, &mut lexicon)?;
        let numbers =
            text.sides.iter().map(|side| people.partition_point(|own| *own < side.annotator()) as u32).collect();
        sheets.push(Sheet::new(text, analyses::block(&frame, document), numbers));
    }
    let answers = right_answers(&documents, job)?.into_iter().zip(&sheets);
    let gold: Vec<_> =
        answers.map(|(answer, sheet)| Some(Side::new(answer?, sheet.text.offsets.as_ref(), &mut lexicon))).collect();
    let panels: Vec<Panel> =
        sheets.iter().map(|sheet| Panel::new(sheet, (0..sheet.annotators.len()).collect())).collect();

    let mut batch = Batch {
        job,
        items,
        panels: &panels,
        gold: &gold,
        lexicon: &lexicon,
        table: Table::default(),
        ranges: Vec::new(),
    };
    let (special, asked, mut known) = (batch.special(), batch.asked(), Vec::new());
    for (panel, gold) in panels.iter().zip(&gold) {
        let start = batch.table.item_count();
        match pieces::of(panel, items) {
            Some(pieces) => {
                limits::RATINGS
                    .check(batch.table.values.len().saturating_add(pieces.len().saturating_mul(panel.sides.len())))?;
                panel.rate_pieces(pieces, special, &mut batch.table);
                known.extend(gold.iter().flat_map(|gold| pieces::known(gold, pieces, special, asked.labels)));
            }
            None => graph::rate_units(panel, special, &job.referee, &lexicon, &mut batch.table),
        }
        known.resize(batch.table.item_count(), None);
        batch.ranges.push(start..batch.table.item_count());
    }

    let ballot = batch.ballot(people.len(), &known);
    let settings = job.settings(&ballot, &mut crowd);
    let worth = if items == Merged::Spans { pieces::worth(&batch) } else { 1.0 };
    let units = Assessment::new(&batch.table, people.len(), &known, worth);
    // What the crowd finds unaided is what gold can measure. A model then learns from the gold too; a vote cannot.
    let unaided = batch.ballot(people.len(), &[]).merge(settings)?;
    let learns = known.iter().any(Option::is_some) && ![Method::Vote, Method::Majority].contains(&settings.method);
    let aided = learns.then(|| ballot.merge(settings)).transpose()?;
    let (targets, right_targets) = links::targets(&batch, &unaided)?;
    let linking = (items == Merged::Graphs).then(|| Assessment::new(&targets, people.len(), &right_targets, 1.0));
    let weights = links::Weights::new(settings.method, &units, linking.as_ref());
    let consensus = batch.consensus(aided.as_ref().unwrap_or(&unaided), settings, &weights, &mut crowd.review);

    if gold.iter().any(Option::is_some) {
        let own = learns.then(|| batch.consensus(&unaided, settings, &weights, &mut Vec::new()));
        let graded = own.as_ref().unwrap_or(&consensus).iter().zip(&gold).enumerate();
        let scores = graded
            .filter_map(|(at, (work, gold))| Some(batch.score(at, [gold.as_ref()?.annotation, work], asked).map(Some)));
        crowd.measures.0.insert("gold.score".into(), scores.collect::<Result<Mean>>()?.finish(""));
    }
    if items == Merged::Sentences {
        crowd.labels = pieces::labels(&batch, aided.as_ref().unwrap_or(&unaided));
    }
    analyses::of_sentences(&batch, &frame, asked.labels, &mut crowd);
    crowd.questions = job
        .options
        .pick
        .map(|count| analyses::questions(&batch, &consensus, asked, count, &mut crowd.warnings))
        .transpose()?;

    let has_links = panels.iter().flat_map(|panel| &panel.text().sides).any(|side| !side.links.is_empty());
    let linking = linking.filter(|_| has_links);
    let premises = linking.as_ref().map(links::of_premises);
    let of_premises = premises.as_ref().map(|table| Assessment::new(table, people.len(), &[], 1.0));
    let assessments: Vec<Assessment> = linking.into_iter().chain(of_premises).chain([units]).collect();
    let evidence = Evidence {
        people: &people,
        turns: batch.turns(asked)?,
        assessments: &assessments,
        standings: None,
        grading: job.grading,
    };
    job.assess(&evidence, |at| &documents[at].id, &mut crowd);
    crowd.consensus.documents =
        documents.iter().zip(consensus).map(|(document, work)| document.with(vec![work])).collect();
    Ok(crowd)
}
