"""The parser's network: Kuribayashi et al.'s (2019) span heads, and a tagger for unit boundaries.

src/parser/heads.rs runs the same computation at inference.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from encoder import PLACES, Encoder
from examples import Example

WORD_STATE = 128
SPAN_STATE = 64
UNIT_STATE = 128
PAIR_STATE = 128
# Places and distances past these share one vector.
POSITIONS = 12
DISTANCE = 8


@dataclass
class Scores:
    """One paragraph's logits."""

    tags: Tensor  # word x (outside, begin, inside)
    word_labels: Tensor  # word x (labels, outside); a training aid that inference never computes
    labels: Tensor  # unit x label
    kinds: Tensor  # unit x (support, attack)
    links: Tensor  # unit x unit; the diagonal is the root


def bilstm(inputs: int, state: int) -> nn.LSTM:
    return nn.LSTM(inputs, state, bidirectional=True)


def run(lstm: nn.LSTM, sequences: list[Tensor]) -> list[Tensor]:
    return list(unpack_sequence(lstm(pack_sequence(sequences, enforce_sorted=False))[0]))


def lstm_minus(states: Tensor, start: Tensor, end: Tensor) -> Tensor:
    """Spans of words, end exclusive, from the differences of a BiLSTM's states."""
    ahead = functional.pad(states[:, :WORD_STATE], (0, 0, 1, 0))
    back = functional.pad(states[:, WORD_STATE:], (0, 0, 0, 1))
    return torch.cat([ahead[end] - ahead[start], back[start] - back[end], ahead[start], back[end]], 1)


def mean(vectors: Tensor, start: Tensor, end: Tensor) -> Tensor:
    """The mean of each span of rows; zero for an empty one."""
    rows = torch.arange(len(vectors))
    inside = (start[:, None] <= rows) & (rows < end[:, None])
    return (inside / (end - start).clamp(min=1)[:, None]) @ vectors


def bounds(example: Example) -> tuple[Tensor, Tensor, Tensor]:
    marker, start, end = torch.tensor([[u["marker"], u["start"], u["end"]] for u in example["units"]]).T
    return marker, start, end


class Network(nn.Module):
    def __init__(self, encoder: Encoder, vocabulary: list[str], labels: int) -> None:
        super().__init__()
        hidden = encoder.tokens.embedding_dim
        self.opening, self.separator, *self.places = map(vocabulary.index, ["[CLS]", "[SEP]", *PLACES])
        self.encoder = encoder
        self.edges = nn.Embedding(4, hidden)
        self.word_lstm = bilstm(hidden, WORD_STATE)
        self.tags = nn.Linear(hidden + 2 * WORD_STATE, 3)
        self.transitions = nn.Parameter(torch.zeros(3, 3))
        self.word_labels = nn.Linear(hidden, labels + 1)
        self.marker_lstm = bilstm(4 * WORD_STATE, SPAN_STATE)
        self.proposition_lstm = bilstm(4 * WORD_STATE, SPAN_STATE)
        self.pool = nn.Linear(2 * hidden, 2 * UNIT_STATE)
        self.from_start = nn.Embedding(POSITIONS, 2 * UNIT_STATE)
        self.from_end = nn.Embedding(POSITIONS, 2 * UNIT_STATE)
        self.place = nn.Embedding(len(PLACES), 2 * UNIT_STATE)
        self.unit_lstm = bilstm(4 * SPAN_STATE + 2 * UNIT_STATE, UNIT_STATE)
        self.labels = nn.Linear(2 * UNIT_STATE, labels)
        self.kinds = nn.Linear(2 * UNIT_STATE, 2)
        self.link_lstm = bilstm(2 * UNIT_STATE, UNIT_STATE)
        self.root = nn.Linear(2 * UNIT_STATE, 1)
        self.pair = nn.Linear(2 * UNIT_STATE, 4 * PAIR_STATE)
        self.distance = nn.Embedding(2 * DISTANCE + 1, PAIR_STATE)
        self.same_sentence = nn.Embedding(2, PAIR_STATE)
        self.link = nn.Parameter(torch.randn(PAIR_STATE) / PAIR_STATE**0.5)
        self.dropout = nn.Dropout(0.2)
        for table in (self.edges, self.from_start, self.from_end, self.place, self.distance, self.same_sentence):
            nn.init.normal_(table.weight, std=0.2)

    def sequence(self, example: Example) -> Tensor:
        context = [self.opening, self.places[example["place"]], *example["title"], self.separator]
        return torch.tensor([*context, *example["tokens"], self.separator])

    def word_vectors(self, example: Example, encoded: Tensor) -> Tensor:
        tokens = encoded[-1 - len(example["tokens"]) : -1]
        starts = torch.tensor([*example["words"], len(tokens)])
        vectors: Tensor = mean(tokens, starts[:-1], starts[1:]) + self.edges(torch.tensor(example["edges"]))
        return vectors

    def pooled(self, example: Example, words: Tensor) -> Tensor:
        marker, start, end = bounds(example)
        position = torch.arange(len(start)).clamp(max=POSITIONS - 1)
        place = self.from_start(position) + self.from_end(position.flip(0)) + self.place.weight[example["place"]]
        means = torch.cat([mean(words, marker, start), mean(words, start, end)], 1)
        return functional.gelu(self.pool(self.dropout(means)) + place)

    def link_scores(self, example: Example, units: Tensor) -> Tensor:
        source, target, left, right = self.pair(units).chunk(4, 1)
        index = torch.arange(len(units))
        distance = (index[None] - index[:, None]).clamp(-DISTANCE, DISTANCE) + DISTANCE
        sentence = (torch.tensor(example["edges"]) & 1).cumsum(0)[bounds(example)[1]]
        place = self.distance(distance) + self.same_sentence((sentence[None] == sentence[:, None]).long())
        pairs = functional.gelu(source[:, None] + target[None] + left[:, None] * right[None] + place)
        return torch.diagonal_scatter(pairs @ self.link, self.root(units)[:, 0])

    def unit_scores(self, batch: list[Example], words: list[Tensor], states: list[Tensor]) -> list[list[Tensor]]:
        """The labels, kinds and links of paragraphs that have units."""
        drop = self.dropout
        spans = [(state, *bounds(example)) for example, state in zip(batch, states, strict=True)]
        markers = run(self.marker_lstm, [drop(lstm_minus(state, marker, start)) for state, marker, start, _ in spans])
        claims = run(self.proposition_lstm, [drop(lstm_minus(state, start, end)) for state, _, start, end in spans])
        pooled = list(map(self.pooled, batch, words))
        inputs = [drop(torch.cat(parts, 1)) for parts in zip(markers, claims, pooled, strict=True)]
        units = list(map(torch.add, run(self.unit_lstm, inputs), pooled))
        linked = map(torch.add, run(self.link_lstm, list(map(drop, units))), units)
        return [
            [self.labels(drop(unit)), self.kinds(drop(unit)), self.link_scores(example, drop(link))]
            for example, unit, link in zip(batch, units, linked, strict=True)
        ]

    def forward(self, batch: list[Example]) -> list[Scores]:
        words = list(map(self.word_vectors, batch, self.encoder([self.sequence(example) for example in batch])))
        states = run(self.word_lstm, list(map(self.dropout, words)))
        argued = [index for index, example in enumerate(batch) if example["units"]]
        units: dict[int, list[Tensor]] = {}
        if argued:
            scores = self.unit_scores(
                [batch[i] for i in argued], [words[i] for i in argued], [states[i] for i in argued]
            )
            units = dict(zip(argued, scores, strict=True))
        return [
            Scores(
                self.tags(self.dropout(torch.cat([word, state], 1))),
                self.word_labels(word),
                *units.get(index, [torch.empty(0)] * 3),
            )
            for index, (word, state) in enumerate(zip(words, states, strict=True))
        ]
