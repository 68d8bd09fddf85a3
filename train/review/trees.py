"""Fits the review assistant's boosted trees to the examples of examples.mjs, and writes its model."""

import json
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import xgboost
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict

# A word of a reference gets a weight if it is in this many lists, and keeps it if it is of this many thousandths.
FEWEST_USES = 25
LEAST_WEIGHT = 2

SETTINGS: dict[str, dict[str, Any]] = {
    "part": {"objective": "binary:logistic", "max_depth": 5, "eta": 0.15, "rounds": 120},
    "order": {
        "objective": "rank:pairwise",
        "lambdarank_pair_method": "mean",
        "lambdarank_num_pair_per_sample": 4,
        "max_depth": 4,
        "eta": 0.1,
        "rounds": 120,
    },
    "cited": {"objective": "binary:logistic", "max_depth": 3, "eta": 0.04, "rounds": 200, "min_child_weight": 8},
    "salience": {"objective": "reg:logistic", "max_depth": 3, "eta": 0.04, "rounds": 200, "min_child_weight": 8},
}


@dataclass
class Examples:
    features: np.ndarray
    targets: np.ndarray
    lists: np.ndarray
    groups: np.ndarray
    tokens: list[list[str]]


def load(path: Path) -> dict[str, Examples]:
    rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    for number, line in enumerate(path.read_text().splitlines()):
        own = json.loads(line)
        if own["split"] == "training":
            rows[own["task"]] += [
                (row["features"], row["target"], number, own["group"], row.get("tokens", [])) for row in own["rows"]
            ]
    tasks = {}
    for task, all_rows in rows.items():
        features, targets, lists, groups, tokens = zip(*all_rows, strict=True)
        arrays = np.array(features, dtype=np.float32), np.array(targets), np.array(lists), np.array(groups)
        tasks[task] = Examples(*arrays, list(tokens))
    return tasks


def earliness(examples: Examples) -> dict[str, int]:
    """Weighs the words of references, and adds each row's sum as a feature: out of fold, as new papers will have it."""
    words = CountVectorizer(analyzer=list, min_df=FEWEST_USES, dtype=np.float32)
    counts, centred = words.fit_transform(examples.tokens), examples.targets - 0.5
    ridge = Ridge(alpha=200, fit_intercept=False)
    sums = cross_val_predict(ridge, counts, centred, groups=examples.groups, cv=GroupKFold(8))
    examples.features = np.column_stack([examples.features, sums])
    weights = np.rint(1000 * ridge.fit(counts, centred).coef_).astype(int).tolist()
    pairs = zip(words.get_feature_names_out(), weights, strict=True)
    return {word: weight for word, weight in pairs if abs(weight) >= LEAST_WEIGHT}


def fit(task: str, examples: Examples) -> xgboost.Booster:
    settings = {"subsample": 0.8, "colsample_bytree": 0.6, "seed": 1, **SETTINGS[task]}
    data = xgboost.DMatrix(examples.features, examples.targets)
    if task == "order":
        data.set_info(qid=examples.lists, label=np.rint(30 * examples.targets))
    if task == "part":
        data.set_weight(np.where(examples.targets > 0, 1 / examples.targets.mean() - 1, 1))
    return xgboost.train({k: v for k, v in settings.items() if k != "rounds"}, data, settings["rounds"])


def exported(booster: xgboost.Booster, examples: Examples) -> dict[str, Any]:
    def node(own: dict[str, Any]) -> Any:
        if "leaf" in own:
            return round(own["leaf"], 4)
        branches = {child["nodeid"]: node(child) for child in own["children"]}
        feature, below = int(own["split"][1:]), int(own["missing"] == own["yes"])
        return [feature, own["split_condition"], below, branches[own["yes"]], branches[own["no"]]]

    def value(own: Any, row: np.ndarray) -> float:
        while isinstance(own, list):
            is_below = own[2] if np.isnan(row[own[0]]) else row[own[0]] < np.float32(own[1])
            own = own[3] if is_below else own[4]
        return float(own)

    trees = [node(json.loads(tree)) for tree in booster.get_dump(dump_format="json")]
    sample = examples.features[:: len(examples.features) // 50]
    margins = booster.predict(xgboost.DMatrix(sample), output_margin=True)
    bases = margins - np.array([sum(value(tree, row) for tree in trees) for row in sample])
    assert np.ptp(bases) < 0.01, "the exported trees differ from the fitted ones"
    return {"base": round(float(bases.mean()), 4), "trees": trees}


def main() -> None:
    tasks = load(Path(sys.argv[1]))
    model: dict[str, Any] = {"format": "argree-review-model/1", "earliness": earliness(tasks["order"])}
    for task, examples in tasks.items():
        print(f"{task}: {len(examples.targets):,} rows of {len(set(examples.groups)):,} papers")
        model[task] = exported(fit(task, examples), examples)
    Path(sys.argv[2]).write_text(json.dumps(model, ensure_ascii=False, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
