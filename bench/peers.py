"""Runs the Python peers. Reads one JSON request a line, and answers each with a value and the median time in ms."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import krippendorff
import numpy as np
import pandas as pd
from crowdkit.aggregation import MACE, DawidSkene
from irrCAC.raw import CAC
from nltk.metrics import AnnotationTask, interval_distance, jaccard_distance, masi_distance
from pyannote.core import Segment
from pygamma_agreement import CombinedCategoricalDissimilarity, Continuum, ShuffleContinuumSampler
from rouge_score.rouge_scorer import RougeScorer

Request = dict[str, Any]
# A job is prepared untimed, in the form of input that suits its peer best.
Job = Callable[[], Any]


def matrix(request: Request) -> Any:
    table = np.full((max(request["annotators"]) + 1, max(request["items"]) + 1), np.nan)
    table[request["annotators"], request["items"]] = request["values"]
    return table


def alpha_from_matrix(request: Request) -> Job:
    table = matrix(request)
    return lambda: krippendorff.alpha(table, level_of_measurement=request.get("level", "nominal"))


def alpha_from_counts(request: Request) -> Job:
    counts = np.zeros((max(request["items"]) + 1, max(request["values"]) + 1), dtype=np.int64)
    np.add.at(counts, (request["items"], request["values"]), 1)
    return lambda: krippendorff.alpha(value_counts=counts, level_of_measurement="nominal")


def bootstrap(request: Request) -> Job:
    table, rng = matrix(request), np.random.default_rng(0)
    counts = np.stack([(table == value).sum(axis=0) for value in np.unique(request["values"])], axis=1)

    def resample() -> Any:
        drawn = counts[rng.integers(len(counts), size=len(counts))]
        return krippendorff.alpha(value_counts=drawn, level_of_measurement="nominal")

    return lambda: np.percentile([resample() for _ in range(1000)], [2.5, 97.5]).tolist()


def nltk(request: Request) -> Job:
    distances = {"interval": interval_distance, "jaccard": jaccard_distance, "masi": masi_distance}
    values = [frozenset(value) if isinstance(value, list) else value for value in request["values"]]
    rows = list(zip(request["annotators"], request["items"], values, strict=True))
    options = {"distance": distances[request["distance"]]} if "distance" in request else {}
    return lambda: getattr(AnnotationTask(rows, **options), request["method"])()


def irrcac(request: Request) -> Job:
    table = pd.DataFrame(matrix(request).T).dropna(how="all")
    peer = CAC(table, weights=request.get("weights", "identity"), digits=12)
    return lambda: getattr(peer, request["method"])()["est"][request.get("field", "coefficient_value")]


def pygamma(request: Request) -> Job:
    continuum = Continuum()
    for work in request["annotations"]:
        for unit in work["units"]:
            continuum.add(work["annotator"], Segment(unit["start"], unit["end"]), unit["label"])
    costs, sampler = CombinedCategoricalDissimilarity(alpha=1, beta=1), ShuffleContinuumSampler()

    def run() -> Any:
        np.random.seed(0)
        result = continuum.compute_gamma(costs, n_samples=request["samples"], sampler=sampler, fast=request["fast"])
        return [float(result.observed_disorder), float(result.gamma)]

    return run


def crowdkit(request: Request) -> Job:
    rows = pd.DataFrame({"task": request["items"], "worker": request["annotators"], "label": request["values"]})
    rounds = request["iterations"]
    model = DawidSkene(rounds, tol=-np.inf) if request["method"] == "dawid-skene" else MACE(1, rounds)
    return lambda: model.fit_predict(rows).sort_index().tolist()


def rouge(request: Request) -> Job:
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"])
    return lambda: [part for own in scorer.score(request["reference"], request["candidate"]).values() for part in own]


PEERS = [alpha_from_matrix, alpha_from_counts, bootstrap, nltk, irrcac, pygamma, crowdkit, rouge]
JOBS = {job.__name__: job for job in PEERS}

for line in sys.stdin:
    asked = json.loads(line)
    job, times = JOBS[asked["job"]](asked), []
    for _ in range(asked.get("rounds", 1)):
        started = time.perf_counter()
        value = job()
        times.append(1000 * (time.perf_counter() - started))
    print(json.dumps({"value": value, "ms": statistics.median(times)}), flush=True)
