"""Choosing the temporal decision rule on validation answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from closeread.arrays import Floats
from closeread.temporal.decision import Decision
from closeread.temporal.metrics import set_f1

_THRESHOLDS = (0.35, 0.4, 0.45, 0.5, 0.55, 0.6)
_NO_ANSWER_THRESHOLDS = (0.25, 0.3, *_THRESHOLDS)
_TEMPERATURES = tuple(tenths / 10 for tenths in range(5, 31))
_LEAST_CHANCE = 1e-6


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


def tuned(decision: Decision, rows: Sequence[Answered]) -> Decision:
    """The thresholds with the best F1 plus exact match, and the temperature that fits them."""
    tried = [
        replace(decision, threshold=threshold, no_answer_threshold=none)
        for threshold, none in product(_THRESHOLDS, _NO_ANSWER_THRESHOLDS)
    ]
    best = max(tried, key=lambda one: sum(scores_under(one, rows).values()))
    return replace(best, temperature=_temperature(best, rows))


def _temperature(decision: Decision, rows: Sequence[Answered]) -> float:
    """Fitted to the words that are returned, since only their scores are ever shown."""
    margins = []
    for row in rows:
        for index in row.chosen(decision):
            chance = np.clip(float(row.answers[index]), _LEAST_CHANCE, 1 - _LEAST_CHANCE)
            right = any(index in one for one in row.accepted)
            margins.append(np.log(chance / (1 - chance)) * (1 if right else -1))
    if not margins:
        return 1.0
    return min(_TEMPERATURES, key=lambda one: np.logaddexp(0, -np.array(margins) / one).sum())
