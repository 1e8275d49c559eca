"""What the document as a whole settles: its zone, its way with 03/04, the direction of its logs."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import groupby, pairwise

from closeread.timeline.expressions import Expression
from closeread.timeline.layout import Line
from closeread.timeline.moments import DAY, STAND_IN_DAY, Moment
from closeread.timeline.zones import declared_zone, utc_offset

_HALF_A_DAY = 12 * 3600


@dataclass(frozen=True, kw_only=True)
class Conventions:
    day_first: bool | None
    declared_zone: str | None
    usual_offset: timedelta  # assumed, for comparing only, where a time has none
    # A year in which the weekdays fall as the text says, for dates without one.
    stand_in_year: int | None
    first_date: Moment | None  # gives its year to the dates before it that have none
    newest_first: frozenset[int]  # the starts of the times in logs that run backwards


def find_conventions(flat: str, lines: Sequence[Line], day_first: bool | None) -> Conventions:
    times = [part for line in lines for time in line.times for part in (time, time.until) if part]
    declared = declared_zone(flat)
    zones = Counter(time.zone for time in times if time.zone)
    usual = declared or max(zones, key=zones.__getitem__, default=None)
    first = _first_date(times)
    return Conventions(
        day_first=_day_first(times) if day_first is None else day_first,
        declared_zone=declared,
        usual_offset=(usual and utc_offset(usual, first.start if first else STAND_IN_DAY))
        or timedelta(0),
        stand_in_year=_stand_in_year(times),
        first_date=first,
        newest_first=_newest_first(lines),
    )


def _weekday(year: int, month: int, day: int) -> int | None:
    try:
        return date(year, month, day).weekday()
    except ValueError:
        return None


def _day_first(times: Sequence[Expression]) -> bool | None:
    """Settled by 25/04/2024, by "Wednesday 03/04/2024", or by "3 April" elsewhere."""
    written = {(time.day, time.month) for time in times if time.day and time.month}
    proofs, hints = set(), set()
    for time in times:
        if time.numbers is None or time.year is None:
            continue
        first, second = time.numbers
        for day_first, day, month in ((True, first, second), (False, second, first)):
            weekday = _weekday(time.year, month, day)
            if day > 12 or (day != month and weekday is not None and weekday == time.weekday):
                proofs.add(day_first)
            elif day != month and (day, month) in written:
                hints.add(day_first)
    votes = proofs or hints
    return votes.pop() if len(votes) == 1 else None


def _stand_in_year(times: Sequence[Expression]) -> int | None:
    for time in times:
        if time.day and time.month and time.weekday is not None and time.year is None:
            leap_years = range(STAND_IN_DAY.year, STAND_IN_DAY.year + 28, 4)
            fitting = (y for y in leap_years if _weekday(y, time.month, time.day) == time.weekday)
            return next(fitting, None)
    return None


def _first_date(times: Sequence[Expression]) -> Moment | None:
    for time in times:
        if time.year and time.month and time.day:
            with suppress(OverflowError, ValueError):
                start = datetime(time.year, time.month, time.day)
                return Moment("calendar", start, start + DAY)
    return None


def _newest_first(lines: Sequence[Line]) -> frozenset[int]:
    """A log runs backwards if most of its steps do, taking each the short way round the clock."""
    backwards: set[int] = set()
    section = 0
    stamps = []
    for line in lines:
        if line.role in ("entry", "heading") and line.times[0].clock is not None:
            stamps.append((section, line.times[0].start, line.times[0].clock))
        elif line.is_title:
            section += 1
    for _, group in groupby(stamps, key=lambda stamp: stamp[0]):
        log = list(group)
        steps = [(b[2] - a[2]) % (2 * _HALF_A_DAY) for a, b in pairwise(log) if a[2] != b[2]]
        if len(steps) > 1 and 2 * sum(step > _HALF_A_DAY for step in steps) > len(steps):
            backwards.update(start for _, start, _ in log)
    return frozenset(backwards)
