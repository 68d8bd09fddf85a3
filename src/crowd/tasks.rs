//! A platform's input file: texts in tasks, with test questions mixed in but without their answers.

use super::documents::right_answer;
use super::{CrowdOptions, Merged, crowd};
use crate::alignment::{Lexicon, Side, Text};
use crate::formats::{File, Written};
use crate::model::{Annotation, Corpus, Document, ProfileChoice, Role, Span, Unit};
use crate::rules::load_profile;
use crate::task::Mode;
use crate::text::{counted, first_few, normalise};
use crate::{ErrorCode, Result, limits};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    /// A CSV file, also for MTurk's templates.
    #[default]
    #[serde(alias = "mturk")]
    Turkle,
    /// A TSV file.
    Toloka,
    /// A file for each task, for a page of your own.
    Json,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", expecting = "options")]
pub struct TaskOptions {
    pub platform: Platform,
    pub mode: Mode,
    pub profile: Option<ProfileChoice>,
    /// Texts in a task, besides its one test question. By default, 3.
    pub per_task: Option<usize>,
    /// In the mode `graph`: keep the annotated units, and ask only for links.
    pub given_units: bool,
    pub seed: u32,
}

/// What `<argree-task>` shows.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Task {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "ProfileChoice")]
    pub profile: Option<serde_json::Value>,
    /// A document's annotation, if it has one, holds its given units.
    pub documents: Vec<Document>,
    /// To be passed first. Each has its answer in the role `gold`, and may have given units besides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub practice: Vec<Document>,
}

struct Builder<'a> {
    options: &'a TaskOptions,
    lexicon: Lexicon<'a>,
}

impl<'a> Builder<'a> {
    fn has_given_units(&self) -> bool {
        matches!(self.options.mode, Mode::Label | Mode::Narrow) || self.options.given_units
    }

    /// A document with no more of `source` than the task starts from. Ids and everything else are made anew, so that a
    /// test question looks like any other text.
    fn shown(&mut self, document: &'a Document, source: Option<&'a Annotation>, is_answer: bool) -> Result<Document> {
        if document.text.as_deref().is_none_or(|text| text.trim().is_empty()) {
            return Err(ErrorCode::InvalidArgument.because(format!("document \"{}\" has no text to show", document.id)));
        }
        let text = Text::new(document, Vec::new(), None, &mut self.lexicon)?;
        let mut annotations = Vec::new();
        if let Some(side) = source
            .filter(|_| self.has_given_units())
            .map(|work| Side::new(work, text.offsets.as_ref(), &mut self.lexicon))
        {
            let mut spans: Vec<(Span, Option<u32>)> =
                side.units.iter().filter_map(|unit| Some((unit.unit.span()?, unit.label))).collect();
            // The answer to narrowing is a phrase, so the question is the sentences around it.
            for (span, _) in spans.iter_mut().filter(|_| self.options.mode == Mode::Narrow && is_answer) {
                let around = text.sentences().iter().filter(|own| own[0] < span[1] && span[0] < own[1]);
                *span = around.fold(*span, |all, own| [all[0].min(own[0]), all[1].max(own[1])]);
            }
            spans.dedup_by_key(|(span, _)| *span);
            let label = |code: Option<u32>| {
                code.filter(|_| self.options.mode != Mode::Label)
                    .map(|code| self.lexicon.labels.shown[code as usize].clone())
            };
            let unit = |((span, code), number): (_, usize)| Unit {
                label: label(code),
                ..Unit::over(format!("u{number}"), &[span])
            };
            let units = spans.into_iter().zip(1..).map(unit).collect();
            annotations.push(Annotation {
                annotator: "given".into(),
                role: Role::Consensus,
                units,
                ..Annotation::default()
            });
        }
        Ok(Document { meta: Default::default(), ..document.with(annotations) })
    }

    /// Questions as they are shown, each with its answer.
    fn questions(&mut self, corpus: Option<&'a Corpus>) -> Result<Vec<(Document, &'a Annotation)>> {
        let question = |document: &'a Document| {
            let unanswered =
                || ErrorCode::InvalidArgument.because(format!("question \"{}\" has no answer", document.id));
            let answer = right_answer(document)?.ok_or_else(unanswered)?;
            Ok((self.shown(document, Some(answer), true)?, answer))
        };
        corpus.iter().flat_map(|corpus| &corpus.documents).map(question).collect()
    }
}

/// JSON that may stand inside a page's script element, or a template, as it is.
fn embeddable(task: &Task) -> String {
    let json = serde_json::to_string(task).expect("a task is plain data");
    ['<', '>', '&', '\'', '$'].into_iter().fold(json, |json, c| json.replace(c, &format!("\\u{:04x}", u32::from(c))))
}

fn files(tasks: &[Task], platform: Platform) -> Vec<File> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let (name, delimiter, header) = match platform {
        Platform::Turkle => ("tasks.csv", b',', "task"),
        Platform::Toloka => ("tasks.tsv", b'\t', "INPUT:task"),
        Platform::Json => {
            return tasks
                .iter()
                .zip(1..)
                .map(|(task, number): (_, usize)| File {
                    name: format!("task-{number}.json"),
                    bytes: embeddable(task).into(),
                })
                .collect();
        }
    };
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    [header.to_owned()]
        .into_iter()
        .chain(tasks.iter().map(embeddable))
        .for_each(|cell| writer.write_record([cell]).expect(IN_MEMORY));
    vec![File { name: name.into(), bytes: writer.into_inner().expect(IN_MEMORY) }]
}

/// `corpus` holds texts, or a first step's results, which are merged. Only `practice` questions carry their answers.
pub fn tasks(
    corpus: &Corpus,
    gold: Option<&Corpus>,
    practice: Option<&Corpus>,
    options: &TaskOptions,
) -> Result<Written> {
    let invalid = |cause: String| Err(ErrorCode::InvalidArgument.because(cause));
    [corpus].into_iter().chain(gold).chain(practice).try_for_each(Corpus::check_limits)?;
    let (profile, per_task) = (load_profile(options.profile.as_ref())?, options.per_task.unwrap_or(3));
    if per_task == 0 || (options.given_units && options.mode != Mode::Graph) {
        return invalid("a task has one text or more, and given units are an option of the mode graph".into());
    }
    let needs_merging = corpus.documents.iter().any(|document| document.human_work().nth(1).is_some());
    let merging = CrowdOptions {
        profile: options.profile.clone(),
        items: (options.mode == Mode::Narrow).then_some(Merged::Sentences),
        ..CrowdOptions::default()
    };
    let mut builder = Builder { options, lexicon: Lexicon::new(&profile) };
    let merged = (builder.has_given_units() && needs_merging).then(|| crowd(corpus, None, &merging)).transpose()?;
    let corpus = merged.as_ref().map_or(corpus, |merged| &merged.consensus);

    let (mut tests, lessons) = (builder.questions(gold)?, builder.questions(practice)?);
    let key = |document: &Document| normalise(document.text.as_deref().unwrap_or_default());
    let [tested, taught] =
        [&tests, &lessons].map(|all| all.iter().map(|(document, _)| key(document)).collect::<FxHashSet<_>>());
    if let Some((document, _)) = tests.iter().find(|(document, _)| taught.contains(&key(document))) {
        return invalid(format!(
            "test question \"{}\" is a practice question too, which would give its answer away",
            document.id
        ));
    }
    let (mut texts, mut questions, mut empty) = (Vec::new(), Vec::new(), Vec::new());
    for document in &corpus.documents {
        let source = [Role::Consensus, Role::Human, Role::Model, Role::Gold]
            .into_iter()
            .find_map(|role| document.annotations.iter().find(|work| work.role == role));
        match source {
            _ if tested.contains(&key(document)) || taught.contains(&key(document)) => questions.push(&document.id),
            _ if builder.has_given_units() && source.is_none_or(|work| work.units.is_empty()) => {
                empty.push(&document.id)
            }
            _ => texts.push(builder.shown(document, source, false)?),
        }
    }
    if texts.is_empty() {
        let why = if empty.is_empty() {
            "there is no text to annotate"
        } else {
            "this mode starts from units, and no text has any"
        };
        return Err(ErrorCode::EmptyInput.because(why));
    }

    let lesson = |(mut document, answer): (Document, &Annotation)| {
        document.annotations.push(Annotation {
            annotator: Role::Gold.name().into(),
            role: Role::Gold,
            ..answer.clone()
        });
        document
    };
    let (practice, mut rng): (Vec<Document>, _) =
        (lessons.into_iter().map(lesson).collect(), fastrand::Rng::with_seed(options.seed.into()));
    tests.sort_by_cached_key(|_| rng.u32(..));
    let (mut tests, mut size) = (tests.iter().cycle(), 0);
    let task = |texts: &[Document]| {
        let mut documents = texts.to_vec();
        tests
            .next()
            .into_iter()
            .for_each(|(test, _)| documents.insert(rng.u32(..=texts.len() as u32) as usize, test.clone()));
        size += documents.iter().chain(&practice).map(|own| own.text.as_ref().map_or(0, String::len)).sum::<usize>();
        limits::INPUT_BYTES.check(size)?;
        Ok(Task {
            mode: Some(options.mode),
            profile: options.profile.clone().map(|choice| choice.0),
            documents,
            practice: practice.clone(),
        })
    };
    let tasks: Vec<Task> = texts.chunks(per_task).map(task).collect::<Result<_>>()?;
    let left_out = [(questions, "Used only as questions"), (empty, "Left out, having no units to start from")];
    let notes = left_out
        .into_iter()
        .filter(|(ids, _)| !ids.is_empty())
        .map(|(ids, what)| format!("{what}: {}.", first_few(&ids)));
    let summary = format!(
        "{} in {}, with {}.",
        counted(texts.len(), "text"),
        counted(tasks.len(), "task"),
        counted(tested.len().min(tasks.len()), "test question")
    );
    Ok(Written { files: files(&tasks, options.platform), notes: [summary].into_iter().chain(notes).collect() })
}
