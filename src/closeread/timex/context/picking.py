"""Picking a time out of a longer one, or the week or month round a day."""

from closeread.timex.arithmetic import MONTH, days, has_dates, length, months
from closeread.timex.context.conventions import Conventions
from closeread.timex.context.years import in_year
from closeread.timex.grammar.forms import Annual, Around, Date, Nth, Portion, Unit, Weekday
from closeread.timex.gregorian import civil, weekday_of
from closeread.timex.values import DAY, Period

_SATURDAY, _SUNDAY = 5, 6


def knows_weekdays(period: Period, conventions: Conventions) -> bool:
    """Whether its place in its week is real."""
    if period.axis == "yearless":
        return conventions.weekday_year is not None
    return period.axis in ("calendar", "week")


def whole(base: Period, steps: int, unit: Unit) -> Period:
    """The calendar's day, week, weekend, month, quarter or year that is `steps` from the base's."""
    day = base.start // DAY
    year, month, _ = civil(day)
    monday = day + 7 * steps - weekday_of(day)
    match unit:
        case "day":
            return days(base.axis, day + steps)
        case "weekend":
            return days(base.axis, monday + _SATURDAY, 2)
        case "week":
            return days(base.axis, monday, 7, "week")
        case "month":
            return months(base.axis, year, month + steps)
        case "quarter":
            return months(base.axis, year, month - (month - 1) % 3 + 3 * steps, 3)
    return months(base.axis, year + steps, 1, 12, "year")


def picked(
    inner: Portion | Nth | Around | Annual | Weekday, outer: Period, conventions: Conventions
) -> Period:
    """All of `outer` where too little is known of it. Raises ValueError for a "sixth Monday"."""
    weekdays = knows_weekdays(outer, conventions)
    if not (has_dates(outer) or weekdays):
        return outer
    first = outer.start // DAY
    year, month, _ = civil(first)
    match inner:
        case Portion():
            return _portion(inner, outer)
        case Around(unit):
            # Those who name a week by its Sunday start it then.
            if weekdays and (unit, weekday_of(first)) != ("week", _SUNDAY):
                return whole(outer, 0, unit)
            return days(outer.axis, first, 7, "week")
        case Weekday(index):
            return _nth(Nth(1, index), outer) if weekdays else outer
        case Nth(_, of):
            return _nth(inner, outer) if weekdays or of in ("day", "week", "month") else outer
        case Date(None, None, int(day)):
            return in_year(Date(year, month, day), year, outer.axis)
    return in_year(inner, year, outer.axis)


def _portion(portion: Portion, outer: Period) -> Period:
    first, count = outer.start // DAY, length(outer) // DAY
    if count < 3:
        return outer
    if count < 300:
        start, end = round(count * portion.start), round(count * portion.end)
        return days(outer.axis, first + start, end - start, outer.grain)
    year, month, _ = civil(first)
    step = 1 if count < 400 else 12  # to whole months, or whole years
    total = round(length(outer) / MONTH) // step
    start, end = step * int(total * portion.start + 0.5), step * int(total * portion.end + 0.5)
    return months(outer.axis, year, month + start, end - start, outer.grain)


def _nth(nth: Nth, outer: Period) -> Period:
    every = range(outer.start // DAY, outer.end // DAY)
    if nth.of == "month":
        year, month, _ = civil(every[0 if nth.which > 0 else -1])
        return months(outer.axis, year, month + max(nth.which - 1, 0))
    if nth.of == "week":
        first = every[0] + 7 * (nth.which - 1) if nth.which > 0 else every[-1] - 6
        return days(outer.axis, first, 7, "week")
    wanted = _SATURDAY if nth.of == "weekend" else nth.of
    fitting = [day for day in every if wanted in ("day", weekday_of(day))]
    if not abs(nth.which) <= len(fitting):
        raise ValueError(f"there are only {len(fitting)}")
    return days(outer.axis, fitting[nth.which - (nth.which > 0)], 1 + (nth.of == "weekend"))
