"""Stated times that can't all be true."""

from collections.abc import Iterator

from closeread.chronology.chronology import Chronology
from closeread.chronology.claims import At, Order
from closeread.chronology.labels import phrase_of
from closeread.chronology.mentions import Mention
from closeread.chronology.results import (
    Conflict,
)
from closeread.chronology.solver import Solution, dates_it

_ORDERING_WORDS = ("after", "before", "then", "following", "afterwards", "subsequently")


def conflicts_of(chronology: Chronology) -> Iterator[Conflict]:
    solution, ids = chronology.solution, chronology.ids
    several = len(chronology.evidence.documents) > 1

    def described(claim: At) -> str:
        mention = claim.point.mention
        place = f", {mention.document.source}" if several else ""
        return f'"{phrase_of(mention)}" ({" ".join(claim.evidence.split())}{place})'

    governed: dict[int, list[int]] = {}
    for mention in chronology.mentions:
        if mention.statement and mention.statement.head is mention:
            for time in mention.statement.times:
                governed.setdefault(id(time), []).append(ids[mention])
    for times in chronology.evidence.times.values():
        for time in times.times:
            if time.fault:
                reason = f'"{" ".join(time.span.text.split())}" {time.fault}'
                yield Conflict(events=governed.get(id(time), []), reason=reason)
    for event in chronology.events:
        for rival in event.disputed:
            held = next(at for at in event.dates if dates_it(at) and solution.disagree(at, rival))
            yield Conflict(
                events=[ids[held.point.mention], ids[rival.point.mention]],
                reason=f"one event has two times: {described(held)} and {described(rival)}",
            )
    for rejection in solution.rejected:
        claim = rejection.claim
        if not isinstance(claim, Order) or claim.evidence.lower() not in _ORDERING_WORDS:
            continue
        first, second = (
            _spelt_out(point.mention, solution) for point in (claim.earlier, claim.later)
        )
        if (
            first
            and second
            and solution.disagree(first, second)
            and first.period.start > second.period.start
        ):
            first, second = sorted((first, second), key=lambda at: ids[at.point.mention])
            both = f"{described(first)} and {described(second)}"
            yield Conflict(
                events=[ids[first.point.mention], ids[second.point.mention]],
                reason=f'the times of {both} contradict "{claim.evidence}"',
            )


def _spelt_out(mention: Mention, solution: Solution) -> At | None:
    """Its own stated date. One that is inferred is more likely wrong than the text."""
    dates = (at for at in solution.event_of[mention].dates if at.point.mention is mention)
    return next(
        (at for at in dates if at.source == at.dated_by == "stated" and at.first == at.last), None
    )
