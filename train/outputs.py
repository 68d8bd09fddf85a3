"""Stores what PyTorch and Hugging Face's tokenizer give on the project's own texts, for tests to compare with."""

import json
from pathlib import Path

import torch
from tokenizers import BertWordPieceTokenizer
from torch import Tensor

from examples import examples
from export import LABELS
from network import Network

TEXT = Path(__file__).parents[1] / "tests" / "fixtures" / "homework.json"
SEQUENCE_LENGTHS = (1, 7, 129, 511)
AWKWARD_TEXTS = [
    "Naïve CAFÉ owners don't (always) pay $3.50—or €4… for “İstanbul” beans!",
    "unbelievability co\u00adoperate e\u0301lan\u200bvital tab\tnew\u00a0line\u0007bell",
    "Москва 東京です 🙂 smile🙂 " + "x" * 101 + " " + "ab" * 50,
]


def listed(tensor: Tensor) -> list[float]:
    return [round(value, 3) for value in tensor.flatten().tolist()]


@torch.no_grad()
def store_outputs(network: Network, vocabulary: Path, file: Path) -> None:
    """`network` holds the exported weights, so these differ from inference only by its rounding of activations."""
    paragraphs = examples([TEXT], vocabulary, list(LABELS))
    tokens = [token for paragraph in paragraphs for token in paragraph["tokens"]] * 8
    encoded = network.encoder([torch.tensor(tokens[:length]) for length in SEQUENCE_LENGTHS])
    tokenizer = BertWordPieceTokenizer(str(vocabulary))
    outputs = {
        "tokenized": [[text, tokenizer.encode(text, add_special_tokens=False).ids] for text in AWKWARD_TEXTS],
        "tokens": tokens[: max(SEQUENCE_LENGTHS)],
        "lastVectors": {len(vectors): listed(vectors[-1]) for vectors in encoded},
        "paragraphs": [
            {"tags": listed(s.tags), "labels": listed(s.labels), "kinds": listed(s.kinds), "targets": listed(s.links)}
            for s in network(paragraphs)
        ],
    }
    file.write_text(json.dumps(outputs, separators=(",", ":")) + "\n", encoding="utf-8")
