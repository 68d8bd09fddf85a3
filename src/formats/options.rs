//! What a caller can say about reading and writing.

use crate::model::or_default;
use crate::text::Counting;
use serde::Deserialize;
use std::collections::BTreeMap;
use tsify::Tsify;

/// The headers of a rating table's columns. Several are joined by `+`.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "columns, as { item, annotator, label }")]
pub struct Columns {
    /// Several columns make one id together.
    pub item: Option<String>,
    pub annotator: Option<String>,
    /// Several columns are separate questions or, if there is no annotator column, the annotators.
    pub label: Option<String>,
    pub gold: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", expecting = "options")]
pub struct ReadOptions {
    /// Read every file in this format, instead of telling each one's from its content.
    pub format: Option<String>,
    /// For files without a byte order mark, such as `windows-1251`. By default, UTF-8.
    pub encoding: Option<String>,
    /// Overrules each tool's usual unit, and what quotes suggest.
    pub offsets: Option<Counting>,
    pub columns: Option<Columns>,
    /// A rating table's column of rounds or groups, for `agree`'s `by`. An item's id then starts with `COLUMN=VALUE/`.
    pub by: Option<String>,
    /// In UIMA and WebAnno files: the layer of the units, and after a colon the feature of their labels.
    pub layer: Option<String>,
    /// From a label or a relation's name to another, to a kind, to a scheme or to `ignore`.
    #[tsify(type = "Record<string, string>")]
    #[serde(deserialize_with = "or_default")]
    pub map: BTreeMap<String, String>,
    /// Leave broken files out, with a note, instead of stopping.
    #[serde(deserialize_with = "or_default")]
    pub skip_broken: bool,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(expecting = "options, as { format }")]
pub struct WriteOptions {
    /// `argree`, `brat`, `aif`, `xaif`, `label-studio`, `label-studio-predictions`, `csv` or `dot`.
    pub format: String,
}
