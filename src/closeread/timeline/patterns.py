"""The pieces that time expressions are made of, and what each one states."""

import re
from collections.abc import Callable
from typing import Any

from closeread.timeline.zones import NAMED_ZONE, NUMERIC_ZONE

Fields = dict[str, Any]  # of `Expression`

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SIGNS = {"last": -1, "previous": -1, "preceding": -1, "next": 1, "following": 1, "coming": 1}
_BACKWARDS = {"ago", "earlier", "before", "beforehand", "previously", "prior"}

_LONG_MONTH = (
    "january|february|march|april|may|june|july|august|september|october|november|december"
)
_MONTH = (
    rf"(?P<month>(?-i:(?!may|mar))(?:{_LONG_MONTH}|(?:sept|{'|'.join(_MONTHS)})\b(?:\.(?=\s\d))?))"
)
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_LAST_DAY = r"(?:\s*(?:[-–]|to|and|until)\s*(?P<last_day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?)?"
_YEAR = r"(?P<year>1[5-9]\d\d|20\d\d)(?![\d%]|[.,:]\d)"
_AND_YEAR = rf"(?:,?\s+(?:of\s+)?{_YEAR}(?!\s*(?:hrs|hours|UTC|GMT)))?"
_PORTION = r"(?:(?P<portion>early|mid|late|(?:start|beginning|middle|end)\s+of)[-\s]+)?"
_SIGN = r"(?:(?P<sign>last|next|this(?:\s+coming)?|the\s+(?:previous|following))\s+)?"
_COUNT = rf"""(?P<count>\d{{1,4}}|(?:{"|".join(_TENS)})(?:[-\s](?:{"|".join(_NUMBERS[1:10])}))?
    |{"|".join(_NUMBERS[1:])}|half\s+an?|a\s+few|a\s+couple\s+of|several|an?)"""
_UNIT = r"(?P<unit>second|minute|hour|day|week|fortnight|month|year|decade)"
_PART = r"(?P<part>morning|afternoon|evening|night)"
_MERIDIEM = r"(?P<meridiem>[ap])(?:\.m\b\.?|m\b)"
_ZONE = rf"(?:\s*(?P<zone>{NAMED_ZONE})|\s*\((?P<bracketed>{NAMED_ZONE})\)|\s+local\s+time)?"
# What a clause can go on with: "a day before," is a time, "a day before the vote" is not.
_CLAUSE_ENDS = r"(?=\s*(?:[,.;:)]|$|and\b|but\b))"


def _count(text: str | None) -> float | None:
    """None for "a few" and the like."""
    words = re.split(r"[-\s]+", (text or "several").lower())
    if words[0].isdigit():
        return int(words[0])
    if words[0] == "half":
        return 0.5
    if words in (["a"], ["an"]):
        return 1
    values = [_NUMBERS.index(w) for w in words if w in _NUMBERS]
    values += [20 + 10 * _TENS.index(w) for w in words if w in _TENS]
    return sum(values) or None


def _calendar(found: dict[str, str]) -> Fields:
    fields: Fields = {
        key: int(found[key]) for key in ("year", "day", "last_day", "stay_day") if key in found
    }
    if month := found.get("month"):
        fields["month"] = int(month) if month.isdigit() else _MONTHS.index(month[:3].lower()) + 1
    if "weekday" in found:
        fields["weekday"] = _WEEKDAYS.index(found["weekday"][:3].lower())
    if "sign" in found:
        fields["sign"] = _SIGNS.get(found["sign"].lower().split()[-1], 0)
        fields["narrated"] = found["sign"].lower().endswith(("previous", "following"))
    if "portion" in found:
        word = found["portion"].lower()
        fields["portion"] = 1 if word.startswith("mid") else 2 if word[:3] in ("lat", "end") else 0
    for key in ("season", "part"):
        if key in found:
            fields[key] = found[key].lower().split()[-1]
    return fields


def _numeric(found: dict[str, str]) -> Fields:
    year = int(found["year"])
    if len(found["year"]) == 2:
        year += 2000 if year < 69 else 1900  # as POSIX reads it
    first, second = int(found["first"]), int(found["second"])
    if min(first, second) > 12 or max(first, second) > 31 or not first * second:
        return {}
    if found["mark"] == "." and second <= 12:  # Nobody puts the month first between full stops.
        return {"year": year, "month": second, "day": first}
    return {"year": year, "numbers": (first, second)}


def _clock(found: dict[str, str]) -> Fields:
    written = found.get("hour", "12").lower()
    hour = int(written) if written.isdigit() else _NUMBERS.index(written)
    meridiem = found.get("meridiem", "").lower()
    if meridiem and hour <= 12:
        hour = hour % 12 + 12 * (meridiem == "p")
    if found.get("word", "").lower() == "midnight":
        hour = 24
    seconds = (
        hour * 3600
        + int(found.get("minute", 0)) * 60
        + float(found.get("second", "0").replace(",", "."))
    )
    return {
        "clock": seconds,
        "precision": 10.0 ** -len(found["second"][3:]) if "second" in found else 60.0,
        "twelve_hour": "hour" in found and not meridiem and written[0] != "0" and hour < 12,
        "zone": found.get("zone") or found.get("bracketed") or found.get("offset"),
    }


def _named_day(found: dict[str, str]) -> Fields:
    words = found["name"].lower().split()
    days = {"yesterday": -1, "tomorrow": 1, "night": -1}.get(words[-1], 0)
    fields = {"shift": days * (2 if "day" in words else 1), "unit": "day"} | _calendar(found)
    return fields | ({"part": "night"} if words[-1].endswith("night") else {})


def _neighbouring(found: dict[str, str]) -> Fields:
    word = found["word"].lower()
    shift = -1 if word in _BACKWARDS else 1 if word == "after" else _SIGNS.get(word, 0)
    narrated = "the" in found or word not in ("last", "next", "this") or "part" in found
    if narrated and word == "last":  # "the last day" of something
        return {}
    unit = found.get("unit", "day").lower()
    return {"shift": shift, "unit": unit, "narrated": narrated} | _calendar(found)


def _distance(found: dict[str, str]) -> Fields:
    way, count = found.get("way", "").lower(), _count(found.get("count"))
    return {
        "shift": (count or 3) * (-1 if way in _BACKWARDS else 1),
        "unit": found["unit"].lower(),
        "measured": True,
        "rough": count is None,
        "narrated": way not in ("ago", "") and not way.startswith("from"),
    }


_TABLE: list[tuple[str, Callable[[dict[str, str]], Fields]]] = [
    (r"(?P<year>\d{4})[-/](?P<month>0?[1-9]|1[0-2])[-/](?P<day>\d\d?)(?!\d)", _calendar),
    (
        r"""(?<![./-])(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)
        (?P<year>(?:19|20)\d\d|(?<=/)\d\d)\b(?![./-]\d)""",
        _numeric,
    ),
    (rf"(?<![:.]){_DAY}{_LAST_DAY}\s+(?:of\s+)?{_MONTH}(?!\w){_AND_YEAR}", _calendar),
    (rf"{_DAY}[-/]{_MONTH}[-/](?P<year>\d{{4}})", _calendar),
    (rf"{_MONTH}\s+(?:the\s+)?{_DAY}{_LAST_DAY}\b(?![:.,]\d|\s*[ap]\.?m\b){_AND_YEAR}", _calendar),
    (rf"{_PORTION}{_SIGN}{_MONTH}(?!\w){_AND_YEAR}", _calendar),
    (rf"{_PORTION}{_SIGN}(?P<season>spring|summer|autumn|winter)\b{_AND_YEAR}", _calendar),
    (rf"(?<![$£€#.,/]){_PORTION}{_YEAR}\b", _calendar),
    (rf"{_PORTION}(?P<year>1[5-9]\d0|20\d0)['’]?s\b", lambda f: _calendar(f) | {"decade": True}),
    (r"the\s+(?P<day>3[01]|[12]?\d)(?:st|nd|rd|th)\b(?!-|\s+(?:of|century|minute))", _calendar),
    (rf"{_SIGN}(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b", _calendar),
    (r"(?P<weekday>(?-i:Mon|Tues?|Wed|Thu|Thurs?|Fri|Sat|Sun))\b", _calendar),
    (r"(?:(?:post-?op\w*|hospital)\s+)?day\s+(?P<stay_day>\d{1,3})\b(?![:.]\d)", _calendar),
    (
        r"""(?P<name>today|tonight|last\s+night|(?:the\s+day\s+before\s+)?yesterday
        |(?:the\s+day\s+after\s+)?tomorrow)\b""",
        _named_day,
    ),
    (rf"(?P<name>this)\s+{_PART}\b", _named_day),
    (
        rf"""(?P<the>the\s+)?(?P<word>last|next|this|that|same|previous|following)\s+
        (?:(?P<unit>day|weekend|week|month|year)|{_PART})\b(?!-)""",
        _neighbouring,
    ),
    (
        rf"""(?P<the>the\s+)(?:(?P<unit>day|week|month|year)|{_PART})\s+(?P<word>before|after)
        {_CLAUSE_ENDS}""",
        _neighbouring,
    ),
    (
        rf"""(?:{_COUNT}\s+)?{_UNIT}s?\s+(?P<way>ago|earlier|later|previously|afterwards?|beforehand
        |from\s+now|after\s+that|(?:before|after|prior){_CLAUSE_ENDS})\b(?!\s+than)""",
        _distance,
    ),
    (rf"in\s+{_COUNT}\s+{_UNIT}s?(?:['’]s?\s+time)?\b", lambda f: _distance(f) | {"sign": 1}),
    (r"(?P<part>morning|afternoon|evening|night|lunchtime|early\s+hours)\b", _calendar),
    (
        rf"""(?:(?<=\d)T)?(?<![\d:.+])(?P<hour>2[0-4]|[01]?\d):(?P<minute>[0-5]\d)
        (?::(?P<second>[0-5]\d(?:\.\d{{1,6}}|,\d{{3}}\b)?)\d*)?(?![\d]|:\d)(?:\s*{_MERIDIEM})?
        (?:(?:(?<=:\d\d:\d\d)\s?|(?<=T\d\d:\d\d)|(?<=\.\d{{3}})|(?<=\.\d{{6}})|\s?(?=\+)|\s(?=-\d{{4}}))
        (?P<offset>{NUMERIC_ZONE})(?!:))?{_ZONE}""",
        _clock,
    ),
    (rf"(?<![:.])(?P<hour>1[0-2]|0?[1-9])(?:\.(?P<minute>[0-5]\d))?\s*{_MERIDIEM}{_ZONE}", _clock),
    (rf"(?P<hour>1[0-2]|[1-9]|{'|'.join(_NUMBERS[1:13])})\s+o['’]clock{_ZONE}", _clock),
    (
        rf"""(?P<hour>2[0-3]|[01]\d)(?P<minute>[0-5]\d)
        (?:\s?hrs\b|(?<=at\s\d{{4}})\s?hours\b|(?=\s?{NAMED_ZONE})){_ZONE}""",
        _clock,
    ),
    (rf"(?:12\s+)?(?P<word>noon|midday|midnight)\b{_ZONE}", _clock),
]
# Each piece starts a word, but for the "T" of an ISO timestamp.
PIECES = [
    (re.compile(rf"(?:\b(?=\w)|(?=T\d)){pattern}", re.IGNORECASE | re.VERBOSE | re.ASCII), read)
    for pattern, read in _TABLE
]
