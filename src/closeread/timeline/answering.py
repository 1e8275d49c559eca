"""Answers from a timeline: the events before, after or during an event or a time."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from closeread.chronology.results import Timeline, TimelineEvent
from closeread.temporal.questions import Direction
from closeread.text.sentences import find_sentences
from closeread.text.spans import Span
from closeread.timeline.asked_times import asked_moments, parse_time_phrase
from closeread.timeline.dating import Dating, Placement, date_events
from closeread.timeline.evidence import INFERRED_SCORE, STATED_SCORE
from closeread.timeline.graph import reachable
from closeread.timeline.moments import Moment

Scored = list[tuple[TimelineEvent, float]]  # in the order of the text


@dataclass(frozen=True, kw_only=True)
class TimeAnswer:
    anchor: Span | None  # where the document states the time, if it does
    events: Scored
    # False when the document has no times to compare it with: no events then means "unknown".
    comparable: bool = True


def is_time_phrase(phrase: str) -> bool:
    return parse_time_phrase(phrase) is not None


def related_events(timeline: Timeline, anchor: Span, direction: Direction) -> Scored:
    """The events so ordered to the one at `anchor`; none if no event lies there."""
    here = {e.id: 1.0 for e in timeline.events if e.start < anchor.end and anchor.start < e.end}
    if direction == "during":
        scores = _overlapping(timeline, here)
    else:
        scores = reachable(timeline.before, here, forward=direction == "after")
    return _scored(timeline, {event: s for event, s in scores.items() if event not in here})


def events_by_time(
    timeline: Timeline,
    phrase: str,
    direction: Direction,
    *,
    date: datetime.date | str | None = None,
    day_first: bool | None = None,
) -> TimeAnswer | None:
    """None unless `phrase` is a time. Give the `date` and `day_first` that built the timeline."""
    asked = parse_time_phrase(phrase)
    if asked is None:
        return None
    events = sorted(timeline.events, key=lambda event: event.id)
    dating = date_events(
        timeline.document,
        find_sentences(timeline.document),
        [Span(event.text, event.start, event.end) for event in events],
        [event.status for event in events],
        date=date,
        day_first=day_first,
    )
    anchor, moments = asked_moments(asked, dating)
    sides = _sides(dating, moments)
    scores = {event: score for event, (side, score) in sides.items() if side == direction}
    inside = {
        event: score
        for event, (side, score) in sides.items()
        if side == "during" and not _lasts(dating.placements[event])
    }
    if direction == "during":
        scores = _overlapping(timeline, inside) | scores
    else:
        # What precedes an event at 10:00 was before 10:00; not so for an event "in 2019".
        seeds = inside if asked.clock is not None and asked.until is None else {}
        found = reachable(timeline.before, seeds | scores, forward=direction == "after")
        scores = found | scores
    dated_otherwise = {event for event, (side, _) in sides.items() if side != direction}
    scores = {event: score for event, score in scores.items() if event not in dated_otherwise}
    return TimeAnswer(anchor=anchor, events=_scored(timeline, scores), comparable=bool(sides))


def _sides(dating: Dating, moments: Sequence[Moment]) -> dict[int, tuple[Direction | None, float]]:
    """How each dated event lies to the time asked about; None where it may lie either way."""
    by_axis = {moment.axis: moment for moment in moments}
    sides: dict[int, tuple[Direction | None, float]] = {}
    for event, placement in dating.placements.items():
        moment = placement.moment
        if moment is None or not placement.sure or moment.axis not in by_axis:
            continue
        asked = by_axis[moment.axis]
        low, high = asked.seconds(dating.conventions.usual_offset)
        start, end = moment.seconds(dating.conventions.usual_offset)
        side: Direction | None = "before" if end <= low else "after" if start >= high else None
        if side is None and (_lasts(placement) or (low <= start and end <= high)):
            side = "during"
        sure = placement.direct and moment.guess == asked.guess
        sides[event] = side, STATED_SCORE if sure else INFERRED_SCORE
    return sides


def _lasts(placement: Placement) -> bool:
    """Whether the event fills its time ("from 9:00 to 11:00") rather than falls within it."""
    going_on = placement.moment is not None and placement.moment.open_end
    time = placement.mention.expression
    return (going_on and time.bound != "after") or time.until is not None


def _overlapping(timeline: Timeline, events: dict[int, float]) -> dict[int, float]:
    scores: dict[int, float] = {}
    for overlap in timeline.overlaps:
        for one, other in ((overlap.a, overlap.b), (overlap.b, overlap.a)):
            if one in events:
                scores[other] = max(scores.get(other, 0), min(events[one], overlap.score))
    return scores


def _scored(timeline: Timeline, scores: dict[int, float]) -> Scored:
    chosen = sorted((e for e in timeline.events if e.id in scores), key=lambda event: event.id)
    return [(event, scores[event.id]) for event in chosen]
