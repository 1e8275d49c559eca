"""A chronology as the `Timeline` that users get: entries, event words, their order and times."""

from collections.abc import Hashable, Iterator, Sequence

from closeread.chronology.arranging import OFF_CALENDAR
from closeread.chronology.chronology import Chronology
from closeread.chronology.claims import At, Order
from closeread.chronology.dating import coarseness
from closeread.chronology.graph import unordered, without_shortcuts
from closeread.chronology.labels import phrase_of
from closeread.chronology.mentions import Mention
from closeread.chronology.ordering import TELLING
from closeread.chronology.results import (
    Basis,
    Before,
    Conflict,
    DocumentRead,
    Overlap,
    SeenTime,
    StatedTime,
    Timeline,
    TimelineEvent,
)
from closeread.chronology.sequence import MOST_STEPS, steps
from closeread.chronology.solver import CALENDAR, dates_it
from closeread.timex.periods import iso
from closeread.timex.values import Period, Time

_STATED_SCORE, _INFERRED_SCORE = 0.98, 0.9
_MOST_OVERLAPS = 4
_MOST_MENTIONS_LINKED = 8
_UNUSED = {
    "written": "when the document or message was written",
    "reference": "it names no time in the story",
}


def timeline_of(chronology: Chronology, warnings: Sequence[str] = ()) -> Timeline:
    evidence, ids = chronology.evidence, chronology.ids
    dates: dict[Mention, list[At]] = {}
    for claim in filter(dates_it, chronology.solution.dates):
        dates.setdefault(claim.point.mention, []).append(claim)
    mentions = [mention for event in chronology.events for mention in event.mentions]
    before, complete = _before(chronology)
    several = len(evidence.documents) > 1
    doubts = [
        f"{source}: {warning}" if several else warning
        for source, times in evidence.times.items()
        for warning in times.warnings
    ]
    if not complete:
        doubts.append(
            f"more than {MOST_STEPS} events share a stated time; in `before`, later events are "
            f"linked to the {MOST_STEPS} nearest of them, so compare `time` for the rest"
        )
    return Timeline(
        events=[_event(ids[mention], mention, dates.get(mention, [])) for mention in mentions],
        before=before,
        overlaps=unordered(_overlaps(chronology), before, [ids[one] for one in mentions]),
        conflicts=list(_conflicts(chronology)),
        warnings=[*warnings, *doubts],
        entries=chronology.entries,
        times=list(_times(chronology)),
        documents=[
            DocumentRead(source=source, date=day[:10] if (day := _iso(times.written, 0)) else None)
            for source, times in evidence.times.items()
        ],
        document=evidence.documents[0].text,
        texts={document.source: document.text for document in evidence.documents},
    )


def _iso(period: Period | None, side: int) -> str | None:
    return iso(period)[side] if period else None


def _event(number: int, mention: Mention, dates: list[At]) -> TimelineEvent:
    stated, told = None, [claim for claim in dates if claim.time]
    if told:
        best = min(told, key=coarseness)
        own = [one for one in told if one.time is best.time and one.period.axis == best.period.axis]
        time = best.time
        if time is not None:
            goes_on = time.relation == "since" or (
                mention.status == "ongoing" and best.first and len(own) == 1
            )
            stated = StatedTime(
                *_span(mention, time),
                earliest=None if best.point.is_end else _iso(best.first, 0),
                latest=None if goes_on else _iso(own[-1].last, 1),
                ambiguous=time.ambiguous,
                source=mention.document.source,
            )
    return TimelineEvent(
        id=number,
        **vars(mention.span),
        score=mention.score,
        phrase=phrase_of(mention),
        sentence=mention.sentence,
        status=mention.status,
        time=stated,
        source=mention.document.source,
    )


def _span(mention: Mention, time: Time) -> tuple[str, int, int]:
    return mention.document.text[time.span.start : time.span.end], time.span.start, time.span.end


def _times(chronology: Chronology) -> Iterator[SeenTime]:
    uses: dict[int, list[At]] = {}
    for claim in filter(dates_it, chronology.solution.dates):
        uses.setdefault(id(claim.time), []).append(claim)
    for document in chronology.evidence.documents:
        times = chronology.evidence.times[document.source].times
        drawn_on = {one.trace.counted_from.start for one in times if one.trace.counted_from}
        for time in times:
            claims = uses.get(id(time), [])
            first, last = time.period, time.until or time.period
            counted = [claim for claim in claims if claim.period.axis == CALENDAR]
            if first and first.axis != CALENDAR and counted:
                first, last = counted[0].first, counted[0].last
            unused = time.fault or _UNUSED.get(time.role, "no event was found for it")
            yield SeenTime(
                text=document.text[time.span.start : time.span.end],
                start=time.span.start,
                end=time.span.end,
                earliest=_iso(first, 0),
                latest=_iso(last, 1),
                ambiguous=time.ambiguous,
                source=document.source,
                events=sorted({chronology.ids[claim.point.mention] for claim in claims}),
                rules=list(time.trace.rules),
                reason=time.trace.reason if claims else unused,
                gives_context=time.role == "written"
                or (time.role != "told" and time.span.start in drawn_on),
            )


def _before(chronology: Chronology) -> tuple[list[Before], bool]:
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


def _overlaps(chronology: Chronology) -> list[Overlap]:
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


def _conflicts(chronology: Chronology) -> Iterator[Conflict]:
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
        if (
            isinstance(claim, Order)
            and claim.source == "inferred"
            and claim.evidence.lower()
            in ("after", "before", "then", "following", "afterwards", "subsequently")
        ):
            pair = [
                next(
                    (
                        at
                        for at in solution.event_of[point.mention].dates
                        if at.point.mention is point.mention
                        and at.dated_by == "stated"
                        and at.source == "stated"
                        and at.first == at.last
                    ),
                    None,
                )
                for point in (claim.earlier, claim.later)
            ]
            first, second = pair
            if (
                first
                and second
                and solution.disagree(first, second)
                and first.period.start > second.period.start
            ):
                first, second = sorted((first, second), key=lambda at: ids[at.point.mention])
                yield Conflict(
                    events=[ids[first.point.mention], ids[second.point.mention]],
                    reason=f'the times of {described(first)} and {described(second)} contradict "{claim.evidence}"',
                )
