"""Greetings, thanks and signposts. The corpora have next to none, so a model would otherwise take them for units."""

import json
import random
from pathlib import Path

from examples import Example, concatenated, examples
from vocabulary import Vocabulary

# The share of paragraphs that get an aside, at either end.
SHARE = 0.06


class Asides:
    def __init__(self, vocabulary: Vocabulary) -> None:
        def prepared(texts: list[str]) -> list[Example]:
            nothing = [{"annotator": "none", "units": []}]
            return examples([{"id": text, "text": text, "annotations": nothing} for text in texts], vocabulary)

        lists = json.loads(Path(__file__).with_name("asides.json").read_text(encoding="utf-8"))
        self.ends = {language: [prepared(own["opening"]), prepared(own["closing"])] for language, own in lists.items()}

    def around(self, example: Example, rng: random.Random) -> Example:
        ends = self.ends[example.get("language", "en")]
        before, after = (rng.sample(own, rng.choice([1, 1, 2])) if rng.random() < SHARE else [] for own in ends)
        if not before and not after:
            return example
        whole = concatenated([*before, example, *after])
        whole["place"], whole["title"] = example["place"], example["title"]
        return whole
