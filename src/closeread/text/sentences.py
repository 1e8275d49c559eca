"""Sentences with their offsets, in prose, hard-wrapped text, lists and logs."""

import re
from collections.abc import Iterator
from itertools import pairwise

from closeread.text.abbreviations import ends_in_whole_word, is_abbreviation
from closeread.text.lines import find_lines
from closeread.text.spans import Span
from closeread.text.wrapping import find_continuations

LONGEST_SENTENCE = 600  # characters
_SHORTEST_PIECE = 150  # of a sentence that is cut for its length

_STOP = re.compile(
    r"""(?<![.!?…])[.!?…]++["'”’)\]]*+
        (?:(?<=[a-z)]{2}\.|[a-z]\.["”])\d\d?(?=\s++[A-Z]))?  # a footnote's number
        (?=[\s>]++["'`“‘(\[]*+(\w))""",
    re.VERBOSE,
)
_ENUMERATOR = re.compile(r"[\s>]*+(?:\d{1,3}|[A-Z]|[IVX]{2,4})")
_BOUNDARIES = [  # the best first
    re.compile(pattern)
    for pattern in (
        r"""[a-z]{3}[.!?]["”’)]?(?=\s)""",
        r";(?=\s)",
        r":(?=\s)|\s(?=[–—]\s|--\s)",
        r",(?=\s++(?:and|but|which|who|when|while|after|before|then|so)\b)",
        r"\D,(?=\s)",
        r"\S(?=[\r\n])",
        r"\S(?=\s)",
    )
]
_CAPITAL = re.compile(r"[A-Z][a-z]")
_VISIBLE = re.compile(r"\S")


def find_sentences(text: str) -> list[Span]:
    """Every character that is not white space lies in exactly one sentence."""
    lines = find_lines(text)
    continues = find_continuations(lines)
    starts = [line.margin for line, joins in zip(lines, continues, strict=True) if not joins]
    return [
        Span.of(text, *sentence)
        for start, end in pairwise([0, *starts[1:], len(text)])
        for sentence in split_sentences(text, start, end)
    ]


def split_sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The bounds of the sentences of one paragraph, in which a line end is a mere space."""
    for stop in [*_stops(text, start, end), end]:
        last = start + len(text[start:stop].rstrip())
        while first := _VISIBLE.search(text, start, last):
            start = _best_cut(text, first.start(), last)
            yield first.start(), first.start() + len(text[first.start() : start].rstrip())
        start = stop


def _stops(text: str, start: int, end: int) -> Iterator[int]:
    has_capitals = _CAPITAL.search(text, start, end) is not None
    for stop in _STOP.finditer(text, start, end):
        ends_anyway = not has_capitals and ends_in_whole_word(text, stop.start())
        if stop.group(1).islower() and not (ends_anyway and len(stop.group()) == 1):
            continue
        if stop.group() == "." and (
            is_abbreviation(text, start, stop.start())
            or (stop.start() - start < 8 and _ENUMERATOR.fullmatch(text, start, stop.start()))
        ):
            continue
        yield stop.end()


def _best_cut(text: str, start: int, end: int) -> int:
    if end - start <= LONGEST_SENTENCE:
        return end
    latest = min(start + LONGEST_SENTENCE, end - _SHORTEST_PIECE // 3)
    for boundary in _BOUNDARIES:
        if cuts := [cut.end() for cut in boundary.finditer(text, start + _SHORTEST_PIECE, latest)]:
            return cuts[-1]
    return latest
