"""A document's text made safe to print."""

import re
import unicodedata


def printable(text: str) -> str:
    """On one line, without the characters that would drive a terminal or reverse its text."""
    spaced = re.sub(r"\s+", " ", text)
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cf", "Cs") else c for c in spaced)
