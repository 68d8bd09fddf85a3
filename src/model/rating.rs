//! One annotator's label for one item.

use super::Role;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "a label must be a string, a number or a list")]
pub enum RatingLabel {
    Name(String),
    Number(f64),
    Set(Vec<RatingLabel>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(expecting = "a rating")]
pub struct Rating {
    pub item: String,
    pub annotator: String,
    pub label: RatingLabel,
    #[serde(default, skip_serializing_if = "Role::is_human")]
    pub role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}
