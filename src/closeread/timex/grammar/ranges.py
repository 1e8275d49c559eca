"""Ranges and lists, whose members share what only one of them spells out."""

import re
from dataclasses import replace

from closeread.text.patterns import lazy_regex
from closeread.timex.grammar.forms import (
    Annual,
    Clock,
    Date,
    Days,
    Expression,
    Inside,
    innermost,
    is_day,
)
from closeread.timex.grammar.vocabulary import DAY_NUMBER, FLAGS, number
from closeread.timex.values import HOUR

_LINK = lazy_regex(
    r"""\s*+(?:(?P<dash>[-–—]{1,2}|[-=]>|→)|,?\s*+(?:to|until|till|through|thru|(?P<and>and))\s)\s*+
    (?:(?:about|around|approximately|roughly|the|at\s+least|c\.)\s++|~){0,2}""",
    FLAGS,
)
_LISTED = lazy_regex(r"\s*+(?:,?\s*+(?:and|or)\b|[,/])\s*+(?:(?:on|in|again)\s++){0,2}", FLAGS)
_LEADS_TO_HOURS = lazy_regex(r",?\s++(?:from|between)\s++(?:[a-z]++\s++){0,3}~?", FLAGS)
_BETWEEN = lazy_regex(r"\bbetween\s+(?:\w+\s+){0,3}~?$", FLAGS)
_OPENS = lazy_regex(r"\b(?:from|between)\s+(?:\w+\s+)?~?$", FLAGS)
_MOVED = lazy_regex(
    r"\b(?:moved|postponed|rescheduled|changed|forward|back|pushed)\s+from\s+$", FLAGS
)
_DAY = rf"(?P<day>{DAY_NUMBER})(?:st|nd|rd|th)?"
_DAY_BEFORE = lazy_regex(
    rf"(?<![\w:./-]){_DAY}(?:\s?[-–/]\s?|,\s|\s+(?:to|and|or|until)\s+)$", FLAGS
)
_DAY_AFTER = lazy_regex(
    rf"""(?:\s?[-–]\s?|\s+(?:to|and|or|until|through)\s+){_DAY}
    (?:,?\s+(?P<year>[12]\d{{3}})\b|(?=\s*(?:[.,;)](?!\d)|$)|\s+(?:the|in|at|we|he|she|they)\b))""",
    FLAGS,
)
_YEAR_BEFORE = lazy_regex(r"(?<![\w.,])(?P<year>\d{1,4})(?:\s?[-–]\s?|\s+(?:to|and)\s+)$", FLAGS)
_HALF_A_DAY = 12 * HOUR
_REACH = 40


def with_bare_numbers(text: str, start: int, end: int, found: list[Expression]) -> list[Expression]:
    """Adds the 3 of "3-5 March" and the 5 of "March 3-5, 2020" as dates of their own."""
    done: list[Expression] = []
    for index, one in enumerate(found):
        date, after = one.days, []
        if isinstance(date, Date) and date.day and date.month and text[one.start].isdigit():
            done += _days_before(text, done[-1].end if done else start, one.start, date)
        elif isinstance(date, Date) and date.day and date.month and date.year is None:
            limit = found[index + 1].start if index + 1 < len(found) else end
            match = _DAY_AFTER.match(text, one.end, end)
            if match and match.end("day") <= limit and int(match["day"]) > date.day:
                year = int(match["year"]) if match["year"] else None
                after = [
                    _bare(
                        match.start("day"), match.end(), Date(year, date.month, int(match["day"]))
                    )
                ]
        elif isinstance(date, Date) and one.rules == ("era-year",) and date.year is not None:
            floor = max(done[-1].end if done else start, one.start - _REACH)
            if match := _YEAR_BEFORE.search(text, floor, one.start):
                year = int(match["year"])
                done.append(_bare(*match.span("year"), Date(1 - year if date.year < 1 else year)))
        if not done or one.start >= done[-1].end:
            done += [one, *after]
    return done


def _days_before(text: str, floor: int, end: int, date: Date) -> list[Expression]:
    found: list[Expression] = []
    last = date.day or 0
    while match := _DAY_BEFORE.search(text, max(floor, end - _REACH), end):
        day = number(match["day"])
        if day >= last or (not found and "," in match[0]):
            break
        found.insert(0, _bare(*match.span("day"), replace(date, day=day)))
        end, last = match.start(), day
    return found


def _bare(start: int, end: int, date: Date) -> Expression:
    return Expression(start=start, end=end, rules=("bare-number",), days=date)


def with_ranges(text: str, start: int, found: list[Expression]) -> list[Expression]:
    """Makes one expression of "from 9 to 10:30 pm", and gives "in April and June 1955" its year."""
    done: list[Expression] = []
    for one in found:
        if done and (both := _range(text, start, done[-1], one)):
            done[-1] = both
            if len(done) > 1 and (on_day := _on_day(text, done[-2], both)):
                done[-2:] = [on_day]
        else:
            done.append(one)
    for index in range(len(done) - 1, 0, -1):
        first, second = done[index - 1], done[index]
        if not second.weak and _LISTED.fullmatch(text, first.end, second.start):
            days = _with_year(first.days, second.days, slack=5)
            if days != first.days:
                done[index - 1] = replace(
                    first, days=days, rules=(*first.rules, "list"), weak=False
                )
    for index in range(1, len(done)):
        first, second = done[index - 1], done[index]
        alike = isinstance(second.days, Date) and type(first.days) is type(second.days)
        if second.weak and alike and not first.weak and second.rules == first.rules[:1]:
            done[index] = replace(second, weak=not _LISTED.fullmatch(text, first.end, second.start))
    return done


def _range(text: str, start: int, first: Expression, second: Expression) -> Expression | None:
    link = _LINK.fullmatch(text, first.end, second.start)
    if link is None or first.until or second.until:
        return None
    before = text[max(start, first.start - _REACH) : first.start]
    between = _BETWEEN.search(before)
    if _MOVED.search(before) or (link["and"] and not between):
        return None
    if not _are_alike(first, second, before, dashed=bool(link["dash"])):
        return None
    opening, closing = replace(first, days=_with_year(first.days, second.days)), second
    if first.clock and second.clock:
        clocks = _sharing(first.clock, second.clock)
        opening, closing = replace(opening, clock=clocks[0]), replace(second, clock=clocks[1])
        if first.days is None:  # "9:00 to 10:30 on 3 May"
            opening = replace(opening, days=second.days, also=second.also, part=second.part)
            closing = replace(closing, days=None, also=None)
    return replace(
        opening,
        end=second.end,
        rules=(*first.rules, *second.rules, "range"),
        until=closing,
        relation="between" if link["and"] else "throughout",
        weak=False,
    )


def _on_day(text: str, day: Expression, hours: Expression) -> Expression | None:
    """ "Yesterday from 9 to 11"."""
    if day.weak or day.clock or day.until or hours.days or not is_day(day.days):
        return None
    if not _LEADS_TO_HOURS.fullmatch(text, day.end, hours.start):
        return None
    rules = (*day.rules, *hours.rules)
    return replace(hours, start=day.start, rules=rules, days=day.days, also=day.also, part=day.part)


def _are_alike(first: Expression, second: Expression, before: str, *, dashed: bool) -> bool:
    """Whether two expressions can be the ends of one range."""
    if not (first.days and second.days) and not (first.clock and second.clock):
        return False
    opening, closing = _year(first), _year(second)
    if first.weak and second.weak:
        if opening and closing:  # "Eastern Theater 1861-1863"
            return 1700 < opening < closing <= opening + 30 and not re.search(r"[§\d]", before[-8:])
        return _OPENS.search(before) is not None and first.rules == second.rules == ("month",)
    return not (dashed and second.weak and closing and not opening)


def _year(one: Expression) -> int | None:
    return one.days.year if isinstance(one.days, Date) and one.days.month is None else None


def _with_year(days: Days | None, later: Days | None, slack: int = 0) -> Days | None:
    """The first of two dates, with the year and month that only the second gives.

    A month up to `slack` later than the second's is of the same year: "October or September 2010".
    """
    last = innermost(later)
    if isinstance(days, Inside):
        return replace(days, outer=_with_year(days.outer, later, slack))
    match days, last:
        case Date(int(year), None), Date(int(later_year)) if later_year < 1 < year:  # 499-493 BC
            return Date(1 - year)
    if not isinstance(days, Annual) or not isinstance(last, Annual) or days.year is not None:
        return days
    if isinstance(days, Date) and isinstance(last, Date):
        if last.month is None:
            return days
        if days.month is None:
            return replace(last, day=days.day)
        return (
            days
            if last.year is None
            else replace(days, year=last.year - (days.month > last.month + slack))
        )
    return replace(days, year=last.year)


def _sharing(first: Clock, second: Clock) -> tuple[Clock, Clock]:
    """Two ends of a range with each other's zone, and "a.m." or "p.m." as makes it shortest."""
    first = replace(first, zone=first.zone or second.zone)
    second = replace(second, zone=second.zone or first.zone)
    if first.dial != "am/pm" == second.dial and HOUR <= first.seconds < 13 * HOUR:
        seconds = second.seconds - (second.seconds - first.seconds) % _HALF_A_DAY
        first = replace(first, seconds=seconds % (2 * _HALF_A_DAY), dial="am/pm")
    elif second.dial == "12" and (first.dial != "24" or first.seconds < _HALF_A_DAY):
        seconds = first.seconds + (second.seconds - first.seconds) % _HALF_A_DAY
        second = replace(second, seconds=seconds % (2 * _HALF_A_DAY), dial=first.dial)
    return first, second
