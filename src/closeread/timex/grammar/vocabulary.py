"""The words that time expressions are made of, as patterns and as values."""

import re

from closeread.text.patterns import lazy_regex
from closeread.timex.grammar.forms import Length, Sign
from closeread.timex.gregorian import MONTHS, WEEKDAYS
from closeread.timex.values import Grain

FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth
    twentieth""".split()  # noqa: SIM905
_VALUES = {word: value for value, word in enumerate(_SMALL)} | {"thirtieth": 30, "fortieth": 40}
_VALUES |= {word: 20 + 10 * index for index, word in enumerate(_TENS)}
_VALUES |= {word: 1 + index for index, word in enumerate(_ORDINALS)}

NUMBER_WORD = rf"""(?:(?:{"|".join(_TENS)})(?:[-\s](?:{"|".join(_SMALL[1:10])})\b)?
    |{"|".join(reversed(_SMALL[1:]))})\b"""
HOUR_WORD = rf"(?:{'|'.join(_SMALL[1:13])})\b"
ORDINAL_WORD = rf"""(?:(?:twenty|thirty)[-\s](?:{"|".join(_ORDINALS[:9])})|{"|".join(_ORDINALS)}
    |thirtieth|fortieth)\b"""
ORDINAL = rf"(?:\d{{1,3}}\s?(?:st|nd|rd|th)\b|{ORDINAL_WORD})"
_SHORT_MONTHS = [month[:3].lower() for month in MONTHS]
MONTH_NAME = rf"(?:{'|'.join(MONTHS)}|sept|{'|'.join(_SHORT_MONTHS)})(?![a-z])"
MONTH = rf"(?P<month>{MONTH_NAME})(?:(?<![a-z]{{5}})(?<!may|une|uly)\.(?=,?\s*['’]?\d))?"
WEEKDAY = rf"(?:{'|'.join(WEEKDAYS)})\b"
DAY_NUMBER = r"(?:3[01]|[12]\d|0?[1-9])(?!\d)"
SIGN = r"""(?:(?P<sign>(?:this\s+)?(?:last|past|coming)|next|this
    |that(?:\s+same|(?!\s+\w+['’]s))
    |the\s+(?:previous|preceding|following|next|same))\s+)?"""
PART = r"(?:morning|afternoon|evening|night)"
HEDGE = r"""(?:about|around|approximately|approx\.?|roughly|nearly|almost|some|over|under|at\s+least
    |(?:more|less)\s+than|just\s+(?:over|under))"""
# What a clause can go on with: "a day before," is a time, "a day before the vote" is another.
CLAUSE_ENDS = r"(?=\s*(?:[,.;:)!?]|$|and\b|but\b))"

_UNITS: dict[str, tuple[Grain, int]] = {"sec": ("second", 1), "min": ("minute", 1)}
_UNITS |= {"h": ("hour", 1), "d": ("day", 1), "n": ("day", 1), "w": ("week", 1)}
_UNITS |= {"f": ("week", 2), "mo": ("month", 1), "y": ("year", 1), "dec": ("year", 10)}
_UNITS |= {"c": ("year", 100)}
_FINER: dict[Grain, tuple[Grain, int]] = {"year": ("month", 12), "month": ("day", 30)}
_FINER |= {"week": ("day", 7), "day": ("hour", 24), "hour": ("minute", 60)}
_FINER |= {"minute": ("second", 60)}
_BACKWARDS = ("ago", "earlier", "before", "beforehand", "previously", "prior", "ahead", "preceding")
_VAGUE = {"couple": (2, 3), "few": (2, 5), "several": (2, 9), "some": (2, 9), "many": (5, 30)}
_UNIT = r"""(?:(?:second|sec|minute|min|hour|hr|day|night|week|wk|fortnight|month|year|yr|decade)s?
    |century|centuries|(?<=\d)h|(?<=\d\s)h)(?![a-z])"""
_NUMBER = rf"(?:(?<![\d.,/+])\d{{1,4}}(?:\.\d\d?|½)?(?![\d,])|{NUMBER_WORD}(?:\s\(\d{{1,3}}\))?)"
_HALF = r"(?:[-\s]and[-\s](?:a[-\s])?half)"
_COUNT = rf"""(?:{_NUMBER}(?:\s?[-–]\s?{_NUMBER}|\s+(?:to|or)\s+{_NUMBER}|{_HALF})?
    |(?:(?:a|three)[-\s])?quarters?\s+of\s+an?|half\s+an?|an?\s+half|(?:a\s+)?few|a\s+couple(?:\s+of)?|several|some|many|an?\b)"""
_TERM = rf"{_COUNT}[-\s]{{0,3}}(?:(?:more|further|full|whole|consecutive|additional)\s+)?{_UNIT}"
# After a unit, only a finer one: "2 hours and 15 minutes", but not "8 weeks, 3 years earlier".
_FINER_UNITS = {"year": "month|week|day", "month": "week|day", "week": "day", "day": "hour|hr"}
_FINER_UNITS |= {"hour": "min", "hr": "min", "h": "m", "minute": "sec", "min": "sec"}
_AND = r"(?:,?\s+and\s+|,?\s*)(?:\d\d?|(?:one|t[ehw]|f[io]|s[ei]|e[il]|ni)[a-z-]{1,12})\s?"
_FINER_TERM = "|".join(
    rf"(?:(?<={unit})|(?<={unit}s)){_AND}(?:{finer})(?:in|inute|ute|ond)?s?\b"
    for unit, finer in _FINER_UNITS.items()
)
LENGTH = rf"""(?P<length>(?:{HEDGE}\s+|exactly\s+)?{_TERM}
    (?:{_HALF}|\s+or\s+(?:two|so)\b|{_FINER_TERM}|(?<=\dh)[0-5]\d\b){{0,2}})"""
_TERMS = lazy_regex(
    rf"(?:(?P<count>{_COUNT})[-\s]*(?:[a-z]+\s+)??)?(?<![a-z])(?P<unit>{_UNIT})", FLAGS
)
_HEDGED = lazy_regex(rf"{HEDGE}\s+(?={_COUNT})", FLAGS)


def number(words: str) -> int:
    """The value of "21", "21st", "twenty-one" or "twenty-first"."""
    if digits := re.match(r"\d+", words):
        return int(digits[0])
    return sum(_VALUES.get(word, 0) for word in re.split(r"[-\s]+", words.lower()))


def month_number(word: str) -> int:
    """The value of "March", "MAR" or "03"."""
    return int(word) if word.isdigit() else _SHORT_MONTHS.index(word[:3].lower()) + 1


def weekday_index(word: str) -> int:
    """Monday is 0."""
    return [day[:3] for day in WEEKDAYS].index(word[:3].title())


def full_year(digits: str) -> int:
    """A year of two digits is read as POSIX reads it."""
    year = int(digits)
    return year + (2000 if year < 69 else 1900) if len(digits) == 2 else year


def read_sign(words: str | None) -> Sign | None:
    """The value of what `SIGN` matched."""
    if not words:
        return None
    first, *_, last = words.lower().split() * 2
    steps = 1 if last in ("next", "coming", "following", "subsequent") else 0
    steps -= last in ("last", "past", "previous", "preceding", "prior")
    return Sign(steps, first in ("the", "that") or last in ("following", "previous", "same"))


def read_direction(words: str) -> int:
    """-1 for "earlier" or "prior to", and 1 for "later" or "after"."""
    return -1 if words.lower().split()[0] in _BACKWARDS else 1


def read_length(words: str) -> Length:
    """The value of what `LENGTH` matched, or of a bare plural, in the finest unit that it needs."""
    words = re.sub(
        r"(?<=\d)m\b|(?<=\dh\d\d)$", "min", words.lower().removeprefix("exactly").strip()
    )
    hedge = _HEDGED.match(words)
    least = most = 0.0
    unit: Grain | None = None
    for term in _TERMS.finditer(words, hedge.end() if hedge else 0):
        own, times = next(v for k, v in _UNITS.items() if _unit_key(term["unit"]) == k)
        scale = _scale(unit, own) if unit else 1
        low, high = _count(term["count"])
        least, most, unit = least * scale + low * times, most * scale + high * times, own
    assert unit is not None
    if words.endswith("half"):
        least, most = least + 0.5, most + 0.5
    most += words.endswith("or two")
    if (least % 1 or most % 1) and unit in _FINER:
        unit, scale = _FINER[unit]
        least, most = least * scale, most * scale
    return Length(round(least), round(most), unit, hedge is not None or words.endswith("or so"))


def _unit_key(word: str) -> str:
    return next(key for key in (word[:3], word[:2], word[:1]) if key in _UNITS)


def _scale(coarse: Grain, fine: Grain) -> int:
    if fine == "week":
        return _scale(coarse, "day") // 7
    scale = 1
    while coarse != fine:
        coarse, times = _FINER[coarse]
        scale *= times
    return scale


def _count(words: str | None) -> tuple[float, float]:
    if words is None:
        return _VAGUE["several"]
    if "quarter" in words:
        return (0.75, 0.75) if "three" in words else (0.25, 0.25)
    if vague := next((span for word, span in _VAGUE.items() if word in words), None):
        return vague
    values = [
        float(found.rstrip("½")) + 0.5 * found.endswith("½")
        if found[0].isdigit()
        else number(found)
        for found in re.findall(rf"\d+(?:\.\d+|½)?|{NUMBER_WORD}", words, FLAGS)
    ]
    half = 0.5 * ("half" in words)
    return (min(values) + half, max(values) + half) if values else (half or 1, half or 1)
