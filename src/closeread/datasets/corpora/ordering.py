"""The order that follows from some relations, by reasoning on start and end points."""

from collections.abc import Iterable
from typing import Literal

from closeread.datasets.examples import Direction

Relation = Literal["before", "after", "within", "contains", "simultaneous", "overlaps"]


class Ordering:
    """Intervals by name. Each point keeps, as bits, the points that can't be earlier than it."""

    def __init__(self, names: Iterable[str]) -> None:
        self._starts = {name: 2 * number for number, name in enumerate(dict.fromkeys(names))}
        points = range(2 * len(self._starts))
        self._not_earlier = [1 << point | 1 << (point | 1) for point in points]
        self._later = [0 for _ in points]

    def add(self, first: str, relation: Relation, second: str) -> bool:
        """Take the relation, unless it contradicts those already taken."""
        a, b = self._starts[first], self._starts[second]
        steps = {
            "before": [(a + 1, b)],
            "after": [(b + 1, a)],
            "within": [(b, a), (a + 1, b + 1)],
            "contains": [(a, b), (b + 1, a + 1)],
            "simultaneous": [(a, b), (b, a), (a + 1, b + 1), (b + 1, a + 1)],
            "overlaps": [(a, b + 1), (b, a + 1)],
        }[relation]
        strict = relation in ("before", "after")
        kept = self._not_earlier.copy(), self._later.copy()
        for early, late in steps:
            if (self._not_earlier if strict else self._later)[late] >> early & 1:
                self._not_earlier, self._later = kept
                return False
            self._step(early, late, strict)
        return True

    def direction(self, first: str, second: str) -> Direction | None:
        """How the first lies to the second; "during" if they must share some time."""
        a, b = self._starts[first], self._starts[second]
        if self._later[a + 1] >> b & 1:
            return "before"
        if self._later[b + 1] >> a & 1:
            return "after"
        shared = self._not_earlier[a] >> (b + 1) & self._not_earlier[b] >> (a + 1) & 1
        return "during" if shared else None

    def _step(self, early: int, late: int, strict: bool) -> None:
        if (self._later if strict else self._not_earlier)[early] >> late & 1:
            return
        onward, later = self._not_earlier[late], self._later[late]
        for point, reached in enumerate(self._not_earlier):
            if reached >> early & 1:
                self._not_earlier[point] |= onward
                self._later[point] |= onward if strict or self._later[point] >> early & 1 else later
