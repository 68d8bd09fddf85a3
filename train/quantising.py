"""Rounds weights to the integers that are stored."""

import torch
from torch import Tensor

# Matrices use 7 bits, so that relaxed SIMD's dot product is exact; tables use 8, but that of tokens 4.
LARGEST_WEIGHT = 63
LARGEST_ENTRY = 127
LARGEST_NIBBLE = 7
LARGE_TABLE = 10_000


def quantise(name: str, weights: Tensor, largest: int) -> dict[str, Tensor]:
    """Rounds each row with the scale that loses least, and leaves the rounded weights in `weights`."""
    widest = weights.abs().amax(1, keepdim=True).clamp(min=1e-12) / largest

    def rounded(scales: Tensor) -> Tensor:
        return (weights / scales).round().clamp(-largest, largest)

    # Clipping a row's few largest weights buys finer steps for the rest.
    shares = torch.linspace(0.6, 1.0, 21)
    errors = torch.stack([(rounded(widest * s) * widest * s - weights).square().sum(1) for s in shares])
    scales = widest * shares[errors.argmin(0)][:, None]
    values = rounded(scales)
    weights.copy_(values * scales)
    return {f"{name}.weight": values.to(torch.int8), f"{name}.scale": scales[:, 0]}


def linear(name: str, weights: Tensor, bias: Tensor) -> dict[str, Tensor]:
    return quantise(name, weights, LARGEST_WEIGHT) | {f"{name}.bias": bias}


def table(name: str, weights: Tensor) -> dict[str, Tensor]:
    if len(weights) <= LARGE_TABLE:
        return quantise(name, weights, LARGEST_ENTRY)
    stored = quantise(name, weights, LARGEST_NIBBLE)
    low, high = (stored[f"{name}.weight"] + 8).to(torch.uint8).chunk(2, 1)
    return stored | {f"{name}.weight": low + 16 * high}
