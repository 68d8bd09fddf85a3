//! Labels, relations and schemes as numbers, which are the same throughout a corpus.

use crate::model::{Argument, Dictionary, Profile, scheme_key};
use crate::rules::group_of;
use crate::text::fold_name;
use rustc_hash::FxHashMap;

/// Names that are the same if their keys are. Each is shown as it was first spelt.
#[derive(Default)]
pub struct Names<'a> {
    keys: Dictionary<String>,
    pub shown: Vec<String>,
    met: FxHashMap<&'a str, Option<u32>>,
}

impl<'a> Names<'a> {
    fn insert(&mut self, key: String, shown: &str) -> u32 {
        let (code, is_new) = self.keys.insert_full(key);
        self.shown.extend(is_new.then(|| shown.to_owned()));
        code as u32
    }

    /// `meaning` gives the name's key and how to show it, or nothing if it names nothing.
    fn code(&mut self, name: &'a str, meaning: impl FnOnce() -> Option<(String, &'a str)>) -> Option<u32> {
        if let Some(&code) = self.met.get(name) {
            return code;
        }
        let code = meaning().map(|(key, shown)| self.insert(key, shown));
        self.met.insert(name, code);
        code
    }

    /// One code for what the arguments behind one link say. A set of several names is a name of its own.
    fn joined(
        &mut self,
        arguments: &[&'a Argument],
        code: impl Fn(&mut Self, &'a Argument) -> Option<u32>,
    ) -> Option<u32> {
        if let [only] = arguments {
            return code(self, only);
        }
        let mut codes: Vec<usize> =
            arguments.iter().filter_map(|argument| Some(code(self, argument)? as usize)).collect();
        codes.sort_unstable_by_key(|&code| &self.keys[code]);
        codes.dedup();
        let keys: Vec<&str> = codes.iter().map(|&code| self.keys[code].as_str()).collect();
        let shown: Vec<&str> = codes.iter().map(|&code| self.shown[code].as_str()).collect();
        let (key, shown) = (keys.join(" + "), shown.join(" + "));
        (!codes.is_empty()).then(|| self.insert(key, &shown))
    }
}

/// What can be said of a link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Facet {
    Kind,
    /// A relation without a label goes by its kind.
    Relation,
    Scheme,
    /// A scheme in no functional group is a group of its own.
    Group,
}

impl Facet {
    pub const ALL: [Self; 4] = [Self::Kind, Self::Relation, Self::Scheme, Self::Group];

    pub fn plural(self) -> &'static str {
        ["kinds", "relations", "schemes", "groups"][self as usize]
    }
}

pub struct Lexicon<'a> {
    pub profile: &'a Profile,
    pub labels: Names<'a>,
    facets: [Names<'a>; 4],
}

impl<'a> Lexicon<'a> {
    pub fn new(profile: &'a Profile) -> Self {
        Self { profile, labels: Names::default(), facets: Default::default() }
    }

    pub fn names(&self, facet: Facet) -> &[String] {
        &self.facets[facet as usize].shown
    }

    /// A label that the profile knows goes by the profile's name for it.
    pub fn label(&mut self, name: &'a str) -> Option<u32> {
        self.labels.code(name, || {
            let own = self.profile.label(name).map_or(name.trim(), |(own, _)| own);
            (!own.is_empty()).then(|| (own.to_owned(), own))
        })
    }

    /// The codes, by [`Facet`], of a link that these arguments give.
    pub fn facets(&mut self, arguments: &[&'a Argument]) -> [Option<u32>; 4] {
        let profile = self.profile;
        let folded = |names: &mut Names<'a>, name: &'a str| names.code(name, || Some((fold_name(name), name)));
        let [kinds, relations, schemes, groups] = &mut self.facets;
        [
            kinds.joined(arguments, |names, argument| folded(names, argument.kind.name())),
            relations.joined(arguments, |names, a| folded(names, a.label.as_deref().unwrap_or(a.kind.name()))),
            schemes.joined(arguments, |names, argument| {
                let name = argument.scheme.as_deref()?;
                names.code(name, || Some((scheme_key(name)?, name)))
            }),
            groups.joined(arguments, |names, argument| {
                let name = argument.scheme.as_deref()?;
                names.code(name, || match group_of(profile, name) {
                    Some(group) => Some((format!("group {group}"), group)),
                    None => Some((scheme_key(name)?, name)),
                })
            }),
        ]
    }
}
