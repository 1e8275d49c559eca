"""Rules for seasons, quarters, decades and holidays, and for picking a part out of a time."""

import re

from closeread.timex.grammar.cues import GOVERNS, PLACE_OR_TITLE
from closeread.timex.grammar.dates import AND_YEAR, stated_year
from closeread.timex.grammar.forms import Around, Expression, Holiday, Inside, Months, Nth, Portion
from closeread.timex.grammar.rules import Found, Rules
from closeread.timex.grammar.vocabulary import (
    ORDINAL,
    SIGN,
    WEEKDAY,
    full_year,
    number,
    read_sign,
    weekday_index,
)
from closeread.timex.holidays import HOLIDAYS

RULES = Rules()

# The first month in the northern hemisphere. Each is given four, as people differ on their ends.
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_PORTIONS = {"early": (0, 0.5), "mid": (0.25, 0.75), "middle": (0.25, 0.75), "late": (0.5, 1)}
_PORTIONS |= {"start": (0, 0.34), "beginning": (0, 0.34), "end": (0.66, 1), "close": (0.66, 1)}
_PORTIONS |= {"first": (0, 0.5), "second": (0.5, 1), "latter": (0.5, 1)}
_HOLIDAY = "|".join(sorted(HOLIDAYS, key=len, reverse=True))
_HOLIDAY = _HOLIDAY.replace("st ", r"st\.? ").replace(" ", r"\s+").replace("'", "['’]?")
_BY_LETTERS = {re.sub(r"\W", "", name): name for name in HOLIDAYS}


@RULES.add(
    "season",
    rf"{SIGN}(?P<season>{'|'.join(_SEASONS)})\b{AND_YEAR}(?:(?<=\d)[-–/]\d\d(?:\d\d)?\b)?",
    needs="|".join(_SEASONS),
)
def _season(found: Found) -> Expression | None:
    name, year, sign = found["season"].lower(), stated_year(found), read_sign(found["sign"])
    if name == "fall" and year is None:  # Most falls are tumbles.
        sure = bool(sign and not sign.narrated and sign.steps)
    else:
        alone = found.precedes(r"[^\w\s-]|$|(?:and|he|she|we|they|it|the|when)\b")
        sure = year is not None or sign is not None or (found.follows(GOVERNS) and alone)
    return found.says(Months(_SEASONS[name], 4, year, sign), weak=not sure)


@RULES.add(
    "quarter",
    rf"""(?:(?-i:Q)(?P<which>[1-4])\b|(?P<nth>first|second|third|fourth|last|final|[1-4](?:st|nd|rd|th))
    [-\s]quarter\b){AND_YEAR}""",
    needs=r"q[1-4]|quarter",
)
@RULES.add("year-quarter", r"(?P<year>(?:19|20)\d\d)[-\s]?(?-i:Q)(?P<which>[1-4])\b")
def _quarter(found: Found) -> Expression:
    which, year = number(found["which"] or found["nth"]) or 4, stated_year(found)
    sure = year is not None or (bool(found["which"]) and found.follows(GOVERNS))
    return found.says(Months(3 * which - 2, 3, year), weak=not sure)


@RULES.add(
    "decade", r"(?P<year>1\d\d0|20\d0)['’]?s\b|(?:(?<=the\s['’])|(?<=the\s))(?P<tens>[2-9]0)s\b"
)
def _decade(found: Found) -> Expression | None:
    if found["tens"]:
        sure = found.follows(r"(?:\b(?:in|during|since)\s+the\s['’])")
        return found.says(Months(1, 120, 1900 + int(found["tens"]))) if sure else None
    year = full_year(found["year"])
    return found.says(Months(1, 1200 if year % 100 == 0 and year < 2000 else 120, year))


@RULES.add(
    "century", rf"(?P<nth>{ORDINAL})\s+century\b(?P<bc>\s+(?-i:BCE?\b|B\.C\.))?", needs="century"
)
def _century(found: Found) -> Expression:
    nth = number(found["nth"])
    first = 1 - 100 * nth if found["bc"] else 100 * (nth - 1)
    return found.says(Months(1, 1200, first), weak=not found.follows(GOVERNS))


@RULES.add(
    "holiday",
    rf"{SIGN}(?P<name>{_HOLIDAY})\b{AND_YEAR}",
    needs=r"day|christmas|easter|hallow|thanksg|year['’]?s",
)
def _holiday(found: Found) -> Expression | None:
    if found["name"][0].islower() or found.precedes(PLACE_OR_TITLE):
        return None
    name = _BY_LETTERS[re.sub(r"\W", "", found["name"].lower())]
    holiday = Holiday(name, stated_year(found), read_sign(found["sign"]))
    sure = holiday.year or holiday.sign or found.follows(r"\b(?:on|at|by|since|until|before|after)")
    return found.says(holiday, weak=not sure)


@RULES.add(
    "portion",
    r"""(?P<word>early|mid|late)(?:\s+in\b|\b)(?!\s+hours)
    |(?:the\s+)?(?:very\s+)?(?:(?P<edge>start|beginning|middle|end|close)
    |(?P<half>first|second|latter|early)\s+(?:half|part))\s+of\b|(?P<bare>end)(?=[-\s](?-i:[A-Z]))""",
    needs="early|mid|late|start|beginning|end|close|half|part",
)
def _portion(found: Found) -> Expression:
    word = found["word"] or found["edge"] or found["half"] or found["bare"]
    return found.says(Inside(Portion(*_PORTIONS[word.lower()])), weak=True)


@RULES.add(
    "nth-of",
    rf"""(?:the\s+)?(?P<nth>{ORDINAL}|last|final)\s+
    (?:(?P<weekday>{WEEKDAY})|(?P<unit>day|weekend|week|month))\s+(?:of|in)\b""",
    needs="day|week|month",
)
def _nth(found: Found) -> Expression:
    which, unit = number(found["nth"]) or -1, found["unit"].lower()
    nth = Nth(which, weekday_index(found["weekday"]) if found["weekday"] else "day")
    if unit == "week" or unit == "weekend" or unit == "month":
        nth = Nth(which, "week" if unit == "week" else "month" if unit == "month" else "weekend")
    return found.says(Inside(nth), weak=True)


@RULES.add(
    "week-of",
    r"(?:the\s+)?week(?P<end>end)?\s+(?:of|beginning|commencing|starting|ending)\b|w/c\b",
    needs="week|w/c",
)
def _week_of(found: Found) -> Expression:
    return found.says(Inside(Around("weekend" if found["end"] else "week")), weak=True)
