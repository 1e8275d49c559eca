"""What time expressions mean: periods on an axis, lengths, and the setting of each sentence."""

from dataclasses import dataclass
from typing import Literal

from closeread.text.spans import Span

MINUTE, HOUR, DAY = 60, 3600, 86400
Grain = Literal["second", "minute", "hour", "part of day", "day", "week", "month", "year", "decade"]


@dataclass(frozen=True)
class Origin:
    """The event that a time counts from: "three weeks before admission", "POD 2".

    Zero on its axis is the moment at which the event starts, or with `whole_days` the midnight
    that begins its day. Which event the words name is for the chronology to find.
    """

    # As the text has them ("admission", "the call"), or as a form implies them: "operation" for
    # "POD 2". Empty for the event last told, as in "two days later" with no time being told.
    words: str
    at: int  # offset of the first expression that counts from it
    whole_days: bool = True


# Only "calendar" dates are real. The others belong to one document and stand in for what its text
# leaves out, so that "3 May" comes before "5 May", "yesterday" before "today", "Friday" before
# "Saturday" and 09:00 before 10:00.
Axis = Literal["calendar", "yearless", "today", "week", "clock"] | Origin


@dataclass(frozen=True)
class Period:
    """[start, end) in seconds, as the text's own clock shows them.

    On the calendar, zero is 1970-01-01T00:00 and dates are proleptic Gregorian, so years BC fit.
    """

    axis: Axis
    start: int
    end: int
    grain: Grain
    offset: int | None = None  # seconds east of UTC, where the text gives a zone
    microsecond: int = 0  # of `start`, where a log gives it


@dataclass(frozen=True, kw_only=True)
class Trace:
    """Why an expression has its value."""

    rules: tuple[str, ...]  # the names of those that read and resolved it
    counted_from: Span | None = None  # the time in the text that gave its missing parts
    reason: str = ""  # for people: 'the year is that of "3 May 1941"'


Relation = Literal[
    "at",  # at some moment within the period
    "throughout",  # "from 09:00 to 09:45": it starts in `period` and ends in `until`
    "between",  # "between 2001 and 2003": at some moment from `period` to `until`
    "since",  # it starts in the period
    "until",  # it ends in the period
    "by",  # no later than the period's end
    "before",
    "after",
]
Role = Literal[
    "told",  # part of a sentence: it dates the events that it governs there
    "stamp",  # opens a log line, an item or a row, or stands above one: dates all of that
    "heading",  # dates what is told below it
    "written",  # when the document, or a message in it, was written
    "reference",  # a citation's year, a policy period, a version: dates no event
]


@dataclass(frozen=True, kw_only=True)
class Time:
    """An expression that names a time. Its span leaves out "on", "at" and the like."""

    span: Span
    period: Period | None  # None where it was recognised but could not be resolved
    until: Period | None = None  # the end of a range
    relation: Relation = "at"
    role: Role = "told"
    counted: bool = False  # from another time or an event, rather than stated
    ambiguous: bool = False  # the text supports a second reading
    # Of a time that rests on an unsettled 03/04/2024: month first, then day first. `period` spans
    # both. Any other ambiguous time has none, and `period` is its likelier reading.
    readings: tuple[Period, ...] = ()
    aside: bool = False  # a flashback, a plan or a passing remark: it leaves the day being told
    fault: str = ""  # "is a Tuesday, not a Monday", "is in no calendar", "has an unknown zone"
    trace: Trace


@dataclass(frozen=True, kw_only=True)
class Duration:
    """ "For three nights", "lasted 45 minutes", "a two-hour operation", in seconds."""

    span: Span
    seconds: int
    least: int
    most: int
    trace: Trace


@dataclass(frozen=True, kw_only=True)
class Setting:
    """The time that a sentence's events take when no time of their own governs them."""

    time: Time
    period: Period  # the time's own, or for "told" the whole day, month or year around it
    # "stamp" and "heading" as in `Role`. "told": the day or year that the story has reached, in
    # this sentence or an earlier one, or that the title gives. "written": the sentence stands in a
    # message or note of that time.
    basis: Literal["stamp", "heading", "told", "written"]


@dataclass(frozen=True, kw_only=True)
class DocumentTimes:
    times: list[Time]  # in the order of the text
    durations: list[Duration]
    settings: dict[int, Setting]  # by the start of the sentence
    written: Period | None  # the day of writing, given or found
    usual_offset: int | None  # the zone that times without one are compared in
    warnings: list[str]
    day_first: bool | None = None  # how 03/04/2024 was read; None if nothing settled it
    # The year in which "yearless" dates stand, where a weekday beside one of them fixes it.
    weekday_year: int | None = None
