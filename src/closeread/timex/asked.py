"""The time that a question names, read in the light of the document."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span
from closeread.timex.arithmetic import day_of, days, has_dates, is_on_a_day, length
from closeread.timex.context.anchors import Anchor, Context, Origins, Resolved
from closeread.timex.context.conventions import Conventions
from closeread.timex.context.hours import on_day
from closeread.timex.context.resolving import Value, resolve
from closeread.timex.grammar.finding import find_expressions
from closeread.timex.grammar.forms import (
    Event,
    Expression,
    Weekday,
    innermost,
    is_counted,
    is_narrated,
)
from closeread.timex.grammar.rules import Style
from closeread.timex.periods import PARTS_OF_DAY
from closeread.timex.spelling import respell
from closeread.timex.values import DAY, HOUR, DocumentTimes, Origin, Period, Time, Trace

_PREPOSITION = r"on|at|in|during|from|between|since|until|till|by|before|after|prior\s+to"
_LEADS = lazy_regex(rf"\W*(?:{_PREPOSITION})\b", re.IGNORECASE)
_FILLER = lazy_regex(
    rf"(?:\W|\b(?:{_PREPOSITION}|the|of|about|around|approximately|year|month)\b)*+", re.IGNORECASE
)
_PART = lazy_regex(rf"\W*(?:(?:in|at|during)\s+)?(?:the\s+)?({'|'.join(PARTS_OF_DAY)})\W*", re.I)
_LONGEST_PHRASE = 120


def read_asked(phrase: str, times: DocumentTimes) -> list[Time]:
    """Every reading of a question's time that fits the document; none if the phrase is no time.

    The phrase holds nothing but the time and its preposition: "at 10:00", not "the 10:00 meeting".
    A bare time of day has a reading for each day that the document tells. Spans are the phrase's.
    """
    asked = _parse(phrase, times)
    if asked is None:
        return []
    told = [time for time in times.times if time.period and time.role != "reference"]
    span = Span.of(phrase, 0, len(phrase))
    if is_counted(asked.days) and (
        same := [t for t in told if _words(t.span.text) == _words(phrase)]
    ):
        return _distinct(replace(t, span=span, relation=asked.relation) for t in same)
    if is_narrated(asked.days):
        return []  # "The next day" has nothing to count from.
    found = _distinct(
        Time(
            span=span,
            period=value.first.period,
            until=value.until,
            relation=asked.relation,
            counted=is_counted(asked.days),
            trace=Trace(rules=asked.rules, reason=value.first.reason),
        )
        for one in _on_either_dial(asked)
        for value in _values(one, told, times)
        if value.first.period
    )
    if asked.days is None:
        return found
    stated = [time for time in found if any(_tells(one, time) for one in told)]
    return stated or found[:1]


def _words(phrase: str) -> list[str]:
    return [word for word in re.findall(r"\w+", phrase.lower()) if not _FILLER.fullmatch(word)]


def _parse(phrase: str, times: DocumentTimes) -> Expression | None:
    if len(phrase) > _LONGEST_PHRASE:
        return None
    if part := _PART.fullmatch(phrase):
        return Expression(start=0, end=len(phrase), rules=("part-of-day",), part=part[1].lower())
    text = respell(phrase).text.strip(" ?")
    compact = any("compact-clock" in time.trace.rules for time in times.times)
    style = Style(
        compact_clocks=compact, early_years=not compact, slashed_dates=True, is_question=True
    )
    # A question has no use for "May" or "2019" but as a time, so give it the words that say so.
    leads = [""] if _LEADS.match(text) else ["in ", "on ", "at "]
    # "april 2019" is a time however it is typed; "the march" is not.
    cases = [text] if re.search(r"(?i)\bthe \w+$", text) else [text, text.title(), text.upper()]
    for wording in (lead + case for case in cases for lead in leads):
        found = find_expressions(wording, 0, len(wording), style)
        if len(found) == 1 and _FILLER.fullmatch(
            wording[: found[0].start] + " " + wording[found[0].end :]
        ):
            return found[0]
    return None


def _on_either_dial(asked: Expression) -> list[Expression]:
    """ "At 3:15" may be in the afternoon."""

    def later(one: Expression) -> Expression:
        clock = one.clock and replace(
            one.clock, seconds=one.clock.seconds % (12 * HOUR) + 12 * HOUR
        )
        return replace(one, clock=clock, until=one.until and later(one.until))

    open_ = asked.clock and asked.clock.dial == "12" and asked.clock.seconds < 10 * HOUR
    return [asked, later(asked)] if open_ and not asked.part else [asked]


def _values(asked: Expression, told: list[Time], times: DocumentTimes) -> Iterable[Value]:
    """Its value against each day that it may be read from."""
    origins = _origins(told)
    for day_first in (False, True) if times.day_first is None else (times.day_first,):
        conventions = Conventions(day_first=day_first, weekday_year=times.weekday_year)
        for base in _bases(asked, told, times.written) or [None]:
            anchor = Anchor(base) if base else None
            of_writing = base is times.written
            context = Context(
                conventions=conventions,
                at=0,
                tense=-(of_writing and isinstance(asked.days, Weekday)),
                now=anchor if of_writing else None,
                last_date=anchor if not of_writing and base and has_dates(base) else None,
                last_weekday=anchor if base and base.axis == "week" else None,
                origins=origins,
            )
            yield resolve(asked, context, partial(_on_base, base, conventions))


def _origins(told: list[Time]) -> Origins:
    origins = Origins()
    for time in told:
        if time.period and isinstance(origin := time.period.axis, Origin) and origin.words:
            origins.named(origin.words, origin.at, whole_days=origin.whole_days)
            if {"postoperative-day", "hospital-day", "numbered-day"} & {*time.trace.rules}:
                first_day = int("postoperative-day" not in time.trace.rules)
                origins.numbering = origins.numbering or Event(origin.words, first_day)
    return origins


def _bases(asked: Expression, told: list[Time], written: Period | None) -> Sequence[Period | None]:
    """The day of writing and the document's own days, as far as each can serve."""
    if is_counted(asked.days):
        return [written]
    if asked.days is None:
        told = [time for time in told if time.role != "written" and not time.aside]
    in_a_week = asked.days is None or isinstance(innermost(asked.days), Weekday)
    serves = is_on_a_day if in_a_week else has_dates
    own = list(dict.fromkeys(day_of(t.period) for t in told if t.period and serves(t.period)))
    if asked.days is None:
        return own or [written or days("clock", 0)]
    return [written, *own] if written else own


def _on_base(base: Period | None, conventions: Conventions, time: Expression) -> Resolved:
    return Resolved(base and on_day(time, base, conventions), reason="it may lie on any day told")


def _tells(stated: Time, asked: Time) -> bool:
    """Whether the document has a time on the days that are asked about, and no vaguer than they."""
    own, first = stated.period, asked.period
    assert own and first
    start, end = day_of(first).start, max((asked.until or first).end, day_of(first).end)
    overlaps = own.start < end and start < (stated.until or own).end
    return own.axis == first.axis and overlaps and length(own) <= max(end - start, DAY)


def _distinct(times: Iterable[Time]) -> list[Time]:
    kept: dict[tuple[Period | None, Period | None], Time] = {}
    for time in times:
        kept.setdefault((time.period, time.until), time)
    return list(kept.values())
