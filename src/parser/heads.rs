//! From a paragraph's token vectors to logits: Kuribayashi et al.'s (2019) span heads, and a tagger for boundaries.
//! train/network.py runs the same computation in training. The heads always run on the CPU.

use super::cpu::math::{gelu, lanes, lanes_mut};
use super::cpu::{Cpu, Linear};
use super::lstm::BiLstm;
use super::manifest::Manifest;
use super::passages::Passage;
use super::weights::{Table, Weights};
use crate::Result;
use serde::Serialize;
use std::ops::Range;
use tsify::Tsify;
use wide::f32x4;

/// A unit's target is among this many of its nearest units.
const NEAREST: usize = 64;

/// What the network says about one unit.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct UnitLogits {
    /// In the order of the manifest's labels.
    pub labels: Vec<f32>,
    /// The unit of the paragraph that `targets[0]` is about.
    pub first: usize,
    /// For the nearest units in text order. The unit's own entry is for being a root.
    pub targets: Vec<f32>,
    /// For each target: that the link attacks, then the manifest's schemes.
    pub relations: Vec<f32>,
}

/// A paragraph's words, before and after the BiLSTM.
pub struct Words {
    vectors: Vec<f32>,
    states: Vec<f32>,
}

pub struct Heads {
    hidden: usize,
    edges: Table,
    word_lstm: BiLstm,
    tags: Linear,
    breaks: Option<Linear>,
    /// From tag to tag.
    pub transitions: Vec<f32>,
    marker_lstm: BiLstm,
    proposition_lstm: BiLstm,
    pool: Linear,
    from_start: Table,
    from_end: Table,
    place: Table,
    unit_lstm: BiLstm,
    labels: Linear,
    unit_relations: Linear,
    pair_relations: Linear,
    /// What a proposition adds to each scheme as a premise, then as a conclusion.
    schemes: Option<Linear>,
    link_lstm: BiLstm,
    root: Linear,
    pair: Linear,
    distance: Table,
    same_sentence: Table,
    link: Vec<f32>,
}

impl Heads {
    pub fn new(weights: &Weights, manifest: &Manifest) -> Result<Self> {
        let (hidden, labels, schemes) = (manifest.encoder.hidden, manifest.labels.len(), manifest.schemes.len());
        let linear = |name, inputs, outputs| weights.linear(name, inputs, outputs).map(Linear::new);
        let word_lstm = BiLstm::new(weights, "word_lstm", hidden)?;
        let marker_lstm = BiLstm::new(weights, "marker_lstm", 2 * word_lstm.width())?;
        let proposition_lstm = BiLstm::new(weights, "proposition_lstm", 2 * word_lstm.width())?;
        let (unit, pair) = (weights.rows("pool.bias")?, weights.rows("link")?.next_multiple_of(4));
        let unit_lstm = BiLstm::new(weights, "unit_lstm", marker_lstm.width() + proposition_lstm.width() + unit)?;
        let link_lstm = BiLstm::new(weights, "link_lstm", unit_lstm.width())?;
        Ok(Self {
            hidden,
            edges: weights.table("edges", hidden)?,
            tags: linear("tags", hidden + word_lstm.width(), 3)?,
            breaks: (weights.rows("breaks.bias").ok().map(|_| linear("breaks", hidden + word_lstm.width(), 1)))
                .transpose()?,
            transitions: weights.floats("transitions", &[3, 3])?,
            pool: linear("pool", 2 * hidden, unit_lstm.width())?,
            from_start: weights.table("from_start", unit)?,
            from_end: weights.table("from_end", unit)?,
            place: weights.table("place", unit)?,
            labels: linear("labels", unit, labels)?,
            unit_relations: linear("unit_relations", unit, 1)?,
            pair_relations: linear("pair_relations", pair, 1)?,
            schemes: (schemes > 0).then(|| linear("schemes", hidden, 2 * schemes)).transpose()?,
            root: linear("root", link_lstm.width(), 1)?,
            pair: linear("pair", link_lstm.width(), 4 * pair)?,
            distance: weights.table("distance", pair)?,
            same_sentence: weights.table("same_sentence", pair)?,
            link: weights.floats("link", &[pair])?,
            word_lstm,
            marker_lstm,
            proposition_lstm,
            unit_lstm,
            link_lstm,
        })
    }

    /// A word is the mean of its tokens, plus a vector for its place in the sentence.
    pub fn words(&self, cpu: &mut Cpu, passage: &Passage, tokens: Vec<f32>) -> Words {
        let mut vectors = Vec::with_capacity(passage.edges.len() * self.hidden);
        for (word, &edge) in passage.tokens.words.iter().zip(&passage.edges) {
            self.edges.add(edge.into(), self.push_mean(&tokens, word.tokens.clone(), &mut vectors));
        }
        drop(tokens);
        Words { states: self.word_lstm.run(cpu, &vectors), vectors }
    }

    /// Appends the mean of some rows, which is zero if there are none.
    fn push_mean<'a>(&self, rows: &[f32], range: Range<usize>, out: &'a mut Vec<f32>) -> &'a mut [f32] {
        let start = out.len();
        out.resize(start + self.hidden, 0.0);
        let share = 1.0 / range.len() as f32;
        for row in rows[range.start * self.hidden..range.end * self.hidden].chunks_exact(self.hidden) {
            out[start..].iter_mut().zip(row).for_each(|(sum, value)| *sum += share * value);
        }
        &mut out[start..]
    }

    pub fn finds_paragraphs(&self) -> bool {
        self.breaks.is_some()
    }

    /// For each word, the logits of being outside a unit, beginning one and continuing one; and each word that begins a
    /// later sentence, with the logit of its beginning a paragraph.
    pub fn tags(&self, cpu: &mut Cpu, passage: &Passage, words: &Words) -> (Vec<[f32; 3]>, Vec<(usize, f32)>) {
        let (mut tags, mut breaks, mut row, mut logits) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let rows = words.vectors.chunks_exact(self.hidden).zip(words.states.chunks_exact(self.word_lstm.width()));
        for (word, (vector, state)) in rows.enumerate() {
            vector.clone_into(&mut row);
            row.extend_from_slice(state);
            cpu.apply(&row, &self.tags, &mut logits);
            tags.push(logits.as_chunks().0[0]);
            if let Some(head) = self.breaks.as_ref().filter(|_| word > 0 && passage.edges[word] & 1 == 1) {
                cpu.apply(&row, head, &mut logits);
                breaks.push((word, logits[0]));
            }
        }
        (tags, breaks)
    }

    /// `units` are runs of words in text order.
    pub fn units(&self, cpu: &mut Cpu, passage: &Passage, words: &Words, units: &[Range<usize>]) -> Vec<UnitLogits> {
        let (mut markers, mut propositions, mut means) = (Vec::new(), Vec::new(), Vec::new());
        for (unit, marker) in units.iter().zip(passage.markers(units)) {
            for (span, minus) in [(marker.clone(), &mut markers), (marker.end..unit.end, &mut propositions)] {
                self.word_lstm.push_minus(&words.states, span.clone(), minus);
                self.push_mean(&words.vectors, span, &mut means);
            }
        }
        let mut pooled = cpu.project(&means, &self.pool);
        for (index, row) in pooled.chunks_exact_mut(self.pool.outputs()).enumerate() {
            self.from_start.add(index, row);
            self.from_end.add(units.len() - 1 - index, row);
            self.place.add(passage.place as usize, row);
        }
        lanes_mut(&mut pooled).iter_mut().for_each(|four| *four = gelu(f32x4::from_array(*four)).to_array());

        let parts = [&self.marker_lstm.run(cpu, &markers), &self.proposition_lstm.run(cpu, &propositions), &pooled];
        let row = |matrix: &[f32], index: usize| {
            matrix[matrix.len() / units.len() * index..][..matrix.len() / units.len()].to_vec()
        };
        let joined: Vec<f32> =
            (0..units.len()).flat_map(|index| parts.map(|part| row(part, index))).flatten().collect();
        let states = plus(self.unit_lstm.run(cpu, &joined), &pooled);
        let (labels, own_relations) = (cpu.project(&states, &self.labels), cpu.project(&states, &self.unit_relations));

        let linked = plus(self.link_lstm.run(cpu, &states), &states);
        let (roots, pairs) = (cpu.project(&linked, &self.root), cpu.project(&linked, &self.pair));
        let propositions = || means.chunks_exact(self.hidden).skip(1).step_by(2).flatten().copied().collect::<Vec<_>>();
        let schemes = self.schemes.as_ref().map_or(Vec::new(), |head| cpu.project(&propositions(), head));
        let sentences = passage.sentence_numbers();
        let logits = |unit: usize| {
            let first = unit.saturating_sub(NEAREST / 2).min(units.len().saturating_sub(NEAREST + 1));
            let (mut states, others) = (Vec::new(), first..units.len().min(first + NEAREST + 1));
            for other in others.clone() {
                let same_sentence = sentences[units[unit].start] == sentences[units[other].start];
                self.push_pair(&pairs, unit, other, same_sentence, &mut states);
            }
            let link =
                |state: &[f32]| lanes(state).zip(lanes(&self.link)).map(|(a, b)| a * b).sum::<f32x4>().reduce_add();
            let mut targets: Vec<f32> = states.chunks_exact(self.link.len()).map(link).collect();
            targets[unit - first] = roots[unit];
            let (mut relations, count) = (Vec::new(), schemes.len() / units.len() / 2);
            for (other, attacks) in others.zip(cpu.project(&states, &self.pair_relations)) {
                relations.push(own_relations[unit] + if other == unit { 0.0 } else { attacks });
                let (source, target) = (&schemes[2 * unit * count..][..count], &schemes[(2 * other + 1) * count..]);
                relations.extend(source.iter().zip(target).map(|(a, b)| a + b));
            }
            UnitLogits { labels: row(&labels, unit), first, targets, relations }
        };
        (0..units.len()).map(logits).collect()
    }

    /// A pair is described by the source, the target, their product and their distance.
    fn push_pair(&self, pairs: &[f32], source: usize, target: usize, same_sentence: bool, out: &mut Vec<f32>) {
        let width = self.link.len();
        let part = |unit: usize, part: usize| lanes(&pairs[(4 * unit + part) * width..][..width]);
        let mut place = vec![0.0; width];
        self.distance.add((self.distance.len() / 2 + target).saturating_sub(source), &mut place);
        self.same_sentence.add(same_sentence.into(), &mut place);
        let sums = part(source, 0).zip(part(target, 1)).zip(lanes(&place)).map(|((a, b), place)| a + b + place);
        let states = sums.zip(part(source, 2).zip(part(target, 3))).map(|(sum, (a, b))| gelu(sum + a * b));
        out.extend(states.flat_map(f32x4::to_array));
    }
}

fn plus(mut sum: Vec<f32>, addend: &[f32]) -> Vec<f32> {
    sum.iter_mut().zip(addend).for_each(|(sum, value)| *sum += value);
    sum
}
