//! Which of a table's columns hold what, and the reading of its rows.

use super::coder::Coder;
use crate::formats::graph_tables::role;
use crate::formats::input::{Row, Table};
use crate::formats::{Found, Source};
use crate::model::{Ratings, Role};
use crate::text::fold_name;
use crate::{ErrorCode, Result, limits};
use rustc_hash::FxHashSet;
use std::borrow::Cow;

/// | `item` | `annotator` | each of `labels` is |
/// | --- | --- | --- |
/// | any | given | a question, which is part of the item if there are several |
/// | none | given | an item |
/// | any | none | an annotator, if there are several; else the file's one annotator's answer |
#[derive(Default)]
pub struct Layout {
    /// Together they make the item's id. Without any, and without an annotator, an item is its row's number.
    pub item: Vec<usize>,
    pub annotator: Option<usize>,
    pub labels: Vec<usize>,
    /// The right answer to each of `labels`, or one for all.
    pub gold: Vec<Option<usize>>,
    pub role: Option<usize>,
    pub seconds: Option<usize>,
    /// The column of rounds or groups, and the user's name for it.
    pub by: Option<(usize, String)>,
}

impl Layout {
    /// With what the user says in place of what it had.
    pub fn overruled(mut self, table: &Table, source: &Source) -> Result<Self> {
        self.by = source.options.by.as_ref().and_then(|by| Some((table.column(&[&fold_name(by)])?, by.clone())));
        let Some(columns) = &source.options.columns else { return Ok(self) };
        let named = |names: &Option<String>| names.as_deref().map(|names| table.named(names)).transpose();
        self.item = named(&columns.item)?.unwrap_or(self.item);
        self.annotator = named(&columns.annotator)?.map_or(self.annotator, |columns| columns.first().copied());
        self.labels = named(&columns.label)?.unwrap_or(self.labels);
        self.gold = named(&columns.gold)?.map_or(self.gold, |columns| columns.into_iter().map(Some).collect());
        Ok(self)
    }
}

/// What all the ratings in one row share.
#[derive(Clone, Copy)]
struct Shared {
    /// Absent where each column has its own.
    annotator: Option<u32>,
    role: Role,
    seconds: Option<f64>,
}

/// Turns rows into ratings.
pub struct Rater<'a> {
    layout: &'a Layout,
    table: &'a Table,
    rows: usize,
    /// For items, annotators and labels.
    coders: [Coder; 3],
    /// In a wide table, each label column's annotator.
    columns: Vec<Option<u32>>,
    with_gold: FxHashSet<u32>,
}

impl<'a> Rater<'a> {
    pub fn new(layout: &'a Layout, table: &'a Table) -> Self {
        let columns = vec![None; layout.labels.len()];
        Self { layout, table, rows: 0, coders: Default::default(), columns, with_gold: FxHashSet::default() }
    }

    /// Moves to a row, and gives its item's id.
    pub fn start_row<'r>(&mut self, row: &Row<'r>) -> Cow<'r, str> {
        self.rows += 1;
        let name: Cow<str> = match self.layout.item[..] {
            [] if self.layout.annotator.is_none() => self.rows.to_string().into(),
            [column] => row.get(column).into(),
            ref columns => columns.iter().map(|&column| row.get(column)).collect::<Vec<_>>().join("/").into(),
        };
        match &self.layout.by {
            Some((column, by)) if !row.get(*column).is_empty() && (!name.is_empty() || self.layout.item.is_empty()) => {
                format!("{by}={}/{name}", row.get(*column).replace('/', "-")).into()
            }
            _ => name,
        }
    }

    pub fn add_row(&mut self, row: &Row, ratings: &mut Ratings) -> Result<()> {
        let (name, table) = (self.start_row(row), self.table);
        let Layout { item, annotator, labels, .. } = self.layout;
        let has_questions = annotator.is_some() && (labels.len() > 1 || item.is_empty());
        let answer =
            |(index, &column): (usize, &usize)| (index, has_questions.then(|| &*table.header[column]), row.get(column));
        self.add_answers(row, &name, labels.iter().enumerate().map(answer), ratings)
    }

    /// Each answer is the index of its label column, its question if the item has several, and its label.
    /// An empty label is no rating.
    pub fn add_answers<'r>(
        &mut self,
        row: &Row,
        name: &str,
        answers: impl Iterator<Item = (usize, Option<&'r str>, &'r str)>,
        ratings: &mut Ratings,
    ) -> Result<()> {
        let layout = self.layout;
        let (mut row_shared, mut row_item) = (None, None);
        for (index, question, label) in answers {
            let gold =
                layout.gold.get(index).or(layout.gold.first()).copied().flatten().map_or("", |column| row.get(column));
            if label.is_empty() && gold.is_empty() {
                continue;
            }
            let shared = match row_shared {
                Some(shared) => shared,
                None => *row_shared.insert(self.shared(row, name, ratings)?),
            };
            let [items, _, labels] = &mut self.coders;
            let item = match question {
                Some(question) if name.is_empty() => ratings.item(question),
                Some(question) => ratings.item(&format!("{name}/{question}")),
                None => *row_item.get_or_insert_with(|| items.code(name, |name| ratings.item(name))),
            };
            if !label.is_empty() {
                let own = || ratings.annotator(&self.table.header[layout.labels[index]]);
                let annotator = shared.annotator.unwrap_or_else(|| *self.columns[index].get_or_insert_with(own));
                let label = labels.code(label, |label| ratings.named_label(label));
                ratings.push([item, annotator, label], shared.role, shared.seconds);
            }
            if !gold.is_empty() && self.with_gold.insert(item) {
                let codes = [item, ratings.annotator("gold"), ratings.named_label(gold)];
                ratings.push(codes, Role::Gold, None);
            }
        }
        limits::RATINGS.check(ratings.len())
    }

    fn shared(&mut self, row: &Row, item: &str, ratings: &mut Ratings) -> Result<Shared> {
        let layout = self.layout;
        let name = row.get(layout.annotator);
        let blank =
            layout.item.first().filter(|_| item.is_empty()).or(layout.annotator.as_ref().filter(|_| name.is_empty()));
        if let Some(&column) = blank {
            let cause = format!("this row has a label, but nothing under “{}”", self.table.header[column]);
            return Err(ErrorCode::MalformedFile.because(cause));
        }
        let is_wide = layout.annotator.is_none() && layout.labels.len() > 1;
        Ok(Shared {
            annotator: (!is_wide).then(|| self.coders[1].code(name, |name| ratings.annotator(name))),
            role: layout.role.map_or(Ok(Role::Human), |column| role(row.get(column)))?,
            seconds: layout.seconds.map_or(Ok(None), |column| row.number(column))?,
        })
    }

    /// Notes how the table was read, in the words of `--columns`.
    pub fn finish(self, found: &mut Found) -> Result<()> {
        if self.rows == 0 {
            return Err(ErrorCode::EmptyInput.because("the table has no rows to read below its header"));
        }
        let Layout { item, annotator, labels, gold, .. } = self.layout;
        let parts = [
            ("item", item.clone()),
            ("annotator", Vec::from_iter(*annotator)),
            ("label", labels.clone()),
            ("gold", gold.iter().flatten().copied().collect()),
        ];
        let describe = |(part, columns): (&str, Vec<usize>)| {
            let names: Vec<&str> = columns.iter().map(|&column| self.table.header[column].as_str()).collect();
            (!names.is_empty()).then(|| {
                format!(
                    "{part}={}",
                    if names.len() > 8 { format!("{}+…", names[..3].join("+")) } else { names.join("+") }
                )
            })
        };
        let described: Vec<String> = parts.into_iter().filter_map(describe).collect();
        found.count(format!("Tables read with {}", described.join(",")), 1);
        Ok(())
    }
}
