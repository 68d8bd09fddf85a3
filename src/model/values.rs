//! Loosely typed values: free-form JSON of bounded depth, and names that some tools write as numbers.

use crate::limits;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt::{Formatter, Result as FmtResult};

/// Free-form values by name. Its TypeScript declaration is in the bindings.
pub type Attributes = BTreeMap<String, Value>;

/// Reads a value with this many levels left. Without a bound, a JavaScript object that holds itself would exhaust the stack.
#[derive(Clone, Copy)]
pub struct Bounded(pub usize);

impl Bounded {
    fn deeper<E: Error>(self) -> Result<Self, E> {
        self.0.checked_sub(1).map(Self).ok_or_else(|| E::custom(limits::NESTING.exceeded()))
    }
}

impl<'de> DeserializeSeed<'de> for Bounded {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    (|$value:ident| $make:expr; $($visit:ident($scalar:ty)),*) => {$(
        fn $visit<E>(self, $value: $scalar) -> Result<Self::Value, E> {
            Ok($make)
        }
    )*};
}

impl<'de> Visitor<'de> for Bounded {
    type Value = Value;

    fn expecting(&self, f: &mut Formatter) -> FmtResult {
        f.write_str("a value that JSON can hold")
    }

    visit_scalars!(|value| value.into(); visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        std::iter::from_fn(|| list.next_element_seed(inner).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        std::iter::from_fn(|| map.next_entry_seed(std::marker::PhantomData::<String>, inner).transpose()).collect()
    }
}

pub(super) fn attributes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Attributes, D::Error> {
    // A unit's attributes already lie eight levels deep in a file.
    match Bounded(limits::NESTING.most - 8).deserialize(deserializer)? {
        Value::Object(attributes) => Ok(attributes.into_iter().collect()),
        Value::Null => Ok(Attributes::new()),
        _ => Err(D::Error::custom("expected an object")),
    }
}

/// A name or an id, which may be written as a string or as a number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Id(pub String);

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Id::default())
    }
}

impl Visitor<'_> for Id {
    type Value = Self;

    fn expecting(&self, f: &mut Formatter) -> FmtResult {
        f.write_str("a string or a number")
    }

    visit_scalars!(|id| Self(id.to_string()); visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));
}

/// For `deserialize_with`: `null` or `undefined` is as good as a missing field.
pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

/// For `deserialize_with`: data frames write the offset 12 as 12.0.
pub(super) fn offset<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<i64>, D::Error> {
    let whole = |number: f64| Some(number as i64).filter(|&whole| whole as f64 == number);
    let offset = Option::deserialize(deserializer)?;
    offset.map(|number| whole(number).ok_or_else(|| D::Error::custom("an offset is a whole number"))).transpose()
}
