//! The results of MTurk and Turkle, Toloka, and Figure Eight or Appen: a row for each worker's answers to a task.

use super::assemble::Names;
use super::input::{Row, Table};
use super::rating_table::{Layout, Rater, cannot_tell};
use super::{Found, Reader, Source};
use crate::model::{Annotation, Corpus, Document, Role};
use crate::text::fold_name;
use crate::{ErrorCode, Result};
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::Value;

pub const READER: Reader = Reader { name: "crowd", detect: |source| source.table().and_then(platform).is_some(), read };

/// Names and prefixes of columns, without case or spacing.
struct Platform {
    item: &'static [&'static str],
    worker: &'static [&'static str],
    status: &'static [&'static str],
    input: &'static str,
    /// Figure Eight gives answers no mark.
    answer: Option<&'static str>,
    gold: fn(&str) -> String,
}

const PLATFORMS: &[Platform] = &[
    Platform {
        item: &["hitid"],
        worker: &["workerid", "turkleusername"],
        status: &["assignmentstatus"],
        input: "input",
        answer: Some("answer"),
        gold: |_| "golden".into(),
    },
    Platform {
        item: &["assignment:taskid"],
        worker: &["assignment:workerid"],
        status: &["assignment:status"],
        input: "input:",
        answer: Some("output:"),
        gold: |answer| answer.replacen("output:", "golden:", 1),
    },
    Platform {
        item: &["unitid"],
        worker: &["workerid"],
        status: &["tainted"],
        input: "",
        answer: None,
        gold: |answer| format!("{answer}gold"),
    },
];

/// Work in these states was not handed in, or was not accepted. `true` is Figure Eight's mark of an untrusted judgement.
const UNUSABLE: &[(&str, &str)] = &[
    ("rejected", "Rejected"),
    ("expired", "Expired"),
    ("skipped", "Skipped"),
    ("active", "Unfinished"),
    ("true", "Tainted"),
];
/// Answers that are no labels.
const REMARKS: &[&str] = &["comment", "comments", "feedback"];

fn platform(table: &Table) -> Option<&'static Platform> {
    PLATFORMS.iter().find(|platform| match platform.answer {
        Some(prefix) => {
            table.column(platform.worker).is_some() && table.header.iter().any(|name| is_prefixed(name, prefix))
        }
        None => table.header.iter().any(|name| name.eq_ignore_ascii_case("_worker_id")),
    })
}

/// A column's name without its platform's prefix, as in `Answer.` or `OUTPUT:`.
fn bare(name: &str) -> &str {
    name.split_once(['.', ':']).map_or(name, |(_, bare)| bare)
}

fn is_prefixed(name: &str, prefix: &str) -> bool {
    bare(name) != name && fold_name(name).starts_with(prefix)
}

fn layout(platform: &Platform, table: &Table, source: &Source) -> Result<Layout> {
    let all = || 0..table.header.len();
    let gold_of = |column: usize| table.column(&[&(platform.gold)(&fold_name(&table.header[column]))]);
    let labels: Vec<usize> = match platform.answer {
        Some(prefix) => all()
            .filter(|&c| {
                is_prefixed(&table.header[c], prefix) && !REMARKS.contains(&fold_name(bare(&table.header[c])).as_str())
            })
            .collect(),
        None => {
            let sample = table.sample(source.text);
            let graphs: Vec<usize> =
                all().filter(|&column| sample[column].iter().any(|cell| cell.contains("argree/"))).collect();
            let graded: Vec<usize> = all().filter(|&column| gold_of(column).is_some()).collect();
            [graphs, graded].into_iter().find(|columns| columns.len() == 1).unwrap_or_default()
        }
    };
    // Older Toloka exports have no task id, so a task goes by its input.
    let inputs = || {
        all()
            .filter(|&column| platform.answer.is_some() && is_prefixed(&table.header[column], platform.input))
            .collect()
    };
    let item = table.column(platform.item).map_or_else(inputs, |column| vec![column]);
    let seconds = table.column(&["worktimeinseconds"]);
    let mut layout = Layout { item, annotator: table.column(platform.worker), labels, seconds, ..Layout::default() }
        .overruled(table, source)?;
    if layout.labels.is_empty() || layout.item.is_empty() {
        return Err(cannot_tell(table, if layout.item.is_empty() { "item=…,label=…" } else { "label=…" }));
    }
    if layout.gold.is_empty() {
        layout.gold = layout.labels.iter().map(|&column| gold_of(column)).collect();
    }
    Ok(layout)
}

/// What a row's answers hold.
#[derive(Default)]
struct Answers {
    /// The index of the column, the question within it if it has several, and the label.
    labels: Vec<(usize, Option<String>, String)>,
    documents: Vec<Document>,
}

impl Answers {
    /// A cell may be a label, argree JSON, or a form: a list of one object, whose fields are again any of these.
    fn add(&mut self, column: usize, question: Option<String>, cell: &str) -> Result<()> {
        let is_graph = cell.contains("argree/") || cell.contains("\"units\"");
        match cell.starts_with(['{', '[']).then(|| serde_json::from_str::<Value>(cell)) {
            Some(Ok(value)) => self.add_value(column, question, value),
            Some(Err(error)) if is_graph => {
                Err(ErrorCode::MalformedFile.because(format!("the JSON in this row's answer is broken: {error}")))
            }
            _ => {
                self.labels.push((column, question, cell.to_owned()));
                Ok(())
            }
        }
    }

    fn add_value(&mut self, column: usize, question: Option<String>, value: Value) -> Result<()> {
        let unreadable = |error| {
            ErrorCode::MalformedFile.because_of_serde(format!("the argree JSON in this row's answer is wrong: {error}"))
        };
        match value {
            Value::Object(fields) if fields.contains_key("documents") => {
                self.documents.extend(Corpus::deserialize(Value::Object(fields)).map_err(unreadable)?.documents);
            }
            Value::Object(fields) if fields.get("units").is_some_and(Value::is_array) => {
                let annotations = vec![Annotation::deserialize(Value::Object(fields)).map_err(unreadable)?];
                self.documents.push(Document { annotations, ..Document::default() });
            }
            // Radio buttons and check boxes: each option with whether it was chosen.
            Value::Object(options) if options.len() > 1 && options.values().all(Value::is_boolean) => {
                let chosen: Vec<String> =
                    options.into_iter().filter(|(_, chosen)| *chosen == true).map(|(name, _)| name).collect();
                self.labels.push((column, question, chosen.join("\n")));
            }
            Value::Object(fields) => {
                let is_only = fields.len() == 1 && question.is_some();
                for (name, value) in fields.into_iter().filter(|(name, _)| !REMARKS.contains(&fold_name(name).as_str()))
                {
                    let inner = if is_only {
                        question.clone()
                    } else {
                        Some(question.iter().fold(name, |name, outer| format!("{outer}.{name}")))
                    };
                    self.add_value(column, inner, value)?;
                }
            }
            Value::Array(mut form) if form.len() == 1 && form[0].is_object() => {
                self.add_value(column, question, form.remove(0))?
            }
            Value::String(cell) => self.add(column, question, cell.trim())?,
            Value::Null => {}
            other => self.labels.push((column, question, other.to_string())),
        }
        Ok(())
    }
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let table = source.required_table()?;
    let platform = platform(table)
        .ok_or_else(|| ErrorCode::UnknownFormat.because("its header is not that of MTurk, Toloka or Figure Eight"))?;
    let layout = layout(platform, table, source)?;
    let (status, text) = (table.column(platform.status), table.column(&[&format!("{}text", platform.input)]));
    let mut rater = Rater::new(&layout, table);
    let mut answered = FxHashSet::default();
    found.names = Names::Numbered;
    table.each_row(source.text, |row: &Row| {
        let item = rater.start_row(row).into_owned();
        if let Some((_, state)) = UNUSABLE.iter().find(|(name, _)| row.get(status).eq_ignore_ascii_case(name)) {
            found.count(format!("{state} assignments, left out"), 1);
            return Ok(());
        }
        let mut answers = Answers::default();
        layout.labels.iter().enumerate().try_for_each(|(index, &column)| answers.add(index, None, row.get(column)))?;
        // Beside a graph, the form's other fields are not what was asked for.
        let labels = answers.labels.iter().filter(|_| answers.documents.is_empty()).map(|(index, question, label)| {
            let column = (layout.labels.len() > 1).then(|| bare(&table.header[layout.labels[*index]]));
            (*index, question.as_deref().or(column), label.as_str())
        });
        rater.add_answers(row, &item, labels, &mut found.cells)?;
        let seconds = row.number(layout.seconds)?.filter(|_| answers.documents.len() == 1);
        for mut document in answers.documents {
            if document.id.is_empty() {
                document.id.clone_from(&item);
            }
            document.text = document.text.or_else(|| row.optional(text).map(|_| row.raw(text).to_owned()));
            // A worker may meet a test question again, and could write anything into the form.
            if !answered.insert((row.get(layout.annotator).to_owned(), document.id.clone(), document.text.clone())) {
                found.count("Later answers of a worker to a text that they had done, left out", 1);
                continue;
            }
            let claimed =
                document.annotations.extract_if(.., |work| [Role::Gold, Role::Consensus].contains(&work.role)).count();
            found.count("Annotations in workers' answers that claim to be gold or consensus, left out", claimed);
            for work in document.annotations.iter_mut().filter(|work| work.role.is_human()) {
                (work.annotator, work.seconds) = (row.get(layout.annotator).to_owned(), work.seconds.or(seconds));
            }
            found.documents.push(document);
        }
        Ok(())
    })?;
    rater.finish(found)
}
