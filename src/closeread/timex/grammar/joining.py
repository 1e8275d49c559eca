"""Rules that make one expression of two that stand side by side."""

import re
from collections.abc import Callable
from dataclasses import replace

from closeread.text.patterns import lazy_regex
from closeread.timex.grammar.forms import (
    Annual,
    Date,
    Event,
    Expression,
    Inside,
    Length,
    Neighbour,
    Nth,
    NumericDate,
    Offset,
    Portion,
    Weekday,
    is_counted,
    is_day,
    names_date,
)
from closeread.timex.grammar.vocabulary import FLAGS

_GLUE = lazy_regex(
    r"""[\s,]*+(?:[-–—@:(]\s*+)?
    (?:(?:on|at|of|in|around|about|approximately|approx\.?|roughly|the|early|late|just|shortly
    |sometime|some\s+time|or)\s++){0,4}~?\s?""",
    FLAGS,
)
_BESIDE = lazy_regex(r"[-\s]*+(?:the\s++(?:month\s+of\s+|year\s+)?)?", FLAGS)
_OF = lazy_regex(r"[\s,]*+(?:(?:of|in|on)\s++)?(?:the\s++)?", FLAGS)
_RESTATED = lazy_regex(r"\s?[(\[][^()\[\]]{0,40}[)\]]")

_DEEPEST = 8  # rules in one expression, which is resolved by recursion

Join = Callable[[Expression, Expression, str], Expression | None]


def joined(text: str, pieces: list[Expression]) -> list[Expression]:
    """ "Tuesday", "6 June" and "15:42" side by side are one expression."""
    done: list[Expression] = []
    for piece in pieces:
        if done and piece.start < done[-1].end:
            continue
        while done and (both := _join(text, done[-1], piece)):
            piece = both
            done.pop()
        done.append(piece)
    return done


def with_prefixes(text: str, pieces: list[Expression]) -> list[Expression]:
    """Gives "the end of" and "two days before" the time that follows them, last first."""
    done: list[Expression] = []
    for piece in reversed(pieces):
        beside = done and _BESIDE.fullmatch(text, piece.end, done[-1].start)
        if beside and len(done[-1].rules) < _DEEPEST and (both := _prefixed(piece, done[-1])):
            done[-1] = both
        elif not (isinstance(piece.days, Inside) and piece.days.outer is None):
            done.append(piece)
    return done[::-1]


def _prefixed(first: Expression, second: Expression) -> Expression | None:
    both = replace(second, start=first.start, rules=first.rules + second.rules, weak=False)
    match first.days:
        case Inside(inner, None) if second.days:
            if isinstance(inner, Portion) and is_day(second.days):  # "late on Friday"
                return replace(both, rules=second.rules)
            return replace(both, days=Inside(inner, second.days))
        case Offset(length, _, "next") if first.rules == ("numbered-day",) and second.days:
            if isinstance(month := second.days, Date) and month.month and not month.day:
                return replace(both, days=replace(month, day=length.most))
            return replace(both, days=Inside(Nth(length.most, "day"), second.days))
        case Offset(_, _, "next") if first.rules == ("after-a-length",):
            return None
        case Offset(length, _, "next") if length.most == 0 and second.days:  # "the night of 3 May"
            return replace(both, part=first.part or second.part)
        case Offset(_, _, "next") if not second.weak and (second.days or second.clock):
            if first.weak and not is_day(second.days):  # "for two years from 1990"
                return None
            days = replace(first.days, base=second)
            return replace(first, end=second.end, rules=both.rules, days=days, weak=False)
    return None


def _join(text: str, first: Expression, second: Expression) -> Expression | None:
    restated = _RESTATED.match(text, first.end) if first.clock and second.clock else None
    if restated and second.end <= restated.end():  # "9 a.m. local time (0100 UTC)"
        return replace(first, end=restated.end(), rules=(*first.rules, "restated-clock"))
    between = text[first.end : second.start]
    if len(between) > 60 or first.until or second.until or not _GLUE.fullmatch(between):
        return None
    if "\n" in between and text[first.end - 1] == "." and isinstance(first.days, Weekday):
        return None  # "Found Sat." ends its line.
    if re.search(r"\bor\b(?!\s+(?:about|around))", between):
        return None
    for name, join in JOINS.items():
        if both := join(first, second, between):
            closes = "(" in between and text[second.end : second.end + 1] == ")"
            return replace(
                both,
                start=first.start,
                end=second.end + closes,
                rules=(*first.rules, *second.rules, name),
                clock=both.clock or first.clock or second.clock,
                part=first.part or second.part,
                weak=False,
            )
    return None


def _day_and_time(first: Expression, second: Expression, between: str) -> Expression | None:
    if (first.days and second.days) or (first.clock and second.clock):
        return None
    if first.part and second.part:
        return None
    dated, other = (first, second) if first.days else (second, first)
    if dated.days is None:  # "six in the morning"
        return first if between.strip() or not first.weak else None
    if dated.weak and (other.weak or (isinstance(dated.days, NumericDate) and between.strip())):
        return None

    if isinstance(dated.days, Date) and dated.days.day is None:
        return None
    if isinstance(dated.days, Offset):
        within_a_day = dated.days.length.unit in ("second", "minute", "hour")
        if (
            within_a_day and other is second and other.clock and dated.days.base == "told"
        ):  # "ten minutes later, at 14:20"
            return other
        if within_a_day:
            return None
    if other.weak and other.clock and other is second and not re.search(r"\bat\b|^\W*$", between):
        return None
    return dated


def _year_after_clock(first: Expression, second: Expression, between: str) -> Expression | None:
    """ "Thu Mar 14 09:00:00 2024"."""
    match first.days, second.days:
        case Date(None, int(), int()) as date, Date(int(year), None, None) if first.clock:
            return None if between.strip() else replace(first, days=replace(date, year=year))
    return None


def _within(first: Expression, second: Expression, between: str) -> Expression | None:
    """ "Tuesday of last week", "last year in May", "the 5th of that month"."""
    if not _OF.fullmatch(between) or (first.clock and second.clock):
        return None
    for inner, outer in ((first.days, second.days), (second.days, first.days)):
        if not isinstance(outer, Neighbour):
            continue
        if isinstance(inner, Weekday) and outer.unit == "week":
            return replace(first, days=Inside(inner, outer))
        if isinstance(inner, Inside) and isinstance(inner.outer, Annual) and outer.unit == "year":
            return replace(first, days=Inside(inner.inner, Inside(inner.outer, outer)))
        if isinstance(inner, Annual) and inner.year is None:
            day_alone = isinstance(inner, Date) and inner.month is None
            if outer.unit == ("month" if day_alone else "year"):
                return replace(first, days=Inside(inner, outer))
    match first.days, second.days:
        case Date(None, int()) as date, Date(int(year), None, None) if "in" in between:
            return replace(first, days=replace(date, year=year))
    return None


def _ago_from_a_day(first: Expression, second: Expression, between: str) -> Expression | None:
    """ "A week ago yesterday", "a week ago Tuesday", "a week on Friday"."""
    match first.days:
        case Offset(Length(unit="week" | "month" | "year"), _, "now") as offset if (
            not between.strip()
        ):
            if isinstance(second.days, Weekday | Neighbour) and is_day(second.days):
                return replace(first, days=replace(offset, base=second))
    return None


def _two_names(first: Expression, second: Expression, between: str) -> Expression | None:
    """ "Monday 3 May", "yesterday (Tuesday)", "two days later, on 9 May"."""
    if (first.clock and second.clock) or not (first.days and second.days):
        return None
    if "-" in between and not isinstance(first.days, Weekday):
        return None
    for named, other in ((second, first), (first, second)):
        if names_date(other.days) or named.also:
            continue
        of_event = isinstance(other.days, Offset) and isinstance(other.days.base, Event)
        counted = is_counted(other.days) and not of_event and not other.weak
        if names_date(named.days) and isinstance(other.days, Weekday):
            return replace(named, also=other.days)
        if names_date(named.days) and counted and not named.weak and other is first:
            return replace(named, also=other.days)
        if isinstance(named.days, Neighbour) and is_day(named.days) and is_day(other.days):
            return named if isinstance(other.days, Weekday) else None
    return None


JOINS: dict[str, Join] = {
    "year-after-clock": _year_after_clock,
    "day-and-time": _day_and_time,
    "within": _within,
    "ago-from-a-day": _ago_from_a_day,
    "two-names": _two_names,
}
