//! A document's annotations laid over one another, as plain data to draw.

use super::rows::Rows;
use crate::agreement::analysis::{Cause, Part, disputed_links, distance_bin, explain, paragraphs_of};
use crate::alignment::{Facet, Lexicon, Member, pairs_of};
use crate::arranging::Arrange;
use crate::model::{Role, Span};
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

/// Among the annotators who count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// All have it, and say the same of it.
    Agreed,
    Disputed,
    /// A unit that at most one has, or a link that those without it had no units for.
    OneSided,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Party {
    pub name: String,
    pub role: Role,
    /// Whether they count in agreement.
    pub counts: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct UnitMark {
    /// An index into `annotators`.
    pub by: usize,
    pub id: String,
    /// Without white space or punctuation at its edges.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fragments: Vec<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// If the document's text does not give it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub main: bool,
}

/// The units that are the same unit.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct UnitRow {
    pub status: Status,
    pub marks: Vec<UnitMark>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LinkMark {
    pub by: usize,
    /// The ids of the arguments that give it.
    pub arguments: Vec<String>,
    pub kind: String,
    /// If it is not the kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scheme: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Whether its argument has other premises too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub linked: bool,
    /// Whether it attacks the target's argument.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undercut: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LinkRow {
    /// An index into `units`.
    pub premise: usize,
    pub target: usize,
    pub status: Status,
    pub marks: Vec<LinkMark>,
    /// If someone has both its ends but not the link: its length in paragraphs, as in the table of distances.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<&'static str>,
}

/// The same disagreement, between one or more pairs of annotators.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Dispute {
    pub cause: Cause,
    pub pairs: Vec<[usize; 2]>,
    pub units: Vec<usize>,
    pub links: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Overlay {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    pub paragraphs: Vec<Span>,
    pub sentences: Vec<Span>,
    pub annotators: Vec<Party>,
    /// In text order, as are the links and the disputes.
    pub units: Vec<UnitRow>,
    pub links: Vec<LinkRow>,
    pub disputes: Vec<Dispute>,
}

fn all_equal<T: PartialEq>(mut values: impl Iterator<Item = T>) -> bool {
    values.next().is_none_or(|first| values.all(|value| value == first))
}

fn unit_row(rows: &Rows, members: &[Member], lexicon: &Lexicon) -> UnitRow {
    let status = match rows.counting(members).count() {
        count if count == rows.counted.len() && all_equal(rows.counting(members).map(|own| rows.unit(own).label)) => {
            Status::Agreed
        }
        0 | 1 => Status::OneSided,
        _ => Status::Disputed,
    };
    let mark = |&member: &Member| {
        let own = rows.unit(member);
        let is_in_text =
            rows.text.offsets.as_ref().zip(own.span).is_some_and(|(text, span)| text.slice(span).is_some());
        UnitMark {
            by: member.0,
            id: own.unit.id.clone(),
            span: own.span,
            fragments: own.unit.fragments.clone(),
            label: own.label.map(|label| lexicon.labels.shown[label as usize].clone()),
            text: own.unit.text.clone().filter(|_| !is_in_text),
            main: own.is_main,
        }
    };
    UnitRow { status, marks: members.iter().map(mark).collect() }
}

fn link_mark(rows: &Rows, (side, index): Member, lexicon: &Lexicon) -> LinkMark {
    let (link, arguments) = (&rows.side(side).links[index], rows.side(side).arguments(index));
    let [kind, relation, scheme, group] =
        Facet::ALL.map(|facet| link.get(facet).map(|code| lexicon.names(facet)[code as usize].clone()));
    LinkMark {
        by: side,
        arguments: arguments.iter().map(|own| own.id.clone()).collect(),
        relation: relation.filter(|name| Some(name) != kind.as_ref()),
        kind: kind.unwrap_or_default(),
        scheme,
        group,
        linked: arguments.iter().any(|own| own.premises.len() > 1),
        undercut: arguments.iter().all(|own| own.conclusion != rows.unit((side, link.ends.1)).unit.id),
    }
}

fn link_rows(rows: &Rows, paragraphs: &[Span], lexicon: &Lexicon) -> Vec<LinkRow> {
    let places = Vec::from_iter(rows.text.sides.iter().map(|side| paragraphs_of(side, paragraphs)));
    let row = |(&ends @ [premise, target], drawn): (&[usize; 2], &Vec<Member>)| {
        let able = rows.counted.iter().filter(|&&side| ends.iter().all(|&end| rows.member(end, side).is_some()));
        let count = rows.counting(drawn).count();
        let is_contested = count > 0 && count < able.count();
        let facets = |(side, link): Member| Facet::ALL.map(|facet| rows.side(side).links[link].get(facet));
        let status = match count {
            _ if is_contested || !all_equal(rows.counting(drawn).map(facets)) => Status::Disputed,
            count if count == rows.counted.len() => Status::Agreed,
            _ => Status::OneSided,
        };
        let distance = rows.counting(drawn).next().filter(|_| is_contested).and_then(|(side, link)| {
            let (from, to) = rows.side(side).links[link].ends;
            Some(distance_bin(places[side][from]?.abs_diff(places[side][to]?)))
        });
        let marks = drawn.iter().map(|&member| link_mark(rows, member, lexicon)).collect();
        LinkRow { premise, target, status, marks, distance }
    };
    rows.links.iter().map(row).collect()
}

fn disputes(rows: &Rows, links: &[LinkRow]) -> Vec<Dispute> {
    let mut merged = BTreeMap::<_, Vec<[usize; 2]>>::new();
    for sides in pairs_of(&rows.counted) {
        let pair = rows.text.pair(sides);
        let unit_row = |&(side, unit): &Part| rows.of((sides[side], unit));
        let link_row = |&(side, link): &Part| {
            let ends = <[usize; 2]>::from(pair.sides[side].links[link].ends).map(|unit| unit_row(&(side, unit)));
            links.partition_point(|row| [row.premise, row.target] < ends)
        };
        explain(pair, disputed_links(pair), |cause, units, own| {
            let mut parts: [Vec<usize>; 2] = [units.iter().map(unit_row).collect(), own.iter().map(link_row).collect()];
            for list in &mut parts {
                list.sort_unstable();
                list.dedup();
            }
            let first = parts[0].iter().copied().chain(parts[1].iter().map(|&link| links[link].premise)).min();
            merged.entry((first, cause, parts)).or_default().push(sides);
        });
    }
    let dispute = |((_, cause, [units, links]), pairs): ((_, _, [_; 2]), _)| Dispute { cause, pairs, units, links };
    let mut all = Vec::from_iter(merged.into_iter().map(dispute));
    all.arrange_by_key(|own| own.cause != Cause::MainDiffers);
    all
}

impl Overlay {
    pub(super) fn new(rows: &Rows, lexicon: &Lexicon) -> Self {
        let (document, paragraphs) = (rows.text.document, rows.text.paragraphs());
        let party = |side: usize| Party {
            name: rows.side(side).annotator().to_owned(),
            role: rows.side(side).annotation.role,
            counts: rows.counted.contains(&side),
        };
        let links = link_rows(rows, &paragraphs, lexicon);
        Self {
            id: document.id.clone(),
            title: document.title.clone(),
            language: document.language.clone(),
            text: document.text.clone(),
            paragraphs,
            sentences: rows.text.sentences().to_vec(),
            annotators: (0..rows.text.sides.len()).map(party).collect(),
            units: rows.members.iter().map(|members| unit_row(rows, members, lexicon)).collect(),
            disputes: disputes(rows, &links),
            links,
        }
    }
}
