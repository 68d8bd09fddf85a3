"""Trains a parser on the CPU, and writes it quantised. A stopped run resumes when its command is given again."""

import argparse
from pathlib import Path

import torch

import ablations
import essay
import multilingual
import own

ESSAYS = "the Argument Annotated Essays: the folder with train-test-split.csv and brat-project-final/"
CORPORA = "a folder of the other corpora, laid out as docs/training.md says"


def main() -> None:
    parser = argparse.ArgumentParser(prog="npm run train --", description=__doc__)
    recipes = parser.add_subparsers(required=True)

    def recipe(name: str, summary: str | None, train: object) -> argparse.ArgumentParser:
        added = recipes.add_parser(name, help=(summary or "").partition("\n")[0], description=summary)
        added.add_argument("--work", type=Path, default=Path("target/train", name), help="where checkpoints are kept")
        added.set_defaults(train=train)
        return added

    command = recipe("own", own.__doc__, own.train)
    command.add_argument("paths", nargs="+", type=Path, help="annotations, in any format that argree reads")
    command.add_argument("--out", type=Path, required=True, help="the model's folder")
    command.add_argument("--languages", default="en", help="such as en (the default), or de,fr")
    command.add_argument("--profile", help="to map labels and relations as they are read")
    command.add_argument("--epochs", type=int, help="by default 10, or more for a small corpus")

    command = recipe("essay", essay.__doc__, essay.train)
    command.add_argument("essays", type=Path, help=ESSAYS)
    command.add_argument("corpora", type=Path, help=CORPORA)
    command.add_argument("--out", type=Path, default=Path("models/essay"))

    command = recipe("multilingual", multilingual.__doc__, multilingual.train)
    command.add_argument("corpora", type=Path, help=CORPORA)
    command.add_argument("--out", type=Path, default=Path("models/multilingual"))
    command.add_argument("--folds", action="store_true", help="also train a model for each of the five folds")

    command = recipe("ablations", ablations.__doc__, ablations.train)
    command.add_argument("essays", type=Path, help=ESSAYS)
    command.add_argument("corpora", type=Path, help=CORPORA)

    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    options.train(options)


if __name__ == "__main__":
    main()
