"""A model of a user's own annotations and labels."""

import argparse
import hashlib
import json
import math
from collections import Counter, defaultdict

from calibration import calibrate
from encoder import ENGLISH, MULTILINGUAL
from examples import ONLY, Example, Unit, connectives, examples, read
from export import Description, export
from fit import BATCH, Plan, fit
from network import starting_network
from schemes import fit_schemes
from vocabulary import english, unigrams

# A label has a level, and a corpus a shape, if this share of it fits.
MOSTLY = 0.95
# Fewer annotated documents than this are all needed for training.
ENOUGH_TO_HOLD_OUT = 20
LEAST_STEPS, LEAST_EPOCHS, MOST_EPOCHS = 400, 10, 60
LONGEST = 470


def level_of(unit: Unit, at: int) -> str:
    return "premise" if unit["target"] != at else "head" if unit["kind"] else "main"


def structure(paragraphs: list[Example]) -> tuple[str, dict[str, str]]:
    """The shape of the graphs, and each label's level in it."""
    levels: dict[str, Counter[str]] = defaultdict(Counter)
    roots: Counter[str] = Counter()
    for example in paragraphs:
        for at, unit in enumerate(example["units"]):
            levels[unit["label"]][level_of(unit, at)] += 1
            roots[example["document"]] += unit["kind"] is None

    def usual(counts: Counter[str]) -> str:
        [(level, count)] = counts.most_common(1)
        return level if count >= MOSTLY * counts.total() else "any"

    labels = {label: usual(counts) for label, counts in sorted(levels.items())}
    if set(labels.values()) == {"main", "head", "premise"}:
        return "essay", labels
    shape = "tree" if list(roots.values()).count(1) >= MOSTLY * len(roots) else "forest"
    is_parted = set(labels.values()) >= {"main", "premise"} or "any" in labels.values()
    return shape, {label: level if is_parted and level != "head" else "any" for label, level in labels.items()}


def train(options: argparse.Namespace) -> None:
    reading = ["--profile", options.profile] if options.profile else []
    documents = [own for own in read(*options.paths, *reading) if own.get("text") and own.get("annotations")]
    if not documents:
        raise SystemExit("There is no document with a text and an annotation to learn from.")
    held_out = documents[9::10] if len(documents) >= ENOUGH_TO_HOLD_OUT else []
    languages = options.languages.split(",")
    name = ENGLISH if languages == ["en"] else MULTILINGUAL
    vocabulary = english(name) if name == ENGLISH else unigrams(name, dict.fromkeys(languages, 1.0))
    found = examples([own for own in documents if own not in held_out], vocabulary, connectives(languages))
    paragraphs = [example for example in found if len(example["tokens"]) <= LONGEST]
    units = [unit for example in paragraphs for unit in example["units"]]
    if not units:
        raise SystemExit(f"There is no unit in a paragraph of at most {LONGEST} tokens to learn from.")
    for unit in units:
        unit["label"] = unit["label"] or "unit"
    shape, labels = structure(paragraphs)
    layout = any(example["place"] != ONLY or example["title"] for example in paragraphs)
    licence = "That of its training data; the starting weights are Apache-2.0."
    description = Description(languages, licence, shape, layout, labels, connectives=connectives(languages))
    print(
        f"{len(units)} units in {len(paragraphs)} paragraphs; {len(found) - len(paragraphs)} longer ones are left out"
    )
    print(f"{len(held_out)} documents are held out. The shape is {shape}, and the labels' levels are {labels}")

    enough = math.ceil(LEAST_STEPS * BATCH / len(paragraphs))
    plan = Plan(options.epochs or min(max(enough, LEAST_EPOCHS), MOST_EPOCHS), encoder_rate=1.2e-4)
    schemes = sorted(
        {u["scheme"] for own in paragraphs for at, u in enumerate(own["units"]) if u["scheme"] and u["target"] != at}
    )
    network = starting_network(name, vocabulary, list(labels), schemes)
    # Only a run on the same data is resumed.
    digest = hashlib.sha256(json.dumps([paragraphs, plan.epochs]).encode()).hexdigest()[:8]
    fit(network, lambda _: paragraphs, plan, options.work / f"run-{digest}.pt")
    fit_schemes(network, paragraphs)
    export(network, vocabulary, description, options.out)
    if held_out:
        calibrate(options.out, held_out, options.work)
    print(f"Try it: npx argree parse TEXT --model {options.out.resolve()}")
