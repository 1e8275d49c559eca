"""Sentences with their offsets, in prose, hard-wrapped text, lists and logs."""

import re
from collections.abc import Iterator
from itertools import pairwise

from closeread.text.spans import Span

_LINE = re.compile(r"[^\r\n\x0b\x0c\x85\u2028\u2029]+")
_LINE_END = re.compile(r"\r\n|[\r\n\x0b\x0c\x85\u2028\u2029]")
_QUOTE_MARKS = re.compile(r"[ \t>]*")
_NEW_ITEM = re.compile(
    r"""[-*+•–—]\s | \#{1,6}\s | \| | \(?\d{1,3}[.)]\s
      | \[?\d{4}-\d\d-\d\d | \[?\d{1,2}:\d\d | [A-Z][\w-]*(?:\ [\w-]+){0,2}:\s
      | \[?(?:[A-Z][a-z]{2}\ )?[A-Z][a-z]{2}\ +\d{1,2}\ \d\d:\d\d:\d\d
      | \[?\d{1,4}/\w{1,3}/\d{1,4}[\ :]\d\d:\d\d
      | \[?(?:DEBUG|INFO|WARN|WARNING|ERROR)\]?\ +\[?\d""",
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
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_BROKEN_DATE = re.compile(
    rf"\b(?:on|by|of|from|to|until|since|and)\ (?:\d\d?(?:st|nd|rd|th)?\n(?:{_MONTH})\b"
    rf"|(?:\d\d?\ )?(?:{_MONTH})\n\d)"
)
_OPENS_SENTENCE = re.compile(r"(?:The|An?|We|He|She|It|They|This|There|On|At|In|After|Our)\b")
_SHORTEST_WRAPPED_LINE = 55  # A longer line is taken as wrapped without further proof.
_NARROWEST_WRAP = 30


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
    for lines in _adjacent_lines(text):
        contents = [_QUOTE_MARKS.sub("", line.group(), count=1).strip() for line in lines]
        width = _narrow_width(contents)
        for line, previous, content in zip(lines, ["", *contents], contents, strict=False):
            if not (_continues(previous, content) or _fills(previous, content, width)):
                yield start, end
                start = line.start()
            end = line.end()
    yield start, end


def _adjacent_lines(text: str) -> Iterator[list[re.Match[str]]]:
    lines: list[re.Match[str]] = []
    for line in _LINE.finditer(text):
        if lines and not _LINE_END.fullmatch(text, lines[-1].end(), line.start()):
            yield lines
            lines = []
        lines.append(line)
    yield lines


def _narrow_width(lines: list[str]) -> int | None:
    """The width that these lines are wrapped to, if one plainly breaks off in a sentence."""
    wrapped = [
        len(previous)
        for previous, line in pairwise(lines)
        if len(previous) >= _NARROWEST_WRAP
        and (line[:1].islower() or _breaks_off(previous, line))
        and not _NEW_ITEM.match(line)
    ]
    return max(wrapped, default=None)


def _fills(previous: str, line: str, width: int | None) -> bool:
    """Whether `previous` ends only because the next word would not fit."""
    if width is None or not previous or not line or previous.istitle() or previous.isupper():
        return False
    if previous[0] in "#|" or previous.endswith(":") or not line[0].isalnum():
        return False
    if _NEW_ITEM.match(line) or _OPENS_SENTENCE.match(line):
        return False
    # Lines that are wrapped by hand, or again in a reply, fall a little short.
    return len(previous) + 1 + len(line.split()[0]) > 0.9 * width


def _breaks_off(previous: str, line: str) -> bool:
    date = _BROKEN_DATE.search(f"{previous[-24:]}\n{line[:12]}")
    return date is not None or _DANGLING.search(previous[-12:]) is not None


def _continues(previous: str, line: str) -> bool:
    if not previous or not line or previous.startswith("#"):
        return False
    if _NEW_ITEM.match(line):
        return line[0].isdigit() and _DANGLING.search(previous[-12:]) is not None
    if line[0].islower() or _breaks_off(previous, line):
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
