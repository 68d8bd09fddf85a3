"""Trains the essay parser on the Argument Annotated Essays (version 2), and writes it quantised."""

import argparse
import csv
from pathlib import Path

import torch

from encoder import pretrained
from examples import argree, examples
from export import LABELS, export
from fit import fit
from network import Network
from outputs import store_outputs

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def essays(corpus: Path, part: str) -> list[Path]:
    rows = csv.reader((corpus / "train-test-split.csv").read_text(encoding="utf-8-sig").splitlines(), delimiter=";")
    return [corpus / "brat-project-final" / f"{name}.ann" for name, its_part in rows if its_part == part]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder with train-test-split.csv and brat-project-final/")
    parser.add_argument("--out", type=Path, default=Path("models/essay"), help="the model's folder")
    parser.add_argument("--work", type=Path, default=Path("target/train"), help="where a stopped run resumes from")
    parser.add_argument("--hold-out", action="store_true", help="leave out every tenth training essay, and score those")
    parser.add_argument("--test", action="store_true", help="score the 80 test essays at the end")
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()

    training = essays(options.corpus, "TRAIN")
    held_out = training[9::10] if options.hold_out else []
    torch.manual_seed(options.seed)
    encoder, shape, pieces = pretrained(ENCODER)
    options.work.mkdir(parents=True, exist_ok=True)
    vocabulary = options.work / "vocabulary.txt"
    vocabulary.write_text("\n".join(pieces), encoding="utf-8")
    paragraphs = examples([essay for essay in training if essay not in held_out], vocabulary, list(LABELS))

    network = Network(encoder, pieces, len(LABELS))
    checkpoint = options.work / f"{len(paragraphs)}-paragraphs-{options.epochs}-epochs-seed-{options.seed}.pt"
    fit(network, paragraphs, pieces.index("[MASK]"), options.epochs, options.seed, checkpoint)
    export(network, shape, pieces, options.out)
    store_outputs(network, vocabulary, options.out / "pytorch-outputs.json")
    for scored in (held_out, essays(options.corpus, "TEST") if options.test else []):
        if scored:
            print(argree("evaluate", *scored, "--model", options.out.resolve()))


if __name__ == "__main__":
    main()
