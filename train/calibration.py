"""Chooses a written model's temperature."""

import json
from pathlib import Path

from examples import Document, argree, run_on, write_corpus

TEMPERATURES = (1.0, 1.25, 1.5, 2.0, 2.5, 3.0)


def set_temperature(folder: Path, temperature: float) -> None:
    file = folder / "manifest.json"
    manifest = json.loads(file.read_text(encoding="utf-8")) | {"temperature": temperature}
    file.write_text(json.dumps(manifest, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def calibrate(folder: Path, held_out: list[Document], work: Path) -> float:
    """Takes the temperature with the least calibration error on documents that were not trained on, and scores them."""

    def error(temperature: float) -> float:
        set_temperature(folder, temperature)
        return float(run_on(held_out, "evaluate", "--model", folder.resolve())["calibrationError"] or 0)

    best = min(TEMPERATURES, key=error)
    set_temperature(folder, best)
    write_corpus(held_out, work / "held-out.json")
    print(argree("evaluate", work / "held-out.json", "--model", folder.resolve()))
    return best
