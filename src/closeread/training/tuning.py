"""Choosing the temporal decision rule on validation answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from closeread.arrays import Floats, logit
from closeread.temporal.decision import Decision
from closeread.temporal.metrics import set_f1

_THRESHOLDS = (0.35, 0.4, 0.45, 0.5, 0.55, 0.6)
_NO_ANSWER_THRESHOLDS = (0.25, 0.3, *_THRESHOLDS)
_TEMPERATURES = tuple(tenths / 10 for tenths in range(5, 31))


@dataclass(frozen=True)
class Answered:
    """The network's probabilities for one question, and the sets of words that are right."""

    answers: Floats
    events: Floats
    no_answer: float | None
    accepted: list[set[int]]

    def chosen(self, decision: Decision) -> list[int]:
        chosen = decision.choose(self.answers, self.events, self.no_answer)
        return [int(index) for index in np.flatnonzero(chosen)]


def scores_under(decision: Decision, rows: Sequence[Answered]) -> dict[str, float]:
    best = [max(set_f1(row.chosen(decision), one) for one in row.accepted) for row in rows]
    return {"f1": 100 * sum(best) / len(best), "em": 100 * best.count(1.0) / len(best)}


def with_best_thresholds(decision: Decision, rows: Sequence[Answered]) -> Decision:
    """Best by F1 plus exact match."""
    tried = [
        replace(decision, threshold=threshold, no_answer_threshold=none)
        for threshold, none in product(_THRESHOLDS, _NO_ANSWER_THRESHOLDS)
    ]
    return max(tried, key=lambda one: sum(scores_under(one, rows).values()))


def score_loss(decision: Decision, rows: Sequence[Answered]) -> float:
    """The log loss of the scores of the returned words, since only those are ever shown."""
    total = 0.0
    for row in rows:
        chosen = row.chosen(decision)
        closest = max(row.accepted, key=lambda one: set_f1(chosen, one))
        scores = decision.scores(logit(row.answers[chosen]))
        right = np.isin(chosen, list(closest))
        total -= float(np.log(np.maximum(np.where(right, scores, 1 - scores), 1e-12)).sum())
    return total


def with_best_temperature(decision: Decision, rows: Sequence[Answered]) -> Decision:
    tried = [decision, *(replace(decision, temperature=one) for one in _TEMPERATURES)]
    return min(tried, key=lambda one: score_loss(one, rows))
