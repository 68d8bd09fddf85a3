//! What a sentence is about, by the words that authors signal it with and by its section.

use crate::review::sections::Section;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Aspect {
    Idea,
    Method,
    Experiment,
    Result,
    Conclusion,
}

impl Aspect {
    pub const ALL: [Self; 5] = [Self::Idea, Self::Method, Self::Experiment, Self::Result, Self::Conclusion];

    fn cues(self) -> &'static regex::Regex {
        match self {
            Self::Idea => pattern!(
                r"(?i)\b(?:(?:we|paper|work|article) (?:\w+ )?(?:propos|present|introduc|describ|investigat|explor|stud[iy]|address|develop)|this (?:paper|work|article)|(?:key|main|central|core) (?:idea|insight|contribution)|novel|our (?:goal|aim)|предл[ао][гж]|цель|иде[яи])|提案する|目的|本(?:論文|研究|稿)では"
            ),
            Self::Method => pattern!(
                r"(?i)\b(?:we (?:\w+ )?(?:use|employ|appl|train|comput|model|defin|formulat|design|combin|construct|deriv|extend|adopt|learn|estimat|build)|consists? of|is based on|our (?:approach|method|model|algorithm|framework|system) (?:\w+ )?(?:use|is|first|learn|combin|reli|employ|leverag)|by (?:\w+ing)|использ|основан|вычисл)|用い|基づ"
            ),
            Self::Experiment => pattern!(
                r"(?i)\b(?:we (?:\w+ )?(?:evaluat|test|conduct|compar|measur|sampl|r[au]n|validat|perform|assess)|experiment(?:s|ed)? (?:on|with|were)|(?:evaluated|tested|trained) on|data ?sets?|benchmarks?|test set|baselines?|participants|эксперимент|корпус|выборк)|実験|評価し|データセット"
            ),
            Self::Result => pattern!(
                r"(?i)\b(?:results? (?:\w+ ){0,4}(?:show|demonstrat|indicat)|outperform|achiev|(?:we|experiments?) (?:\w+ )?(?:show|f[io]u?nd|observ|obtain|demonstrat)|improve(?:s|d|ments?)|significantly|state.of.the.art|показал|достиг|превосход)|[0-9] ?%|結果|向上し|上回"
            ),
            Self::Conclusion => pattern!(
                r"(?i)\b(?:conclu[ds]|in summary|overall|(?:this|these|results?|findings?) (?:\w+ )?(?:suggest|impl[iy]|indicat|highlight|confirm)|we (?:believe|argue|hope|have (?:shown|presented|demonstrated))|future (?:work|research)|таким образом|вывод|в дальнейшем)|結論|今後|示唆"
            ),
        }
    }

    fn home(self) -> &'static [Section] {
        match self {
            Self::Idea => &[Section::Abstract, Section::Introduction],
            Self::Method => &[Section::Method],
            Self::Experiment => &[Section::Experiments],
            Self::Result => &[Section::Results],
            Self::Conclusion => &[Section::Conclusion],
        }
    }

    /// From 0. A cue counts for more than the section, and related work is about other people's.
    pub fn fit(self, sentence: &str, section: Option<Section>) -> f32 {
        let is_home = section.is_some_and(|own| self.home().contains(&own));
        let cues = self.cues().find_iter(sentence).take(2).count() as f32;
        if section == Some(Section::RelatedWork) {
            0.0
        } else {
            cues.sqrt() * if is_home { 1.5 } else { 1.0 } + 0.2 * f32::from(is_home && self != Self::Idea)
        }
    }
}
