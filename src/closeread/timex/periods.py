"""Periods as programs and people read them, and the arithmetic that callers need."""

from closeread.timex.arithmetic import (
    SECONDS,
    counted_from,
    counts,
    day_of,
    has_dates,
    length,
    shifted,
    spanning,
)
from closeread.timex.gregorian import MONTHS, WEEKDAYS, civil, weekday_of
from closeread.timex.values import DAY, HOUR, MINUTE, Origin, Period

__all__ = ["counted_from", "day_of", "describe", "iso", "iso_at", "shifted", "spanning"]

# A part of the day, with its first and last hour.
PARTS_OF_DAY = {"early hours": (0, 6), "dawn": (4, 8), "morning": (4, 12), "lunchtime": (11, 14)}
PARTS_OF_DAY |= {"afternoon": (12, 18), "dusk": (16, 22), "evening": (17, 24), "night": (18, 28)}
FIRST_DAY = "day 1"  # the words of the origin of "day 3", where the text names none
_NEAR_TODAY = {-1: "yesterday", 0: "today", 1: "tomorrow"}


def iso(period: Period) -> tuple[str | None, str | None]:
    """The first and the last second in ISO 8601, or None twice for a period off the calendar."""
    if period.axis != "calendar":
        return None, None
    return (
        iso_at(period.start, period.offset, period.microsecond),
        iso_at(period.end - 1, period.offset, period.microsecond),
    )


def iso_at(seconds: int, offset: int | None = None, microsecond: int = 0) -> str:
    """A second of the calendar axis, on the clock that is `offset` seconds east of UTC."""
    year, month, day = civil(seconds // DAY)
    fraction = f".{microsecond:06}" if microsecond else ""
    date = f"{'-' * (year < 0)}{abs(year):04}-{month:02}-{day:02}"
    zone = "" if offset is None else _offset(offset)
    return f"{date}T{_clock(seconds)}:{seconds % MINUTE:02}{fraction}{zone}"


def describe(period: Period) -> str:
    """Put a period in words: "14 Mar 2024 09:20", "May 2019", "2 days after the operation"."""
    axis = period.axis
    if isinstance(axis, Origin) and not axis.whole_days:
        unit = period.grain if period.grain in SECONDS else "hour"
        step = SECONDS[unit]
        return _counted(round(period.start / step), round((period.end - 1) / step), unit, axis)
    if length(period) >= DAY:
        return _days(period)
    day, time = _days(day_of(period)), _time_of_day(period)
    return f"{day}, {time}" if isinstance(axis, Origin) else f"{day} {time}".strip()


def _clock(seconds: int) -> str:
    return f"{seconds % DAY // HOUR:02}:{seconds % HOUR // MINUTE:02}"


def _offset(offset: int) -> str:
    return ("-" if offset < 0 else "+") + _clock(abs(offset))


def _time_of_day(period: Period) -> str:
    start = period.start % DAY
    for name, (first, last) in PARTS_OF_DAY.items():
        if (start, start + length(period)) == (first * HOUR, last * HOUR):
            return name
    time = _clock(start)
    if length(period) > MINUTE:
        time += f"–{_clock(period.end - (period.grain != 'part of day'))}"
    elif period.grain == "second":
        time += f":{start % MINUTE:02}"
    if period.offset is None:
        return time
    return f"{time} UTC{_offset(period.offset) if period.offset else ''}"


def _days(period: Period) -> str:
    first, last = period.start // DAY, (period.end - 1) // DAY
    if has_dates(period):
        return _dates(first, last, with_year=period.axis == "calendar")
    if isinstance(period.axis, Origin):
        if period.grain in ("month", "year", "decade"):
            return _counted(*counts(period), period.grain, period.axis)
        if first % 7 == last % 7 == 0 and min(abs(first), abs(last)) > 7:
            return _counted(first // 7, last // 7, "week", period.axis)
        return _counted(first, last, "day", period.axis)
    if period.axis == "week":
        return "–".join(dict.fromkeys(WEEKDAYS[weekday_of(day)] for day in (first, last)))
    if period.axis == "clock":
        return "" if first == 0 else f"{first:+} day{'s' * (abs(first) > 1)}"
    if first == last and first in _NEAR_TODAY:
        return _NEAR_TODAY[first]
    if first < 0 < last:
        return "around today"
    unit = period.grain if period.grain in ("month", "year", "decade") else "day"
    amount = _amount(*((first, last) if unit == "day" else counts(period)), unit)
    return f"{amount} ago" if first < 0 else f"in {amount}"


def _amount(least: int, most: int, unit: str) -> str:
    low, high = sorted((abs(least), abs(most)))
    number = str(low) if low == high else f"{low}–{high}"
    return f"{number} {unit}{'s' * (number != '1')}"


def _counted(least: int, most: int, unit: str, origin: Origin) -> str:
    words = "the operation" if origin.words == "operation" else origin.words
    if words == FIRST_DAY and unit in ("day", "week"):
        step = 7 if unit == "week" else 1
        return "day " + "–".join(dict.fromkeys(str(n * step + 1) for n in (least, most)))
    if words == "birth" and unit == "year" and most == least + 1:
        return f"aged {least}"
    if least <= 0 <= most:
        if least < 0 < most:
            return f"around {words or 'then'}"
        if least == most:
            return f"the {unit} of {words}" if words else f"the same {unit}"
    before = least < 0
    way = f"{'before' if before else 'after'} {words}" if words else ("later", "earlier")[before]
    return f"{_amount(least, most, unit)} {way}"


def _year(year: int) -> str:
    return f"{1 - year} BC" if year < 1 else f"AD {year}" if year < 1000 else str(year)


def _dates(first: int, last: int, *, with_year: bool) -> str:
    (year, month, day), (last_year, last_month, last_day) = civil(first), civil(last)
    whole_months = day == 1 and civil(last + 1)[2] == 1
    if whole_months and (month, last_month) == (1, 12):
        if not with_year:
            return "that year"
        if year > 0 and year % 10 == 0 and last_year == year + 9:
            return f"the {year}s"
        return "–".join(dict.fromkeys((_year(year), _year(last_year))))
    opening, closing = [MONTHS[month - 1][:3]], [MONTHS[last_month - 1][:3]]
    if not whole_months:
        opening, closing = [str(day), *opening], [str(last_day), *closing]
    if with_year:
        opening, closing = [*opening, _year(year)], [*closing, _year(last_year)]
    shared: list[str] = []
    while opening and opening[-1] == closing[-1]:
        shared.insert(0, opening.pop())
        closing.pop()
    dash = "–" if len(opening) == 1 else " – "
    differing = [" ".join(opening) + dash + " ".join(closing)] if opening else []
    return " ".join(differing + shared)
