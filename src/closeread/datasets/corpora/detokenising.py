"""From a corpus's tokens back to text as people write it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from closeread.text.spans import Span

_TREEBANK = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"``": '"', "''": '"', "`": "'"},
}
_OPENS = re.compile(r"[(\[{“‘`#]|``|-L[RSC]B-|[A-Z]{0,3}[$£€¥₽]")
_CLOSES = re.compile(
    r"[.,;:!?%)\]}”’®]+['\"]*|-R[RSC]B-|°[CF]?|n['’]t|['’](?:s|re|ve|ll|d|m)", re.IGNORECASE
)
_CLITICS = ("s", "t", "re", "ve", "ll", "d", "m")
_FUSED = (("can", "not"), ("gon", "na"), ("wan", "na"), ("got", "ta"))
_DOMAINS = ("com", "org", "net", "gov", "co", "uk")


def detokenise(
    paragraphs: Sequence[Sequence[str]], *, split_words: bool = False
) -> tuple[str, list[Span]]:
    """The text, with a blank line between paragraphs, and each token's place in it.

    `split_words` is for tokens that were also cut within words and numbers: "U . S .", "6 . 1".
    """
    pieces: list[str] = []
    spans: list[Span] = []
    length = 0
    for tokens in filter(None, paragraphs):
        for index, spaced in enumerate(_spaces(tokens, split_words)):
            gap = "\n\n" if index == 0 and pieces else " " * spaced
            written = _TREEBANK.get(tokens[index], tokens[index])
            pieces += [gap, written]
            length += len(gap) + len(written)
            spans.append(Span(written, length - len(written), length))
    return "".join(pieces), spans


def _spaces(tokens: Sequence[str], split_words: bool) -> list[bool]:
    """Whether a space stands before each token."""
    spaced = [False, *[True] * len(tokens)]
    quoted = {'"': False, "'": False}
    padded = ["", *tokens, ""]
    for index, token in enumerate(tokens):
        before, after = padded[index], padded[index + 2]
        opens, closes = bool(_OPENS.fullmatch(token)), bool(_CLOSES.fullmatch(token))
        if token in ('"', "''", "'"):
            mark = "'" if token == "'" else '"'
            possessive = mark == "'" and before.endswith("s")
            ends = not after or bool(_CLOSES.fullmatch(after))
            closes = quoted[mark] or possessive or ends or (token == "''" and before == ".")
            opens = quoted[mark] = not closes
        elif token in ("``", "`"):
            quoted[_TREEBANK[token]] = True
        elif '"' in token:
            quoted['"'] = not token.endswith('"')
        if _joins(before, token, after) or (split_words and _splits(before, token, after)):
            opens = closes = True
        if closes or (before, token) in _FUSED:
            spaced[index] = False
        if opens:
            spaced[index + 1] = False
    return spaced[:-1]


def _joins(before: str, token: str, after: str) -> bool:
    """Whether the token is punctuation within a word."""
    if token == "’":
        return after.lower() in _CLITICS or before == "O"
    return token == "/" and before[-1:].isalnum() and after[:1].isalnum()


def _splits(before: str, token: str, after: str) -> bool:
    last = before.lstrip("\"'$£€")
    if not (last[-1:].isalnum() and after[:1].isalnum()):
        return False
    digits = "".join(takewhile(str.isdigit, after)) if last[-1].isdigit() else ""
    if token == "-":  # After a place in capitals, it is a dateline's dash.
        return not (last.isupper() and len(last) > 3 and after[0].isupper())
    if token == ",":
        return len(digits) == 3 and not re.search(r"\d{4}", last)
    if token == ":":
        return len(digits) == 2
    if token == ".":
        initials = len(last.lstrip("0123456789")) == len(after) == 1 and after.isalpha()
        return bool(digits and not re.search(r"\d{4}", last)) or initials or after in _DOMAINS
    return token == "_"
