"""A stretch of time on some axis, and the calendar arithmetic that makes one."""

import math
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta, timezone
from typing import Literal

from closeread.errors import InputError

# What is known of the dates. Only "calendar" dates are real; the others stand in for dates that
# the text leaves out, so that "3 May" still comes before "5 May" and "Friday" before "Saturday".
Axis = Literal["calendar", "yearless", "today", "week", "stay"]

DAY = timedelta(days=1)
STAND_IN_DAY = datetime(2000, 7, 3)  # a Monday in a leap year
_UNIT_DAYS = {"second": 1 / 86400, "minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7}
_UNIT_DAYS |= {"fortnight": 14, "month": 30.44, "year": 365.25, "decade": 3652.5}


@dataclass(frozen=True)
class Moment:
    axis: Axis
    start: datetime  # local time
    end: datetime  # exclusive
    offset: timedelta | None = None  # from UTC, where the text gives it
    # Empty when the date is sure. Moments that rest on one guess are sure of each other.
    guess: str = ""
    contested: bool = False  # the guess was between two readings that the text both supports
    rival: timedelta = timedelta(0)  # how much later the other reading of 03/04/2024 is
    open_start: bool = False  # "until Friday"
    open_end: bool = False  # "since Friday"

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    @property
    def day(self) -> "Moment":
        """The whole day on which it starts."""
        start = self.start.replace(hour=0, minute=0, second=0, microsecond=0)
        return self.at(start, start + DAY)

    @property
    def frame(self) -> tuple[Axis, str]:
        """Two moments can be compared with certainty when they have the same frame."""
        if self.rival and self.length < DAY:
            return self.axis, f"on {self.start.date()}"
        return self.axis, self.guess

    def at(self, start: datetime, end: datetime) -> "Moment":
        return Moment(
            self.axis, start, end, guess=self.guess, contested=self.contested, rival=self.rival
        )

    def moved(self, by: timedelta) -> "Moment":
        return replace(self, start=self.start + by, end=self.end + by)

    def seconds(self, usual_offset: timedelta) -> tuple[float, float]:
        """[start, end) as numbers that compare across zones."""
        zero = STAND_IN_DAY + (usual_offset if self.offset is None else self.offset)
        end = self.end + self.rival if self.length >= DAY else self.end
        return (
            -math.inf if self.open_start else (self.start - zero).total_seconds(),
            math.inf if self.open_end else (end - zero).total_seconds(),
        )

    def iso(self) -> tuple[str | None, str | None]:
        """The first and the last second."""
        if self.axis != "calendar":
            return None, None
        zone = None if self.offset is None else timezone(self.offset)
        last = max(self.start, self.end + self.rival - timedelta(seconds=1))
        return (
            None if self.open_start else self.start.replace(tzinfo=zone).isoformat(),
            None if self.open_end else last.replace(tzinfo=zone).isoformat(),
        )


def document_date(given: date | str | None) -> Moment | None:
    if given is None:
        return None
    try:
        day = given if isinstance(given, date) else datetime.fromisoformat(given.strip())
        start = datetime(day.year, day.month, day.day)
        return Moment("calendar", start, start + DAY)
    except (AttributeError, OverflowError, ValueError):
        raise InputError(f"the date {given!r} is not a day written like 2024-03-14") from None


def duration(count: float, unit: str) -> timedelta:
    return timedelta(seconds=round(count * _UNIT_DAYS[unit] * 86400))


def month_start(year: int, month: int) -> datetime:
    """`month` may lie outside 1 to 12."""
    years, index = divmod(month - 1, 12)
    return datetime(year + years, index + 1, 1)


def neighbouring(base: Moment, count: int, unit: str) -> Moment:
    """The calendar day, week, weekend, month or year that lies `count` from the base's."""
    day = base.day.start
    if unit == "day":
        return base.day.moved(count * DAY)
    if unit in ("month", "year"):
        first, months = (day.month + count, 1) if unit == "month" else (1 + 12 * count, 12)
        return base.at(month_start(day.year, first), month_start(day.year, first + months))
    monday = day + (7 * count - day.weekday()) * DAY
    return base.at(monday + (5 * DAY if unit == "weekend" else 0 * DAY), monday + 7 * DAY)


def weekday_from(base: Moment, weekday: int, direction: int, *, strict: bool) -> Moment:
    """The nearest such day in `direction`, or either way for 0. `strict` skips the base's own."""
    ahead = (weekday - base.start.weekday()) % 7
    if ahead == 0:
        return base.day.moved((7 if direction > 0 else -7) * (strict and direction != 0) * DAY)
    backwards = direction < 0 or (direction == 0 and ahead > 3)
    return base.day.moved((ahead - 7 * backwards) * DAY)


def third(moment: Moment, index: int | None) -> Moment:
    """ "Early", "mid" or "late", generously: each is half of the whole."""
    if index is None:
        return moment
    days = moment.length.days
    start = moment.start + days * index // 4 * DAY
    return moment.at(start, moment.start + days * (index + 2) // 4 * DAY)
