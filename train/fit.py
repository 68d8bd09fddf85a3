"""Gradient descent, with a checkpoint after each epoch."""

import copy
import math
import random
import time
from pathlib import Path
from typing import Any

import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from examples import Example
from losses import WEIGHTS, losses
from network import Network

BATCH = 8
ENCODER_RATE = 1.2e-4
LAYER_DECAY = 0.9
HEAD_RATE = 1.5e-3
WARM_UP = 0.08
AVERAGE_DECAY = 0.997
ONLY_PARAGRAPH = 3


def augmented(example: Example, mask: int, rng: random.Random) -> Example:
    """Hides some tokens and, since users' texts often lack them, sometimes the title or the paragraph's place."""
    changed = copy.copy(example)
    changed["tokens"] = [mask if rng.random() < 0.08 else token for token in example["tokens"]]
    if rng.random() < 0.12:
        changed["title"] = []
    if rng.random() < 0.06:
        changed["place"] = ONLY_PARAGRAPH
    return changed


def optimiser(network: Network) -> torch.optim.Optimizer:
    depth = len(network.encoder.layers)

    def rate(name: str) -> float:
        if not name.startswith("encoder."):
            return HEAD_RATE
        layer = int(name.split(".")[2]) + 1 if name.startswith("encoder.layers.") else 0
        return ENCODER_RATE * LAYER_DECAY ** (depth - layer)

    groups = [
        {"params": [weights], "lr": rate(name), "weight_decay": 0.05 if weights.dim() > 1 else 0.0}
        for name, weights in network.named_parameters()
        if weights.requires_grad
    ]
    return torch.optim.AdamW(groups, fused=True)


def fit(network: Network, examples: list[Example], mask: int, epochs: int, seed: int, checkpoint: Path) -> None:
    """Trains `network`, leaving the moving average of its weights in it. Resumes from `checkpoint` if that exists."""
    steps = epochs * math.ceil(len(examples) / BATCH)
    adam = optimiser(network)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        adam, lambda step: min((step + 1) / (WARM_UP * steps), (steps - step) / ((1 - WARM_UP) * steps))
    )
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(AVERAGE_DECAY))
    stateful: list[Any] = [network, adam, schedule, average]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done = saved["epoch"]
        for part, state in zip(stateful, saved["states"], strict=True):
            part.load_state_dict(state)
    network.train()
    for epoch in range(done + 1, epochs + 1):
        started = time.monotonic()
        rng = random.Random(f"{seed} {epoch}")
        torch.manual_seed(rng.getrandbits(32))
        order = [augmented(example, mask, rng) for example in rng.sample(examples, len(examples))]
        means = dict.fromkeys(WEIGHTS, 0.0)
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            parts = losses(batch, network(batch), network.transitions)
            torch.autograd.backward(torch.stack([WEIGHTS[name] * loss for name, loss in parts.items()]).sum())
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            adam.step()
            adam.zero_grad()
            schedule.step()
            average.update_parameters(network)
            for name, loss in parts.items():
                means[name] += loss.item() * len(batch) / len(order)
        unfinished = checkpoint.with_suffix(".part")
        states = [part.state_dict() for part in stateful]
        torch.save({"epoch": epoch, "states": states}, unfinished)
        unfinished.replace(checkpoint)
        report = ", ".join(f"{name} {loss:.3f}" for name, loss in means.items())
        print(f"epoch {epoch}/{epochs} in {time.monotonic() - started:.0f} s: {report}", flush=True)
    network.load_state_dict(average.module.state_dict())
    network.eval()
