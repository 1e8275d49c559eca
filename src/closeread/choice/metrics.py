"""Accuracy, macro and weighted F1 over the option positions, and mean reciprocal rank."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Ranked(NamedTuple):
    label: int
    chosen: int
    rank: int  # of the right option, from 1


def rank(labels: Sequence[int], scores: Sequence[Sequence[float]]) -> list[Ranked]:
    """Of options with equal scores, the earlier one ranks higher."""
    rankings = [np.argsort(-np.asarray(some), kind="stable").tolist() for some in scores]
    return [
        Ranked(label, ranking[0], ranking.index(label) + 1)
        for ranking, label in zip(rankings, labels, strict=True)
    ]


def percentages(items: Sequence[Ranked]) -> dict[str, float]:
    gold, chosen = Counter(one.label for one in items), Counter(one.chosen for one in items)
    hits = Counter(one.label for one in items if one.rank == 1)
    f1 = {c: 2 * hits[c] / (gold[c] + chosen[c]) for c in gold.keys() | chosen.keys()}
    shares = {
        "accuracy": hits.total() / len(items),
        "macro_f1": sum(f1.values()) / len(f1),
        "weighted_f1": sum(f1[c] * count for c, count in gold.items()) / len(items),
        "mrr": sum(1 / one.rank for one in items) / len(items),
    }
    return {name: 100 * share for name, share in shares.items()}


def summarise(labels: Sequence[int], scores: Sequence[Sequence[float]]) -> dict[str, float]:
    found = percentages(rank(labels, scores))
    return {"items": len(labels)} | {name: round(value, 2) for name, value in found.items()}
