//! The order in which to review some papers: groups by topic, from what reviews tend to mention first.
//!
//! Nothing here depends on the papers' ids or on the order in which they are given.

use super::collection::{check_limits, cited_papers};
use super::model::Model;
use super::paper::{Paper, Reference};
use super::terms::{Vector, Vocabulary, folded, is_function_word, percentiles, ranked, stem, word_ranges, words};
use crate::Result;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use tsify::Tsify;

/// How much of a paper's score comes from the papers that are like it, which a review mentions nearby.
const SMOOTHING: f32 = 0.25;
/// How far apart the first and the last paper are for their ranks alone, where 1 is for having no word in common.
const RANK_DISTANCE: f32 = 0.8;
/// What a citation between two papers adds to their likeness.
const CITING: f32 = 0.15;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Group {
    /// Words that its titles share.
    pub topic: String,
    pub papers: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Plan {
    /// Ids, group after group.
    pub order: Vec<String>,
    pub groups: Vec<Group>,
    /// By the ranker alone, without regard to groups.
    pub ranking: Vec<String>,
}

/// What the model has a weight for: a title's words and their pairs, the first author, and the venue's words.
pub fn tokens(work: &Reference) -> BTreeSet<String> {
    let stems = |text: &Option<String>| {
        let own = words(text.as_deref().unwrap_or_default()).into_iter();
        Vec::from_iter(
            own.filter(|word| !is_function_word(word) && !word.starts_with(char::is_numeric)).map(|word| stem(&word)),
        )
    };
    let title = stems(&work.title);
    let pairs = title.array_windows().map(|[a, b]| format!("{a} {b}"));
    let author = work.authors.first().map(|own| format!("@{}", folded(&own.family)));
    pairs
        .chain(title.iter().cloned())
        .chain(author)
        .chain(stems(&work.venue).into_iter().map(|word| format!("#{word}")))
        .collect()
}

/// A collection in an order of its own, with what is known of each two papers.
pub struct Shelf<'a> {
    pub papers: Vec<&'a Paper>,
    vectors: Vec<Vector>,
    likeness: Vec<Vec<f32>>,
    /// From the other papers here; NaN if none of them has a bibliography.
    citations: Vec<f32>,
}

impl<'a> Shelf<'a> {
    pub fn new(given: &'a [Paper]) -> Self {
        let mut order = Vec::from_iter(0..given.len());
        order.sort_by_cached_key(|&at| {
            (tokens(&given[at].about), given[at].about.year, given[at].about.authors.len(), &given[at].id)
        });
        let papers = Vec::from_iter(order.iter().map(|&at| &given[at]));
        let mut vocabulary = Vocabulary::default();
        let mut terms = |paper: &&Paper| {
            let title = paper.about.title.as_deref().unwrap_or_default();
            let people = paper
                .about
                .authors
                .iter()
                .take(12)
                .map(|own| folded(&format!("0{}{}", own.given.chars().next().unwrap_or(' '), own.family)));
            let text = [title, title].into_iter().chain(paper.abstract_text()).map(str::to_owned).chain(people);
            vocabulary.add(&Vec::from_iter(text).join(" "))
        };
        let terms = Vec::from_iter(papers.iter().map(&mut terms));
        let vectors = Vec::from_iter(terms.iter().map(|own| vocabulary.vector(own)));
        let mut likeness = vec![vec![0.0; papers.len()]; papers.len()];
        let mut holders = BTreeMap::<u32, Vec<(usize, f32)>>::new();
        vectors.iter().enumerate().for_each(|(at, own)| {
            own.0.iter().for_each(|&(term, weight)| holders.entry(term).or_default().push((at, weight)))
        });
        for own in holders.values() {
            own.iter().for_each(|&(a, x)| {
                own.iter().filter(|other| other.0 != a).for_each(|&(b, y)| likeness[a][b] += x * y)
            });
        }
        let (cited, mut place) = (cited_papers(given), vec![0; given.len()]);
        order.iter().enumerate().for_each(|(new, &old)| place[old] = new);
        let mut citations =
            vec![if cited.iter().flatten().any(Option::is_some) { 0.0 } else { f32::NAN }; papers.len()];
        for (from, to) in cited
            .iter()
            .enumerate()
            .flat_map(|(from, own)| BTreeSet::from_iter(own.iter().flatten()).into_iter().map(move |&to| (from, to)))
        {
            citations[place[to]] += 1.0;
            likeness[place[from]][place[to]] += CITING;
            likeness[place[to]][place[from]] += CITING;
        }
        Self { papers, vectors, likeness, citations }
    }

    /// The mean of some values over the papers that are like each; NaN where there are none.
    fn around(&self, values: &[f32]) -> Vec<f32> {
        let mean = |row: &Vec<f32>| {
            let known = || row.iter().zip(values).filter(|own| !own.1.is_nan());
            known().map(|(weight, value)| weight * value).sum::<f32>() / known().map(|own| own.0).sum::<f32>()
        };
        self.likeness.iter().map(mean).collect()
    }

    /// For each paper. Whatever is not known stays missing. The model adds the weight of the paper's words at the end.
    pub fn features(&self) -> Vec<Vec<f32>> {
        let column = |value: &dyn Fn(&Paper) -> Option<f32>| {
            Vec::from_iter(self.papers.iter().map(|own| value(own).unwrap_or(f32::NAN)))
        };
        let years = column(&|own| own.about.year.map(|year| year as f32));
        let (newest, by_year) = (years.iter().copied().fold(f32::NAN, f32::max), percentiles(&years));
        // Counts from different sources differ in scale, so only their order is used.
        let stated = column(&|own| own.cited_by.map(|count| count as f32));
        let renown = percentiles(if stated.iter().all(|own| own.is_nan()) { &self.citations } else { &stated });
        let centre = Vector::mean(&self.vectors);
        let centrality = Vec::from_iter(self.vectors.iter().map(|own| own.cosine(&centre)));
        let has = |text: &Option<String>, look: &regex::Regex| text.as_ref().map(|own| f32::from(look.is_match(own)));
        let typicality = Vec::from_iter(self.likeness.iter().map(|row| row.iter().sum::<f32>() / row.len() as f32));
        let columns = [
            vec![self.papers.len() as f32; self.papers.len()],
            self.around(&typicality),
            typicality,
            years.iter().map(|year| newest - year).collect(),
            self.around(&by_year),
            by_year,
            self.around(&renown),
            renown,
            self.around(&percentiles(&centrality)),
            percentiles(&centrality),
            self.likeness.iter().map(|row| row.iter().copied().fold(0.0, f32::max)).collect(),
            column(&|own| Some(own.about.authors.len().min(12) as f32).filter(|&count| count > 0.0)),
            column(&|own| own.about.title.as_ref().map(|title| word_ranges(title).count() as f32)),
            column(&|own| has(&own.about.title, pattern!(":"))),
            column(&|own| {
                has(&own.about.title, pattern!(r"(?i)survey|review|overview|introduction|tutorial|обзор|サーベイ"))
            }),
            column(&|own| has(&own.about.venue, pattern!(r"(?i)arxiv|preprint|corr\b"))),
            column(&|own| has(&own.about.venue, pattern!(r"(?i)conference|proc|advances|workshop|symposium"))),
        ];
        (0..self.papers.len()).map(|at| columns.iter().map(|own: &Vec<f32>| own[at]).collect()).collect()
    }

    fn scores(&self, model: &Model) -> Vec<f32> {
        let weight = |token: String| f32::from(model.earliness.get(&token).copied().unwrap_or(0)) / 1000.0;
        let score = |(mut row, paper): (Vec<f32>, &&Paper)| {
            row.push(tokens(&paper.about).into_iter().map(weight).sum());
            model.order.score(&row)
        };
        let own = Vec::from_iter(self.features().into_iter().zip(&self.papers).map(score));
        let near = self.around(&own);
        own.iter()
            .zip(near)
            .map(|(&own, near)| if near.is_nan() { own } else { own + SMOOTHING * (near - own) })
            .collect()
    }

    /// Ward's clustering, down to about the square root of the number of papers.
    fn groups(&self, scores: &[f32]) -> Vec<Vec<usize>> {
        let (count, ranks) = (self.papers.len(), percentiles(scores));
        let distance = |(a, b): (usize, usize)| {
            (1.0 - self.likeness[a][b].min(1.0) + RANK_DISTANCE * (ranks[a] - ranks[b]).powi(2)).sqrt()
        };
        let mut distances = Vec::from_iter((0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).map(distance));
        let mut groups = Vec::from_iter((0..count).map(|at| vec![at]));
        let tree = kodama::linkage(&mut distances, count, kodama::Method::Ward);
        for step in &tree.steps()[..count - (count as f64).sqrt().round() as usize] {
            let merged = [step.cluster1, step.cluster2].map(|at| std::mem::take(&mut groups[at]));
            groups.push(merged.concat());
        }
        groups.retain(|own| !own.is_empty());
        groups
    }

    /// The words that most set a group's titles apart.
    fn topic(&self, group: &[usize]) -> String {
        let mut counts = indexmap::IndexMap::<String, (String, [f32; 2])>::new();
        for (at, paper) in self.papers.iter().enumerate() {
            let own = words(paper.about.title.as_deref().unwrap_or_default()).into_iter();
            let own = BTreeMap::from_iter(
                own.filter(|word| word.chars().count() > 2 && !is_function_word(word)).map(|word| (stem(&word), word)),
            );
            for (stem, word) in own {
                counts.entry(stem).or_insert((word, [0.0; 2])).1[usize::from(group.contains(&at))] += 1.0;
            }
        }
        let scores =
            Vec::from_iter(counts.values().map(|&(_, [outside, inside])| inside * inside / (inside + outside)));
        let shared = ranked(&scores).into_iter().filter(|&at| counts[at].1[1] >= group.len().min(2) as f32);
        Vec::from_iter(shared.take(3).map(|at| counts[at].0.as_str())).join(", ")
    }
}

pub fn plan(papers: &[Paper], model: &Model) -> Result<Plan> {
    check_limits(papers)?;
    let shelf = Shelf::new(papers);
    let scores = shelf.scores(model);
    let mut groups = shelf.groups(&scores);
    groups.iter_mut().for_each(|group| group.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]).then(a.cmp(&b))));
    let means =
        Vec::from_iter(groups.iter().map(|group| group.iter().map(|&at| scores[at]).sum::<f32>() / group.len() as f32));
    let ids = |order: &[usize]| Vec::from_iter(order.iter().map(|&at| shelf.papers[at].id.clone()));
    let groups = Vec::from_iter(
        ranked(&means).into_iter().map(|at| Group { topic: shelf.topic(&groups[at]), papers: ids(&groups[at]) }),
    );
    Ok(Plan {
        order: groups.iter().flat_map(|own| own.papers.clone()).collect(),
        groups,
        ranking: ids(&ranked(&scores)),
    })
}
