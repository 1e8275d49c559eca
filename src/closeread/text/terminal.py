"""A document's text made safe to print."""

import re
import unicodedata

# JSON leaves these as they are, but they drive a terminal, reverse its text or end a line.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """On one line, without the characters that would drive a terminal or reverse its text."""
    spaced = re.sub(r"\s+", " ", text)
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cf", "Cs") else c for c in spaced)


def printable_json(text: str) -> str:
    """JSON with the same value, and escapes for the characters that would drive a terminal."""
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
