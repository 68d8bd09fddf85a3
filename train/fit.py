"""Gradient descent, with a checkpoint after each epoch."""

import copy
import math
import random
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from examples import ONLY, Example
from losses import WEIGHTS, losses
from network import Network

BATCH = 8
LAYER_DECAY = 0.9
WARM_UP = 0.08
# The weights are averaged, every few steps, over about this share of the run.
AVERAGED_SHARE = 0.15
AVERAGE_EVERY = 4


@dataclass(frozen=True)
class Plan:
    epochs: int
    encoder_rate: float
    head_rate: float = 1.5e-3
    # The share of tokens that are hidden.
    masking: float = 0.08
    seed: int = 1


def augmented(example: Example, mask: int, masking: float, rng: random.Random) -> Example:
    """Hides some tokens and, since users' texts often lack them, sometimes the title or the paragraph's place."""
    changed = copy.copy(example)
    changed["tokens"] = [mask if rng.random() < masking else token for token in example["tokens"]]
    if rng.random() < 0.12:
        changed["title"] = []
    if rng.random() < 0.04:
        changed["place"] = ONLY
    return changed


def optimiser(network: Network, plan: Plan) -> torch.optim.Optimizer:
    depth = len(network.encoder.layers)

    def rate(name: str) -> float:
        if not name.startswith("encoder."):
            return plan.head_rate
        layer = int(name.split(".")[2]) + 1 if name.startswith("encoder.layers.") else 0
        return plan.encoder_rate * LAYER_DECAY ** (depth - layer)

    groups = [
        {"params": [weights], "lr": rate(name), "weight_decay": 0.05 if weights.dim() > 1 else 0.0}
        for name, weights in network.named_parameters()
        if weights.requires_grad
    ]
    return torch.optim.AdamW(groups, fused=True)


def fit(network: Network, draw: Callable[[random.Random], list[Example]], plan: Plan, checkpoint: Path) -> None:
    """Trains on what `draw` gives for each epoch, and leaves the moving average of the weights in `network`.

    Resumes from `checkpoint` if that exists.
    """
    batches = math.ceil(len(draw(random.Random())) / BATCH)
    steps = plan.epochs * batches
    adam = optimiser(network, plan)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        adam, lambda step: min((step + 1) / (WARM_UP * steps + 1), (steps - step) / ((1 - WARM_UP) * steps))
    )
    decay = max(0.0, 1 - AVERAGE_EVERY / (AVERAGED_SHARE * steps))
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(decay))
    stateful: list[Any] = [network, adam, schedule, average]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done = saved["epoch"]
        for part, state in zip(stateful, saved["states"], strict=True):
            part.load_state_dict(state)
    network.train()
    for epoch in range(done + 1, plan.epochs + 1):
        started = time.monotonic()
        rng = random.Random(f"{plan.seed} {epoch}")
        torch.manual_seed(rng.getrandbits(32))
        order = [augmented(example, network.mask, plan.masking, rng) for example in draw(rng)]
        rng.shuffle(order)
        means: dict[str, float] = defaultdict(float)
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            parts = losses(network, batch, network(batch))
            torch.autograd.backward(torch.stack([WEIGHTS[name] * loss for name, loss in parts.items()]).sum())
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            adam.step()
            adam.zero_grad()
            schedule.step()
            if (steps - schedule.last_epoch) % AVERAGE_EVERY == 0:
                average.update_parameters(network)
            for name, loss in parts.items():
                means[name] += loss.item() / batches
        unfinished = checkpoint.with_suffix(".part")
        states = [part.state_dict() for part in stateful]
        torch.save({"epoch": epoch, "states": states}, unfinished)
        unfinished.replace(checkpoint)
        report = ", ".join(f"{name} {loss:.3f}" for name, loss in sorted(means.items()))
        print(
            f"{checkpoint.stem}: epoch {epoch}/{plan.epochs} in {time.monotonic() - started:.0f} s: {report}",
            flush=True,
        )
    network.load_state_dict(average.module.state_dict())
    network.eval()
