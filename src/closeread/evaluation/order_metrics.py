"""How well a timeline orders pairs of events whose order is known."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass

from closeread.chronology.graph import reachable
from closeread.chronology.results import Timeline
from closeread.text.spans import Span


@dataclass(frozen=True)
class OrderScore:
    """Counts of gold pairs. Add them up with `sum(scores, OrderScore())`."""

    right: int = 0
    wrong: int = 0
    unordered: int = 0
    not_found: int = 0  # one of the two events is not in the timeline

    def __add__(self, other: "OrderScore") -> "OrderScore":
        return OrderScore(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def pairs(self) -> int:
        return self.right + self.wrong + self.unordered + self.not_found

    def percentages(self) -> dict[str, float]:
        """Each count as a share of all pairs; zeros when there are none."""
        return {name: 100 * count / max(self.pairs, 1) for name, count in asdict(self).items()}


def score_order(timeline: Timeline, gold: Sequence[tuple[Span, Span]]) -> OrderScore:
    """`gold` holds (earlier, later) pairs. A gold event is the first event that overlaps it."""
    events = sorted(timeline.events, key=lambda event: event.start)
    found = {
        span: next((e.id for e in events if e.start < span.end and span.start < e.end), None)
        for span in {span for pair in gold for span in pair}
    }
    later = {
        event: reachable(timeline.before, {event: 1.0}, forward=True).keys() - {event}
        for event in found.values()
        if event is not None
    }
    right = wrong = not_found = 0
    for earlier_span, later_span in gold:
        first, second = found[earlier_span], found[later_span]
        if first is None or second is None:
            not_found += 1
        else:
            right += second in later[first]
            wrong += first in later[second]
    return OrderScore(right, wrong, len(gold) - right - wrong - not_found, not_found)
