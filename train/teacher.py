"""A larger network that is trained on the same examples, and whose outputs the parser then imitates."""

import copy
import itertools
from pathlib import Path
from typing import Any

import torch

from encoder import WINDOW, pretrained
from examples import Example
from fit import BATCH, Plan, fit
from network import Network
from vocabulary import tokenizer, whole

TITLE_TOKENS = 32
# The lowest layers change little, and freezing them saves a fifth of the time.
FROZEN_LAYERS = 3


def retokenised(example: Example, source: Any) -> Example:
    title, *words = (encoding.ids for encoding in source.encode_batch(example["texts"], add_special_tokens=False))
    changed = copy.copy(example)
    changed["title"] = title[:TITLE_TOKENS]
    changed["tokens"] = list(itertools.chain(*words))
    changed["words"] = list(itertools.accumulate(map(len, words[:-1]), initial=0))
    return changed


def teach(name: str, examples: list[Example], labels: list[str], plan: Plan, checkpoint: Path) -> None:
    """Trains the teacher on the labelled examples, and gives its outputs to every example that fits its window."""
    source, vocabulary = tokenizer(name), whole(name)
    network = Network(pretrained(name, vocabulary.rows), vocabulary.pieces, labels, [])
    encoder = network.encoder
    for frozen in (encoder.positions, encoder.norm, encoder.layers[:FROZEN_LAYERS]):
        frozen.requires_grad_(False)
    pairs = [(example, retokenised(example, source)) for example in examples]
    pairs = [pair for pair in pairs if len(network.sequence(pair[1])) <= WINDOW]
    labelled = [seen for _, seen in pairs if not seen.get("is_unlabelled")]
    fit(network, lambda _: labelled, plan, checkpoint)
    with torch.no_grad():
        for start in range(0, len(pairs), BATCH):
            ours, seen = zip(*pairs[start : start + BATCH], strict=True)
            for example, scores in zip(ours, network(list(seen)), strict=True):
                example["teacher"] = scores
    # What all words share would otherwise be most of what the student learns of their vectors.
    taught = [example["teacher"] for example, _ in pairs]
    centre = torch.stack([scores.words.mean(0) for scores in taught]).mean(0)
    for scores in taught:
        scores.words = (scores.words - centre).bfloat16()
