//! Tells a rating table's layout from its header and its first rows.

use super::Layout;
use crate::formats::assemble::fits_numbers;
use crate::formats::graph_tables::{DOCUMENT, role};
use crate::formats::input::Table;
use crate::{Error, ErrorCode, Result};
use rustc_hash::{FxHashMap, FxHashSet};

/// Each list is in order of preference.
const ITEM: &[&str] = &[
    "item",
    "itemid",
    "task",
    "taskid",
    "unit",
    "unitid",
    "origid",
    "instance",
    "instanceid",
    "example",
    "exampleid",
    "question",
    "questionid",
    "sample",
    "sampleid",
    "case",
    "caseid",
    "subject",
    "subjectid",
    "object",
    "textid",
];
/// These are usually numbered within a document.
const PART: &[&str] = &["sentenceid", "sentid", "segmentid", "segment", "sentence", "turn", "tokenid"];
const ANY_ID: &[&str] = &["id", "", "#", "no", "text"];
const PERSON: &[&str] = &[
    "annotator",
    "worker",
    "rater",
    "coder",
    "judge",
    "user",
    "observer",
    "performer",
    "labeler",
    "labeller",
    "participant",
    "reviewer",
];
const LABEL: &[&str] = &[
    "label",
    "labels",
    "rating",
    "response",
    "answer",
    "annotation",
    "judgement",
    "judgment",
    "score",
    "category",
    "class",
    "value",
    "code",
    "tag",
];
const GOLD: &[&str] = &["gold", "goldlabel", "golden", "truth", "groundtruth"];
const SECONDS: &[&str] = &["seconds"];
/// Neither an item nor anyone's label.
const ASIDE: &[&str] = &[
    "text",
    "sentence",
    "comment",
    "comments",
    "note",
    "notes",
    "remark",
    "remarks",
    "date",
    "time",
    "timestamp",
    "role",
];

/// The columns that are named after a kind of person: one in a long table, several in a wide one.
fn people(table: &Table) -> Vec<usize> {
    table.columns(|key| PERSON.iter().any(|person| key.contains(person)))
}

pub fn has_known_header(table: &Table) -> bool {
    let is_terse = table.header.iter().all(|name| name.len() < 30);
    let has_item = [ITEM, PART, DOCUMENT, &ANY_ID[..1]].iter().any(|names| table.column(names).is_some());
    is_terse && (people(table).len().min(2) + usize::from(has_item) + usize::from(table.column(LABEL).is_some())) >= 2
}

pub fn cannot_tell(table: &Table, missing: &str) -> Error {
    ErrorCode::UnknownFormat.because(format!(
        "its columns cannot be told from their names: {}. Name them with --columns {missing}",
        table.header.join(", ")
    ))
}

fn distinct(cells: &[String]) -> FxHashSet<&String> {
    cells.iter().collect()
}

/// Whether columns look like several people's answers to one question: all numbers, or each with values of another.
/// Without a `key` column, numbers could as well be a long table's items and annotators.
fn are_parallel(columns: &[usize], sample: &[Vec<String>], has_key: bool) -> bool {
    let values: Vec<_> = columns.iter().map(|&column| distinct(&sample[column])).collect();
    let is_numeric = values.iter().flatten().all(|cell| fits_numbers(cell));
    let mut holders: FxHashMap<&String, usize> = FxHashMap::default();
    values.iter().flatten().for_each(|value| *holders.entry(value).or_default() += 1);
    let shares = |values: &FxHashSet<&String>| values.is_empty() || values.iter().any(|value| holders[value] > 1);
    columns.len() > 1 && if is_numeric { has_key } else { values.iter().all(shares) }
}

/// Fills in what the user has not said.
pub fn complete(mut layout: Layout, table: &Table, text: &str) -> Result<Layout> {
    let (sample, by) = (table.sample(text), layout.by.as_ref().map(|by| by.0));
    let has_repeats = |column: usize| {
        let group = |row: usize| by.map(|by| &sample[by][row]);
        sample[column].iter().enumerate().map(|(row, cell)| (group(row), cell)).collect::<FxHashSet<_>>().len()
            < sample[column].len()
    };
    let unsure =
        || cannot_tell(table, "item=…,annotator=…,label=… or, if each annotator has a column, item=…,label=…+…+…");

    let is_plain_person = |key: &str| {
        PERSON.iter().any(|person| ["", "id", "name"].iter().any(|suffix| key.strip_prefix(person) == Some(suffix)))
    };
    if layout.labels.len() < 2 {
        let only = Some(people(table)).filter(|people| people.len() == 1).map(|people| people[0]);
        layout.annotator = layout.annotator.or(table.columns(is_plain_person).first().copied()).or(only);
    }
    if layout.gold.is_empty() {
        layout.gold.extend(table.column(GOLD).filter(|column| !layout.labels.contains(column)).map(Some));
    }
    let has_roles = |&column: &usize| sample[column].iter().all(|cell| role(cell).is_ok());
    (layout.role, layout.seconds) = (table.column(&["role"]).filter(has_roles), table.column(SECONDS));

    if layout.item.is_empty() {
        let named = [ITEM, PART, DOCUMENT, ANY_ID].concat();
        let candidates: Vec<usize> = named
            .iter()
            .filter_map(|name| table.column(&[name]))
            .filter(|column| !layout.labels.contains(column))
            .collect();
        // In a long table, an id that never repeats may only number the rows.
        let item = candidates
            .iter()
            .find(|&&column| layout.annotator.is_some() && has_repeats(column))
            .or(candidates.first())
            .copied();
        let document = table.column(DOCUMENT).filter(|_| item.is_some() && item == table.column(PART));
        layout.item.extend(document.into_iter().chain(item));
    }

    let asides = table.columns(|key| [ASIDE, SECONDS, GOLD, DOCUMENT, ANY_ID].iter().any(|names| names.contains(&key)));
    let is_used = |column: &usize| {
        layout.item.contains(column)
            || [layout.annotator, by].contains(&Some(*column))
            || layout.gold.contains(&Some(*column))
    };
    let mut rest: Vec<usize> =
        (0..sample.len()).filter(|column| !is_used(column) && !asides.contains(column)).collect();
    if !layout.labels.is_empty() {
        return if layout.item.is_empty() && layout.labels.len() == 1 { Err(unsure()) } else { Ok(layout) };
    }
    let label = table.column(LABEL).or(rest.first().copied().filter(|_| rest.len() == 1 && layout.annotator.is_some()));
    if let Some(label) = label.filter(|_| layout.annotator.is_some() || rest.len() == 1) {
        // With no annotator column the file is one person's, who rates each item once.
        let is_plausible = !layout.item.is_empty()
            && (layout.annotator.is_some() || layout.item.len() > 1 || !has_repeats(layout.item[0]));
        layout.labels = vec![label];
        return if is_plausible { Ok(layout) } else { Err(unsure()) };
    }

    // A wide table. An unnamed first column that never repeats is its items.
    let people = people(table);
    if layout.annotator.is_none() && people.len() > 1 {
        let leading = rest.first().copied().filter(|column| {
            layout.item.is_empty() && *column == 0 && !people.contains(column) && !has_repeats(*column)
        });
        layout.item.extend(leading);
        rest = people.clone();
    } else if layout.annotator.is_none() && layout.item.is_empty() && rest.len() > 2 && rest[0] == 0 && !has_repeats(0)
    {
        layout.item.push(rest.remove(0));
    }
    let keys = layout.annotator.map_or(layout.item.clone(), |annotator| vec![annotator]);
    let is_keyed = keys.len() != 1 || !has_repeats(keys[0]);
    let is_transposed_or_plain = layout.annotator.is_none() || layout.item.is_empty();
    let is_named = people.len() > 1 && rest == people;
    if !(is_keyed && is_transposed_or_plain && (is_named || are_parallel(&rest, &sample, !keys.is_empty()))) {
        return Err(unsure());
    }
    Ok(Layout { labels: rest, ..layout })
}
