"""The dates in a corrections file: ISO 8601, as precise as the person knew them."""

import re

from closeread.documents.document import Document
from closeread.errors import InputError
from closeread.text.patterns import lazy_regex
from closeread.timex.gregorian import month_start
from closeread.timex.periods import iso_at
from closeread.timex.reading import read_times
from closeread.timex.values import DAY, HOUR, MINUTE, Grain, Period

_ISO = lazy_regex(
    r"(-?\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(\d\d):(\d\d)(?::(\d\d))?(Z|[+-]\d\d:[0-5]\d)?)?)?)?",
    re.ASCII,
)
_GRAINS: dict[int, Grain] = {1: "year", 2: "month", 3: "day", 5: "minute", 6: "second"}
_ISO_LENGTHS = {"year": 4, "month": 7, "day": 10, "minute": 16, "second": 19}


def period_of(date: str) -> Period:
    """All the time that a date such as "2024-03" or "2024-03-14T09:20+01:00" covers."""
    if not (found := _ISO.fullmatch(date)):
        raise InputError(f"{date!r} is not a date such as 2024, 2024-03-14 or 2024-03-14T09:20")
    *digits, zone = found.groups()
    parts = [int(part) for part in digits if part is not None]
    year, month, day, hour, minute, second = parts + [1, 1, 1, 0, 0, 0][len(parts) :]
    first, following = month_start(year, month), month_start(year, month + 1)
    if not (1 <= month <= 12 and 1 <= day <= following - first and hour < 24) or (
        max(minute, second) >= 60
    ):
        raise InputError(f"{date} is in no calendar")
    start = (first + day - 1) * DAY + hour * HOUR + minute * MINUTE + second
    grain = _GRAINS[len(parts)]
    end = {
        "year": month_start(year + 1, 1) * DAY,
        "month": following * DAY,
        "day": start + DAY,
        "minute": start + MINUTE,
        "second": start + 1,
    }[grain]
    offset = None if zone is None else _offset(zone)
    if offset is not None and abs(offset) > 14 * HOUR:
        raise InputError(f"{date} has a zone that is more than 14 hours from UTC")
    return Period("calendar", start, end, grain, offset)


def iso_date(typed: str) -> str:
    """A date as people type it, such as "14 March 2024, 9:20 am", in the form of the file."""
    typed = " ".join(typed.split())
    if _ISO.fullmatch(typed):
        return typed
    times = read_times(Document("", typed)).times if typed else []
    time = times[0] if len(times) == 1 else None
    if time and time.fault:
        raise InputError(f"“{typed}” {time.fault}")
    if time and time.ambiguous:
        raise InputError(f"“{typed}” can be read in two ways: write it like 14 March 2024 21:20")
    is_whole = time and not re.search(r"\w", typed.replace(time.span.text, ""))
    if time and time.period and is_whole and time.until is None:
        period = time.period
        if period.axis != "calendar":
            raise InputError(f"“{typed}” needs a full date with its year, like 14 March 2024 09:20")
        whole = iso_at(period.start, period.offset)
        sign = whole.startswith("-")
        date = whole[: sign + _ISO_LENGTHS.get(period.grain, 10)]
        date += whole[sign + 19 :] if "T" in date else ""
        if (period_of(date).start, period_of(date).end) == (period.start, period.end):
            return date
    raise InputError(f"“{typed}” is not one year, month, day or time, like 14 March 2024 09:20")


def _offset(zone: str) -> int:
    if zone == "Z":
        return 0
    return int(f"{zone[0]}1") * (int(zone[1:3]) * HOUR + int(zone[4:]) * MINUTE)
