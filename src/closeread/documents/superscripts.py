"""How raised text is written on the line."""

import re

_ORDINAL = re.compile(r"(?:st|nd|rd|th|d|o)\b", re.IGNORECASE)  # "o" stands in for a degree sign
_NUMBER = re.compile(r"[-+−]?\d|[-−]$")


def superscript(before: str, raised: str) -> str:
    """`raised`, kept apart from `before`: "10^6", "in 2019^1", "It failed.[1]", but "4th"."""
    last, words = before[-1:], raised.rstrip()
    if last.isdigit() and raised[:1].isalpha() and not _ORDINAL.match(raised):
        return f"^{raised}"
    if not last.strip() or last in "([" or not _NUMBER.match(raised):
        return raised
    return f"^{raised}" if last.isalnum() else f"[{words}]{raised[len(words) :]}"
