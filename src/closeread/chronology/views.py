"""A chronology as the `Timeline` that users get: entries, event words, their order and times."""

from collections.abc import Iterator, Sequence

from closeread.chronology.chronology import Chronology
from closeread.chronology.claims import At
from closeread.chronology.conflicts import conflicts_of
from closeread.chronology.dating import coarseness
from closeread.chronology.edges import edges_of, overlaps_of
from closeread.chronology.graph import unordered
from closeread.chronology.labels import phrase_of
from closeread.chronology.mentions import Mention
from closeread.chronology.results import (
    DocumentRead,
    SeenTime,
    StatedTime,
    Timeline,
    TimelineEvent,
)
from closeread.chronology.sequence import MOST_STEPS
from closeread.chronology.solver import CALENDAR, dates_it
from closeread.timex.periods import iso
from closeread.timex.values import Period, Time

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
    before, complete = edges_of(chronology)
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
        overlaps=unordered(overlaps_of(chronology), before, [ids[one] for one in mentions]),
        conflicts=list(conflicts_of(chronology)),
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
