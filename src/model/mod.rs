//! The data model. Its JSON form is the `argree/1` file format, and the shape that JavaScript passes and receives.

mod annotation;
mod corpus;
mod graph;
mod mapping;
mod names;
mod profile;
mod rating;
mod values;

pub use annotation::{Accepted, Annotation, Argument, Kind, Role, Span, Unit, quote_matches};
pub use corpus::{Corpus, Document, FormatVersion};
pub use graph::{Graph, Link, Node};
pub use mapping::{IGNORE, Mapping};
pub use names::{SCHEME_GROUPS, scheme_group, scheme_key};
pub use profile::{Count, Label, LinkRule, Profile, ProfileChoice, RuleOptions, RuleSetting, Severity};
pub use rating::{Dictionary, Rating, RatingLabel, RatingRow, Ratings};
pub use values::{Attributes, Id, or_default};
