"""Gives one expression its value: a point or a range, and any fault that it has."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from closeread.timex.arithmetic import WEEK, day_of, is_on_a_day, length, shifted
from closeread.timex.context.anchors import Anchor, Context, Resolved
from closeread.timex.context.days import named_days
from closeread.timex.context.hours import on_day
from closeread.timex.grammar.forms import (
    Annual,
    Expression,
    Neighbour,
    NumericDate,
    Offset,
    Sign,
    Weekday,
    innermost,
    is_counted,
    is_narrated,
)
from closeread.timex.gregorian import WEEKDAYS, weekday_of
from closeread.timex.values import DAY, HOUR, Period
from closeread.timex.zones import utc_offset

_LAST_NIGHT = Neighbour(Sign(-1))
_THAT_DAY = Neighbour(Sign(0, narrated=True))

BareClock = Callable[[Expression], Resolved]


@dataclass(frozen=True)
class Value:
    first: Resolved
    until: Period | None = None
    fault: str = ""


def resolve(time: Expression, context: Context, bare_clock: BareClock) -> Value:
    """`bare_clock` finds the day for a time of day that names none."""
    try:
        first = _point(time, context, bare_clock)
        if first.period is None:
            return Value(first)
        last = _end(time.until, first.period, context) if time.until else None
    except ValueError:
        return Value(
            Resolved(None, reason="no calendar has this date"), fault="is not on the calendar"
        )
    if last and last.end - (last.offset or 0) <= first.period.start - (first.period.offset or 0):
        return Value(
            Resolved(None, reason="it ends before it starts"), fault="ends before it starts"
        )
    return Value(first, last, _fault(time, first.period, context))


def _point(time: Expression, context: Context, bare_clock: BareClock) -> Resolved:
    if time.days is None:
        return bare_clock(time)
    found = named_days(_LAST_NIGHT if _is_last_night(time, context) else time.days, context)
    day = found.period
    if day is None or not (time.clock or time.part) or not is_on_a_day(day):
        return found
    told = context.told.period if context.told and is_narrated(time.days) else None
    small_hours = told and length(told) <= HOUR and told.start % DAY < 4 * HOUR
    if told and small_hours and time.part == "morning" and day == shifted(day_of(told), DAY):
        day = day_of(told)  # "The next morning" after 01:10
        reason = f"{found.reason}, in the small hours of the same day"
        found = replace(found, rule="same-night", reason=reason)
    return replace(found, period=on_day(time, day, context.conventions))


def _is_last_night(time: Expression, context: Context) -> bool:
    """In a note about the last few days, "overnight" is the night just past."""
    now, told = context.now, context.told
    if "overnight" not in time.rules or now is None:
        return False
    return told is None or (
        told.period.axis == now.period.axis and now.period.start - told.period.start < 2 * WEEK
    )


def _end(time: Expression, first: Period, context: Context) -> Period | None:
    if time.days is None:
        last = on_day(time, first, context.conventions)
        late = last.end - (last.offset or 0) <= first.start - (first.offset or 0)
        return shifted(last, DAY) if late else last
    start = Anchor(first)
    onwards = replace(context, told=start, told_ago=0, tense=1)
    if not is_counted(time.days):
        onwards = replace(onwards, now=start, last_date=None, last_weekday=start)
    found = _point(time, onwards, lambda _: Resolved(None)).period
    return found if found and found.axis == first.axis else None


def _fault(time: Expression, period: Period, context: Context) -> str:
    if time.clock and time.clock.zone and utc_offset(time.clock.zone, 0) is None:
        return "has an unknown zone"
    if time.also is None or length(period) > DAY:
        return ""
    date = named_days(time.days, context).period if time.days else None
    if date is None:
        return ""
    if isinstance(time.also, Weekday):
        form, now = innermost(time.days), context.now and context.now.period
        stated = isinstance(form, Annual | NumericDate) and form.year is not None
        known = stated or (
            now and now.axis == "calendar" and abs(date.start - now.start) < 30 * DAY
        )
        actual = weekday_of(date.start // DAY)
        if known and actual != time.also.index:
            return f"is a {WEEKDAYS[actual]}, not a {WEEKDAYS[time.also.index]}"
        return ""
    counted = named_days(time.also, context).period
    # "The same day, 9 May" may refer to any day, and a count from afar to another event.
    sure = not is_narrated(time.also) or (context.told_ago <= 1 and time.also != _THAT_DAY)
    if not (sure and counted and counted.axis == date.axis and length(counted) == DAY):
        return ""
    out = abs(counted.start - date.start) // DAY
    in_weeks = isinstance(time.also, Offset) and time.also.length.unit == "week"
    return f"does not add up: the count is {out} day(s) out" * (out > 3 * in_weeks)
