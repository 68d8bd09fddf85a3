"""A BERT encoder over packed sequences, and the pretrained weights that it starts from."""

import json
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

NORM_EPSILON = 1e-12

# Each token that names a paragraph's place starts as the vector of an ordinary word.
PLACES = {"[FIRST]": "introduction", "[MIDDLE]": "body", "[LAST]": "conclusion", "[ONLY]": "text"}


@dataclass(frozen=True)
class Shape:
    layers: int
    hidden: int
    heads: int
    intermediate: int
    window: int


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.qkv = nn.Linear(shape.hidden, 3 * shape.hidden)
        self.mix = nn.Linear(shape.hidden, shape.hidden)
        self.mix_norm = nn.LayerNorm(shape.hidden, eps=NORM_EPSILON)
        self.up = nn.Linear(shape.hidden, shape.intermediate)
        self.down = nn.Linear(shape.intermediate, shape.hidden)
        self.down_norm = nn.LayerNorm(shape.hidden, eps=NORM_EPSILON)
        self.dropout = nn.Dropout(0.1)

    def attend(self, qkv: Tensor) -> Tensor:
        query, key, value = qkv.view(len(qkv), 3, 1, self.heads, -1).permute(1, 2, 3, 0, 4)
        return functional.scaled_dot_product_attention(query, key, value)[0].transpose(0, 1).flatten(1)

    def forward(self, x: Tensor, lengths: list[int]) -> Tensor:
        context = torch.cat([self.attend(qkv) for qkv in torch.split(self.qkv(x), lengths)])
        x = self.mix_norm(x + self.dropout(self.mix(context)))
        output: Tensor = self.down_norm(x + self.dropout(self.down(functional.gelu(self.up(x)))))
        return output


class Encoder(nn.Module):
    def __init__(self, shape: Shape, vocabulary: int) -> None:
        super().__init__()
        self.tokens = nn.Embedding(vocabulary, shape.hidden)
        # Most words never occur in the training data, so moving the few that do would only part them from the rest.
        self.tokens.requires_grad_(False)
        self.positions = nn.Embedding(shape.window, shape.hidden)
        self.norm = nn.LayerNorm(shape.hidden, eps=NORM_EPSILON)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.dropout = nn.Dropout(0.1)

    def forward(self, sequences: list[Tensor]) -> list[Tensor]:
        lengths = [len(sequence) for sequence in sequences]
        positions = torch.cat([torch.arange(length) for length in lengths])
        x = self.dropout(self.norm(self.tokens(torch.cat(sequences)) + self.positions(positions)))
        for layer in self.layers:
            x = layer(x, lengths)
        return list(torch.split(x, lengths))


def is_needed(piece: str) -> bool:
    """English needs neither BERT's reserved tokens nor the letters of other scripts."""
    foreign = any(c.isalpha() and not unicodedata.name(c, "").startswith("LATIN") for c in piece)
    return not foreign and not piece.startswith("[unused")


def pretrained(name: str) -> tuple[Encoder, Shape, list[str]]:
    """A BERT model from the Hugging Face hub, with its pruned vocabulary."""
    config = json.loads(Path(hf_hub_download(name, "config.json")).read_text(encoding="utf-8"))
    pieces = Path(hf_hub_download(name, "vocab.txt")).read_text(encoding="utf-8").rstrip("\n").split("\n")
    source = load_file(hf_hub_download(name, "model.safetensors"))
    shape = Shape(
        layers=config["num_hidden_layers"],
        hidden=config["hidden_size"],
        heads=config["num_attention_heads"],
        intermediate=config["intermediate_size"],
        window=config["max_position_embeddings"],
    )
    kept = [index for index, piece in enumerate(pieces) if is_needed(piece)]
    rows = kept + [pieces.index(word) for word in PLACES.values()]
    # Every token has type 0, so that type's vector is folded into the positions.
    token_type = source["embeddings.token_type_embeddings.weight"][0]
    state = {
        "tokens.weight": source["embeddings.word_embeddings.weight"][rows],
        "positions.weight": source["embeddings.position_embeddings.weight"] + token_type,
    }
    parts = {
        "qkv": ["attention.self.query", "attention.self.key", "attention.self.value"],
        "mix": ["attention.output.dense"],
        "mix_norm": ["attention.output.LayerNorm"],
        "up": ["intermediate.dense"],
        "down": ["output.dense"],
        "down_norm": ["output.LayerNorm"],
    }
    for field in ("weight", "bias"):
        state[f"norm.{field}"] = source[f"embeddings.LayerNorm.{field}"]
        for layer in range(shape.layers):
            for ours, theirs in parts.items():
                tensors = [source[f"encoder.layer.{layer}.{part}.{field}"] for part in theirs]
                state[f"layers.{layer}.{ours}.{field}"] = torch.cat(tensors)
    encoder = Encoder(shape, len(rows))
    encoder.load_state_dict(state)
    return encoder, shape, [pieces[index] for index in kept] + list(PLACES)
