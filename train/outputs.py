"""Stores what PyTorch and Hugging Face's tokenizer give on the project's own texts, for tests to compare with."""

import json
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, normalizers, piece_normalizers, pre_tokenizers
from torch import Tensor

from examples import examples, read
from export import Description
from network import Network
from vocabulary import Vocabulary

TEXT = Path(__file__).parents[1] / "tests" / "fixtures" / "homework.json"
SEQUENCE_LENGTHS = (1, 7, 129, 511)
WORDPIECE_TEXTS = [
    "Naïve CAFÉ owners don't (always) pay $3.50—or €4… for “İstanbul” beans!",
    "unbelievability co\u00adoperate e\u0301lan\u200bvital tab\tnew\u00a0line\u0007bell",
    "Москва 東京です 🙂 smile🙂 " + "x" * 101 + " " + "ab" * 50,
]
UNIGRAM_TEXTS = [
    "Cafe\u0301 owners don't always pay, and the ﬁrst reason is unbelievability.",
    "Die Straßenverkehrsordnung müßte Fußgänger stärker schützen!",
    "Ёлки нужно беречь, потому что они растут десятилетиями.",
    "宿題は廃止すべきだ、なぜなら自由な時間が減るからだ。 ᚠᚢ",
]


def listed(tensor: Tensor) -> list[float]:
    return [round(value, 3) for value in tensor.flatten().tolist()]


def tokenized(vocabulary: Vocabulary) -> list[tuple[str, list[int]]]:
    if vocabulary.scores is None:
        rows = {piece: at for at, piece in enumerate(vocabulary.pieces)}
        peer, texts = Tokenizer(models.WordPiece(rows, max_input_chars_per_word=100)), WORDPIECE_TEXTS
        peer.normalizer, peer.pre_tokenizer = normalizers.BertNormalizer(), pre_tokenizers.BertPreTokenizer()
    else:
        entries = list(zip(vocabulary.pieces, vocabulary.scores, strict=True))
        peer, texts = Tokenizer(models.Unigram(entries, vocabulary.pieces.index("[UNK]"))), UNIGRAM_TEXTS
        peer.normalizer, peer.piece_normalizer = normalizers.NFKC(), piece_normalizers.Metaspace()
    compiled = peer.compile()
    return [(text, compiled.encode(text, add_special_tokens=False).ids) for text in texts]


@torch.no_grad()
def store_outputs(network: Network, vocabulary: Vocabulary, description: Description, folder: Path) -> None:
    """`network` holds the exported weights, so these differ from inference only by its rounding of activations."""
    network.encoder.is_hasty = False
    documents = read(TEXT)
    # A model without layout takes the title's line for one, but does not read it; the short rest is one paragraph.
    if not description.layout:
        title, _, body = documents[0]["text"].partition("\n\n")
        documents[0]["text"] = title + "\n\n" + body.replace("\n", " ")
    paragraphs = examples(documents, vocabulary, description.connectives)
    for paragraph in paragraphs if not description.layout else []:
        paragraph["title"] = []
    tokens = [token for paragraph in paragraphs for token in paragraph["tokens"]] * 8
    encoded = network.encoder([torch.tensor(tokens[:length]) for length in SEQUENCE_LENGTHS])
    outputs = {
        "tokenized": tokenized(vocabulary),
        "tokens": tokens[: max(SEQUENCE_LENGTHS)],
        "lastVectors": {len(vectors): listed(vectors[-1]) for vectors in encoded},
        "paragraphs": [
            {
                "tags": listed(scores.tags),
                "labels": listed(scores.labels),
                "targets": listed(scores.links),
                "relations": listed(scores.relations),
            }
            for scores in network(paragraphs)
        ],
    }
    (folder / "pytorch-outputs.json").write_text(json.dumps(outputs, separators=(",", ":")) + "\n", encoding="utf-8")
