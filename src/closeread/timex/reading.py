"""Reads every time expression of a document, and gives each its value in context."""

import datetime
from collections.abc import Callable
from dataclasses import replace

from closeread.documents.document import Document
from closeread.errors import InputError
from closeread.timex.arithmetic import days, spanning
from closeread.timex.context.conventions import find_conventions
from closeread.timex.context.following import Follower
from closeread.timex.context.hours import zone_offset
from closeread.timex.context.layout import read_layout
from closeread.timex.grammar.durations import find_durations
from closeread.timex.grammar.finding import find_style
from closeread.timex.gregorian import day_number
from closeread.timex.spelling import respell
from closeread.timex.values import DocumentTimes, Period, Setting, Time

_MOST_NAMED = 3  # expressions that a warning quotes


def document_date(given: datetime.date | str | None) -> Period | None:
    """The day that a user gives as the day of writing. Raises InputError if it is none."""
    if given is None:
        return None
    try:
        day = given
        if not isinstance(day, datetime.date):
            day = datetime.datetime.fromisoformat(day.strip())
    except (AttributeError, ValueError):
        raise InputError(f"the date {given!r} is not a day written like 2024-03-14") from None
    return days("calendar", day_number(day.year, day.month, day.day))


def read_times(
    document: Document,
    *,
    date: datetime.date | str | None = None,
    day_first: bool | None = None,
    tense_at: Callable[[int], int] | None = None,
) -> DocumentTimes:
    """Find a document's times and durations, and the time in which each sentence is set.

    `date` is the day of writing, and `day_first` says how to read 03/04/2024; without them, the
    text is searched for both. `tense_at(offset)` is -1 if the clause round a time is in the past,
    1 if it is in the future and 0 if that is unknown, which leaves it to the clause's words.
    """
    given = document_date(date)
    respelt = respell(document.prose)
    text = respelt.text
    sentences = read_layout(text, document.blocks, find_style(text))
    conventions = find_conventions(text, sentences, day_first, given)

    def follow(day_first: bool | None) -> Follower:
        settled = replace(conventions, day_first=day_first)
        follower = Follower(document.text, respelt, settled, given, tense_at)
        follower.read(sentences)
        return follower

    read = follow(conventions.day_first)
    times, settings, written = read.times, read.settings, read.written
    if conventions.unsettled:
        other = follow(True)
        times = [_either(*pair) for pair in zip(times, other.times, strict=True)]
        by_start = {time.span.start: time for time in times}
        settings = {
            start: Setting(
                time=by_start[setting.time.span.start],
                period=_both(setting.period, other.settings.get(start, setting).period),
                basis=setting.basis,
            )
            for start, setting in settings.items()
        }
        written = written and other.written and _both(written, other.written)
    timed = (t.period for t in times if t.period and t.period.offset is not None)
    return DocumentTimes(
        times=times,
        durations=[
            d for s in sentences for d in find_durations(text, document.text, s.start, s.end)
        ],
        settings=settings,
        written=written,
        usual_offset=zone_offset(conventions.usual_zone, next(timed, days("clock", 0))),
        warnings=_warnings(times),
        day_first=conventions.day_first,
        weekday_year=conventions.weekday_year,
    )


def _both(first: Period, second: Period) -> Period:
    return spanning(first, second) if first.axis == second.axis else first


def _either(month_first: Time, day_first: Time) -> Time:
    """A time as it stands while 03/04/2024 may be read either way."""
    first, second = month_first.period, day_first.period
    if first is None or second is None:
        return month_first if first else day_first
    if (first, month_first.until) == (second, day_first.until):
        return month_first
    until = month_first.until and day_first.until and _both(month_first.until, day_first.until)
    return replace(
        month_first,
        period=_both(first, second),
        until=until,
        ambiguous=True,
        readings=(first, second),
        fault=month_first.fault and day_first.fault,
    )


def _warnings(times: list[Time]) -> list[str]:
    def named(found: list[Time]) -> str:
        words = list(dict.fromkeys(" ".join(time.span.text.split()) for time in found))
        more = f" and {len(words) - _MOST_NAMED} more" * (len(words) > _MOST_NAMED)
        return ", ".join(f'"{word}"' for word in words[:_MOST_NAMED]) + more

    warnings = []
    numeric = {"numeric-date", "numeric-day"}
    if unsettled := [time for time in times if time.readings and numeric & {*time.trace.rules}]:
        warnings.append(
            f"{named(unsettled)} may have the day or the month first; "
            "both readings are kept unless --day-first says which"
        )
    if unknown := [time for time in times if time.fault == "has an unknown zone"]:
        warnings.append(f"{named(unknown)}: the time zone is unknown, so it is read as having none")
    return warnings
