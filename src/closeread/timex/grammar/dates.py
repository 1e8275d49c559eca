"""Rules for dates, months and weekdays."""

import re
from dataclasses import replace

from closeread.timex.grammar.cues import GOVERNS, LABEL, MEASURE, PLACE_OR_TITLE
from closeread.timex.grammar.forms import Date, Expression, Sign, Weekday
from closeread.timex.grammar.rules import Found, Rules
from closeread.timex.grammar.vocabulary import (
    CLAUSE_ENDS,
    DAY_NUMBER,
    MONTH,
    MONTH_NAME,
    ORDINAL_WORD,
    SIGN,
    WEEKDAY,
    full_year,
    month_number,
    number,
    read_sign,
    weekday_index,
)

RULES = Rules()

ERA = r"(?-i:B\.?C\.?E\b|B\.C\.|BC\b|A\.D\.|AD\b|C\.E\.|CE\b)"
AND_YEAR = rf"""(?:(?:\s*,\s*|\s+(?:of\s+)?|/(?=\d{{4}}))(?:(?P<old>\d{{1,4}})\s?(?P<era>{ERA})
    |(?:AD\s)?(?P<year>1\d\d\d|2[01]\d\d|(?<=\s)[1-9]\d\d(?=\s*(?:[.;)]|,\s|$)))
      (?![\d%]|:\d|\s*(?:hrs|hours|UTC|GMT|Z\b))
    |(?:['’]|(?<=\d\s[a-z]{{3}}\s)(?=\d\d(?:[.;)]?\s*$|\s[-–]\s[a-z]|,?\s(?:at\s)?\d\d?:)))
      (?P<short>\d\d)\b))?"""
_AND_SIGN = rf"(?:\.?\s+(?P<trailing>last|next){CLAUSE_ENDS})?"
_DAY = rf"(?P<day>{DAY_NUMBER}(?:\s?(?:st|nd|rd|th)\b)?|{ORDINAL_WORD})"


def stated_year(found: Found) -> int | None:
    """The value of what `AND_YEAR` matched."""
    if found["old"]:
        return 1 - int(found["old"]) if found["era"].startswith("B") else int(found["old"])
    digits = found["year"] or found["short"]
    return full_year(digits) if digits else None


def _sign(found: Found) -> Sign | None:
    return read_sign(found["sign"] or found["trailing"])


def _date(found: Found) -> Date:
    day = number(found["day"]) if found["day"] else None
    return Date(stated_year(found), month_number(found["month"]), day, _sign(found))


@RULES.add(
    "year-month-day",
    r"""(?<![./-])(?P<year>[12]\d{3})(?P<mark>[-/.])(?P<month>0?[1-9]|1[0-2])(?P=mark)
    (?P<day>[0-3]?\d)(?!\d|\.\d)""",
)
@RULES.add(
    "compact-iso",
    r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)(?=T\d{4}|\s\d\d:\d\d)",
)
@RULES.add(
    "day-mon-year",
    rf"""(?P<day>{DAY_NUMBER})(?P<mark>[-/.]?)(?P<month>{MONTH_NAME})(?P=mark)
    (?P<year>[12]\d{{3}}|\d\d)(?!\d)""",
)
@RULES.add(
    "mon-day-year",
    rf"(?P<month>{MONTH_NAME})[-/](?P<day>{DAY_NUMBER})[-/](?P<year>[12]\d{{3}}|\d\d)(?!\d)",
)
@RULES.add(
    "year-mon-day", rf"(?P<year>[12]\d{{3}})[-/](?P<month>{MONTH_NAME})[-/](?P<day>{DAY_NUMBER})"
)
def _joined_date(found: Found) -> Expression | None:
    return None if found["mark"] == "." and found.follows(LABEL) else found.says(_date(found))


@RULES.add(
    "day-month",
    rf"(?<![:.]){_DAY}(?:\s+day)?(?:\s+of\s+|\s*|-|(?<=\d)\.\s){MONTH}{AND_YEAR}{_AND_SIGN}",
    needs=MONTH_NAME,
)
def _day_month(found: Found) -> Expression | None:
    date = _date(found)
    if re.match(r"\d+\.", found.match[0]) and not (
        found.follows(GOVERNS) or found.precedes(r",?\s*\d\d?:")
    ):
        return None  # "3. May 2020 was wet" is an item of a list.
    if date.year is None:
        spelt = found["day"][0].isalpha() and "of" not in found.match[0].lower().split()
        is_verb = found["month"] in ("may", "march", "mar", "dec") and not found.follows(r"\bon")
        if spelt or is_verb or found.precedes(PLACE_OR_TITLE) or found.follows(LABEL):
            return None
        if found.precedes(rf"{DAY_NUMBER},\s+\d{{4}}"):  # the 2 of "at 2 March 5, 2020"
            return None
    return found.says(date)


@RULES.add(
    "month-day",
    rf"""{MONTH}(?:\s*(?:the\s+)?|,\s+(?=\w{{1,4}},\s+\d{{4}})){_DAY}\b
    (?![:.]\d|,\d{{3}}\b|\s*[ap]\.?m\b){AND_YEAR}""",
    needs=MONTH_NAME,
)
def _month_day(found: Found) -> Expression | None:
    date = _date(found)
    if date.year is None:
        if found["month"] in ("may", "march", "mar", "dec") and not found.follows(r"\bon"):
            return None
        spelt = found["day"][0].isalpha()
        if found.precedes(MEASURE) or (spelt and not found.precedes(r"[,.;)]|$|at\b|and\b")):
            return None
    return found.says(date)


@RULES.add("month", rf"{SIGN}{MONTH}{AND_YEAR}", needs=MONTH_NAME)
def _month(found: Found) -> Expression | None:
    date, word = _date(found), found["month"]
    if date.year is not None:
        return found.says(date) if date.year > 999 or found["era"] or date.year < 1 else None
    if word.islower() and (word in ("may", "march") or (len(word) < 5 and word[:2] != "ju")):
        return None
    if found.precedes(PLACE_OR_TITLE) or re.match(r"-\d", found.after):
        return None
    named = re.match(r" (?!I\b)[A-Z][a-z]|['’]s", found.after) is not None
    if date.sign:
        return None if named and date.sign.steps == 0 else found.says(date)
    alone = found.follows(r"^\W*") and found.precedes(r":|$")
    sure = found.follows(r"\b(?:in|since|until|till|through(?:out)?|during|before|after|between)")
    # "We spoke to June", "a letter from April": these take a person as readily as a month.
    if found.follows(r"\b(?:to|by|from|for|of|and|or|the)"):
        personal = word in ("April", "May", "June", "August", "Jan")
        verb = r"""\b(?:postponed|delayed|moved|deferred|extended|scheduled|planned|due|set|back
            |month|months|as|half)\s+\w+|^\W*(?:by|from)"""
        sure = not named and (not personal or found.follows(verb))
    return found.says(date, weak=not (alone or (sure and not found.precedes(r"['’]s"))))


@RULES.add(
    "day-of-month",
    rf"""(?:(?<=the\s)|(?<=day\s))
    (?P<day>{DAY_NUMBER}(?:st|nd|rd|th)|{ORDINAL_WORD}(?=\s+of\s+\w+\s+month))\b(?!-)""",
    needs=r"\d|month",
)
def _day_of_month(found: Found) -> Expression:
    dated = found.follows(r"\b(?:on|by|for|from|since|until|before|after|of)\s+the")
    ends = found.precedes(
        r"[^\w\s]|$|(?:and|but|at|in|to|for|with|when|after|before|the|he|she|we|they|it|I)\b"
    )
    says = found.says(Date(day=number(found["day"])), weak=not (dated and ends))
    return replace(says, start=says.start - 4 * found.before.lower().endswith("the "))


@RULES.add("weekday", rf"{SIGN}(?P<weekday>{WEEKDAY}){_AND_SIGN}", needs="day")
@RULES.add(
    "short-weekday",
    rf"{SIGN}(?P<weekday>mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)\b(?:\.(?=,|\s\w))?",
    needs="mon|tue|wed|thu|fri|sat|sun",
)
def _weekday(found: Found) -> Expression | None:
    word = found["weekday"]
    named = found.follows(r"\b(?:every|each|a|(?-i:Black|Bloody|Mrs?\.?|Ms\.?|Dr\.?))")
    if named or found.precedes(PLACE_OR_TITLE):
        return None
    weekday = Weekday(weekday_index(word), _sign(found))
    if found.follows(r"\bthe") and found.precedes(r"(?:before|after)\b") and not weekday.sign:
        if found.precedes(r"\w+\s+(?-i:(?!I\b)[A-Z\d])"):
            return None  # "the Monday before Christmas" is none of today's.
        steps = 1 if found.precedes("after") else -1
        weekday = Weekday(weekday.index, Sign(steps, narrated=True))
    if found.name == "weekday":
        return found.says(weekday)
    led = found.follows(r"\b(?:on|by|until|since)") or bool(weekday.sign and weekday.sign.steps)
    newspaper = word == "Sun" and found.follows(r"\b(?-i:(?!On|At|Date|Sent)[A-Z][a-z]+)")
    if newspaper or (word.islower() and not led) or (weekday.sign and not led):
        return None
    ends = found.precedes(r"[:,.]|$|(?:at|and)\b")
    return found.says(weekday, weak=not (ends and (led or found.follows(r"^\W*"))))
