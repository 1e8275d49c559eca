"""Accuracy, macro and weighted F1 over the option positions, and mean reciprocal rank."""

from collections import Counter
from collections.abc import Sequence

import numpy as np


def summarise(labels: Sequence[int], scores: Sequence[Sequence[float]]) -> dict[str, float]:
    """Percentages. Of options with equal scores, the earlier one ranks higher."""
    rankings = [np.argsort(-np.asarray(some), kind="stable").tolist() for some in scores]
    ranks = [ranking.index(label) + 1 for ranking, label in zip(rankings, labels, strict=True)]
    gold, chosen = Counter(labels), Counter(ranking[0] for ranking in rankings)
    hits = Counter(label for label, rank in zip(labels, ranks, strict=True) if rank == 1)
    f1 = {c: 2 * hits[c] / (gold[c] + chosen[c]) for c in gold.keys() | chosen.keys()}
    shares = {
        "accuracy": hits.total() / len(labels),
        "macro_f1": sum(f1.values()) / len(f1),
        "weighted_f1": sum(f1[c] * count for c, count in gold.items()) / len(labels),
        "mrr": sum(1 / rank for rank in ranks) / len(labels),
    }
    return {"items": len(labels)} | {name: round(100 * v, 2) for name, v in shares.items()}
