"""The `multilingual` model: it learns from other corpora first, and then from the microtexts in three languages."""

import argparse
import copy
import random
from collections import Counter
from pathlib import Path

from asides import Asides
from calibration import calibrate
from encoder import MULTILINGUAL
from examples import Document, Example, connectives, examples, read, write_corpus
from export import Description, export
from fit import Plan, fit
from network import Network, starting_network
from outputs import store_outputs
from schemes import fit_schemes
from short_arguments import as_claims_and_premises, microtexts, second_part, test_folds
from unpacking import unpacked
from vocabulary import unigrams

# The weight of each language in choosing the pieces that fit the download.
LANGUAGES = {"en": 1.0, "de": 1.0, "ru": 1.0, "ja": 0.15}
FIRST_PLAN = Plan(epochs=6, encoder_rate=1.2e-4)
SECOND_PLAN = Plan(epochs=5, encoder_rate=8e-5, head_rate=8e-4)
LEAST_USES_OF_A_SCHEME = 4
LONGEST = 300
DESCRIPTION = Description(
    languages=list(LANGUAGES),
    licence="Non-commercial use only, by the terms of its training data: see README.md beside this file.",
    shape="tree",
    layout=False,
    labels={"claim": "main", "premise": "premise"},
    connectives=connectives(LANGUAGES),
)


def train(options: argparse.Namespace) -> None:
    corpora, work = options.corpora, options.work
    vocabulary = unigrams(MULTILINGUAL, LANGUAGES)

    def prepared(documents: list[Document], language: str = "en") -> list[Example]:
        found = as_claims_and_premises(examples(documents, vocabulary, DESCRIPTION.connectives))
        return [{**example, "language": language} for example in found if len(example["tokens"]) <= LONGEST]

    versions, second = microtexts(corpora), second_part(corpora)
    held_out = second["en"][4::5]
    unseen = {document["id"] for document in held_out}
    crowd = [
        own for language in second for own in prepared(second[language], language) if own["document"] not in unseen
    ]
    comments = prepared(read(unpacked(corpora / "cdcp" / "cdcp.tar.xz", work) / "train"))
    abstracts = prepared(read(corpora / "iaa-sciarg-cl" / "training.tsv"))
    first = [example for language in versions for example in prepared(versions[language], language)]
    uses = Counter(
        own.get("scheme") for text in versions["en"] + second["en"] for own in text["annotations"][0]["arguments"]
    )
    schemes = [scheme for scheme, count in uses.most_common() if scheme and count >= LEAST_USES_OF_A_SCHEME]

    base = starting_network(MULTILINGUAL, vocabulary, list(DESCRIPTION.labels), schemes)
    fit(base, lambda rng: crowd + rng.sample(comments, 130) + rng.sample(abstracts, 80), FIRST_PLAN, work / "base.pt")

    asides = Asides(vocabulary)

    def finish(name: str, left_out: list[str], folder: Path) -> Network:
        kept = [example for example in first if example["document"] not in left_out]

        def draw(rng: random.Random) -> list[Example]:
            drawn = kept + rng.sample(crowd, 80) + rng.sample(comments, 16) + rng.sample(abstracts, 16)
            return [asides.around(example, rng) for example in drawn]

        network = copy.deepcopy(base)
        fit(network, draw, SECOND_PLAN, work / f"{name}.pt")
        fit_schemes(network, kept + crowd)
        export(network, vocabulary, DESCRIPTION, folder)
        calibrate(folder, held_out, work)
        return network

    for number, fold in enumerate(test_folds(corpora) if options.folds else [], 1):
        finish(f"fold-{number}", fold, work / f"fold-{number}")
        for language, documents in versions.items():
            write_corpus([own for own in documents if own["id"] in fold], work / f"fold-{number}" / f"{language}.json")
    store_outputs(finish("multilingual", [], options.out), vocabulary, DESCRIPTION, options.out)
