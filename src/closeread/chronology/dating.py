"""When an event is said to be: its bounds, what they rest on, and both in words."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from closeread.chronology.claims import At
from closeread.chronology.network import HIGH, LOW, Bound
from closeread.chronology.results import Bounds, DatedBy
from closeread.chronology.solver import CALENDAR, Event, Solution, dates_it
from closeread.timex.periods import describe, iso_at
from closeread.timex.values import DAY, Origin, Period


@dataclass(frozen=True)
class Interval:
    """The first and the last second at which a point can lie, on one axis.

    Seconds on the calendar are in UTC, so intervals with equal axes compare.
    """

    axis: Hashable
    low: Bound | None
    high: Bound | None


@dataclass(frozen=True, kw_only=True)
class Dating:
    begins: Interval | None
    ends: Interval | None
    dated_by: DatedBy | None
    lasts: bool  # it has an end or a length of its own
    when: str
    why: str
    claim: At | None = None  # the one that dates it most finely


def date_event(event: Event, solution: Solution) -> Dating:
    own = [claim for claim in event.dates if dates_it(claim)]
    point = 2 * event.number
    if not own:
        begins = _bounded(point, solution)
        ends = _bounded(point + 1, solution, begins.axis) if begins else None
        return Dating(
            begins=begins,
            ends=ends,
            dated_by="bounded" if begins else None,
            lasts=event.length is not None,
            when=_between(begins, solution) if begins else "",
            why=_neighbours(begins) if begins else "Nothing in the text dates it.",
        )
    best = min(own, key=coarseness)
    axis = solution.axis(best)
    starts, stops = (
        [at for at in own if solution.axis(at) == axis and at.point.is_end == is_end]
        for is_end in (False, True)
    )
    begins = _intersection(starts, axis, solution) or _bounded(point, solution, axis)
    ends = _intersection(stops, axis, solution) or _bounded(point + 1, solution, axis)
    if begins and starts and not (begins.low and begins.high):  # "by Friday"
        loose = _bounded(point, solution, axis)
        if loose:
            begins = Interval(axis, begins.low or loose.low, begins.high or loose.high)
    if ends and ends.low and event.length and not stops and begins and begins.low and begins.high:
        length = event.length
        ends = Interval(axis, _later(begins.low, length.least), _later(begins.high, length.most))
    when = _stated(best, stops)
    for rival in event.disputed:
        when += f" or {_stated(rival, [])}" if _stated(rival, []) not in when else ""
    return Dating(
        begins=begins,
        ends=ends,
        dated_by=best.dated_by,
        lasts=bool(stops or event.length),
        when=when,
        why=" ".join(dict.fromkeys(map(_reason, [best, *event.disputed]))),
        claim=best,
    )


def iso_bounds(interval: Interval | None, solution: Solution) -> Bounds | None:
    if interval is None or interval.axis != CALENDAR:
        return None

    def printed(bound: Bound | None, side: int) -> str | None:
        if bound is None:
            return None
        return iso_at(
            bound.seconds + _shift(bound, side, solution), _own_period(bound, side).offset
        )

    return Bounds(printed(interval.low, LOW), printed(interval.high, HIGH))


def on_calendar(
    event: Event, interval: Interval | None, solution: Solution, *, is_end: bool = False
) -> Bounds | None:
    """The interval, or for "two days later" whatever bounds its neighbours have on the calendar."""
    if interval and interval.axis != CALENDAR:
        interval = _bounded(2 * event.number + is_end, solution, CALENDAR)
    return iso_bounds(interval, solution)


def _later(bound: Bound, seconds: int) -> Bound:
    return Bound(bound.seconds + seconds, bound.claim)


def coarseness(claim: At) -> tuple[bool, bool, bool, bool, float]:
    width = claim.last.end - claim.first.start if claim.first and claim.last else float("inf")
    axis = claim.period.axis
    return (
        claim.source != "user",
        axis != CALENDAR,
        isinstance(axis, Origin),
        claim.point.is_end,
        width,
    )


def _intersection(claims: list[At], axis: Hashable, solution: Solution) -> Interval | None:
    bounds = [solution.bounds_of(claim) for claim in claims]
    low = max(
        filter(None, (pair[LOW] for pair in bounds)), key=lambda one: one.seconds, default=None
    )
    high = min(
        filter(None, (pair[HIGH] for pair in bounds)), key=lambda one: one.seconds, default=None
    )
    return Interval(axis, low, high) if claims else None


def _bounded(point: int, solution: Solution, axis: Hashable = None) -> Interval | None:
    lows, highs = (side[point] for side in solution.firm_bounds)
    if axis is None:
        axes = [one for one in (*lows, *highs) if one in solution.flowing]
        axis = CALENDAR if CALENDAR in axes else next(iter(axes), None)
    low, high = lows.get(axis), highs.get(axis)
    return Interval(axis, low, high) if low or high else None


def _own_period(bound: Bound, side: int) -> Period:
    return (bound.claim.last if side else bound.claim.first) or bound.claim.period


def _shift(bound: Bound, side: int, solution: Solution) -> int:
    return solution.shift(_own_period(bound, side), bound.claim.point.mention.document.source)


def _period(bound: Bound, side: int, solution: Solution) -> Period:
    """The period that gave the bound, moved by any length that lies between."""
    period = _own_period(bound, side)
    moved = (
        bound.seconds + _shift(bound, side, solution) - (period.end - 1 if side else period.start)
    )
    if moved % DAY and period.end - period.start >= DAY:
        moved -= moved % DAY
    return replace(period, start=period.start + moved, end=period.end + moved)


def _range(first: Period, last: Period) -> tuple[str, str]:
    """Both in words, the second without what it shares with the first: "3 May 09:00", "09:45"."""
    one, other = describe(first), describe(last)
    if (
        first.start // DAY == last.start // DAY
        and max(p.end - p.start for p in (first, last)) < DAY
    ):
        ours, theirs = one.split(), other.split()
        shared = next((n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b), 0)
        other = " ".join(theirs[shared:])
    return one, other


def _between(interval: Interval, solution: Solution) -> str:
    first = interval.low and _period(interval.low, LOW, solution)
    last = interval.high and _period(interval.high, HIGH, solution)
    first, last = (period if period and describe(period) else None for period in (first, last))
    if first and last:
        one, other = _range(first, last)
        if describe(first) == describe(last):
            return f"about {one}"
        if last.start <= first.start and last.end - last.start > first.end - first.start:
            return (
                f"{one} or later that {last.grain}"
                if last.grain in ("day", "month", "year")
                else f"{one} or later"
            )
        return f"between {one} and {other}"
    return (
        f"{describe(first)} or later" if first else f"{describe(last)} or earlier" if last else ""
    )


def _stated(claim: At, stops: list[At]) -> str:
    first, last, time = claim.first, claim.last, claim.time
    if time and (
        time.ambiguous or (isinstance(claim.period.axis, Origin) and not claim.period.axis.words)
    ):
        words = " ".join(time.span.text.split())
        return f"{words} (ambiguous)" if time.ambiguous else words
    if claim.point.is_end:
        return f"until {describe(claim.period)}"
    if time and time.period and time.relation in ("before", "after") and not time.counted:
        return f"{time.relation} {describe(time.period)}"
    if not (first and last):
        return f"{'from' if first else 'by'} {describe(claim.period)}"
    if stops:
        return "{} to {}".format(*_range(first, stops[0].period))
    if first != last:
        return "between {} and {}".format(*_range(first, last))
    return f"since {describe(first)}" if time and time.relation == "since" else describe(first)


def _reason(claim: At) -> str:
    time, mention = claim.time, claim.point.mention
    if time is None:
        return "Set by a correction."
    words, line = (
        " ".join(time.span.text.split()),
        mention.document.quote(time.span.start, time.span.end).line,
    )
    place = f'"{words}" ({mention.document.source}, line {line})'
    opening = (
        f"It is told under {place}" if claim.dated_by == "context" else f"The text says {place}"
    )
    if claim.follows_correction:
        return f"{opening}, which is counted from a corrected date."
    return f"{opening}: {time.trace.reason}." if _adds(time.trace.reason) else f"{opening}."


def _adds(reason: str) -> bool:
    return bool(reason) and reason != "the text states it"


def _neighbours(interval: Interval) -> str:
    sides = [
        f'{way} "{" ".join(bound.claim.evidence.split()) or "a corrected date"}"'
        for way, bound in (("no earlier than", interval.low), ("no later than", interval.high))
        if bound
    ]
    return f"The text gives it no date. By its place in the story it seems {' and '.join(sides)}."
