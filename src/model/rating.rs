//! Ratings: annotators' labels for items. They are held as dictionary-coded columns, and saved as rows.

use super::Role;
use super::values::{Id, or_default};
use crate::limits;
use indexmap::{Equivalent, IndexSet};
use rustc_hash::FxBuildHasher;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use std::hash::{Hash, Hasher};
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Tsify)]
#[tsify(type = "string | number | RatingLabel[]")]
pub enum RatingLabel {
    Name(String),
    /// Finite.
    Number(f64),
    Set(Vec<RatingLabel>),
}

impl RatingLabel {
    /// Nothing for `null`, or for an object.
    pub fn from_json(value: Value) -> Option<Self> {
        match value {
            Value::String(name) => Some(Self::Name(name)),
            Value::Bool(flag) => Some(Self::Name(flag.to_string())),
            Value::Number(number) => number.as_f64().map(Self::Number),
            Value::Array(members) => members.into_iter().map(Self::from_json).collect::<Option<_>>().map(Self::Set),
            Value::Null | Value::Object(_) => None,
        }
    }
}

/// As it stands in a table's cell.
impl std::fmt::Display for RatingLabel {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Number(number) => write!(f, "{number}"),
            Self::Set(_) => f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?),
        }
    }
}

impl Serialize for RatingLabel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Name(ref name) => name.serialize(serializer),
            Self::Number(number) if number == f64::from(number as i32) => (number as i32).serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Set(ref members) => members.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for RatingLabel {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(Value::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("a label is a string, a finite number or a list"))
    }
}

impl Eq for RatingLabel {}

/// A name hashes as its `str` does, so that it can be looked up without being copied.
impl Hash for RatingLabel {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Name(name) => name.hash(hasher),
            // Adding zero makes −0 into 0, which it equals.
            Self::Number(number) => (number + 0.0).to_bits().hash(hasher),
            Self::Set(members) => members.hash(hasher),
        }
    }
}

impl Equivalent<RatingLabel> for str {
    fn equivalent(&self, label: &RatingLabel) -> bool {
        matches!(label, RatingLabel::Name(name) if name == self)
    }
}

/// One rating, as a row of the JSON file.
#[derive(Deserialize, Tsify)]
#[serde(expecting = "a rating")]
pub struct Rating {
    #[tsify(type = "string")]
    item: Id,
    #[tsify(type = "string")]
    annotator: Id,
    /// `null` is a missing rating.
    #[serde(deserialize_with = "Option::deserialize")]
    #[tsify(type = "RatingLabel | null")]
    label: Option<RatingLabel>,
    #[serde(default, deserialize_with = "or_default")]
    role: Role,
    #[serde(default)]
    seconds: Option<f64>,
}

/// A view of one rating.
#[derive(Debug, PartialEq, Serialize)]
pub struct RatingRow<'a> {
    pub item: &'a str,
    pub annotator: &'a str,
    pub label: &'a RatingLabel,
    #[serde(skip_serializing_if = "Role::is_human")]
    pub role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

pub type Dictionary<T> = IndexSet<T, FxBuildHasher>;

/// Each column has one entry for each rating, and the first three index the dictionaries.
#[derive(Clone, Debug, Default)]
pub struct Ratings {
    pub item_names: Dictionary<String>,
    pub annotator_names: Dictionary<String>,
    pub labels: Dictionary<RatingLabel>,
    pub items: Vec<u32>,
    pub annotators: Vec<u32>,
    pub values: Vec<u32>,
    /// Empty if every rating is a human's.
    pub roles: Vec<Role>,
    /// Empty if no rating has a time; NaN for one that has none.
    pub seconds: Vec<f64>,
}

/// The index of a key in a dictionary, which gains it if need be.
fn code<T: Hash + Eq>(dictionary: &mut Dictionary<T>, key: &str, own: impl FnOnce(String) -> T) -> u32
where
    str: Equivalent<T>,
{
    dictionary.get_index_of(key).unwrap_or_else(|| dictionary.insert_full(own(key.to_owned())).0) as u32
}

impl Ratings {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn reserve(&mut self, more: usize) {
        for column in [&mut self.items, &mut self.annotators, &mut self.values] {
            column.reserve(more);
        }
    }

    pub fn item(&mut self, name: &str) -> u32 {
        code(&mut self.item_names, name, |name| name)
    }

    pub fn annotator(&mut self, name: &str) -> u32 {
        code(&mut self.annotator_names, name, |name| name)
    }

    pub fn label(&mut self, label: RatingLabel) -> u32 {
        self.labels.insert_full(label).0 as u32
    }

    pub fn named_label(&mut self, name: &str) -> u32 {
        code(&mut self.labels, name, RatingLabel::Name)
    }

    /// Adds a rating from the codes of its item, annotator and label.
    #[inline]
    pub fn push(&mut self, [item, annotator, value]: [u32; 3], role: Role, seconds: Option<f64>) {
        if role != Role::Human || !self.roles.is_empty() {
            self.roles.resize(self.len(), Role::Human);
            self.roles.push(role);
        }
        if seconds.is_some() || !self.seconds.is_empty() {
            self.seconds.resize(self.len(), f64::NAN);
            self.seconds.push(seconds.unwrap_or(f64::NAN));
        }
        self.items.push(item);
        self.annotators.push(annotator);
        self.values.push(value);
    }

    pub fn row(&self, index: usize) -> RatingRow<'_> {
        RatingRow {
            item: &self.item_names[self.items[index] as usize],
            annotator: &self.annotator_names[self.annotators[index] as usize],
            label: &self.labels[self.values[index] as usize],
            role: self.roles.get(index).copied().unwrap_or_default(),
            seconds: self.seconds.get(index).copied().filter(|seconds| !seconds.is_nan()),
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = RatingRow<'_>> {
        (0..self.len()).map(|index| self.row(index))
    }

    pub fn append(&mut self, other: Self) {
        if self.is_empty() {
            return *self = other;
        }
        let labels = other.labels.iter().cloned().map(Some).collect();
        self.append_relabelled(&other, labels);
    }

    /// Appends `other` with a new label for each of its own. Ratings whose label becomes `None` are left out.
    fn append_relabelled(&mut self, other: &Self, labels: Vec<Option<RatingLabel>>) {
        let values: Vec<_> = labels.into_iter().map(|label| Some(self.label(label?))).collect();
        let (mut items, mut annotators) = (vec![None; other.item_names.len()], vec![None; other.annotator_names.len()]);
        for (index, row) in other.rows().enumerate() {
            if let Some(value) = values[other.values[index] as usize] {
                let item = *items[other.items[index] as usize].get_or_insert_with(|| self.item(row.item));
                let annotator =
                    *annotators[other.annotators[index] as usize].get_or_insert_with(|| self.annotator(row.annotator));
                self.push([item, annotator, value], row.role, row.seconds);
            }
        }
    }

    /// Replaces each label by the one at its index. Ratings whose label becomes `None` are left out.
    pub fn relabel(&mut self, labels: Vec<Option<RatingLabel>>) {
        if labels.contains(&None) {
            let old = std::mem::take(self);
            return self.append_relabelled(&old, labels);
        }
        self.labels.clear();
        let codes: Vec<u32> = labels.into_iter().flatten().map(|label| self.label(label)).collect();
        self.values.iter_mut().for_each(|value| *value = codes[*value as usize]);
    }

    pub fn rename_annotators(&mut self, rename: impl Fn(&str) -> String) {
        let old = std::mem::take(&mut self.annotator_names);
        let codes: Vec<u32> = old.iter().map(|name| self.annotator(&rename(name))).collect();
        self.annotators.iter_mut().for_each(|annotator| *annotator = codes[*annotator as usize]);
    }
}

impl PartialEq for Ratings {
    fn eq(&self, other: &Self) -> bool {
        self.rows().eq(other.rows())
    }
}

impl Serialize for Ratings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Ratings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(deserializer)?.map_or_else(Self::default, |Rows(ratings)| ratings))
    }
}

/// Codes each row as it is read, so that the rows are never all in memory.
struct Rows(Ratings);

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Rows(Ratings::default()))
    }
}

impl<'de> Visitor<'de> for Rows {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list of ratings")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        let ratings = &mut self.0;
        while let Some(Rating { item, annotator, label, role, seconds }) = rows.next_element()? {
            if let Some(label) = label {
                let codes = [ratings.item(&item.0), ratings.annotator(&annotator.0), ratings.label(label)];
                ratings.push(codes, role, seconds);
                limits::RATINGS.check(ratings.len()).map_err(A::Error::custom)?;
            }
        }
        Ok(self)
    }
}
