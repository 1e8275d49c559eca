"""Making periods, moving them and counting from them."""

from dataclasses import replace
from typing import get_args

from closeread.timex.gregorian import civil, month_start
from closeread.timex.values import DAY, HOUR, MINUTE, Axis, Grain, Origin, Period

WEEK, MONTH, YEAR = 7 * DAY, 2_629_746, 31_556_952  # the last two on average
SECONDS: dict[Grain, int] = {"second": 1, "minute": MINUTE, "hour": HOUR, "day": DAY}
SECONDS |= {"week": WEEK, "month": MONTH, "year": YEAR, "decade": 10 * YEAR}
_GRAINS: tuple[Grain, ...] = get_args(Grain)


def coarser(first: Grain, second: Grain) -> Grain:
    """The vaguer of two grains."""
    return max(first, second, key=_GRAINS.index)


def length(period: Period) -> int:
    """In seconds."""
    return period.end - period.start


def has_dates(period: Period) -> bool:
    """Whether its axis has months and days of the month."""
    return period.axis in ("calendar", "yearless")


def is_by_the_hour(period: Period) -> bool:
    """Whether it is so many hours or minutes from an event, and so on no known day."""
    return isinstance(period.axis, Origin) and not period.axis.whole_days


def is_on_a_day(period: Period) -> bool:
    """Whether it is a day, or a part of one."""
    return length(period) <= DAY and not is_by_the_hour(period)


def days(axis: Axis, first: int, count: int = 1, grain: Grain = "day") -> Period:
    """`count` whole days from the day numbered `first`."""
    return Period(axis, first * DAY, (first + count) * DAY, grain)


def months(axis: Axis, year: int, month: int, count: int = 1, grain: Grain = "month") -> Period:
    """`count` whole months. `month` may lie outside 1 to 12."""
    return Period(
        axis, month_start(year, month) * DAY, month_start(year, month + count) * DAY, grain
    )


def day_of(period: Period) -> Period:
    """The whole day on which a period starts."""
    return days(period.axis, period.start // DAY)


def shifted(period: Period, start: int, end: int | None = None) -> Period:
    """The period with its start moved by `start` seconds, and its end by `end` or the same."""
    moved = start if end is None else end
    return replace(period, start=period.start + start, end=period.end + moved)


def spanning(first: Period, second: Period) -> Period:
    """The least period that holds both, on the first one's clock."""
    if first.offset is not None and second.offset is not None:
        second = shifted(second, first.offset - second.offset)
    return replace(first, start=min(first.start, second.start), end=max(first.end, second.end))


def distance(origin: Origin, least: int, most: int, unit: Grain) -> Period:
    """What lies from `least` to `most` units after an origin; before it, if they are negative."""
    step = SECONDS[unit]
    if step < DAY:
        return Period(origin, least * step, most * step + 1, unit)
    if step < MONTH:
        return Period(origin, least * step, most * step + DAY, unit if most > least else "day")
    return Period(origin, least * step - step // 2, most * step + step // 2, unit)


def counts(offset: Period) -> tuple[int, int]:
    """The least and the most months or years that a `distance` of that grain stands for."""
    step = SECONDS[offset.grain]
    return round(offset.start / step + 0.5), round(offset.end / step - 0.5)


def counted_from(offset: Period, origin: Period) -> Period:
    """Put a period of an `Origin` axis on the axis of `origin`, the time of the event itself.

    Months and years are counted by the calendar. The result is as vague as the vaguer of the two.
    """
    grain = coarser(offset.grain, origin.grain)
    if is_by_the_hour(offset):
        end = origin.end + offset.end - 1
        return Period(origin.axis, origin.start + offset.start, end, grain, origin.offset)
    first, last = origin.start // DAY, (origin.end - 1) // DAY
    if origin.grain == "part of day" and length(origin) <= DAY:
        last = first  # A night belongs to the day on which it starts.
    if offset.grain in ("month", "year", "decade"):
        if has_dates(origin):
            return _by_calendar(offset, origin.axis, first, last, grain)
        if origin.grain in ("month", "year", "decade"):  # Each has half a unit's slack of its own.
            slack = min(SECONDS[origin.grain], SECONDS[offset.grain]) // 2
            start, end = origin.start + offset.start + slack, origin.end + offset.end - slack
            return Period(origin.axis, start, end, grain)
    start, end = first * DAY + offset.start, last * DAY + offset.end
    return Period(origin.axis, start, end, offset.grain if first == last else grain, offset.offset)


def _by_calendar(offset: Period, axis: Axis, first: int, last: int, grain: Grain) -> Period:
    least, most = counts(offset)
    (year, month, _), (last_year, last_month, _) = civil(first), civil(last)
    if offset.grain == "month":
        count = 12 * (last_year - year) + last_month - month + most - least + 1
        return months(axis, year, month + least, count, grain)
    step = 10 if offset.grain == "decade" else 1
    count = last_year - year + step * (most - least) + 1
    return months(axis, year + step * least, 1, 12 * count, grain)
