//! One annotator's graph over one document. Faulty graphs are held as they are.

use super::values::{Attributes, offset, or_default};
use crate::text::Offsets;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// `[start, end]` in UTF-16 code units, end exclusive.
#[tsify::declare]
pub type Span = [i64; 2];

/// Who made an annotation. Only `human` work counts in agreement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Human,
    Gold,
    Model,
    Consensus,
}

impl Role {
    /// In the order of their codes in a column of ratings.
    pub const ALL: [Self; 4] = [Self::Human, Self::Gold, Self::Model, Self::Consensus];

    pub fn name(self) -> &'static str {
        ["human", "gold", "model", "consensus"][self as usize]
    }

    pub fn is_human(&self) -> bool {
        *self == Self::Human
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(expecting = "an annotation")]
pub struct Annotation {
    /// A `Validator` needs none.
    #[serde(default, deserialize_with = "or_default")]
    #[tsify(type = "string")]
    pub annotator: String,
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Role::is_human")]
    pub role: Role,
    /// Time spent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    pub units: Vec<Unit>,
    #[serde(default, deserialize_with = "or_default")]
    pub arguments: Vec<Argument>,
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    pub accepted: Vec<Accepted>,
    /// AIF's dialogue layer, kept for writing back.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Attributes::is_empty")]
    pub dialogue: Attributes,
}

/// A warning or a hint that the annotator stands by. It holds for as long as the rule finds just these units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(expecting = "an accepted warning")]
pub struct Accepted {
    pub rule: String,
    pub units: Vec<String>,
    /// Why the guideline does not apply.
    pub note: String,
}

/// A statement: AIF's information node.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(expecting = "a unit")]
pub struct Unit {
    pub id: String,
    #[serde(default, deserialize_with = "offset", skip_serializing_if = "Option::is_none")]
    pub start: Option<i64>,
    #[serde(default, deserialize_with = "offset", skip_serializing_if = "Option::is_none")]
    pub end: Option<i64>,
    /// The parts of a discontinuous unit; `start` and `end` are then their hull.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    pub fragments: Vec<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Beside offsets, the quote to check; without them, the unit itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The annotator supplied it: the author does not say it.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "std::ops::Not::not")]
    pub implicit: bool,
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Attributes::is_empty")]
    pub attributes: Attributes,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Support,
    Attack,
    #[default]
    Other,
}

/// An inference or a conflict: AIF's scheme node. Its premises are linked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(expecting = "an argument")]
pub struct Argument {
    pub id: String,
    pub premises: Vec<String>,
    /// A unit or, for an undercut, an argument.
    pub conclusion: String,
    pub kind: Kind,
    /// The source's own name for the relation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scheme: Option<String>,
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Attributes::is_empty")]
    pub attributes: Attributes,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
}

impl Annotation {
    /// Removes units and arguments by id. An argument also goes with its conclusion or its last premise.
    pub fn remove(&mut self, mut gone: FxHashSet<String>) {
        self.units.retain(|unit| !gone.contains(&unit.id));
        let mut known = 0;
        while known < gone.len() {
            known = gone.len();
            self.arguments.retain_mut(|argument| {
                let had_premises = !argument.premises.is_empty();
                argument.premises.retain(|premise| !gone.contains(premise));
                let is_lost = gone.contains(&argument.id)
                    || gone.contains(&argument.conclusion)
                    || (had_premises && argument.premises.is_empty());
                gone.extend(is_lost.then(|| argument.id.clone()));
                !is_lost
            });
        }
    }
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Support, Self::Attack, Self::Other];

    pub fn name(self) -> &'static str {
        ["support", "attack", "other"][self as usize]
    }
}

impl Unit {
    /// A unit over one or more pieces of the text.
    pub fn over(id: impl Into<String>, pieces: &[Span]) -> Self {
        let mut unit = Self { id: id.into(), ..Self::default() };
        unit.place(pieces);
        unit
    }

    pub fn place(&mut self, pieces: &[Span]) {
        self.start = pieces.iter().map(|piece| piece[0]).min();
        self.end = pieces.iter().map(|piece| piece[1]).max();
        self.fragments = if pieces.len() > 1 { pieces.to_vec() } else { Vec::new() };
    }

    /// The hull, if the unit has offsets.
    pub fn span(&self) -> Option<Span> {
        Some([self.start?, self.end?])
    }

    /// The fragments, else the span, else nothing.
    pub fn pieces(&self) -> impl Iterator<Item = Span> + '_ {
        self.fragments.iter().copied().chain(self.span().filter(|_| self.fragments.is_empty()))
    }

    /// What the unit says: its slice of the document, else its own text.
    pub fn wording<'a>(&'a self, offsets: Option<&Offsets<'a>>) -> Option<&'a str> {
        offsets.zip(self.span()).and_then(|(offsets, span)| offsets.slice(span)).or(self.text.as_deref())
    }

    /// [`quote_matches`], for a unit that has both a quote and offsets.
    pub fn quote_matches(&self, offsets: &Offsets) -> Option<bool> {
        quote_matches(self.text.as_deref().filter(|_| self.span().is_some())?, self.pieces(), offsets)
    }
}

/// Whether a quote is what some pieces of the text say; nothing, if they leave the text.
///
/// Trailing white space is ignored, any run of white space equals any other (tools rewrite line breaks), and pieces
/// may be joined with or without a space.
pub fn quote_matches(mut quote: &str, pieces: impl IntoIterator<Item = Span>, offsets: &Offsets) -> Option<bool> {
    for (index, piece) in pieces.into_iter().enumerate() {
        let slice = offsets.slice(piece)?;
        if let Some(rest) = quote.strip_prefix(slice) {
            quote = rest;
            continue;
        }
        for (position, word) in slice.split_whitespace().enumerate() {
            let spaced = quote.starts_with(char::is_whitespace);
            let fits =
                if position > 0 { spaced } else { index > 0 || spaced == slice.starts_with(char::is_whitespace) };
            let Some(rest) = quote.trim_start().strip_prefix(word).filter(|_| fits) else { return Some(false) };
            quote = rest;
        }
    }
    Some(quote.trim().is_empty())
}
