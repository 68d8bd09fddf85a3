"""The public corpora that the `multilingual` model learns from, as documents."""

import json
from pathlib import Path

from examples import UNKNOWN, Document, Example, read

# This file is not well-formed.
BROKEN = "micro_b002.xml"
FOLDS = 5


def microtexts(corpora: Path) -> dict[str, list[Document]]:
    """Part 1 by language, with the schemes that another corpus gives its links."""
    translated = sorted((corpora / "microtexts-ru" / "translated_part1_human").glob("*.xml"))
    versions = {
        "en": read(corpora / "microtexts" / "en"),
        "de": read(corpora / "microtexts" / "de"),
        "ru": read(*(file for file in translated if file.name != BROKEN)),
    }
    named = {opening(document): document for document in read(corpora / "microtexts-schemes-ova2" / "graphs")}
    schemes = {own["id"]: schemes_of(own, named[opening(own)]) for own in versions["en"] if opening(own) in named}
    for document in (document for documents in versions.values() for document in documents):
        for argument in document["annotations"][0]["arguments"]:
            scheme = schemes.get(document["id"], {}).get(argument["premises"][0])
            if scheme and argument["kind"] == "support":
                argument["scheme"] = scheme
    return versions


def opening(document: Document) -> str:
    return "".join(filter(str.isalpha, document["text"]))[:40]


def schemes_of(document: Document, named: Document) -> dict[str, str]:
    """For the id of each premise in `document`, the scheme of the unit at the same place in `named`."""
    theirs = named["annotations"][0]
    schemes = {premise: own.get("scheme") for own in theirs["arguments"] for premise in own["premises"]}
    return {
        unit["id"]: scheme
        for unit in document["annotations"][0]["units"]
        for other in theirs["units"]
        if (scheme := schemes.get(other["id"]))
        and unit["start"] < (other.get("start", 0) + other.get("end", 0)) / 2 < unit["end"]
    }


def test_folds(corpora: Path) -> list[list[str]]:
    file = corpora / "microtexts" / "folds" / "peldszus-stede-2015-folds.json"
    folds: list[list[str]] = json.loads(file.read_text(encoding="utf-8"))
    return folds[:FOLDS]


def second_part(corpora: Path) -> dict[str, list[Document]]:
    """Part 2 by language, with model-labelled schemes."""
    versions = {
        "en": read(corpora / "microtexts-part2" / "corpus"),
        "ru": read(corpora / "microtexts-ru" / "translated_part2_human"),
    }
    labelled = json.loads(Path(__file__).with_name("schemes.json").read_text(encoding="utf-8"))["links"]
    schemes = {f"micro_{link}": scheme for scheme, links in labelled.items() for link in links}
    for document in (document for documents in versions.values() for document in documents):
        for argument in document["annotations"][0]["arguments"]:
            if scheme := schemes.get(f"{document['id']} {argument['id']}"):
                argument["scheme"] = scheme
    return versions


def as_claims_and_premises(examples: list[Example]) -> list[Example]:
    """Labels units by their place in the graph, and leaves out the paragraphs that have no link."""
    for example in examples:
        targets = {unit["target"] for at, unit in enumerate(example["units"]) if unit["target"] != at}
        for at, unit in enumerate(example["units"]):
            unit["label"] = "premise" if unit["kind"] else "claim" if at in targets else ""
            # It stands alone, or its conclusion is implicit.
            if unit["target"] == at and unit["label"] != "claim":
                unit["target"] = UNKNOWN
    return [example for example in examples if any(unit["label"] == "claim" for unit in example["units"])]
