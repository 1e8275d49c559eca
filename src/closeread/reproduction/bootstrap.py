"""How far scores would move on another test set of the same size."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from closeread.arrays import Floats, Ints
from closeread.choice import metrics as choice_metrics
from closeread.datasets.examples import ChoiceItem
from closeread.evaluation.choice import match_scores
from closeread.evaluation.report import Row
from closeread.evaluation.temporal import match_events
from closeread.temporal.metrics import consistent_sets

_SAMPLES = 1000
_INTERVAL = (2.5, 97.5)

_Scoring = Callable[[Ints], dict[str, float]]


@dataclass(frozen=True)
class Estimate:
    value: float
    samples: Floats

    @property
    def interval(self) -> tuple[float, float]:
        low, high = np.percentile(self.samples, _INTERVAL)
        return float(low), float(high)

    @property
    def may_be_zero(self) -> bool:
        low, high = self.interval
        return low <= 0 <= high

    def __sub__(self, other: "Estimate") -> "Estimate":
        """Paired, since every estimate on one test set draws the same samples."""
        return Estimate(self.value - other.value, self.samples - other.samples)


def estimate(examples: Sequence[Any], seeds: Sequence[list[Row]]) -> dict[str, Estimate]:
    """Each metric's mean over the seeds' predictions. Whole passages or items are resampled."""
    prepare = _choice if isinstance(examples[0], ChoiceItem) else _temporal
    counts, scorings = zip(*(prepare(examples, rows) for rows in seeds), strict=True)
    count = counts[0]
    draws = [np.arange(count), *np.random.default_rng(0).integers(count, size=(_SAMPLES, count))]
    found = defaultdict(list)
    for drawn in draws:
        scores = [scoring(drawn) for scoring in scorings]
        for name in scores[0]:
            found[name].append(np.mean([one[name] for one in scores]))
    return {name: Estimate(float(some[0]), np.array(some[1:])) for name, some in found.items()}


def _choice(items: Sequence[Any], rows: list[Row]) -> tuple[int, _Scoring]:
    matched = match_scores(items, rows)
    ranked = choice_metrics.rank([label for _, label, _ in matched], [s for *_, s in matched])
    return len(ranked), lambda drawn: choice_metrics.percentages([ranked[i] for i in drawn])


def _temporal(passages: Sequence[Any], rows: list[Row]) -> tuple[int, _Scoring]:
    by_passage = defaultdict(list)
    for one in match_events(passages, rows):
        by_passage[one.passage.id].append(one)
    totals = []
    for graded in by_passage.values():
        f1, sets = [one.f1 for one in graded], consistent_sets(graded)
        totals.append([len(f1), sum(f1), f1.count(1), len(sets), sum(sets)])
    table = np.array(totals)

    def scoring(drawn: Ints) -> dict[str, float]:
        questions, f1, exact, sets, consistent = table[drawn].sum(axis=0)
        scores = {"f1": 100 * f1 / questions, "em": 100 * exact / questions}
        if table[:, 3].any():
            scores["consistency"] = 100 * consistent / max(sets, 1)
        return scores

    return len(table), scoring
