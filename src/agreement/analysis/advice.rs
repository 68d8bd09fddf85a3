//! What to change in the guidelines, after Pimenov's (2023) recommendations, ranked by the disputes at stake.

use super::{Analysis, Cause};
use crate::agreement::Confusion;
use crate::arranging::Arrange;
use crate::text::{counted, excerpt};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Example {
    /// An index into `disagreements`.
    pub disagreement: usize,
    pub document: String,
    pub annotators: [String; 2],
    /// The start of the unit concerned, or of a link's two ends.
    pub quote: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Advice {
    pub cause: Cause,
    pub count: usize,
    pub text: String,
    /// Up to three, each from another document.
    pub examples: Vec<Example>,
}

/// What was seen of one cause.
#[derive(Default)]
pub struct Evidence {
    pub count: usize,
    /// Those whose links all stay in one paragraph, and those with a link over four or more.
    pub local: usize,
    pub long: usize,
    pub examples: Vec<Example>,
}

impl Cause {
    /// The disputes that it is one kind of.
    pub fn level(self) -> &'static str {
        match self {
            Self::Reversed
            | Self::IntermediateUnit
            | Self::SerialVsParallel
            | Self::OtherTarget
            | Self::LinkMissing => "link",
            Self::SplitUnit | Self::BoundaryDiffers | Self::MissedLeaf | Self::MissedInner | Self::LabelDiffers => {
                "unit"
            }
            Self::LinkedVsConvergent | Self::KindDiffers | Self::SchemeSameGroup | Self::SchemeOtherGroup => {
                "shared-link"
            }
            Self::MainDiffers => "main-thesis",
        }
    }

    /// What such disputes are, and what to do.
    fn wording(self) -> [&'static str; 2] {
        match self {
            Self::Reversed => ["about a link's direction", "Test each link by reading “conclusion, because premise”."],
            Self::IntermediateUnit => [
                "a direct link against one through a unit that only one annotator has",
                "Agree on the inner units before linking, and look for a step in between before drawing a long link.",
            ],
            Self::SerialVsParallel => [
                "serial against parallel",
                "Attach in parallel when unsure; chain only where one premise plainly argues for another.",
            ],
            Self::OtherTarget => [
                "about which conclusion a premise serves",
                "Link each paragraph's units to one head of that paragraph, and only heads across paragraphs; take the nearest conclusion that fits.",
            ],
            Self::LinkMissing => [
                "a link that only one annotator drew",
                "Require a path from every unit to the main thesis, and check it while annotating.",
            ],
            Self::SplitUnit => [
                "one unit against several",
                "Say when coordinated clauses and consecutive sentences are one unit, or give the segments in advance.",
            ],
            Self::BoundaryDiffers => [
                "about where a unit starts or ends",
                "Say whether connectives, attributions and citations belong to a unit.",
            ],
            Self::MissedLeaf => [
                "a unit without premises that only one annotator marked",
                "Say how much detail counts as a premise. These cost the graph least, so reconcile them last.",
            ],
            Self::MissedInner => [
                "a unit with premises that only one annotator marked",
                "Work outward from the main thesis, and reconcile these right after it, as each takes its links with it.",
            ],
            Self::LabelDiffers => [
                "about a unit's label",
                "Give a deciding question and a pair of contrasting examples, or merge the labels.",
            ],
            Self::LinkedVsConvergent => [
                "linked against convergent premises",
                "Link premises only if removing one leaves the others with no force; otherwise keep them apart.",
            ],
            Self::KindDiffers => [
                "about support against attack, or another kind",
                "Judge the kind against the link's own target, not against the author's thesis.",
            ],
            Self::SchemeSameGroup => [
                "between schemes of one functional group",
                "Give each such pair a deciding question, or annotate the group alone.",
            ],
            Self::SchemeOtherGroup => [
                "between schemes of different functional groups",
                "Choose the group first, and only then a scheme within it.",
            ],
            Self::MainDiffers => ["", "Agree on it before anything else, as it depresses every level."],
        }
    }
}

/// The two labels that are most often taken for each other, and how often.
fn most_confused(Confusion { labels, counts }: &Confusion) -> Option<String> {
    let pairs = (0..labels.len()).flat_map(|b| (0..b).map(move |a| (counts[a][b] + counts[b][a], Reverse([a, b]))));
    let (count, Reverse([a, b])) = pairs.max().filter(|&(count, _)| count > 0)?;
    Some(format!(", most often {} against {} ({count})", excerpt(&labels[a]), excerpt(&labels[b])))
}

pub struct Context<'a> {
    pub analysis: &'a Analysis,
    /// Pairs of annotations.
    pub pairs: usize,
    /// Of the units' labels.
    pub labels: Option<&'a Confusion>,
    /// Whether two schemes are in one group.
    pub are_akin: &'a dyn Fn(&[String; 2]) -> bool,
}

fn finding(cause: Cause, evidence: &Evidence, context: &Context) -> String {
    let (Context { analysis, .. }, count) = (context, evidence.count);
    if cause == Cause::MainDiffers {
        return format!("The main thesis differs in {count} of {}", counted(context.pairs, "comparison"));
    }
    let has_paragraphs = analysis.distances.iter().skip(1).any(|row| row.links > 0);
    let detail = match cause {
        Cause::SerialVsParallel if has_paragraphs => Some(format!(", {} of them within one paragraph", evidence.local)),
        Cause::OtherTarget | Cause::IntermediateUnit if evidence.long > 0 => {
            Some(format!(", {} of them with a link over four paragraphs or more", evidence.long))
        }
        Cause::LabelDiffers => context.labels.and_then(most_confused),
        Cause::SchemeSameGroup | Cause::SchemeOtherGroup => {
            let mut pairs = analysis.confused_schemes.iter();
            let top = pairs.find(|pair| (context.are_akin)(&pair.schemes) == (cause == Cause::SchemeSameGroup));
            top.map(|pair| format!(", most often {} against {} ({})", pair.schemes[0], pair.schemes[1], pair.count))
        }
        _ => None,
    };
    let all: usize = analysis.causes.iter().filter(|row| row.cause.level() == cause.level()).map(|row| row.count).sum();
    let (disputes, verb) = (counted(all, &format!("{} dispute", cause.level())), if count == 1 { "is" } else { "are" });
    let percent = 100.0 * count as f64 / all as f64;
    format!("{count} of {disputes} ({percent:.0}%) {verb} {}{}", cause.wording()[0], detail.unwrap_or_default())
}

/// The most frequent cause comes first; but a main thesis that often differs comes before all.
pub fn advise(evidence: impl Iterator<Item = (Cause, Evidence)>, context: &Context) -> Vec<Advice> {
    let advice = |(cause, evidence): (Cause, Evidence)| Advice {
        cause,
        count: evidence.count,
        text: format!("{}. {}", finding(cause, &evidence, context), cause.wording()[1]),
        examples: evidence.examples,
    };
    let mut all: Vec<Advice> = evidence.map(advice).collect();
    all.arrange_by_key(|own| Reverse((own.cause == Cause::MainDiffers && 4 * own.count >= context.pairs, own.count)));
    all
}
