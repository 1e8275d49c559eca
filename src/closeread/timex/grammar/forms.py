"""What an expression says, before the text round it supplies the rest."""

from dataclasses import dataclass
from typing import Literal

from closeread.timex.values import Grain, Relation


@dataclass(frozen=True)
class Sign:
    """ "Last" is -1, "this" 0 and "next" 1."""

    steps: int
    narrated: bool = False  # from the time being told ("the following"), not that of writing


@dataclass(frozen=True)
class Date:
    """A year, a month or a day, with whatever parts are given. 1 BC is the year 0."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    sign: Sign | None = None


@dataclass(frozen=True)
class NumericDate:
    """03/04/2024, where either number may be the month."""

    first: int
    second: int
    year: int | None = None


@dataclass(frozen=True)
class Months:
    """A season, a quarter, a decade or a century: `count` months from the month `first`."""

    first: int
    count: int
    year: int | None = None
    sign: Sign | None = None


@dataclass(frozen=True)
class Holiday:
    name: str
    year: int | None = None
    sign: Sign | None = None


@dataclass(frozen=True)
class Weekday:
    index: int  # Monday is 0
    sign: Sign | None = None


Unit = Literal["day", "weekend", "week", "month", "quarter", "year"]


@dataclass(frozen=True)
class Neighbour:
    """A whole day, week, month or year near another: "yesterday", "the following month"."""

    sign: Sign
    unit: Unit = "day"


@dataclass(frozen=True)
class Length:
    least: int
    most: int
    unit: Grain
    hedged: bool = False  # "about"


@dataclass(frozen=True)
class Event:
    """An event that the text names, or with no words the one that its day numbers count from."""

    words: str
    # Where days are numbered, the number of its own: 1 for "hospital day 3", 0 for "POD 3".
    first_day: int | None = None


@dataclass(frozen=True)
class Offset:
    """ "Two days later", "a week ago", "POD 2", "three days before 10 May"."""

    length: Length
    direction: int
    # "next" stands for the words that follow, until they are read.
    base: "Literal['now', 'told', 'next', 'follow-up'] | Event | Expression"


@dataclass(frozen=True)
class Portion:
    """A share of a longer time, between two fractions of it: "late", "the end of"."""

    start: float
    end: float


@dataclass(frozen=True)
class Nth:
    """ "The first Monday", "the last week": `which` is -1 for the last."""

    which: int
    of: int | Literal["day", "week", "weekend", "month"]  # a number is a weekday


@dataclass(frozen=True)
class Around:
    """ "The week of"."""

    unit: Unit


@dataclass(frozen=True)
class Inside:
    """One time picked out by way of another: "late May", "Tuesday of last week"."""

    inner: "Portion | Nth | Around | Annual | Weekday"
    outer: "Days | None" = None  # None until the words that follow are read


Annual = Date | Months | Holiday
Days = Annual | NumericDate | Weekday | Neighbour | Offset | Inside


@dataclass(frozen=True)
class Clock:
    seconds: int  # since midnight
    grain: Grain = "minute"
    # "12": it may lack its "p.m."; "am/pm": it has one; "24": it needs none.
    dial: Literal["12", "am/pm", "24"] = "24"
    zone: str | None = None
    microsecond: int = 0


@dataclass(frozen=True, kw_only=True)
class Expression:
    start: int
    end: int
    rules: tuple[str, ...]
    days: Days | None = None
    clock: Clock | None = None
    part: str | None = None  # of the day
    # A second name for the same day, which must agree: the "Monday" of "Monday 3 May".
    also: Days | None = None
    until: "Expression | None" = None  # the end of a range
    relation: Relation = "at"
    weak: bool = False  # a time only if it joins another: "Sun", "6", "morning"


def innermost(days: Days | None) -> Days | None:
    """What a portion or a pick is taken from: the "May" of "the end of May"."""
    while isinstance(days, Inside):
        days = days.outer
    return days


def is_counted(days: Days | None) -> bool:
    """Whether it is reckoned from another time, rather than named."""
    return isinstance(innermost(days), Offset | Neighbour)


def is_narrated(days: Days | None) -> bool:
    """Whether it is reckoned from the time being told."""
    match innermost(days):
        case Offset(base=base):
            return base == "told"
        case Neighbour(sign) | Weekday(_, sign) | Date(sign=sign) | Months(sign=sign):
            return sign is not None and sign.narrated
    return False


def names_date(days: Days | None) -> bool:
    """Whether it names a day of a month."""
    return isinstance(days, NumericDate) or (isinstance(days, Date) and days.day is not None)


def is_day(days: Days | None) -> bool:
    """Whether it names one day by its date, its weekday or a word like "yesterday"."""
    near = isinstance(days, Neighbour) and days.unit == "day"
    return near or names_date(days) or isinstance(days, Weekday)
