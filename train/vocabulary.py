"""The part of a pretrained model's vocabulary that a parser keeps."""

import json
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import wordfreq
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

# Each token that names a paragraph's place starts as the vector of an ordinary word.
PLACES = {"[FIRST]": "introduction", "[MIDDLE]": "body", "[LAST]": "conclusion", "[ONLY]": "text"}
# Our names for the special tokens of RoBERTa and SentencePiece.
SPECIAL = {"<s>": "[CLS]", "</s>": "[SEP]", "<unk>": "[UNK]", "<mask>": "[MASK]"}
# How many of a language's most frequent words decide which pieces it needs.
WORDS = 150_000
# As many unigrams as fit a download of 35 MB.
PIECES = 48_000


@dataclass
class Vocabulary:
    pieces: list[str]
    # Each piece's row in the pretrained table.
    rows: list[int]
    # The log-probabilities of unigrams.
    scores: list[float] | None = None

    def text(self) -> str:
        if self.scores is None:
            return "\n".join(self.pieces)
        return "\n".join(f"{p}\t{round(100 * s)}" for p, s in zip(self.pieces, self.scores, strict=True))


def tokenizer(name: str) -> Any:
    source = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    source.padding = None
    return source.compile()


def keeping(source: Any, rows: list[int]) -> Vocabulary:
    pieces = [SPECIAL.get(piece, piece) for piece in map(source.id_to_token, rows)]
    places = [source.encode(f" {word}", add_special_tokens=False).ids[0] for word in PLACES.values()]
    return Vocabulary([*pieces, *PLACES], [*rows, *places])


def whole(name: str) -> Vocabulary:
    source = tokenizer(name)
    return keeping(source, list(range(source.get_vocab_size())))


def english(name: str) -> Vocabulary:
    """English needs neither BERT's reserved tokens nor the letters of other scripts."""

    def is_needed(piece: str) -> bool:
        foreign = any(c.isalpha() and not unicodedata.name(c, "").startswith("LATIN") for c in piece)
        return not foreign and not piece.startswith("[unused")

    source = tokenizer(name)
    return keeping(source, [row for row in range(source.get_vocab_size()) if is_needed(source.id_to_token(row))])


def unigrams(name: str, languages: dict[str, float]) -> Vocabulary:
    """The pieces that the languages' words need most often, by public word frequencies and a weight for each."""
    if unknown := set(languages) - set(wordfreq.available_languages()):
        raise SystemExit(f"There are no word frequencies for {', '.join(unknown)}; give codes such as de or fr.")
    source = tokenizer(name)
    entries = json.loads(Path(hf_hub_download(name, "tokenizer.json")).read_text(encoding="utf-8"))["model"]["vocab"]
    uses: dict[int, float] = defaultdict(float)
    for language, weight in languages.items():
        for word, frequency in list(wordfreq.get_frequency_dict(language).items())[:WORDS]:
            # The frequencies are of case-folded words. German nouns have capitals, and Japanese has no spaces.
            forms = {word: 1.0, word.capitalize(): 1.0 if language == "de" else 0.1}
            if "ss" in word and language == "de":
                forms |= {form.replace("ss", "ß"): 0.2 for form in forms}
            for form, share in ({f"、{word}": 1.0} if language == "ja" else forms).items():
                for row in source.encode(form, add_special_tokens=False).ids:
                    uses[row] += weight * share * frequency

    def is_basic(piece: str) -> bool:
        """Single letters let any word be spelt; short numbers and punctuation are in no word list."""
        bare = piece.removeprefix("▁")
        is_common = len(bare) <= 1 and (bare < "\u0180" or "\u0400" <= bare < "\u0460" or "\u2010" <= bare < "\u2030")
        is_japanese = len(bare) == 1 and "\u3001" <= bare < "\u3100"
        return piece in SPECIAL or is_common or is_japanese or (bare.isascii() and bare.isdigit() and len(bare) < 3)

    basic = [row for row, (piece, _) in enumerate(entries) if is_basic(piece)]
    rows = sorted(list(dict.fromkeys(basic + sorted(uses, key=lambda row: -uses[row])))[: PIECES - len(PLACES)])
    vocabulary = keeping(source, rows)
    vocabulary.scores = [entries[row][1] for row in vocabulary.rows]
    return vocabulary
