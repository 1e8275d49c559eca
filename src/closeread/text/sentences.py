"""Sentences with their offsets, in prose, hard-wrapped text, lists and logs."""

import re
from collections.abc import Iterator

from closeread.text.spans import Span

_LINE = re.compile(r"[^\r\n\x0b\x0c\x85\u2028\u2029]+")
_LINE_END = re.compile(r"\r\n|[\r\n\x0b\x0c\x85\u2028\u2029]")
_QUOTE_MARKS = re.compile(r"[ \t>]*")
_NEW_ITEM = re.compile(
    r"""[-*+•–—]\s | \#{1,6}\s | \| | \(?\d{1,3}[.)]\s
      | \[?\d{4}-\d\d-\d\d | \[?\d{1,2}:\d\d | [A-Z][\w-]*(?:\ [\w-]+){0,2}:\s""",
    re.VERBOSE,
)
_DANGLING = re.compile(
    r"(?:,|\b(?:a|an|the|at|on|in|by|of|to|and|or|from|until|after|before|around|about))$"
)
_STOP = re.compile(r"""(?<![.!?…])[.!?…]++["'”’)\]]*+(?=[\s>]++["'`“‘(\[]*+(\w))""")
_ABBREVIATION = re.compile(
    r"""\b(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|St|Sr|Jr|Gen|Gov|Sen|Rep|Sgt|Lt|Col|Capt|Rev|No|Mt|Fig|vs
      |e\.g|i\.e|approx|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Sept|Oct|Nov|Dec)$""",
    re.VERBOSE,
)
_MERIDIEM = re.compile(r"\b[ap]\.m$")
_AFTER_MERIDIEM = re.compile(r"\s+(?:[A-Z]{2,4}|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b")
_SHORTEST_WRAPPED_LINE = 55


def find_sentences(text: str) -> list[Span]:
    """Every character that is not white space lies in exactly one sentence."""
    sentences = []
    for start, end in _blocks(text):
        for stop in [*_stops(text, start, end), end]:
            piece = text[start:stop]
            if stripped := piece.strip():
                first = start + len(piece) - len(piece.lstrip())
                sentences.append(Span(stripped, first, first + len(stripped)))
            start = stop
    return sentences


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """Paragraphs, headings and list items. A hard-wrapped line joins the one before it."""
    start = end = 0
    previous = ""
    for line in _LINE.finditer(text):
        content = _QUOTE_MARKS.sub("", line.group(), count=1).strip()
        adjacent = _LINE_END.fullmatch(text, end, line.start()) is not None
        if not (adjacent and _continues(previous, content)):
            yield start, end
            start = line.start()
        end, previous = line.end(), content
    yield start, end


def _continues(previous: str, line: str) -> bool:
    if not previous or not line or previous.startswith("#"):
        return False
    if _NEW_ITEM.match(line):
        return line[0].isdigit() and _DANGLING.search(previous[-12:]) is not None
    if line[0].islower() or _DANGLING.search(previous[-12:]):
        return True
    return len(previous) >= _SHORTEST_WRAPPED_LINE and not previous.endswith(":")


def _stops(text: str, start: int, end: int) -> Iterator[int]:
    for stop in _STOP.finditer(text, start, end):
        before = text[max(start, stop.start() - 8) : stop.start()]
        if stop.group(1).islower():
            continue
        if stop.group() == "." and (
            _ABBREVIATION.search(before)
            or (stop.start() - start < 4 and before.strip().isdigit())
            or (_MERIDIEM.search(before) and _AFTER_MERIDIEM.match(text, stop.end()))
        ):
            continue
        yield stop.end()
