//! Results as tables and paragraphs, for a terminal, a spreadsheet or a paper.

mod agreement;
mod crowd;
mod render;

pub use agreement::agreement;
pub use crowd::crowd;

use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ReportFormat {
    #[default]
    Text,
    /// A file for each table, with every row and every digit.
    Csv,
    #[serde(alias = "md")]
    Markdown,
    #[serde(alias = "tex")]
    Latex,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options, as { format }")]
pub struct ReportOptions {
    pub format: ReportFormat,
}

#[derive(Clone)]
enum Cell {
    Text(String),
    Count(usize),
    Figure(Option<f64>),
    /// With its sign.
    Change(Option<f64>),
    Percent(f64),
    Seconds(Option<f64>),
    Interval(Option<[f64; 2]>),
}

impl<T: AsRef<str>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::Text(text.as_ref().to_owned())
    }
}

enum Body {
    Table { header: Vec<String>, rows: Vec<Vec<Cell>> },
    Paragraphs(Vec<String>),
    List(Vec<String>),
}

struct Section {
    /// Also its file's name.
    title: String,
    body: Body,
}

impl Section {
    fn table(
        title: &str,
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let header = header.into_iter().map(Into::into).collect();
        Self { title: title.into(), body: Body::Table { header, rows: rows.into_iter().collect() } }
    }

    fn is_empty(&self) -> bool {
        match &self.body {
            Body::Table { rows, .. } => rows.is_empty(),
            Body::Paragraphs(texts) | Body::List(texts) => texts.is_empty(),
        }
    }
}
