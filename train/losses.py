"""The training objective."""

from collections import defaultdict

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from examples import UNKNOWN, Example
from network import Network, Scores

OUTSIDE, BEGIN, INSIDE = range(3)
IMPOSSIBLE = -1e4

# The paper's weights for links, labels and kinds.
WEIGHTS = {
    "links": 0.5,
    "labels": 0.25,
    "kinds": 0.25,
    "sides": 0.15,
    "boundaries": 0.25,
    "words": 0.25,
    "breaks": 0.5,
    "teacher": 1.0,
    "vectors": 1.0,
}
# Attacks are rare, and macro-F1 weighs the two kinds alike.
ATTACK_WEIGHT = torch.tensor(2.5)
# Logits are divided by it when they are compared with a teacher's.
SOFTENING = 2.0


def index(names: list[str], name: str | None) -> int:
    return names.index(name) if name in names else UNKNOWN


def word_targets(example: Example, names: list[str]) -> tuple[Tensor, Tensor]:
    tags = torch.full((len(example["words"]),), OUTSIDE)
    labels = torch.full_like(tags, len(names))
    for unit in example["units"]:
        tags[unit["start"] : unit["end"]] = INSIDE
        tags[unit["start"]] = BEGIN
        labels[unit["start"] : unit["end"]] = index(names, unit["label"])
    return tags, labels


def is_against(example: Example, unit: int) -> bool:
    """Whether an odd number of attacks lead from a unit to the thesis."""
    path = []
    while unit != UNKNOWN and unit not in path:
        path.append(unit)
        unit = example["units"][unit]["target"]
    return sum(example["units"][step]["kind"] == "attack" for step in path) % 2 == 1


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


def binary(logits: Tensor, truth: list[bool], weight: Tensor | None = None) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits, torch.tensor(truth).float(), pos_weight=weight, reduction="sum"
    )


def unit_losses(network: Network, example: Example, scores: Scores) -> dict[str, Tensor]:
    def entropy(logits: Tensor, truth: list[int]) -> Tensor:
        return functional.cross_entropy(logits, torch.tensor(truth), ignore_index=UNKNOWN, reduction="sum")

    units = example["units"]
    targets = [unit["target"] for unit in units]
    relations = scores.relations[range(len(units)), [max(target, 0) for target in targets]]
    kinds = [at for at, unit in enumerate(units) if unit["kind"] in ("support", "attack")]
    return {
        "links": entropy(scores.links, targets),
        "labels": entropy(scores.labels, [index(network.label_names, unit["label"]) for unit in units]),
        "kinds": binary(relations[kinds, 0], [units[at]["kind"] == "attack" for at in kinds], ATTACK_WEIGHT),
        "sides": binary(scores.sides[kinds], [is_against(example, at) for at in kinds], ATTACK_WEIGHT),
    }


def divergence(student: Tensor, teacher: Tensor) -> Tensor:
    """For each row of logits."""
    ours, theirs = (student / SOFTENING).log_softmax(-1), (teacher / SOFTENING).log_softmax(-1)
    return SOFTENING**2 * (theirs.exp() * (theirs - ours)).sum(-1)


def imitation(student: Scores, teacher: Scores) -> Tensor:
    """How far the logits are from the teacher's. A link's kind counts as much as the teacher believes in the link."""

    def two_way(ours: Tensor, theirs: Tensor) -> Tensor:
        return divergence(functional.pad(ours[..., None], (1, 0)), functional.pad(theirs[..., None], (1, 0)))

    words = divergence(student.tags, teacher.tags) + divergence(student.word_labels, teacher.word_labels)
    total = 0.01 * words.sum()
    if len(student.labels) > 0:
        kinds = (two_way(student.relations[..., 0], teacher.relations[..., 0]) * teacher.links.softmax(1)).sum(1)
        units = 0.4 * divergence(student.links, teacher.links) + 0.25 * divergence(student.labels, teacher.labels)
        total = total + (units + 0.4 * kinds + 0.2 * two_way(student.sides, teacher.sides)).sum()
    return total


def losses(network: Network, batch: list[Example], scores: list[Scores]) -> dict[str, Tensor]:
    """Each part of the objective, per unit; `words` and `vectors` per word."""
    sums: dict[str, Tensor] = defaultdict(lambda: torch.zeros(()))
    emissions, tags = [], []
    for example, score in zip(batch, scores, strict=True):
        if "teacher" in example:
            sums["teacher"] += imitation(score, example["teacher"])
            guessed = network.teacher_vectors(score.words)
            sums["vectors"] += (1 - functional.cosine_similarity(guessed, example["teacher"].words.float())).sum()
        if "breaks" in example:
            starts = [word for word, edge in enumerate(example["edges"]) if edge & 1 and word > 0]
            sums["breaks"] += binary(score.breaks[starts], [word in example["breaks"] for word in starts])
        elif not example.get("is_unlabelled"):
            word_tags, word_labels = word_targets(example, network.label_names)
            emissions.append(score.tags)
            tags.append(word_tags)
            sums["words"] += functional.cross_entropy(score.word_labels, word_labels, reduction="sum")
            for name, loss in (unit_losses(network, example, score) if example["units"] else {}).items():
                sums[name] += loss
    if tags:
        sums["boundaries"] = crf_loss(emissions, tags, network.transitions)
    units = max(len(batch), sum(len(example["units"]) for example in batch))
    words = sum(len(example["words"]) for example in batch)
    return {name: total / (words if name in ("words", "vectors") else units) for name, total in sums.items()}
