"""TimeML's calendar values, as far as they put two times in order."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta

_VALUE = re.compile(
    r"(?P<year>\d{4})(?:-W(?P<week>\d\d?)(?:-WE)?|-(?P<month>\d\d?)"
    r"(?:-(?P<day>\d\d?)(?:T(?:(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?(?P<utc>Z)?|.*))?)?)?"
)
_EPOCH = datetime(1970, 1, 1)
_DAY = 24 * 3600
_WIDEST_ZONE = 14 * 3600


@dataclass(frozen=True)
class Period:
    start: int  # seconds from 1970
    end: int
    utc: bool = False

    @property
    def first_day(self) -> date:
        return (_EPOCH + timedelta(seconds=self.start)).date()

    def precedes(self, other: "Period") -> bool:
        margin = 0 if self.utc == other.utc else _WIDEST_ZONE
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
            return _period(start, start + timedelta(minutes=1), bool(found["utc"]))
        if day:
            return _period(start := datetime(year, month, day), start + timedelta(days=1))
        if week:
            return _period(start := datetime.fromisocalendar(year, week, 1), start + timedelta(7))
        if month:
            return _period(
                datetime(year, month, 1), datetime(year + month // 12, month % 12 + 1, 1)
            )
        return _period(datetime(year, 1, 1), datetime(year + 1, 1, 1))
    except (ValueError, OverflowError):
        return None


def _period(start: datetime, end: datetime, utc: bool = False) -> Period:
    second = timedelta(seconds=1)
    return Period((start - _EPOCH) // second, (end - _EPOCH) // second, utc)


def day_of(value: str) -> str | None:
    """The day in ISO 8601, if the value lies within one."""
    period = period_of(value)
    if period is None or period.end - period.start > _DAY:
        return None
    return period.first_day.isoformat()


def day_in(line: str) -> str | None:
    """The day of a Wikinews date line: "October 29, 2012"."""
    found = re.search(r"([A-Z][a-z]{2})[a-z]* (\d\d?),? (\d{4})", line)
    months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
    if not found or found[1] not in months:
        return None
    return day_of(f"{found[3]}-{months.index(found[1]) + 1}-{found[2]}")
