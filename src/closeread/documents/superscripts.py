"""How raised text is written on the line."""

import re

_ORDINAL = re.compile(r"(?:st|nd|rd|th|d|o)\b", re.IGNORECASE)  # "o" stands in for a degree sign
_NUMBER = re.compile(r"[-+−]?\d|[-−]$")
# What takes a power. After anything else, a raised number points to a note.
_BASE = re.compile(r"(?:(?<![\d.])(?:10|2)|(?<![^\W\d])(?:[cdkmnµμ]?m|ft|[a-zA-Z]))$")


def superscript(before: str, raised: str) -> str:
    """`raised`, kept apart from `before`: "10^6", "in 2019[1]", "It failed.[2]", but "4th"."""
    last, words = before[-1:], raised.rstrip()
    is_letter_note = last.isdigit() and raised[:1].isalpha() and not _ORDINAL.match(raised)
    if not last.strip() or last in "([" or not (is_letter_note or _NUMBER.match(raised)):
        return raised
    if _BASE.search(before[-4:]) or raised[0] in "-+−":
        return f"^{raised}"
    return f"[{words}]{raised[len(words) :]}"
