//! The list of disagreements. There may be hundreds of thousands, so they are held as numbers and shown as rows.

use super::causes::{Cause, Part};
use crate::alignment::Pair;
use crate::model::Dictionary;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Disagreement<'a> {
    pub document: &'a str,
    pub annotators: [&'a str; 2],
    #[tsify(type = "Cause")]
    pub cause: &'a str,
    /// For each of the two annotators, the ids of the units concerned, with the ends of the links.
    pub units: [Vec<&'a str>; 2],
    /// For each, the ids of the arguments that give the links concerned.
    pub arguments: [Vec<&'a str>; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Disagreements {
    pub names: Dictionary<String>,
    /// For each: its document, annotators and cause as indexes into `names`; then four lists, each led by its length.
    pub codes: Vec<u32>,
    pub count: usize,
}

/// Lists the disagreements of one pair.
pub struct Lister<'l, 't, 'a> {
    list: &'l mut Disagreements,
    pair: Pair<'t, 'a>,
    /// The codes of the document and the annotators.
    heading: [u32; 3],
    units: Vec<usize>,
    arguments: Vec<&'a str>,
}

impl<'l, 't, 'a> Lister<'l, 't, 'a> {
    pub fn new(list: &'l mut Disagreements, pair: Pair<'t, 'a>) -> Self {
        let heading =
            [&pair.text.document.id, pair.sides[0].annotator(), pair.sides[1].annotator()].map(|name| list.code(name));
        Self { list, pair, heading, units: Vec::new(), arguments: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.list.count
    }

    pub fn push(&mut self, cause: Cause, units: &[Part], links: &[Part]) {
        let cause = self.list.code(crate::agreement::variant_name(&cause));
        self.list.codes.extend(self.heading.into_iter().chain([cause]));
        self.list.count += 1;
        let of = |parts, side: usize| <[Part]>::iter(parts).filter(move |part| part.0 == side).map(|part| part.1);
        for (index, side) in self.pair.sides.into_iter().enumerate() {
            self.units.extend(of(units, index));
            of(links, index).for_each(|link| self.units.extend(<[usize; 2]>::from(side.links[link].ends)));
            self.units.sort_unstable();
            self.units.dedup();
            self.list.push_list(self.units.drain(..).map(|unit| side.units[unit].unit.id.as_str()));
        }
        for (index, side) in self.pair.sides.into_iter().enumerate() {
            of(links, index)
                .for_each(|link| self.arguments.extend(side.arguments(link).iter().map(|own| own.id.as_str())));
            self.arguments.sort_unstable();
            self.arguments.dedup();
            self.list.push_list(self.arguments.drain(..));
        }
    }
}

impl Disagreements {
    fn code(&mut self, name: &str) -> u32 {
        self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.to_owned()).0) as u32
    }

    fn push_list<'n>(&mut self, names: impl ExactSizeIterator<Item = &'n str>) {
        self.codes.push(names.len() as u32);
        for name in names {
            let code = self.code(name);
            self.codes.push(code);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Disagreement<'_>> {
        let (name, mut codes) = (|code: &u32| self.names[*code as usize].as_str(), &self.codes[..]);
        std::iter::from_fn(move || {
            let [document, a, b, cause] = codes.split_off(..4)?.first_chunk::<4>()?.each_ref().map(name);
            let mut list = || {
                let length = *codes.split_off_first()? as usize;
                Some(codes.split_off(..length)?.iter().map(name).collect())
            };
            Some(Disagreement {
                document,
                annotators: [a, b],
                cause,
                units: [list()?, list()?],
                arguments: [list()?, list()?],
            })
        })
    }
}

impl Serialize for Disagreements {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// A result is read back only for its report, which lists none.
impl<'de> Deserialize<'de> for Disagreements {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer).map(|_| Self::default())
    }
}
