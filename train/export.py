"""Quantises a network, and writes it in the layout that docs/parser.md describes."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors.torch import save
from torch import Tensor, nn

from network import BiLstm, Network
from quantising import linear, table
from vocabulary import Vocabulary

WEIGHTS_FILE = "weights.safetensors"
TRAINING_AIDS = ("word_labels", "sides", "teacher_vectors")


@dataclass(frozen=True)
class Description:
    """The manifest's fields that are not the network's."""

    languages: list[str]
    licence: str
    shape: str
    layout: bool
    # Each label's level in the tree.
    labels: dict[str, str]
    temperature: float = 1.0
    connectives: list[str] = field(default_factory=list)


def tensors(network: Network) -> dict[str, Tensor]:
    found: dict[str, Tensor] = dict(network.named_parameters(recurse=False))
    for name, module in network.named_modules():
        if name in TRAINING_AIDS or (name == "breaks" and not network.finds_breaks):
            continue
        if isinstance(module, nn.Linear):
            found |= linear(name, module.weight, module.bias)
        elif isinstance(module, nn.Embedding):
            found |= table(name, module.weight)
        elif isinstance(module, nn.LayerNorm):
            found |= {f"{name}.weight": module.weight, f"{name}.bias": module.bias}
        elif isinstance(module, BiLstm):
            for direction, lstm in (("forward", module.ahead), ("backward", module.back)):
                for part, key in (("input", "ih"), ("recurrent", "hh")):
                    weights, bias = (lstm.get_parameter(f"{kind}_{key}_l0") for kind in ("weight", "bias"))
                    found |= linear(f"{name}.{direction}.{part}", weights, bias)
    return found


def export(network: Network, vocabulary: Vocabulary, description: Description, folder: Path) -> None:
    """Writes the weights and their manifest. `network` is left with the weights that were written."""
    with torch.no_grad():
        stored = {name: tensor.detach().contiguous() for name, tensor in tensors(network).items()}
    stored["vocabulary"] = torch.tensor(list(vocabulary.text().encode()), dtype=torch.uint8)
    weights = save(stored)
    manifest = {
        "format": "argree-model/1",
        "name": folder.name,
        **asdict(description),
        "labels": [{"name": name, "level": level} for name, level in description.labels.items()],
        "schemes": network.scheme_names,
        "encoder": asdict(network.encoder.shape),
        "weights": {"file": WEIGHTS_FILE, "bytes": len(weights), "sha256": hashlib.sha256(weights).hexdigest()},
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WEIGHTS_FILE).write_bytes(weights)
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
