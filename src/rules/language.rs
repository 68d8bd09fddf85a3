//! The languages of messages.

use serde::{Deserialize, Deserializer};
use tsify::Tsify;

/// English, Russian and Japanese.
pub type Translations = [&'static str; 3];

/// A language tag. `ru` and `ja`, with any region, have messages of their own; any other gets English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Tsify)]
#[tsify(type = "string")]
pub enum Locale {
    #[default]
    English,
    Russian,
    Japanese,
}

impl Locale {
    pub fn pick(self, translations: &Translations) -> &'static str {
        translations[self as usize]
    }

    pub(crate) fn quoted(self, text: &str) -> String {
        let (open, close) = [('“', '”'), ('«', '»'), ('「', '」')][self as usize];
        format!("{open}{}{close}", crate::text::opening(text))
    }

    pub(super) fn list(self, items: &[impl AsRef<str>]) -> String {
        items.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(self.pick(&[", ", ", ", "、"]))
    }
}

impl<'de> Deserialize<'de> for Locale {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match String::deserialize(deserializer)?.split(['-', '_']).next() {
            Some("ru") => Self::Russian,
            Some("ja") => Self::Japanese,
            _ => Self::English,
        })
    }
}
