"""The day, week, month or year that an expression names, given the times around it."""

from dataclasses import replace

from closeread.timex.arithmetic import SECONDS, day_of, days, has_dates, length
from closeread.timex.context.anchors import Anchor, Context, Resolved
from closeread.timex.context.counting import counted, moved, neighbour
from closeread.timex.context.picking import picked
from closeread.timex.context.weekdays import weekday
from closeread.timex.context.years import in_some_month, in_some_year
from closeread.timex.grammar.forms import (
    Date,
    Days,
    Expression,
    Inside,
    Neighbour,
    NumericDate,
    Offset,
    Weekday,
)
from closeread.timex.gregorian import civil, month_start
from closeread.timex.values import DAY, Period


def named_days(form: Days, context: Context) -> Resolved:
    """Raises ValueError for a date that no calendar has."""
    match form:
        case NumericDate(first, second, year):
            # A number over 12 is the day, whatever the custom.
            day_first = first > 12 or (context.conventions.day_first and second <= 12)
            date = Date(year, second, first) if day_first else Date(year, first, second)
            return in_some_year(date, context)
        case Date(None, None, int(day)):
            return in_some_month(day, context)
        case Weekday():
            return weekday(form, context)
        case Neighbour():
            return neighbour(form, context)
        case Offset(base=Expression() as base):
            return _from_expression(form, base, context)
        case Offset():
            return counted(form, context)
        case Inside(inner, outer):
            assert outer is not None
            found = named_days(outer, context)
            return replace(
                found, period=found.period and picked(inner, found.period, context.conventions)
            )
    return in_some_year(form, context)


def _from_expression(form: Offset, base: Expression, context: Context) -> Resolved:
    """ "Three days before 10 May", "ten minutes after 14:00"."""
    told = context.told or context.now or Anchor(days("clock", 0))
    found = named_days(base.days, context) if base.days else Resolved(day_of(told.period))
    period = found.period
    if period is None:
        return found
    if base.clock and length(period) == DAY:
        start = period.start + base.clock.seconds
        period = Period(period.axis, start, start + SECONDS[base.clock.grain], base.clock.grain)
    reason = "it is counted from the time that it names"
    return Resolved(
        _same_date(period, form) or moved(period, form), "from-its-own-words", found.source, reason
    )


def _same_date(base: Period, form: Offset) -> Period | None:
    """ "A year ago today" and "six months from 3 May" name a day."""
    span = form.length
    exact = span.least == span.most and not span.hedged and span.unit in ("month", "year")
    if not (exact and has_dates(base) and length(base) == DAY):
        return None
    year, month, day = civil(base.start // DAY)
    month += form.direction * span.least * (12 if span.unit == "year" else 1)
    return days(base.axis, min(month_start(year, month) + day, month_start(year, month + 1)) - 1)
