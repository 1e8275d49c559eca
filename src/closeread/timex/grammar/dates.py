"""Rules for days, months and years that the text names."""

import re
from dataclasses import replace

from closeread.timex.grammar.forms import Date, Expression, NumericDate, Sign, Weekday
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

MEASURE = r"""(?:ft|feet|foot|km|miles?|nm|sm|met(?:er|re)s?|yards?|knots?|kts?|mph|rpm|fpm|psi
    |lbs?|pounds?|kg|mg|mcg|ml|cc|iu|ui|units?|gallons?|lit(?:er|re)s?|tons?|tonnes?|degrees?
    |(?-i:m|g|ms|U)|[kmgt]i?b|[km]?hz|msl|agl|cm|mm|mmhg|dollars|euros?|eur|usd|gbp|percent
    |per\s+cent|people|men|women|times|cells|copies|seconds|minutes|days|weeks|months|years)\b
    |[%°/]|-(?:ft|foot)"""
# Words after which a number or a name labels something.
LABEL = r"""\b(?:nos?\.?|number|port|build|version|release|room|suite|flight|model|route|highway
    |rule|section|article|chapter|page|pp?\.|paragraph|ticket|issue|pr|id\.?|pid|code|error|unit
    |form|box|figure|fig\.?|table|exhibit|runway|serial|ext\.?|grade|stage|score|v
    |U\.S\.C\.(?:A\.)?|C\.F\.R\.|\dd\s+(?:at|\d+,))|[§\#$£€]"""
PLACE_OR_TITLE = r"""(?-i:Street|St\b|Road|Rd\b|Lane|Avenue|Ave\b|Drive|Square|Hill|Bridge|Times
    |Telegraph|Mail|Herald|Express|Mirror|Show|Revolution|Movement|Island)"""
GOVERNS = r"""\b(?:in|for|from|to|and|or|since|until|till|by|of|through(?:out)?|during|before|after
    |between|around|on|into)(?:\s+the)?"""
_ERA = r"(?-i:B\.?C\.?E\b|B\.C\.|BC\b|A\.D\.|AD\b|C\.E\.|CE\b)"
# "In 2003.4 The bank" has a footnote's number.
_NO_MORE_DIGITS = r"(?![\d%]|:\d|[.,]\d(?!\d?(?:\s+(?-i:[A-Z])|\s*$|\s+(?:and|the|but)\b)))"
AND_YEAR = rf"""(?:(?:\s*,\s*|\s+(?:of\s+)?|/(?=\d{{4}}))(?:(?P<old>\d{{1,4}})\s?(?P<era>{_ERA})
    |(?:AD\s)?(?P<year>1\d\d\d|2[01]\d\d|(?<=\s)[1-9]\d\d(?=\s*(?:[.;)]|,\s|$)))
      (?![\d%]|:\d|\s*(?:hrs|hours|UTC|GMT|Z\b))
    |['’](?P<short>\d\d)\b))?"""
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
    "compact-iso", r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)(?=T\d{4})"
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
    "numeric-date",
    r"""(?<![./])(?<!\w-)(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)
    (?P<year>(?:1[89]|20)\d\d|\d\d)\b(?![./]\d|-\d+(?![\d:/.]))""",
)
def _numeric(found: Found) -> Expression | None:
    first, second, year = int(found["first"]), int(found["second"]), full_year(found["year"])
    if min(first, second) > 12 or max(first, second) > 31 or not first * second:
        return None
    if found.follows(LABEL) or found.precedes(r"mg\b|mm\b|cm\b"):
        return None
    # 1.2.19 is a version and 9-10-12 a score, unless the words say otherwise.
    padded = len(found["first"]) == len(found["second"]) == 2
    doubtful = len(found["year"]) == 2 and found["mark"] != "/"
    weak = doubtful and not (
        found.follows(r"\b(?:on|dated)") or (padded and found.follows(r"^\W*"))
    )
    if found["mark"] == "." and second <= 12:  # Nobody puts the month first between full stops.
        return found.says(Date(year, second, first), weak=weak)
    return found.says(NumericDate(first, second, year), weak=weak)


@RULES.add(
    "numeric-day",
    r"""(?<![./,-])(?P<first>\d\d?)(?:/|(?<=\d\d)-(?=\d\d\s\d\d:))
    (?P<second>\d\d?)\b(?![./]\d|/)""",
)
def _numeric_day(found: Found) -> Expression | None:
    first, second = int(found["first"]), int(found["second"])
    if min(first, second) > 12 or max(first, second) > 31 or not first * second:
        return None
    if found.follows(LABEL) or found.precedes(rf"{MEASURE}|(?:of|inch|in\.|mile|basis|tank)\b"):
        return None
    if (first, second) == (24, 7):
        return None
    dated = found.follows(r"\b(?:on|dated)") and not found.precedes(r"[a-z]+s\b(?<!was)")
    led = found.follows(r"\b(?:since|until|till|by|from|before|after)") and max(first, second) > 10
    opens = found.follows(r"^\W*") and found.precedes(r"[-–—:]\s") and max(first, second) > 12
    padded = len(found["first"]) == len(found["second"]) == 2 and first != second
    usual = found.style.slashed_dates and (padded or led or found.follows(GOVERNS))
    return found.says(NumericDate(first, second), weak=not (dated or led or opens or usual))


@RULES.add(
    "numeric-month",
    r"""(?<![./-])(?:(?P<month>0?[1-9]|1[0-2])/(?P<year>(?:19|20)\d\d)
    |(?P<iso>(?:19|20)\d\d-(?:0[1-9]|1[0-2])))\b(?![-/.]\d)""",
)
def _numeric_month(found: Found) -> Expression | None:
    year, month = found["iso"].split("-") if found["iso"] else (found["year"], found["month"])
    if found["iso"] and int(month) == int(year) % 100 + 1:
        return None  # 2007-08 is two years.
    sure = found.follows(r"\b(?:in|on|since|until|from|to|by)|^\W*")
    return found.says(Date(int(year), int(month))) if sure else None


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
    rf"""{MONTH}(?:\s*(?:the\s+)?|,\s(?=\w{{1,4}},\s\d{{4}})){_DAY}\b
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
    if found.precedes(PLACE_OR_TITLE):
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
    "era-year",
    rf"""(?<![.,])(?P<old>\d{{1,4}}|\d\d?,\d{{3}})\s?(?P<era>{_ERA})
    |(?-i:AD|A\.D\.)\s?(?P<year>\d{{1,4}})\b""",
)
def _era_year(found: Found) -> Expression:
    year = int((found["old"] or found["year"]).replace(",", ""))
    return found.says(Date(1 - year if found["era"].startswith("B") else year))


@RULES.add(
    "year",
    rf"""(?<![$£€\#.,/:+])(?P<year>1\d\d\d|20\d\d|(?<=in\s)[1-9]\d\d)\b{_NO_MORE_DIGITS}
    (?:[-–/](?P<last>\d\d)\b(?![-/.:]\d))?""",
)
def _year(found: Found) -> Expression | None:
    year = int(found["year"])
    if found.follows(LABEL) or found.precedes(rf"{MEASURE}|(?-i:\w+\s(?:Street|Road|Avenue))"):
        return None
    coded = re.search(r"(?<!mid)(?<!pre)(?<!post)(?<!\d{4})(?<=\w)-$", found.before)
    if coded or re.match(r"\(\w{1,3}\)|-[A-Z]", found.after):  # 92-1225, 1821(d), 2006-AF1
        return None
    says = found.says(Date(year), weak=not _is_year(found, year))
    if not found["last"]:
        return says
    last = year - year % 100 + int(found["last"])
    last += 100 * (last < year)
    if not 0 < last - year <= 30:
        return None
    return replace(says, until=found.says(Date(last)), relation="throughout")


def _is_year(found: Found, year: int) -> bool:
    if year < 1000:
        return found.style.early_years and found.precedes(r"[,.;]")
    if found.precedes(r"(?-i:(?!(?:was|has|as|is|his|its|this|\w+ss)\b)[a-z]+s)\b"):  # "2000 votes"
        return year % 100 != 0 and found.follows(r"\b(?:in|the|since|its|his|her|their|post-|pre-)")
    if year < 1500 and not found.style.early_years:
        return found.follows(r"\b(?:in|since|year)") and found.precedes(r"[,.;)]|$|(?:the|he)\b")
    if found.follows(r"\b(?:about|approximately|at)"):
        return not found.follows(r"\bat") and not found.style.compact_clocks
    return found.follows(
        rf"""{GOVERNS}|\b(?:the|an?|his|her|its|their|years?|circa|(?<!\.)(?-i:ca?\.)|born|died|fiscal|FY)
        |['’]s|^[\W_]*|[(,–\[]|\b(?:pre|post)-"""
    )


@RULES.add(
    "day-of-month",
    rf"(?:(?<=the\s)|(?<=day\s))(?P<day>{DAY_NUMBER}(?:st|nd|rd|th))\b(?!-)",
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
    r"(?P<weekday>(?-i:Mon|Tues?|Weds?|Thu|Thurs?|Fri|Sat|Sun))\b(?:\.(?=,|\s\w))?",
    needs="mon|tue|wed|thu|fri|sat|sun",
)
def _weekday(found: Found) -> Expression | None:
    if found.precedes(PLACE_OR_TITLE) or found.follows(r"\b(?:every|each|a|(?-i:Black|Bloody))"):
        return None
    short = found.name == "short-weekday"
    if (
        short
        and found.follows(r"\b(?-i:(?!On|At|Date|Sent)[A-Z][a-z]+)")
        and found["weekday"] == "Sun"
    ):
        return None  # a newspaper
    sure = not short or (found.follows(r"\bon|^\W*") and found.precedes(r"[:,.]|$"))
    weekday = Weekday(weekday_index(found["weekday"]), _sign(found))
    return found.says(weekday, weak=not sure)
