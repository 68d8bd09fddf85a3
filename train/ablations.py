"""Kuribayashi et al.'s two ablations. As in their paper, the encoder is frozen.

Each variant is an ordinary model, so that `argree evaluate` scores it.
"""

import argparse
import copy
from dataclasses import replace
from pathlib import Path
from statistics import mean

import essay
import multilingual
from encoder import ENGLISH
from examples import Document, Example, connectives, examples, read, run_on
from export import Description, export
from fit import Plan, fit
from network import starting_network
from short_arguments import as_claims_and_premises, test_folds
from vocabulary import Vocabulary, english

VARIANTS = ("whole", "no marker split", "no LSTM-minus")
COLUMNS = ("link", "linkType", "unitType")
EPOCHS = {"essay": 8, "tree": 30}


def with_markers_inside(documents: list[Document], vocabulary: Vocabulary) -> list[Document]:
    """Each unit grows to the start of its marker."""
    grown, found = copy.deepcopy(documents), examples(documents, vocabulary)
    for document in grown:
        markers = [
            "".join(example["texts"][1 + unit["marker"] : 1 + unit["start"]]).replace(" ", "")
            for example in found
            if example["document"] == document["id"]
            for unit in example["units"]
        ]
        units = sorted(document["annotations"][0]["units"], key=lambda unit: unit["start"])
        for unit, marker in zip(units, markers, strict=True):
            unit.pop("text", None)
            for letter in reversed(marker):
                unit["start"] = document["text"].rindex(letter, 0, unit["start"])
    return grown


def scores(variant: str, parts: list[list[Document]], description: Description, work: Path) -> list[float]:
    """Trains on the first of `parts`, and scores the second."""
    vocabulary = english(ENGLISH)
    if variant == "no marker split":
        description = replace(description, connectives=[])
        parts = [with_markers_inside(documents, vocabulary) for documents in parts]
    found: list[Example] = examples(parts[0], vocabulary, description.connectives)
    paragraphs = found if description.shape == "essay" else as_claims_and_premises(found)
    network = starting_network(ENGLISH, vocabulary, list(description.labels), [])
    network.freeze_encoder()
    if variant == "no LSTM-minus":
        for lstm in (network.marker_lstm, network.proposition_lstm):
            for weights in lstm.parameters():
                weights.requires_grad_(False).zero_()
    work.mkdir(exist_ok=True)
    fit(network, lambda _: paragraphs, Plan(EPOCHS[description.shape], encoder_rate=0, masking=0), work / "heads.pt")
    export(network, vocabulary, description, work)
    measured = run_on(parts[1], "evaluate", "--model", work.resolve())
    return [100 * measured[column] for column in COLUMNS]


def train(options: argparse.Namespace) -> None:
    essays = [read(*essay.essays(options.essays, part)) for part in ("TRAIN", "TEST")]
    texts = read(options.corpora / "microtexts" / "en")
    folds = [
        [[text for text in texts if (text["id"] in fold) == is_test] for is_test in (False, True)]
        for fold in test_folds(options.corpora)
    ]
    short = replace(multilingual.DESCRIPTION, languages=["en"], connectives=connectives(["en"]))
    for corpus, splits, description in (("microtexts", folds, short), ("essays", [essays], essay.DESCRIPTION)):
        for variant in VARIANTS:
            runs = [
                scores(variant, parts, description, options.work / f"{corpus} {variant} {number}")
                for number, parts in enumerate(splits)
            ]
            print(f"{corpus}, {variant}:", " / ".join(f"{mean(column):.1f}" for column in zip(*runs, strict=True)))
