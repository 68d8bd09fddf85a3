//! A bidirectional LSTM, and the LSTM-minus representation of spans.

use super::cpu::math::{lanes, lanes_mut, sigmoid, tanh};
use super::cpu::{Cpu, Linear};
use super::weights::Weights;
use crate::Result;
use std::ops::Range;
use wide::f32x4;

/// Steps whose inputs are projected together.
const CHUNK: usize = 128;

struct Direction {
    input: Linear,
    recurrent: Linear,
}

pub struct BiLstm {
    inputs: usize,
    state: usize,
    directions: [Direction; 2],
}

impl BiLstm {
    pub fn new(weights: &Weights, name: &str, inputs: usize) -> Result<Self> {
        let state = weights.rows(&format!("{name}.forward.input.bias"))? / 4;
        let direction = |direction| -> Result<Direction> {
            let linear = |part, inputs| weights.linear(&format!("{name}.{direction}.{part}"), inputs, 4 * state);
            Ok(Direction {
                input: Linear::new(linear("input", inputs)?),
                recurrent: Linear::new(linear("recurrent", state)?),
            })
        };
        Ok(Self { inputs, state, directions: [direction("forward")?, direction("backward")?] })
    }

    /// The width of an output row: the forward state, then the backward one.
    pub fn width(&self) -> usize {
        2 * self.state
    }

    pub fn run(&self, cpu: &mut Cpu, x: &[f32]) -> Vec<f32> {
        let (state, steps) = (self.state, x.len() / self.inputs);
        let mut out = vec![0.0; steps * self.width()];
        for (side, direction) in self.directions.iter().enumerate() {
            let in_order = |count: usize| (0..count).map(move |i| if side == 0 { i } else { count - 1 - i });
            let (mut hidden, mut cell, mut gates) = (vec![0.0; state], vec![f32x4::ZERO; state / 4], Vec::new());
            for first in in_order(steps.div_ceil(CHUNK)).map(|chunk| chunk * CHUNK) {
                let count = CHUNK.min(steps - first);
                let projected = cpu.project(&x[first * self.inputs..][..count * self.inputs], &direction.input);
                for step in in_order(count) {
                    cpu.apply(&hidden, &direction.recurrent, &mut gates);
                    gates.iter_mut().zip(&projected[step * 4 * state..]).for_each(|(gate, input)| *gate += input);
                    advance(&gates, &mut cell, &mut hidden);
                    out[(2 * (first + step) + side) * state..][..state].copy_from_slice(&hidden);
                }
            }
        }
        out
    }

    /// Appends a span of steps as `f[j] - f[i-1]`, `b[i] - b[j+1]`, `f[i-1]`, `b[j+1]` (Wang and Chang 2016).
    /// States outside the sequence are zero.
    pub fn push_minus(&self, states: &[f32], span: Range<usize>, out: &mut Vec<f32>) {
        let zeros = vec![0.0; self.state];
        let half = |index: Option<usize>| index.and_then(|i| states.chunks_exact(self.state).nth(i)).unwrap_or(&zeros);
        let forward_before = |step: usize| half((2 * step).checked_sub(2));
        let backward_from = |step: usize| half(Some(2 * step + 1));
        let (before, after) = (forward_before(span.start), backward_from(span.end));
        out.extend(forward_before(span.end).iter().zip(before).map(|(a, b)| a - b));
        out.extend(backward_from(span.start).iter().zip(after).map(|(a, b)| a - b));
        out.extend(before.iter().chain(after));
    }
}

/// One step, from gates in PyTorch's order: input, forget, candidate, output.
fn advance(gates: &[f32], cell: &mut [f32x4], hidden: &mut [f32]) {
    let gate = |index: usize| lanes(&gates[index * gates.len() / 4..]);
    let gates = gate(0).zip(gate(1)).zip(gate(2).zip(gate(3)));
    for ((cell, hidden), ((input, forget), (candidate, output))) in cell.iter_mut().zip(lanes_mut(hidden)).zip(gates) {
        *cell = sigmoid(forget) * *cell + sigmoid(input) * tanh(candidate);
        *hidden = (sigmoid(output) * tanh(*cell)).to_array();
    }
}
