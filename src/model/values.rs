//! Loosely typed values, as tools and JavaScript write them.

use serde::de::{Deserialize, Deserializer, Error};
use serde_json::Value;
use std::collections::BTreeMap;

/// Free-form values by name. Its TypeScript declaration is in the bindings.
pub type Attributes = BTreeMap<String, Value>;

/// A name or an id, which may be written as a string or as a number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Id(pub String);

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(id) => Ok(Self(id)),
            Value::Number(id) => Ok(Self(id.to_string())),
            _ => Err(D::Error::custom("expected a string or a number")),
        }
    }
}

/// For `deserialize_with`: `null` is as good as a missing field.
pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

/// For `deserialize_with`: data frames write the offset 12 as 12.0.
pub(super) fn offset<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<i64>, D::Error> {
    let whole = |number: f64| Some(number as i64).filter(|&whole| whole as f64 == number);
    let offset = Option::deserialize(deserializer)?;
    offset.map(|number| whole(number).ok_or_else(|| D::Error::custom("an offset is a whole number"))).transpose()
}
