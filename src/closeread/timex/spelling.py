"""Undoes what typesetting does to a date, and keeps every offset."""

import re
from dataclasses import dataclass

from closeread.text.patterns import lazy_regex
from closeread.timex.gregorian import MONTHS, WEEKDAYS

_SOFT_HYPHEN = "\u00ad"
_PLAIN = str.maketrans({"‐": "-", "‑": "-", "‒": "-", "\u200b": " ", "\u2060": " ", "\ufeff": " "})
_ODD_SPACE = lazy_regex(r"[^\S \t\r\n]")
_BROKEN_WORD = lazy_regex(
    rf"\b[A-Za-z]{{1,12}}(?:(?:{_SOFT_HYPHEN}|-[ \t]?[\r\n])\s{{0,80}}[A-Za-z]{{1,12}}){{1,4}}"
)
_BROKEN_NUMBER = lazy_regex(
    r"\b\d{1,4}(?:[-/]\w{1,3})?[-/](?P<gap>[ \t]?[\r\n]\s{0,80})[\w/-]{1,12}"
)
_WHOLE_DATE = lazy_regex(r"\d{4}-\d\d-\d\d|\d\d?[-/](?:\d\d?|[A-Za-z]{3})[-/]\d{4}")
_WORDS = """yesterday today tomorrow tonight morning afternoon evening midnight midday minute second
    later earlier following previous before after summer autumn winter weekend decade century
    beginning approximately about around between until postoperative hospital quarter"""
_TIME_WORDS = {word.lower() for word in (*MONTHS, *WEEKDAYS, *_WORDS.split())}


@dataclass(frozen=True)
class Respelt:
    """A text in which each broken word is whole, with spaces after it to make up its length."""

    text: str
    ends: dict[int, int]  # where such a word ends here, and where it ends in the document


def respell(text: str) -> Respelt:
    """Mends "Sep-" above "tember", soft hyphens, and odd hyphens and spaces."""
    ends: dict[int, int] = {}

    def mended(match: re.Match[str], whole: str) -> str:
        ends[match.start() + len(whole)] = match.end()
        return whole.ljust(len(match[0]))

    def word(match: re.Match[str]) -> str:
        whole = re.sub(r"[^A-Za-z]", "", match[0])
        return mended(match, whole) if whole.lower().removesuffix("s") in _TIME_WORDS else match[0]

    def number(match: re.Match[str]) -> str:
        whole = match[0].replace(match["gap"], "")
        return mended(match, whole) if _WHOLE_DATE.fullmatch(whole) else match[0]

    plain = _ODD_SPACE.sub(" ", text.translate(_PLAIN))
    plain = _BROKEN_NUMBER.sub(number, _BROKEN_WORD.sub(word, plain))
    return Respelt(plain.replace(_SOFT_HYPHEN, "-"), ends)
