"""Rules for dates and years that are written in figures alone."""

import re
from dataclasses import replace

from closeread.timex.grammar.cues import GOVERNS, LABEL, MEASURE
from closeread.timex.grammar.dates import ERA
from closeread.timex.grammar.forms import Date, Expression, NumericDate
from closeread.timex.grammar.rules import Found, Rules
from closeread.timex.grammar.vocabulary import (
    full_year,
)

RULES = Rules()

# "In 2003.4 The bank" has a footnote's number.
_NO_MORE_DIGITS = r"(?![\d%]|:\d|[.,]\d(?!\d?(?:\s+(?-i:[A-Z])|\s*$|\s+(?:and|the|but)\b)))"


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
    done = found.follows(r"\b(?!rated|scored|graded|reached|showed|revealed)[a-z]{3,}ed|\bseen")
    usual = found.style.slashed_dates and (padded or led or done or found.follows(GOVERNS))
    opens = opens or (padded and found["first"][0] == "0" and found.follows(r"^\W*"))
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
    "era-year",
    rf"""(?<![.,])(?P<old>\d{{1,4}}|\d\d?,\d{{3}})\s?(?P<era>{ERA})
    |(?-i:AD|A\.D\.)\s?(?P<year>\d{{1,4}})\b""",
)
def _era_year(found: Found) -> Expression:
    year = int((found["old"] or found["year"]).replace(",", ""))
    return found.says(Date(1 - year if found["era"].startswith("B") else year))


@RULES.add(
    "year",
    rf"""(?<![$£€\#.,/:+])(?P<year>1\d\d\d|20\d\d|(?:(?<=in\s)|(?<=year\s))[1-9]\d\d)\b{_NO_MORE_DIGITS}
    (?:[-–/](?P<last>\d\d)\b(?![-/.:]\d))?""",
)
def _year(found: Found) -> Expression | None:
    year = int(found["year"])
    if found.follows(LABEL) or found.precedes(rf"{MEASURE}|(?-i:\w+\s(?:Street|Road|Avenue))"):
        return None
    coded = re.search(r"(?<!mid)(?<!pre)(?<!post)(?<!\d{4})(?<=\w)-$", found.before)
    if coded or re.match(
        r"\(\w{1,3}\)|-[A-Z]|\s(?:WL|U\.S\.)\s", found.after
    ):  # 92-1225, 1821(d), 2006-AF1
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
        told = found.follows(r"\b(?:year|(?:founded|built|born|died|fell|crowned|sacked)\s+in)")
        return (told or found.style.early_years) and found.precedes(r"[,.;]")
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
