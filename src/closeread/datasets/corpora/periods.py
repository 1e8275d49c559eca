"""TimeML's calendar values, as far as they put two times in order."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

_VALUE = re.compile(
    r"(?P<year>\d{4})(?:-W(?P<week>\d\d?)(?:-WE)?|-(?P<month>\d\d?)"
    r"(?:-(?P<day>\d\d?)(?:T(?:(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?(?P<utc>Z)?|.*))?)?)?"
)
_WIDEST_ZONE = timedelta(hours=14)


@dataclass(frozen=True)
class Period:
    start: datetime
    end: datetime
    utc: bool = False

    def precedes(self, other: "Period") -> bool:
        margin = timedelta() if self.utc == other.utc else _WIDEST_ZONE
        return other.start - self.end >= margin


def period_of(value: str) -> Period | None:
    """None for a duration, a vague value, and a quarter or season, whose months vary."""
    found = _VALUE.fullmatch(value.strip())
    if not found:
        return None
    year, week, month, day, hour, minute = (int(part or 0) for part in found.groups()[:6])
    try:
        if found["hour"]:
            start = datetime(year, month, day, hour, minute)
            return Period(start, start + timedelta(minutes=1), bool(found["utc"]))
        if day:
            return Period(start := datetime(year, month, day), start + timedelta(days=1))
        if week:
            return Period(start := datetime.fromisocalendar(year, week, 1), start + timedelta(7))
        if month:
            return Period(datetime(year, month, 1), datetime(year + month // 12, month % 12 + 1, 1))
        return Period(datetime(year, 1, 1), datetime(year + 1, 1, 1))
    except (ValueError, OverflowError):
        return None


def day_of(value: str) -> str | None:
    """The day in ISO 8601, if the value lies within one."""
    period = period_of(value)
    if period is None or period.end - period.start > timedelta(days=1):
        return None
    return period.start.date().isoformat()


def day_in(line: str) -> str | None:
    """The day of a Wikinews date line: "October 29, 2012"."""
    found = re.search(r"([A-Z][a-z]{2})[a-z]* (\d\d?),? (\d{4})", line)
    months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
    if not found or found[1] not in months:
        return None
    return day_of(f"{found[3]}-{months.index(found[1]) + 1}-{found[2]}")
