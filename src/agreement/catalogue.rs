//! Every measure: its name, its source, what it needs, and how it is taken.

use super::graphs::PairFacts;
use super::graphs::cass::Relations;
use super::graphs::three_levels::Sets;
use super::labels::Coefficient;
use super::spans::f1::Fit;
use super::spans::u_alpha::Variant;
use crate::alignment::Facet;
use crate::alignment::Pair;
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub enum Method {
    /// The mean over each document's pairs, then over documents; and why a pair may have no value.
    Pairs(fn(Pair, &PairFacts) -> Option<f64>, &'static str),
    /// The same for the sets of units, which are also split by label, or of links, which are split by kind.
    Units(fn(Sets) -> Option<f64>),
    Links(fn(Sets) -> Option<f64>),
    Labels(Coefficient),
    /// Nominal alpha over shared links.
    Shared(Facet),
    LinksAlpha,
    SpanF1(Fit),
    SentenceF1,
    Unitizing,
    UAlpha(Variant),
    Gamma,
}

/// What the data must have for a measure to be given unasked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Annotations,
    Links,
    /// Names of relations that say more than their kinds.
    Relations,
    Schemes,
    Spans,
    SpansAndLinks,
    Labels,
    /// Labels, from so few annotators that pairs of them mean something.
    Panel,
    Weights,
    PanelAndWeights,
    Asking,
}

pub struct Entry {
    pub name: &'static str,
    /// For the methods paragraph.
    pub wording: &'static str,
    pub need: Need,
    pub method: Method,
}

const fn entry(name: &'static str, need: Need, method: Method, wording: &'static str) -> Entry {
    Entry { name, wording, need, method }
}

pub const NO_UNITS: &str = "neither annotator marked a unit";
pub const NO_LINKS: &str = "no link joins two matched units";
pub const NO_SHARED_LINKS: &str = "the annotators share no link";
pub const NO_SCHEMES: &str = "no shared link has a scheme from both annotators";
const LINKLESS: &str = "an annotator has no link between two matched units";
const NO_CASS: &str = "it needs the text, offsets, and a link between two matched units";

fn harmonic_mean([a, b]: [f64; 2]) -> f64 {
    if a + b > 0.0 { 2.0 * a * b / (a + b) } else { 0.0 }
}

#[rustfmt::skip]
const CATALOGUE: &[Entry] = {
    use {Coefficient as C, Method::*, Need as N};
    &[
        entry("units.jaccard", N::Annotations, Units(Sets::jaccard), "the Jaccard index of the units (Pimenov 2023)"),
        entry("units.dice", N::Annotations, Units(Sets::dice), "Dice's coefficient of the units"),
        entry("links.jaccard", N::Annotations, Links(Sets::jaccard),
            "the Jaccard index of the links between matched units (Pimenov 2023)"),
        entry("links.dice", N::Annotations, Links(Sets::dice), "Dice's coefficient of the links between matched units"),
        entry("kinds.match", N::Annotations, Pairs(|p, f| f.counts(p).same(Facet::Kind), NO_SHARED_LINKS),
            "the share of shared links with the same kind"),
        entry("relations.match", N::Annotations, Pairs(|p, f| f.counts(p).same(Facet::Relation), NO_SHARED_LINKS),
            "the share of shared links with the same relation label"),
        entry("schemes.match", N::Annotations, Pairs(|p, f| f.counts(p).same(Facet::Scheme), NO_SCHEMES),
            "the share of shared links with the same scheme (Pimenov 2023)"),
        entry("main.match", N::Annotations, Pairs(|p, f| f.counts(p).main.jaccard(), "neither annotator has a main thesis"),
            "the Jaccard index of the main theses"),
        entry("links.alpha", N::Links, LinksAlpha,
            "nominal alpha over each aligned unit's distances to its conclusions, with chance taken from the same position in the other documents"),
        entry("kinds.alpha", N::Links, Shared(Facet::Kind), "nominal alpha (Krippendorff 2011) over the kinds of shared links"),
        entry("relations.alpha", N::Relations, Shared(Facet::Relation), "nominal alpha over the relation labels of shared links"),
        entry("schemes.alpha", N::Schemes, Shared(Facet::Scheme), "nominal alpha over the schemes of shared links"),
        entry("schemes.group-alpha", N::Schemes, Shared(Facet::Group), "nominal alpha over those schemes' functional groups"),
        entry("graph.kirschner", N::Links, Pairs(|p, f| f.inclusions(p).map(|[a, b]| (a + b) / 2.0), LINKLESS),
            "graph agreement as the mean of the two inclusions (Kirschner, Eckle-Kohler and Gurevych 2015)"),
        entry("graph.kirschner-harmonic", N::Asking, Pairs(|p, f| f.inclusions(p).map(harmonic_mean), LINKLESS),
            "graph agreement as the harmonic mean of the two inclusions (Kirschner, Eckle-Kohler and Gurevych 2015)"),
        entry("graph.cass", N::SpansAndLinks, Pairs(|p, f| f.cass(p, Relations::kappa), NO_CASS),
            "CASS-kappa over segmentation and propositional relations (Duthie, Lawrence, Budzynska and Reed 2016)"),
        entry("graph.cass-f1", N::Asking, Pairs(|p, f| f.cass(p, Relations::f1), NO_CASS),
            "CASS-F1 over segmentation and propositional relations (Duthie, Lawrence, Budzynska and Reed 2016)"),
        entry("spans.f1", N::Spans, SpanF1(Fit::Exact), "the micro-averaged F1 of spans with the same edges and label"),
        entry("spans.overlap-f1", N::Spans, SpanF1(Fit::Overlap),
            "the micro-averaged F1 of overlapping spans with the same label, matched one to one"),
        entry("sentences.f1", N::Spans, SentenceF1, "the micro-averaged F1 of sentences' labels (Naito, Inoue and Inui)"),
        entry("spans.alpha", N::Spans, Unitizing, "alpha for unitizing, over characters (Krippendorff 2004)"),
        entry("spans.u-alpha", N::Spans, UAlpha(Variant::Full),
            "u-alpha over characters (Krippendorff, Mathet, Bouvry and Widlöcher 2016)"),
        entry("spans.u-alpha-binary", N::Spans, UAlpha(Variant::Binary), "u-alpha for marked against unmarked text"),
        entry("spans.cu-alpha", N::Spans, UAlpha(Variant::Shared), "cu-alpha, for the labels of text that two annotators marked"),
        entry("spans.segmentation", N::Asking, Pairs(|p, f| f.segmentation(p), "it needs the text, and a unit with offsets"),
            "segmentation similarity over words (Fournier and Inkpen 2012)"),
        entry("spans.gamma", N::Asking, Gamma, "gamma with the shift sampler (Mathet, Widlöcher and Métivier 2015)"),
        entry("labels.percent", N::Labels, Labels(C::Percent), "the mean share of an item's pairs of labels that are equal"),
        entry("labels.alpha", N::Labels, Labels(C::Alpha), "Krippendorff's alpha (Krippendorff 2011)"),
        entry("labels.cohen", N::Panel, Labels(C::Cohen), "Cohen's kappa (Cohen 1960), averaged over pairs of annotators"),
        entry("labels.weighted-cohen", N::PanelAndWeights, Labels(C::WeightedCohen),
            "weighted kappa (Cohen 1968), averaged over pairs of annotators"),
        entry("labels.scott", N::Panel, Labels(C::Scott), "Scott's pi (Scott 1955), averaged over pairs of annotators"),
        entry("labels.fleiss", N::Labels, Labels(C::Fleiss), "Fleiss' kappa (Fleiss 1971), with missing labels as in Gwet (2014)"),
        entry("labels.bennett", N::Labels, Labels(C::Bennett), "Bennett's S (Bennett, Alpert and Goldstein 1954)"),
        entry("labels.ac1", N::Labels, Labels(C::Ac1), "AC1 (Gwet 2014)"),
        entry("labels.ac2", N::Weights, Labels(C::Ac2), "AC2 (Gwet 2014)"),
    ]
};

pub fn by_default(has: impl Fn(Need) -> bool) -> Vec<&'static Entry> {
    CATALOGUE.iter().filter(|entry| has(entry.need)).collect()
}

/// A name without a dot, such as `spans`, stands for all its measures but gamma.
pub fn named(names: &[String]) -> Result<Vec<&'static Entry>> {
    let mut chosen: Vec<&Entry> = Vec::new();
    for name in names {
        let is_meant = |entry: &&Entry| {
            entry.name == name || (entry.name.split('.').next() == Some(name) && !matches!(entry.method, Method::Gamma))
        };
        if !CATALOGUE.iter().any(|entry| is_meant(&entry)) {
            return Err(Error::unknown_name("measure", name, CATALOGUE.iter().map(|entry| entry.name)));
        }
        for entry in CATALOGUE.iter().filter(is_meant) {
            chosen.extend(chosen.iter().all(|known| known.name != entry.name).then_some(entry));
        }
    }
    Ok(chosen)
}
