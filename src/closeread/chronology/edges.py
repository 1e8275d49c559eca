"""What is known of the order of event words, as the edges and overlaps of a `Timeline`."""

from collections.abc import Hashable

from closeread.chronology.arranging import OFF_CALENDAR
from closeread.chronology.chronology import Chronology
from closeread.chronology.claims import At, Order
from closeread.chronology.graph import without_shortcuts
from closeread.chronology.ordering import TELLING
from closeread.chronology.results import (
    Basis,
    Before,
    Overlap,
)
from closeread.chronology.sequence import steps
from closeread.chronology.solver import dates_it

_STATED_SCORE, _INFERRED_SCORE = 0.98, 0.9
_MOST_OVERLAPS = 4
_MOST_MENTIONS_LINKED = 8


def edges_of(chronology: Chronology) -> tuple[list[Before], bool]:
    """Edges between events, reduced, and then between their mentions."""
    solution, edges, complete = chronology.solution, [], True
    axes: dict[Hashable, list[At]] = {}
    for event in solution.events:
        for claim in event.dates:
            if dates_it(claim):
                axes.setdefault(solution.axis(claim), []).append(claim)
    for claims in axes.values():
        spans: dict[int, list[float | None]] = {}
        stated = set()
        for claim in claims:
            low, high = solution.bounds_of(claim)
            number = solution.event_of[claim.point.mention].number
            span = spans.setdefault(number, [None, None])
            if low and not claim.point.is_end:
                span[0] = max(low.seconds, span[0] or low.seconds)
            if high:
                span[1] = (max if claim.point.is_end else min)(
                    high.seconds, span[1] or high.seconds
                )
            if claim.dated_by in ("stated", "user") or (
                claim.dated_by == "context" and claim.score >= 0.95
            ):
                stated.add(number)
        numbers = list(spans)
        pairs, whole = steps(list(spans.values()))
        complete &= whole
        for a, b in pairs:
            direct = {numbers[a], numbers[b]} <= stated
            basis: Basis = "stated_times" if direct else "inferred"
            score = _STATED_SCORE if direct else _INFERRED_SCORE
            edges.append(Before(earlier=numbers[a], later=numbers[b], score=score, basis=basis))
    for point, later in enumerate(solution.network.later):
        edges += [
            Before(
                earlier=point // 2,
                later=other // 2,
                score=order.score,
                basis="model" if order.source == "model" else "inferred",
            )
            for other, order in later.items()
            if order and other % 2 == 0 and _is_known(order)
        ]
    place = {event.number: rank for rank, event in enumerate(chronology.events)}
    edges = [edge for edge in edges if place[edge.earlier] < place[edge.later]]
    ids = [[chronology.ids[one] for one in event.mentions] for event in solution.events]
    return sorted(
        (
            Before(earlier=earlier, later=later, score=edge.score, basis=edge.basis)
            for edge in without_shortcuts(len(ids), edges)
            for n, earlier in enumerate(ids[edge.earlier])
            for m, later in enumerate(ids[edge.later])
            if min(n, m) < _MOST_MENTIONS_LINKED
        ),
        key=lambda edge: (edge.earlier, edge.later),
    ), complete


def _is_known(order: Order) -> bool:
    """That one event starts no later than another is too little for "before"."""
    if order.evidence in (OFF_CALENDAR, TELLING):
        return False
    return order.earlier.is_end or order.source == "user" or order.score >= 0.85


def overlaps_of(chronology: Chronology) -> list[Overlap]:
    """The likeliest few for each event."""
    taken = [0] * len(chronology.mentions)
    overlaps = []
    for one, other, score in sorted(chronology.evidence.overlaps, key=lambda found: -found[2]):
        a, b = chronology.ids[one], chronology.ids[other]
        if min(taken[a], taken[b]) < _MOST_OVERLAPS:
            taken[a] += 1
            taken[b] += 1
            overlaps.append(Overlap(a=a, b=b, score=score))
    return sorted(overlaps, key=lambda overlap: (overlap.a, overlap.b))
