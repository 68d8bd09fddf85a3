"""The training objective."""

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from examples import Example
from network import Scores

OUTSIDE, BEGIN, INSIDE = range(3)
IMPOSSIBLE = -1e4
NO_KIND = -100

# The paper's weights for the last three.
WEIGHTS = {"boundaries": 0.25, "words": 0.25, "links": 0.5, "labels": 0.25, "kinds": 0.25}
# One link in ten is an attack, and macro-F1 weighs the two kinds alike.
KIND_WEIGHTS = torch.tensor([1.0, 2.5])


def word_targets(example: Example, outside: int) -> tuple[Tensor, Tensor]:
    tags = torch.full((len(example["words"]),), OUTSIDE)
    labels = torch.full_like(tags, outside)
    for unit in example["units"]:
        tags[unit["start"] : unit["end"]] = INSIDE
        tags[unit["start"]] = BEGIN
        labels[unit["start"] : unit["end"]] = unit["label"]
    return tags, labels


def crf_loss(emissions: list[Tensor], tags: list[Tensor], transitions: Tensor) -> Tensor:
    """The negative log-likelihood of a linear-chain CRF that starts outside and cannot jump inside."""
    transitions = transitions.index_put((torch.tensor(OUTSIDE), torch.tensor(INSIDE)), torch.tensor(IMPOSSIBLE))
    gold = [
        scores.gather(1, path[:, None]).sum() + transitions[functional.pad(path[:-1], (1, 0)), path].sum()
        for scores, path in zip(emissions, tags, strict=True)
    ]
    lengths = torch.tensor([len(path) for path in tags])[:, None]
    first, *rest = pad_sequence(emissions).unbind()
    forward = transitions[OUTSIDE] + first
    for step, scores in enumerate(rest, 1):
        forward = torch.where(step < lengths, (forward[:, :, None] + transitions).logsumexp(1) + scores, forward)
    return forward.logsumexp(1).sum() - torch.stack(gold).sum()


def losses(batch: list[Example], scores: list[Scores], transitions: Tensor) -> dict[str, Tensor]:
    """Each part of the objective: per word for `words`, else per unit."""
    outside = scores[0].word_labels.shape[1] - 1
    tags, labels = zip(*(word_targets(example, outside) for example in batch), strict=True)
    sums = {name: torch.zeros(()) for name in ("links", "labels", "kinds")}
    sums["boundaries"] = crf_loss([score.tags for score in scores], list(tags), transitions)
    for example, score in zip(batch, scores, strict=True):
        if example["units"]:
            gold = [[u["target"], u["label"], int(u.get("attacks", NO_KIND))] for u in example["units"]]
            target, label, kind = torch.tensor(gold).T
            sums["links"] += functional.cross_entropy(score.links, target, reduction="sum")
            sums["labels"] += functional.cross_entropy(score.labels, label, reduction="sum")
            sums["kinds"] += functional.cross_entropy(score.kinds, kind, KIND_WEIGHTS, reduction="sum")
    units = max(1, sum(len(example["units"]) for example in batch))
    words = functional.cross_entropy(torch.cat([score.word_labels for score in scores]), torch.cat(labels))
    return {"words": words} | {name: total / units for name, total in sums.items()}
