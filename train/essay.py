"""The `essay` model: a teacher learns the Argument Annotated Essays, and a small encoder learns from both."""

import argparse
import copy
import csv
import itertools
import json
import random
from dataclasses import replace
from pathlib import Path

from asides import Asides
from calibration import calibrate
from examples import MIDDLE, Document, Example, concatenated, examples, read, run_on
from export import Description, export
from fit import Plan, fit
from network import starting_network
from outputs import store_outputs
from teacher import teach
from unpacking import unpacked
from vocabulary import english

# As many of its twelve layers as fit a download of 25 MB.
ENCODER, LAYERS = "intfloat/e5-small-v2", 9
TEACHER = "FacebookAI/roberta-base"
TEACHER_PLAN = Plan(epochs=5, encoder_rate=5e-5, head_rate=1e-3, masking=0.04)
PLAN = Plan(epochs=10, encoder_rate=1.2e-4)
# Once the held-out essays have calibrated the model, it learns from them too.
LAST_PLAN = Plan(epochs=2, encoder_rate=4e-5, head_rate=4e-4, seed=2)
# Each epoch also has this many unlabelled paragraphs, and this many essays that were joined into one paragraph.
UNLABELLED, JOINED = 300, 80
LONGEST_JOINED = 470
DESCRIPTION = Description(
    languages=["en"],
    licence="Research use only, by the terms of its training data: see README.md beside this file.",
    shape="essay",
    layout=True,
    labels={"MajorClaim": "main", "Claim": "head", "Premise": "premise"},
)


def essays(corpus: Path, part: str) -> list[Path]:
    rows = csv.reader((corpus / "train-test-split.csv").read_text(encoding="utf-8-sig").splitlines(), delimiter=";")
    return [corpus / "brat-project-final" / f"{name}.ann" for name, its_part in rows if its_part == part]


def speeches(corpora: Path, work: Path) -> list[Document]:
    """TYPIC's counter-arguments, which are rich in attacks, with the units that the present model finds in them."""
    documents = []
    for file in sorted(unpacked(corpora / "typic" / "typic.tar.xz", work).glob("arguments/*/counter_arguments.json")):
        title = file.parent.name.partition("_")[2].replace("_", " ").capitalize()
        for speech in json.loads(file.read_text(encoding="utf-8")):
            documents.append({"id": speech["counter_argument_id"], "title": title, "text": speech["speech"]})
    parsed = work / "speeches.json"
    if not parsed.exists():
        parsed.write_text(json.dumps(run_on(documents, "parse")), encoding="utf-8")
    return read(parsed)


def joined(paragraphs: list[Example], rng: random.Random) -> Example:
    """An essay's first or last paragraphs, as many as fit the window, as one."""
    while len(paragraphs) > 1 and sum(len(part["tokens"]) for part in paragraphs) > LONGEST_JOINED:
        paragraphs = paragraphs[1:] if rng.random() < 0.5 else paragraphs[:-1]
    whole = concatenated([{**part, "units": []} for part in paragraphs])
    whole["title"] = paragraphs[0]["title"] if rng.random() < 0.6 else []
    whole["breaks"] = list(itertools.accumulate(len(part["words"]) for part in paragraphs))
    return whole


def train(options: argparse.Namespace) -> None:
    files = essays(options.essays, "TRAIN")
    held_out = files[9::10]
    vocabulary, labels = english(ENCODER), list(DESCRIPTION.labels)
    labelled = examples(read(*(file for file in files if file not in held_out)), vocabulary)
    unlabelled = examples(speeches(options.corpora, options.work), vocabulary)
    for example in unlabelled:
        example["is_unlabelled"], example["place"] = True, MIDDLE
    teach(TEACHER, labelled + unlabelled, labels, TEACHER_PLAN, options.work / "teacher.pt")
    unlabelled = [example for example in unlabelled if "teacher" in example]
    by_essay = [list(own) for _, own in itertools.groupby(labelled, lambda example: example["document"])]

    asides = Asides(vocabulary)

    def draw(rng: random.Random, more: list[Example]) -> list[Example]:
        others = rng.sample(unlabelled, UNLABELLED) + [joined(own, rng) for own in rng.sample(by_essay, JOINED)]
        return [asides.around(example, rng) for example in labelled + more] + others

    network = starting_network(ENCODER, vocabulary, labels, [], LAYERS)
    network.finds_breaks = True
    fit(network, lambda rng: draw(rng, []), PLAN, options.work / "essay.pt")
    export(copy.deepcopy(network), vocabulary, DESCRIPTION, options.work / "twin")
    description = replace(DESCRIPTION, temperature=calibrate(options.work / "twin", read(*held_out), options.work))

    rest = examples(read(*held_out), vocabulary)
    fit(network, lambda rng: draw(rng, 2 * rest), LAST_PLAN, options.work / "last.pt")
    export(network, vocabulary, description, options.out)
    store_outputs(network, vocabulary, description, options.out)
