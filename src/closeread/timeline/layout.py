"""What a sentence's place on the page says of its times: headings, log lines, quoted replies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from closeread.text.spans import Span
from closeread.timeline.expressions import Expression, find_expressions

# "dateline": when the document was written. "message": when the mail below it was.
# "heading": when what is told below it happened. "entry": a line that starts with its time.
Role = Literal["prose", "dateline", "message", "heading", "entry"]

_QUOTE_MARKS = re.compile(r"(?:^|(?<=[\r\n]))[ \t]*>[ \t>]*")
_ODD_SPACE = re.compile(r"[^\S \t\r\n]")
_BLANK_LINE = re.compile(r"\n\s*\n|\r\s*\r")
_BULLET = re.compile(r"[\W_]*(?:\d{1,3}[.)]\s+)?[\W_]*")
_MAIL_FIELD = re.compile(r"\W*(?:date|sent)\W*:\W*", re.IGNORECASE)
_WROTE = re.compile(r"\b(?:wrote|writes)\s*:\s*$")
_DATE_LABEL = re.compile(
    r"\W*(?:(?:dated?|published|posted|written|updated|issued|filed|report|note|of|on|at|last)\W+)*",
    re.IGNORECASE,
)
_ENTRY_MARK = re.compile(r"[*_]*\s*[-–—:|\])\t]|\s+(?=[A-Z\[])|\s\s")
_TOPIC = re.compile(r"\b(?:of|on|in|for|from|by|at|to|until|since|the)\s+$|:\s*$", re.IGNORECASE)
_LONGEST_HEADING = 80
_LINES_OF_THE_HEAD = 6


@dataclass(frozen=True, kw_only=True)
class Line:
    """A sentence, with the time expressions in it."""

    start: int
    end: int
    times: list[Expression]
    role: Role  # that of the first of `times`
    paragraph: int
    depth: int  # how many times it is quoted
    opens_line: bool
    is_title: bool  # alone on a short line, without a full stop


def flattened(text: str) -> str:
    """The text with quote marks blanked, so that words read on across a wrapped line."""
    return _ODD_SPACE.sub(" ", _QUOTE_MARKS.sub(lambda marks: " " * len(marks.group()), text))


def read_layout(text: str, flat: str, sentences: Sequence[Span]) -> list[Line]:
    lines: list[Line] = []
    paragraph = depth = 0
    for index, sentence in enumerate(sentences):
        start, end = sentence.end - len(flat[sentence.start : sentence.end].lstrip()), sentence.end
        gap_start = sentences[index - 1].end if index else 0
        opens_line = index == 0 or re.search(r"[\r\n]", flat[gap_start:start]) is not None
        if opens_line:
            depth = re.split(r"[\r\n]", text[gap_start:start])[-1].count(">")
        paragraph += _BLANK_LINE.search(flat, gap_start, start) is not None or start == end
        alone = opens_line and text[end : end + 8].lstrip(" \t")[:1] in ("", "\r", "\n")
        stopped = flat[start:end].rstrip("\"”’')").endswith((".", "!", "?"))
        line = Line(
            start=start,
            end=end,
            times=find_expressions(flat, start, end),
            role="prose",
            paragraph=paragraph,
            depth=depth,
            opens_line=opens_line,
            is_title=alone and 0 < end - start <= _LONGEST_HEADING and not stopped,
        )
        lines.append(replace(line, role=_role(flat, line)) if line.times else line)
    return _with_dateline(flat, lines)


def _role(flat: str, line: Line) -> Role:
    time = line.times[0]
    before, after = flat[line.start : time.start], flat[time.end : line.end]
    if not line.opens_line:
        return "prose"
    if _MAIL_FIELD.fullmatch(before) or (_WROTE.search(after) and len(before) < 40):
        return "message"
    leads = _BULLET.fullmatch(before) is not None
    words_after = len(after.split()) if re.search(r"\w", after) else 0
    if leads and words_after == 0:
        return "heading"
    if before.startswith("#") and not _TOPIC.search(before):
        return "heading"
    if line.is_title and words_after == 0:
        listed = re.match(r"[-*+•|]|\d", before) is not None
        if _DATE_LABEL.fullmatch(before) or (re.search(r"[,(–—-]\s*$", before) and not listed):
            return "heading"
    if leads and (_ENTRY_MARK.match(after) or time.clock is not None):
        return "entry"
    return "prose"


def _with_dateline(flat: str, lines: list[Line]) -> list[Line]:
    """A dated line at the top is the document's own date, unless it is the first of a series."""
    dated = [
        index
        for index, line in enumerate(lines)
        if line.role == "heading" and line.times[0].names_day
    ]
    for index, line in enumerate(lines[:_LINES_OF_THE_HEAD]):
        time = line.times[0] if line.times else None
        if time is None or not (time.day or time.numbers) or line.depth:
            continue
        before = flat[line.start : time.start]
        labelled = re.search(r"\w", before) and _DATE_LABEL.fullmatch(before)
        in_series = len(dated) > 1 and not labelled
        # "LONDON, March 3 (Reuters) -"
        agency = re.fullmatch(r"[A-Z][A-Z .]+,[\w ,.]*", before) and re.match(
            r"\s*[(–—-]", flat[time.end : time.end + 4]
        )
        if agency or (line.role == "heading" and not in_series):
            lines[index] = replace(line, role="dateline")
            break
    return lines
