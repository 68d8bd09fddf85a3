//! A paper's sentences, and the features by which trees find the cited and the salient ones.

use crate::review::citations::named_marks;
use crate::review::paper::Paper;
use crate::review::sections::Section;
use crate::review::terms::{Vector, Vocabulary, bigrams, percentiles, ranked, share_among, word_ranges};
use std::ops::Range;

/// For a citing sentence, only so many of the sentences most like it are scored, and the paper's first few.
const CANDIDATES: usize = 60;
const OPENING: usize = 12;

pub struct Sentence {
    pub passage: usize,
    pub bytes: Range<usize>,
    pub section: Option<Section>,
    /// Whether it is prose, and neither a fragment nor a whole page run together.
    pub is_quotable: bool,
    terms: Vec<u32>,
    vector: Vector,
    /// Those that need nothing but the paper.
    features: Vec<f32>,
}

pub struct Analysis<'a> {
    paper: &'a Paper,
    pub sentences: Vec<Sentence>,
    citances: Vec<(Vec<u32>, Vector)>,
    vocabulary: Vocabulary,
    whole: Vector,
    /// For each sentence, its likeness to the citing sentences as a whole.
    to_citances: Vec<f32>,
}

fn without_names(citance: &str) -> String {
    let mut text = citance.to_owned();
    let mut end = text.len();
    for mark in named_marks(citance).into_iter().rev() {
        text.replace_range(mark.bytes.start..mark.bytes.end.min(end), " ");
        end = mark.bytes.start;
    }
    text
}

fn cues(text: &str) -> [f32; 7] {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count() as f32 / text.chars().count().max(1) as f32;
    let has = |look: &regex::Regex| f32::from(look.is_match(text));
    [
        letters,
        has(pattern!(r"(?i)\b(?:we|our|мы|наш\w*)\b|我々")),
        has(pattern!(r"(?i)\bthis (?:paper|work|article|study)|(?:данн\w+|этой) (?:работ|стать)|本(?:論文|研究|稿)")),
        has(pattern!(r"(?i)\b(?:propos|present|introduc|describ|develop|предл[ао][гж]|представл)|提案")),
        has(pattern!(
            r"(?i)\b(?:show|achiev|outperform|improv|demonstrat|obtain|result|показ|достиг|результат)|示し|結果"
        )),
        has(pattern!(r"(?i)\b(?:section|table|figure|fig|equation|example|раздел\w*|табл\w*|рис)\b")),
        has(pattern!(r"\[[0-9]|(?:19|20)[0-9]{2}[a-z]?[);]")),
    ]
}

impl<'a> Analysis<'a> {
    pub fn new(paper: &'a Paper, citances: &[&str]) -> Self {
        let (mut vocabulary, mut sentences) = (Vocabulary::default(), Vec::new());
        for (number, passages) in
            Vec::from_iter(paper.passages.iter().enumerate()).chunk_by(|a, b| a.1.section == b.1.section).enumerate()
        {
            let (first, section) = (sentences.len(), Section::of(passages[0].1));
            for (passage, bytes) in
                passages.iter().flat_map(|&(at, own)| own.sentence_ranges().into_iter().map(move |bytes| (at, bytes)))
            {
                let text = &paper.passages[passage].text[bytes.clone()];
                let (words, cues) = (word_ranges(text).count(), cues(text));
                let is_quotable = (5..=160).contains(&words)
                    && cues[0] > 0.55
                    && !matches!(section, Some(Section::Thanks | Section::References));
                let kinds = [Section::Abstract, Section::Introduction, Section::RelatedWork, Section::Conclusion]
                    .map(|own| f32::from(section == Some(own)));
                let places = [words, sentences.len(), sentences.len() - first, number].map(|own| own as f32);
                let features = [&cues[..], &kinds, &places].concat();
                sentences.push(Sentence {
                    passage,
                    bytes,
                    section,
                    is_quotable,
                    terms: vocabulary.add(text),
                    vector: Vector::default(),
                    features,
                });
            }
        }
        let title = vocabulary.terms(paper.about.title.as_deref().unwrap_or_default());
        let citances = Vec::from_iter(citances.iter().map(|own| vocabulary.terms(&without_names(own))));
        let citances = Vec::from_iter(citances.into_iter().map(|terms| (terms.clone(), vocabulary.vector(&terms))));
        sentences.iter_mut().for_each(|own| own.vector = vocabulary.vector(&own.terms));
        let (whole, cited) =
            (Vector::mean(sentences.iter().map(|own| &own.vector)), Vector::mean(citances.iter().map(|own| &own.1)));
        let to_citances = sentences.iter().map(|own| own.vector.cosine(&cited)).collect();
        let mut analysis = Self { paper, sentences, citances, vocabulary, whole, to_citances };
        analysis.compare_within(&title);
        analysis
    }

    /// What a paper says in its title, its abstract and its conclusion, it has thought worth repeating.
    fn compare_within(&mut self, title: &[u32]) {
        let count = self.sentences.len();
        let mut repeats = rustc_hash::FxHashMap::<[u32; 2], f32>::default();
        self.sentences
            .iter()
            .flat_map(|own| bigrams(&own.terms))
            .for_each(|pair| *repeats.entry(pair).or_default() += 1.0);
        let column = |value: &dyn Fn(&Sentence) -> f32| Vec::from_iter(self.sentences.iter().map(value));
        let (title_vector, title_pairs) = (self.vocabulary.vector(title), bigrams(title));
        let centrality = column(&|own| own.vector.cosine(&self.whole));
        let mut columns = vec![
            (0..count).map(|at| at as f32 / count as f32).collect(),
            (0..count).map(|at| (count - at) as f32).collect(),
            column(&|own| own.vector.cosine(&title_vector)),
            column(&|own| share_among(&own.terms, &title_pairs)),
            column(&|own| {
                own.terms.array_windows().map(|pair| repeats[pair].ln()).sum::<f32>() / own.terms.len().max(1) as f32
            }),
            percentiles(&centrality),
        ];
        for part in [Section::Abstract, Section::Introduction, Section::Conclusion] {
            let within = Vec::from_iter(self.sentences.iter().filter(|own| own.section == Some(part)).take(80));
            let pairs = within.iter().flat_map(|own| bigrams(&own.terms)).collect();
            let is_comparable = |own: &Sentence| own.section != Some(part) && !within.is_empty();
            let mean = Vector::mean(within.iter().map(|own| &own.vector));
            columns.push(column(&|own| if is_comparable(own) { own.vector.cosine(&mean) } else { f32::NAN }));
            columns.push(column(&|own| if is_comparable(own) { share_among(&own.terms, &pairs) } else { f32::NAN }));
        }
        for (at, sentence) in self.sentences.iter_mut().enumerate() {
            sentence.features.extend(columns.iter().map(|own| own[at]));
        }
    }

    pub fn text(&self, sentence: &Sentence) -> &'a str {
        &self.paper.passages[sentence.passage].text[sentence.bytes.clone()]
    }

    /// How much a citing sentence is about the paper.
    pub fn relevance(&self, citance: usize) -> f32 {
        0.2 + self.citances[citance].1.cosine(&self.whole)
    }

    /// For each sentence. What depends on citing sentences is missing if there are none.
    pub fn salience_features(&self) -> Vec<Vec<f32>> {
        let pairs = self.citances.iter().flat_map(|own| bigrams(&own.0)).collect();
        let row = |(own, likeness): (&Sentence, f32)| {
            let cited =
                if self.citances.is_empty() { [f32::NAN; 2] } else { [likeness, share_among(&own.terms, &pairs)] };
            [&own.features[..], &cited].concat()
        };
        self.sentences.iter().zip(percentiles(&self.to_citances)).map(row).collect()
    }

    /// The candidates for one citing sentence, by their indexes.
    pub fn pair_features(&self, citance: usize) -> Vec<(usize, Vec<f32>)> {
        let ((terms, vector), count) = (&self.citances[citance], self.sentences.len());
        let cosines = Vec::from_iter(self.sentences.iter().map(|own| own.vector.cosine(vector)));
        let shared = |own: &Sentence| {
            own.vector
                .0
                .iter()
                .filter(|term| vector.weight(term.0) > 0.0)
                .map(|term| self.vocabulary.rarity(term.0))
                .sum::<f32>()
        };
        let overlaps = Vec::from_iter(self.sentences.iter().map(shared));
        let [top, most] = [&cosines, &overlaps].map(|own| own.iter().copied().fold(1e-6, f32::max));
        let (pairs, ranks) = (bigrams(terms), percentiles(&cosines));
        let candidates =
            ranked(&cosines).into_iter().enumerate().filter(|&(rank, at)| rank < CANDIDATES || at < OPENING);
        let row = |at: usize| {
            let (own, near) = (
                &self.sentences[at],
                [at.wrapping_sub(1), at + 1].map(|at| cosines.get(at).copied().unwrap_or(0.0) / top),
            );
            let alike =
                [cosines[at], cosines[at] / top, (1.0 - ranks[at]) * count as f32, overlaps[at], overlaps[at] / most];
            let more =
                [share_among(&own.terms, &pairs) * own.terms.len() as f32, near[0], near[1], top, self.to_citances[at]];
            (at, [&alike[..], &more, &own.features].concat())
        };
        candidates.map(|(_, at)| row(at)).collect()
    }
}
