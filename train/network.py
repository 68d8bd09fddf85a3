"""The parser's network: Kuribayashi et al.'s (2019) span heads, and a tagger for unit boundaries.

src/parser/heads.rs runs the same computation at inference.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from encoder import Encoder, pretrained
from examples import Example
from quantising import table
from vocabulary import PLACES, Vocabulary

WORD_STATE = 128
SPAN_STATE = 64
UNIT_STATE = 128
PAIR_STATE = 128
TEACHER_HIDDEN = 768
# Places and distances past these share one vector.
POSITIONS = 12
DISTANCE = 8


@dataclass
class Scores:
    """One paragraph's logits."""

    words: Tensor  # word x hidden: the vectors that the logits come from
    tags: Tensor  # word x (outside, begin, inside)
    breaks: Tensor  # word: that a paragraph begins with it
    word_labels: Tensor  # word x (labels, outside); a training aid that inference never computes
    labels: Tensor  # unit x label
    sides: Tensor  # unit: that it is against the thesis; a training aid too
    links: Tensor  # unit x unit; the diagonal is the root
    relations: Tensor  # unit x unit x (that the link attacks, then its schemes)


class BiLstm(nn.Module):
    """Two LSTMs over padded sequences, which PyTorch runs several times as fast as one over packed sequences."""

    def __init__(self, inputs: int, state: int) -> None:
        super().__init__()
        self.ahead, self.back = nn.LSTM(inputs, state), nn.LSTM(inputs, state)

    def forward(self, sequences: list[Tensor]) -> list[Tensor]:
        ahead = self.ahead(pad_sequence(sequences))[0].unbind(1)
        back = self.back(pad_sequence([sequence.flip(0) for sequence in sequences]))[0].unbind(1)
        return [
            torch.cat([a[: len(s)], b[: len(s)].flip(0)], 1) for s, a, b in zip(sequences, ahead, back, strict=True)
        ]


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
    marker, start, end = torch.tensor([[u["marker"], u["proposition"], u["end"]] for u in example["units"]]).T
    return marker, start, end


class Network(nn.Module):
    def __init__(self, encoder: Encoder, vocabulary: list[str], labels: list[str], schemes: list[str]) -> None:
        super().__init__()
        self.label_names, self.scheme_names = labels, schemes
        hidden = encoder.tokens.embedding_dim
        special = ["[CLS]", "[SEP]", "[MASK]", *PLACES]
        self.opening, self.separator, self.mask, *self.places = map(vocabulary.index, special)
        self.encoder = encoder
        # Whether it has learnt where paragraphs begin.
        self.finds_breaks = False
        # Of a frozen encoder: what it gave for each sequence.
        self.encoded: dict[tuple[int, ...], Tensor] | None = None
        self.edges = nn.Embedding(4, hidden)
        self.word_lstm = BiLstm(hidden, WORD_STATE)
        self.tags = nn.Linear(hidden + 2 * WORD_STATE, 3)
        self.transitions = nn.Parameter(torch.zeros(3, 3))
        self.breaks = nn.Linear(hidden + 2 * WORD_STATE, 1)
        self.word_labels = nn.Linear(hidden, len(labels) + 1)
        self.marker_lstm = BiLstm(4 * WORD_STATE, SPAN_STATE)
        self.proposition_lstm = BiLstm(4 * WORD_STATE, SPAN_STATE)
        self.pool = nn.Linear(2 * hidden, 2 * UNIT_STATE)
        self.from_start = nn.Embedding(POSITIONS, 2 * UNIT_STATE)
        self.from_end = nn.Embedding(POSITIONS, 2 * UNIT_STATE)
        self.place = nn.Embedding(len(PLACES), 2 * UNIT_STATE)
        self.unit_lstm = BiLstm(4 * SPAN_STATE + 2 * UNIT_STATE, UNIT_STATE)
        self.labels = nn.Linear(2 * UNIT_STATE, len(labels))
        self.sides = nn.Linear(2 * UNIT_STATE, 1)
        self.unit_relations = nn.Linear(2 * UNIT_STATE, 1)
        self.pair_relations = nn.Linear(PAIR_STATE, 1)
        # What a proposition adds to each scheme as a premise, then as a conclusion.
        self.schemes = nn.Linear(hidden, 2 * len(schemes)) if schemes else None
        self.link_lstm = BiLstm(2 * UNIT_STATE, UNIT_STATE)
        self.root = nn.Linear(2 * UNIT_STATE, 1)
        self.pair = nn.Linear(2 * UNIT_STATE, 4 * PAIR_STATE)
        self.distance = nn.Embedding(2 * DISTANCE + 1, PAIR_STATE)
        self.same_sentence = nn.Embedding(2, PAIR_STATE)
        self.link = nn.Parameter(torch.randn(PAIR_STATE) / PAIR_STATE**0.5)
        self.teacher_vectors = nn.Linear(hidden, TEACHER_HIDDEN)
        self.dropout = nn.Dropout(0.2)
        for small in (self.edges, self.from_start, self.from_end, self.place, self.distance, self.same_sentence):
            nn.init.normal_(small.weight, std=0.2)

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

    def link_scores(self, example: Example, units: Tensor) -> tuple[Tensor, Tensor]:
        """The links, and what each pair adds to the logit of an attack."""
        source, target, left, right = self.pair(units).chunk(4, 1)
        index = torch.arange(len(units))
        distance = (index[None] - index[:, None]).clamp(-DISTANCE, DISTANCE) + DISTANCE
        sentence = (torch.tensor(example["edges"]) & 1).cumsum(0)[bounds(example)[1]]
        place = self.distance(distance) + self.same_sentence((sentence[None] == sentence[:, None]).long())
        pairs = functional.gelu(source[:, None] + target[None] + left[:, None] * right[None] + place)
        links = torch.diagonal_scatter(pairs @ self.link, self.root(units)[:, 0])
        return links, self.pair_relations(pairs) * (index[None] != index[:, None])[..., None]

    def unit_scores(self, batch: list[Example], words: list[Tensor], states: list[Tensor]) -> list[list[Tensor]]:
        """The labels, sides, links and relations of paragraphs that have units."""
        drop = self.dropout
        spans = [(state, *bounds(example)) for example, state in zip(batch, states, strict=True)]
        markers = self.marker_lstm([drop(lstm_minus(state, marker, start)) for state, marker, start, _ in spans])
        claims = self.proposition_lstm([drop(lstm_minus(state, start, end)) for state, _, start, end in spans])
        pooled = list(map(self.pooled, batch, words))
        inputs = [drop(torch.cat(parts, 1)) for parts in zip(markers, claims, pooled, strict=True)]
        units = list(map(torch.add, self.unit_lstm(inputs), pooled))
        linked = map(torch.add, self.link_lstm(list(map(drop, units))), units)
        scores = []
        for example, word, unit, link in zip(batch, words, units, linked, strict=True):
            links, relations = self.link_scores(example, drop(link))
            relations = relations + self.unit_relations(drop(unit))[:, None]
            if self.schemes is not None:
                source, target = self.schemes(mean(word, *bounds(example)[1:])).chunk(2, 1)
                relations = torch.cat([relations, source[:, None] + target[None]], 2)
            scores.append([self.labels(drop(unit)), self.sides(drop(unit))[:, 0], links, relations])
        return scores

    def freeze_encoder(self) -> None:
        self.encoder.requires_grad_(False)
        self.encoded = {}

    def encode(self, sequences: list[Tensor]) -> list[Tensor]:
        if self.encoded is None:
            return list(self.encoder(sequences))
        keys = [tuple(sequence.tolist()) for sequence in sequences]
        for key, sequence in zip(keys, sequences, strict=True):
            if key not in self.encoded:
                [self.encoded[key]] = self.encoder.eval()([sequence])
        return [self.encoded[key] for key in keys]

    def forward(self, batch: list[Example]) -> list[Scores]:
        words = list(map(self.word_vectors, batch, self.encode([self.sequence(example) for example in batch])))
        states = self.word_lstm(list(map(self.dropout, words)))
        argued = [index for index, example in enumerate(batch) if example["units"]]
        units: dict[int, list[Tensor]] = {}
        if argued:
            scores = self.unit_scores(
                [batch[i] for i in argued], [words[i] for i in argued], [states[i] for i in argued]
            )
            units = dict(zip(argued, scores, strict=True))
        both = [self.dropout(torch.cat(parts, 1)) for parts in zip(words, states, strict=True)]
        none = [torch.empty(0)] * 4
        return [
            Scores(word, self.tags(seen), self.breaks(seen)[:, 0], self.word_labels(word), *units.get(index, none))
            for index, (word, seen) in enumerate(zip(words, both, strict=True))
        ]


def starting_network(
    name: str, vocabulary: Vocabulary, labels: list[str], schemes: list[str], layers: int | None = None
) -> Network:
    encoder = pretrained(name, vocabulary.rows, layers)
    # The token table is never trained, so the rest can learn with it as coarse as it will be stored.
    table("", encoder.tokens.weight)
    return Network(encoder, vocabulary.pieces, labels, schemes)
