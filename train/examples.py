"""The examples that `argree examples` prints; src/parser/examples.rs describes the fields."""

import copy
import json
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NotRequired, TypedDict

from vocabulary import Vocabulary

# A paragraph's place.
MIDDLE, ONLY = 1, 3
# A target that is not known, so that nothing is learnt from it.
UNKNOWN = -100

Document = dict[str, Any]


class Unit(TypedDict):
    marker: int
    start: int
    proposition: int
    end: int
    label: str
    target: int
    kind: str | None
    scheme: str | None


class Example(TypedDict):
    document: str
    place: int
    title: list[int]
    tokens: list[int]
    words: list[int]
    edges: list[int]
    units: list[Unit]
    texts: list[str]
    language: NotRequired[str]
    # Of paragraphs that were joined: the word that began each. Nothing else is learnt from such an example.
    breaks: NotRequired[list[int]]
    # The units are a parser's guess, so only the teacher is learnt from.
    is_unlabelled: NotRequired[bool]
    teacher: NotRequired[Any]


def concatenated(parts: list[Example]) -> Example:
    """One paragraph of several, of which at most one has units."""
    whole = Example(document="", place=ONLY, title=[], tokens=[], words=[], edges=[], units=[], texts=[])
    for part in parts:
        for unit in map(copy.copy, part["units"]):
            for edge in ("marker", "start", "proposition", "end"):
                unit[edge] += len(whole["words"])
            whole["units"].append(unit)
        whole["words"] += [len(whole["tokens"]) + first for first in part["words"]]
        whole["tokens"] += part["tokens"]
        whole["edges"] += part["edges"]
    return whole


def argree(*arguments: str | Path) -> str:
    """What the built command line prints. Where it fails, it has said why."""
    command = ["node", str(Path(__file__).parents[1] / "pkg" / "cli.js"), *map(str, arguments)]
    done = subprocess.run(command, check=False, stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode != 0:
        raise SystemExit(done.returncode)
    return done.stdout


def read(*arguments: str | Path) -> list[Document]:
    documents: list[Document] = json.loads(argree("convert", *arguments, "--to", "argree")).get("documents", [])
    return documents


def write_corpus(documents: list[Document], file: Path) -> None:
    file.write_text(json.dumps({"format": "argree/1", "documents": documents}), encoding="utf-8")


def connectives(languages: Iterable[str]) -> list[str]:
    lists = json.loads(Path(__file__).with_name("connectives.json").read_text(encoding="utf-8"))
    return [connective for language in languages for connective in lists.get(language, [])]


def run_on(documents: list[Document], command: str, *options: str | Path, **files: str) -> Any:
    """The JSON that a command prints for some documents. Each of `files` is the text of a file for that option."""
    with TemporaryDirectory() as folder:
        write_corpus(documents, Path(folder, "corpus.json"))
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        named = [f"--{name}={Path(folder, name)}" for name in files]
        return json.loads(argree(command, Path(folder, "corpus.json"), "--json", *options, *named))


def examples(documents: list[Document], vocabulary: Vocabulary, markers: Iterable[str] = ()) -> list[Example]:
    found: list[Example] = run_on(documents, "examples", vocabulary=vocabulary.text(), connectives="\n".join(markers))
    return found
