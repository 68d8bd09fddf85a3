"""A BERT encoder over packed sequences, and the pretrained weights that it starts from."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
NORM_EPSILON = 1e-12
WINDOW = 512
# Where the processor has it, bfloat16 makes training about three times as fast.
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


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
        # On a CPU, plain products in f32 train several times as fast as PyTorch's fused attention.
        with torch.autocast("cpu", enabled=False):
            query, key, value = qkv.view(len(qkv), 3, self.heads, -1).permute(1, 2, 0, 3).contiguous().float()
            weights = (query * query.shape[2] ** -0.5 @ key.mT).softmax(2)
            return (weights @ value).transpose(0, 1).flatten(1)

    def forward(self, x: Tensor, lengths: list[int]) -> Tensor:
        context = torch.cat([self.attend(qkv) for qkv in torch.split(self.qkv(x), lengths)])
        x = self.mix_norm(x + self.dropout(self.mix(context)))
        output: Tensor = self.down_norm(x + self.dropout(self.down(functional.gelu(self.up(x)))))
        return output


class Encoder(nn.Module):
    def __init__(self, shape: Shape, vocabulary: int) -> None:
        super().__init__()
        self.shape = shape
        self.tokens = nn.Embedding(vocabulary, shape.hidden)
        # Most words never occur in the training data, so moving the few that do would only part them from the rest.
        self.tokens.requires_grad_(False)
        self.positions = nn.Embedding(shape.window, shape.hidden)
        self.norm = nn.LayerNorm(shape.hidden, eps=NORM_EPSILON)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.dropout = nn.Dropout(0.1)
        self.is_hasty = True

    def forward(self, sequences: list[Tensor]) -> list[Tensor]:
        lengths = [len(sequence) for sequence in sequences]
        positions = torch.cat([torch.arange(length) for length in lengths])
        x = self.dropout(self.norm(self.tokens(torch.cat(sequences)) + self.positions(positions)))
        with torch.autocast("cpu", enabled=HAS_BFLOAT16 and self.is_hasty):
            for layer in self.layers:
                x = layer(x, lengths)
        return list(torch.split(x.float(), lengths))


def pretrained(name: str, rows: list[int], layers: int | None = None) -> Encoder:
    """A BERT or RoBERTa model from the Hugging Face hub, with these rows of its token table, and its first layers."""
    config = json.loads(Path(hf_hub_download(name, "config.json")).read_text(encoding="utf-8"))
    source = {k.removeprefix("roberta."): v for k, v in load_file(hf_hub_download(name, "model.safetensors")).items()}
    shape = Shape(
        layers=layers or config["num_hidden_layers"],
        hidden=config["hidden_size"],
        heads=config["num_attention_heads"],
        intermediate=config["intermediate_size"],
        window=WINDOW,
    )
    # Every token has type 0, so that type's vector is folded into the positions.
    token_type = source["embeddings.token_type_embeddings.weight"][0]
    state = {
        "tokens.weight": source["embeddings.word_embeddings.weight"][rows],
        # RoBERTa's table has two unused rows first.
        "positions.weight": source["embeddings.position_embeddings.weight"][-WINDOW:] + token_type,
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
    return encoder
