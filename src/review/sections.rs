//! What a heading says of its section, in English, Russian or Japanese.

use super::paper::Passage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Abstract,
    Introduction,
    /// And background.
    RelatedWork,
    Method,
    Experiments,
    Results,
    Conclusion,
    Thanks,
    References,
}

const NAMES: [(Section, &str); 9] = [
    (Section::Abstract, r"^(abstract|аннотация|реферат|概要|要旨|あらまし)$"),
    (
        Section::References,
        r"^(references?|bibliography|works cited|literature cited|(список )?(использованн\w+ )?(литератур[аы]|источник\w+)|библиография|参考文献|文献)$",
    ),
    (Section::Thanks, r"acknowledg|funding|благодарност|謝辞"),
    (
        Section::RelatedWork,
        r"related|background|(prior|previous|existing) (work|art|research)|literature|обзор|関連研究|先行研究|背景",
    ),
    (Section::Introduction, r"introduction|введение|はじめに|序論"),
    (Section::Conclusion, r"conclu|summary|future work|заключение|вывод|おわりに|まとめ|結論"),
    (Section::Results, r"result|discussion|analysis|finding|результат|обсуждение|結果|考察"),
    (Section::Experiments, r"experiment|evaluat|data ?set|set-?up|эксперимент|данные|実験|評価"),
    (Section::Method, r"method|approach|model|algorithm|framework|метод|модел|手法|提案"),
];

/// A heading's number, as in `2.1`, `A.3` or `IV.`, and the rest.
pub fn split_number(heading: &str) -> (&str, &str) {
    let number =
        pattern!(r"^(?:[0-9]{1,2}(?:\.[0-9]{1,2})*\.?\s*|(?:[A-Z](?:\.[0-9]+)+\.?|[IVX]+\.|[A-Z]\.)\s+)").find(heading);
    let (number, rest) = heading.split_at(number.map_or(0, |found| found.end()));
    (number.trim().trim_end_matches('.'), rest)
}

impl Section {
    pub fn of_heading(heading: &str) -> Option<Self> {
        static PATTERNS: std::sync::LazyLock<regex::RegexSet> =
            std::sync::LazyLock::new(|| regex::RegexSet::new(NAMES.map(|own| own.1)).expect("they are fixed patterns"));
        let words = split_number(heading.trim()).1.trim_end_matches([':', '.']).to_lowercase();
        PATTERNS.matches(&words).iter().next().map(|at| NAMES[at].0)
    }

    /// Within the introduction or related work, a subsection's own heading says nothing more.
    pub fn of(passage: &Passage) -> Option<Self> {
        let outer = Self::of_heading(&passage.within);
        outer.filter(|outer| outer.is_review()).or(Self::of_heading(&passage.section)).or(outer)
    }

    pub fn is_review(self) -> bool {
        matches!(self, Self::Introduction | Self::RelatedWork)
    }
}

/// The headings that are open, as a reader passes them.
#[derive(Default)]
pub struct Outline {
    pub section: String,
    within: String,
    /// The last heading at the top, and how it showed itself to be that.
    top: (String, usize),
}

impl Outline {
    /// `level` is the markup's, from 1. A number outranks it, since converters often put every heading at one level.
    pub fn open(&mut self, heading: &str, level: usize) {
        let (number, kind) = (split_number(heading).0, Section::of_heading(heading));
        let is_numbered = !split_number(&self.top.0).0.is_empty();
        let is_within = match number {
            "" => !self.top.0.is_empty() && (level > self.top.1 || (is_numbered && kind.is_none())),
            _ => number.contains('.') || (is_numbered && number.len() == 1 && "ABCDEFGH".contains(number)),
        };
        self.section = if kind == Some(Section::Abstract) { super::paper::ABSTRACT } else { heading }.to_owned();
        if !is_within {
            self.top = (heading.to_owned(), level);
        }
        self.within = if is_within { self.top.0.clone() } else { String::new() };
    }

    pub fn passage(&self, text: &str) -> Passage {
        Passage { within: self.within.clone(), ..Passage::new(&self.section, text) }
    }
}
