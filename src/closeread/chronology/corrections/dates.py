"""The dates in a corrections file: ISO 8601, as precise as the person knew them."""

import calendar
import re
from datetime import datetime, timedelta

from closeread.errors import InputError
from closeread.timex.values import DAY, HOUR, MINUTE, Grain, Period

_ISO = re.compile(
    r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d))? ?(Z|[+-]\d\d:[0-5]\d)?)?)?)?",
    re.ASCII,
)
_GRAINS: dict[int, Grain] = {1: "year", 2: "month", 3: "day", 5: "minute", 6: "second"}
_EPOCH = datetime(1970, 1, 1)


def period_of(date: str) -> Period:
    """All the time that a date such as "2024-03" or "2024-03-14T09:20+01:00" covers."""
    if not (found := _ISO.fullmatch(date)):
        raise InputError(f"{date!r} is not a date such as 2024, 2024-03-14 or 2024-03-14T09:20")
    *digits, zone = found.groups()
    parts = [int(part) for part in digits if part is not None]
    year, month, day, hour, minute, second = parts + [1, 1, 1, 0, 0, 0][len(parts) :]
    try:
        start = (datetime(year, month, day, hour, minute, second) - _EPOCH) // timedelta(seconds=1)
    except ValueError:
        raise InputError(f"{date} is in no calendar") from None
    grain = _GRAINS[len(parts)]
    length = {
        "year": (365 + calendar.isleap(year)) * DAY,
        "month": calendar.monthrange(year, month)[1] * DAY,
        "day": DAY,
        "minute": MINUTE,
        "second": 1,
    }[grain]
    offset = None if zone is None else _offset(zone)
    if offset is not None and abs(offset) > 14 * HOUR:
        raise InputError(f"{date} has a zone that is more than 14 hours from UTC")
    return Period("calendar", start, start + length, grain, offset)


def _offset(zone: str) -> int:
    if zone == "Z":
        return 0
    return int(f"{zone[0]}1") * (int(zone[1:3]) * HOUR + int(zone[4:]) * MINUTE)
