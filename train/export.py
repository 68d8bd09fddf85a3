"""Quantises a network, and writes it in the layout that docs/parser.md describes."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import save
from torch import Tensor, nn

from encoder import Shape
from network import Network

# Matrices use 7 bits, so that relaxed SIMD's dot product is exact; tables use all 8.
LARGEST_WEIGHT = 63
LARGEST_ENTRY = 127
WEIGHTS_FILE = "weights.safetensors"
LABELS = {"MajorClaim": "main", "Claim": "head", "Premise": "premise"}
# Of those tried, it gave the least calibration error on the held-out essays, by `argree evaluate`.
TEMPERATURE = 2.0
LICENCE = "Research use only, by the terms of its training data: see README.md beside this file."


def quantise(name: str, weights: Tensor, largest: int) -> dict[str, Tensor]:
    """Rounds each row with the scale that loses least, and leaves the rounded weights in `weights`."""
    widest = weights.abs().amax(1, keepdim=True).clamp(min=1e-12) / largest

    def rounded(scales: Tensor) -> Tensor:
        return (weights / scales).round().clamp(-largest, largest)

    # Clipping a row's few largest weights buys finer steps for the rest.
    shares = torch.linspace(0.8, 1.0, 11)
    errors = torch.stack([(rounded(widest * s) * widest * s - weights).square().sum(1) for s in shares])
    scales = widest * shares[errors.argmin(0)][:, None]
    values = rounded(scales)
    weights.copy_(values * scales)
    return {f"{name}.weight": values.to(torch.int8), f"{name}.scale": scales[:, 0]}


def linear(name: str, weights: Tensor, bias: Tensor) -> dict[str, Tensor]:
    return quantise(name, weights, LARGEST_WEIGHT) | {f"{name}.bias": bias}


def tensors(network: Network) -> dict[str, Tensor]:
    found: dict[str, Tensor] = dict(network.named_parameters(recurse=False))
    for name, module in network.named_modules():
        if isinstance(module, nn.Linear) and module is not network.word_labels:
            found |= linear(name, module.weight, module.bias)
        elif isinstance(module, nn.Embedding):
            found |= quantise(name, module.weight, LARGEST_ENTRY)
        elif isinstance(module, nn.LayerNorm):
            found |= {f"{name}.weight": module.weight, f"{name}.bias": module.bias}
        elif isinstance(module, nn.LSTM):
            for direction, suffix in (("forward", "l0"), ("backward", "l0_reverse")):
                for part, key in (("input", "ih"), ("recurrent", "hh")):
                    weights, bias = (module.get_parameter(f"{field}_{key}_{suffix}") for field in ("weight", "bias"))
                    found |= linear(f"{name}.{direction}.{part}", weights, bias)
    return found


def export(network: Network, shape: Shape, vocabulary: list[str], folder: Path) -> None:
    """Writes the weights and their manifest. `network` is left with the weights that were written."""
    with torch.no_grad():
        stored = {name: tensor.detach().contiguous() for name, tensor in tensors(network).items()}
    stored["vocabulary"] = torch.tensor(list("\n".join(vocabulary).encode()), dtype=torch.uint8)
    weights = save(stored)
    manifest = {
        "format": "argree-model/1",
        "name": folder.name,
        "languages": ["en"],
        "licence": LICENCE,
        "encoder": asdict(shape),
        "labels": [{"name": name, "level": level} for name, level in LABELS.items()],
        "temperature": TEMPERATURE,
        "weights": {"file": WEIGHTS_FILE, "bytes": len(weights), "sha256": hashlib.sha256(weights).hexdigest()},
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WEIGHTS_FILE).write_bytes(weights)
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
