"""The examples that `argree examples` prints; src/parser/examples.rs describes the fields."""

import json
import subprocess
from pathlib import Path
from typing import NotRequired, TypedDict


class Unit(TypedDict):
    marker: int
    start: int
    end: int
    label: int
    target: int
    attacks: NotRequired[bool]


class Example(TypedDict):
    document: str
    place: int
    title: list[int]
    tokens: list[int]
    words: list[int]
    edges: list[int]
    units: list[Unit]


def argree(*arguments: str | Path) -> str:
    """What the built command line prints."""
    command = ["node", str(Path(__file__).parents[1] / "pkg" / "cli.js"), *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def examples(files: list[Path], vocabulary: Path, labels: list[str]) -> list[Example]:
    found: list[Example] = json.loads(
        argree("examples", *files, "--vocabulary", vocabulary, "--labels", ",".join(labels))
    )
    return found
