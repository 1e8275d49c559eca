"""What the document as a whole settles: its zone, its way with 03/04, the direction of its logs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from closeread.text.patterns import lazy_regex
from closeread.timex.context.sentences import Sentence
from closeread.timex.grammar.forms import (
    Annual,
    Date,
    Expression,
    Neighbour,
    NumericDate,
    Offset,
    Weekday,
    innermost,
)
from closeread.timex.gregorian import civil, day_number, is_date, weekday_of
from closeread.timex.values import DAY, HOUR, Period
from closeread.timex.zones import declared_zone, utc_offset

# Dates without a year stand in a recent leap year, so that today's daylight rules hold.
STAND_IN_YEAR = 2024
_HOSPITAL = lazy_regex(r"\b(?:admitted|admission|hospital|patient)", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Conventions:
    day_first: bool | None
    unsettled: bool = False  # it has a 03/04/2024, and nothing says which number is the month
    declared_zone: str | None = None
    usual_zone: str | None = None
    # A year in which the weekdays fall as the text says, for dates without one.
    weekday_year: int | None = None
    first_date: Expression | None = None  # gives its year to the dates before it that have none
    newest_first: frozenset[int] = (
        frozenset()
    )  # the starts of the stamps in logs that run backwards
    is_history: bool = False  # it tells by years, and not by "yesterday" or "on Monday"
    is_clinical: bool = False


def find_conventions(
    text: str, sentences: Sequence[Sentence], day_first: bool | None, written: Period | None
) -> Conventions:
    """`day_first` and `written` are the user's word, if given."""
    times = [
        part
        for sentence in sentences
        for time, place in zip(sentence.times, sentence.places, strict=True)
        for part in (time, time.until)
        if part and place != "reference"
    ]
    declared = declared_zone(text)
    zones = Counter(time.clock.zone for time in times if time.clock and time.clock.zone)
    known = (zone for zone, _ in zones.most_common() if utc_offset(zone, 0) is not None)
    numeric = [time for time in times if isinstance(time.days, NumericDate)]
    if day_first is None:
        day_first = _day_first(
            [p for s in sentences for t in s.times for p in (t, t.until) if p], written
        )
    dated = (t for t in times if isinstance(t.days, Date | NumericDate) and t.days.year is not None)
    years = sum(isinstance(d := innermost(t.days), Annual) and d.year is not None for t in times)
    return Conventions(
        day_first=day_first,
        unsettled=day_first is None and any(_has_two_readings(time) for time in numeric),
        declared_zone=declared,
        usual_zone=declared or next(known, None),
        weekday_year=_weekday_year(times),
        first_date=next((t for t in dated if not isinstance(t.days, Date) or t.days.month), None),
        newest_first=_newest_first(sentences),
        is_history=years >= 2 and years > 8 * sum(map(_is_from_today, times)),
        is_clinical=_HOSPITAL.search(text) is not None,
    )


def _is_from_today(time: Expression) -> bool:
    match innermost(time.days):
        case Neighbour(sign):
            return not sign.narrated
        case Offset(base=base):
            return base == "now"
        case Weekday():
            return True
    return False


def _has_two_readings(time: Expression) -> bool:
    date = time.days
    return (
        isinstance(date, NumericDate)
        and date.first != date.second
        and max(date.first, date.second) <= 12
    )


def _weekday(year: int | None, month: int, day: int) -> int | None:
    return weekday_of(day_number(year, month, day)) if year and is_date(year, month, day) else None


def _day_first(times: Sequence[Expression], of_writing: Period | None) -> bool | None:
    """Settled by 25/04/2024, "Wednesday 03/04/2024", "3 April" elsewhere, or a run of days."""
    written = {(time.days.day, time.days.month) for time in times if isinstance(time.days, Date)}
    year = civil(of_writing.start // DAY)[0] if of_writing else None
    proofs, hints, pairs = set(), set(), set()
    for time in times:
        if not isinstance(date := time.days, NumericDate):
            continue
        pairs.add((date.first, date.second))
        named = time.also.index if isinstance(time.also, Weekday) else -1
        for day_first, day, month in (
            (True, date.first, date.second),
            (False, date.second, date.first),
        ):
            if day > 12 or (day != month and _weekday(date.year or year, month, day) == named):
                proofs.add(day_first)
            elif day != month and (day, month) in written:
                hints.add(day_first)
    if len(pairs) >= 3 and not hints:  # 03/04, 05/04 and 09/04 are days of one month.
        hints = {
            bool(i) for i in (0, 1) if len({pair[i] for pair in pairs}) == 1 and min(pairs)[i] > 1
        }
    votes = proofs or hints
    return votes.pop() if len(votes) == 1 else None


def _weekday_year(times: Sequence[Expression]) -> int | None:
    for time in times:
        match time.days, time.also:
            case Date(None, int(month), int(day)), Weekday(index):
                leap_years = range(STAND_IN_YEAR, STAND_IN_YEAR + 28, 4)
                return next((y for y in leap_years if _weekday(y, month, day) == index), None)
    return None


def _newest_first(sentences: Sequence[Sentence]) -> frozenset[int]:
    """A log runs backwards if most of its steps do, taking each the short way round the clock."""
    backwards: set[int] = set()
    for _, section in groupby(sentences, key=lambda sentence: sentence.section):
        log = [
            (time.start, time.clock.seconds)
            for sentence in section
            for time, place in zip(sentence.times, sentence.places, strict=True)
            if place in ("stamp", "turn", "heading") and time.clock
        ]
        steps = [(b - a) % DAY for (_, a), (_, b) in pairwise(log) if a != b]
        if len(steps) > 1 and 2 * sum(step > 12 * HOUR for step in steps) > len(steps):
            backwards.update(start for start, _ in log)
    return frozenset(backwards)
