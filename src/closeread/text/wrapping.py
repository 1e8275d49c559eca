"""Which lines only continue the line above, because the text is hard-wrapped."""

import re
from collections.abc import Sequence
from itertools import pairwise

from closeread.text.abbreviations import is_abbreviation, opens_sentence
from closeread.text.lines import BULLET, DATED, FIELD, MONTH, NUMBER, TIMED, Line, is_closed

_NEVER_CONTINUES = re.compile(
    r"""\#{1,6}\s | \| | ``` | ~~~ | [\w.]+=\S*+\s++[\w.]+= | \{" | (?=[a-f]*\d)[0-9a-f]{7,40}\s
      | \[?(?:DEBUG|INFO|WARN|WARNING|ERROR)\]?\ +\[?\d""",
    re.VERBOSE,
)
_DANGLING = re.compile(
    r"(?:,|\b(?:a|an|the|at|on|in|by|of|to|and|or|from|until|after|before|around|about"
    r"|with|for|into|than|its|their)|\b(?:THE|AT|OF|TO|AND|FROM)|[a-z]-|§)$"
)
_COMPLETE = re.compile(r"\b(?:day|night|week|month|year) (?:before|after)$")
_BROKEN_DATE = re.compile(
    rf"\b(?:on|by|of|from|to|until|since|and)\ +(?:\d\d?(?:st|nd|rd|th)?\n(?=[A-Z]){MONTH}"
    rf"|(?:\d\d?\ )?(?=[A-Z]){MONTH}\n\d)|\b(?=[A-Z]){MONTH}\n\d\d?,\ \d{{4}}"
)
_SALUTATION = re.compile(r"(?i:dear|hi|hello|hey)\b[^,.]{0,30},$")
_NAME_ALONE = re.compile(r"[A-Z]\w+(?: \w+)?,$")
_STOP = re.compile(r"[.!?](?:\W|$)")
_NARROWEST, _WIDEST = 30, 160  # A longer line is a whole paragraph.
_USUAL_WIDTHS = range(55, 101)
_SMALLEST_INSET = 8
_NEARBY = 8  # lines, since a quotation or a footnote has a width of its own


def find_continuations(lines: Sequence[Line]) -> list[bool]:
    """For each line, whether it belongs to the paragraph or item of the one before it."""
    widths = _proven_widths(lines)
    spaced = [width if line.gap else 0 for width, line in zip(widths, lines, strict=True)]
    mostly_spaced = sum(map(bool, spaced)) > max(_NEARBY, len(lines) / 5)
    continues = [False] * len(lines)
    opener = 0
    for index in range(1, len(lines)):
        previous, line = lines[index - 1], lines[index]
        nearby = slice(max(0, index - _NEARBY), index + _NEARBY)
        width = _usual(widths[nearby])
        is_whole = previous.text.startswith(("# ", "##", "|")) and not BULLET.match(previous.text)
        if is_whole or line.quoted > previous.quoted or _NEVER_CONTINUES.match(line.text):
            joins = False
        elif line.quoted < previous.quoted:  # A mail program wrapped the quote again.
            joins = not line.gap and line.text[0].islower() and not is_closed(previous.text)
        elif _is_centred(previous, line) or _is_next_date(lines[opener], previous, line):
            joins = False
        elif _is_marked(line.text):
            joins = _mark_is_text(lines[opener], previous, line, width)
        elif line.gap and not _is_underlined(previous, line):
            is_spaced = sum(map(bool, spaced[nearby])) >= (1 if mostly_spaced else 2)
            joins = _continues_past_gap(previous, line, _usual(spaced[nearby]) * is_spaced)
        else:
            joins = _continues(previous, line, width, is_first=opener == index - 1)
        continues[index] = joins
        opener = opener if joins else index
    return continues


def _proven_widths(lines: Sequence[Line]) -> list[int]:
    """For each line, the width of the one above if that plainly breaks off in a sentence."""
    widths = [
        previous.width
        if _NARROWEST <= previous.width <= _WIDEST
        and line.gap <= 2
        and not is_closed(previous.text)
        and (line.text[0].islower() or _breaks_off(previous.text, line.text))
        and (previous.text[-1] != "," or line.text[-1] != ",")  # a list of names
        and not _is_marked(line.text)
        else 0
        for previous, line in pairwise(lines)
    ]
    return [0, *widths][: len(lines)]


def _usual(widths: list[int]) -> int:
    """The upper median, or 0 for none: one line with a long link in it must not decide."""
    proven = sorted(filter(None, widths))
    return proven[len(proven) // 2] if proven else 0


def _is_centred(previous: Line, line: Line) -> bool:
    """As the lines of a title or of a court's caption are."""
    indents = previous.indent, line.indent
    is_inset = min(indents) >= _SMALLEST_INSET and previous.indent != line.indent
    return is_inset and len(previous.text) < _USUAL_WIDTHS.start and not line.text[0].islower()


def _is_next_date(opener: Line, previous: Line, line: Line) -> bool:
    """Whether it is the next line of a list in which each opens with a date."""
    if not (DATED.match(line.text) and DATED.match(opener.text)):
        return False
    is_level = previous is opener or line.indent < previous.indent
    is_alike = line.text[0].isdigit() == opener.text[0].isdigit() and not line.text[0].islower()
    return is_level and is_alike and not _breaks_off(previous.text, line.text)


def _is_underlined(previous: Line, line: Line) -> bool:
    """Old word processors left a line of spaces where they had underlined the words above."""
    spaces = line.margin - line.indent - previous.end
    return line.gap == 1 and spaces > _SMALLEST_INSET and not is_closed(previous.text)


def _is_marked(text: str) -> bool:
    head = text[:80].replace("**", "")
    return any(mark.match(head) for mark in (BULLET, NUMBER, TIMED, FIELD))


def _breaks_off(previous: str, line: str) -> bool:
    if _DANGLING.search(previous[-12:]) and not _COMPLETE.search(previous[-16:]):
        return not (previous[-1] == "," and line[0].isupper() and _NAME_ALONE.match(previous))
    if previous[-1] == ".":
        tail = previous[-13:]
        return is_abbreviation(f"{tail} {line[:20]}", 0, len(tail) - 1)
    return _BROKEN_DATE.search(f"{previous[-24:]}\n{line[:12]}") is not None


def _is_full(previous: Line, line: Line, width: int) -> bool:
    """Whether `previous` ends only because the next word would not fit."""
    word = line.text[:40].split()[0]
    # Lines that are wrapped by hand, or set in a proportional font, fall a little short.
    return 0.85 * width < previous.width + 1 + len(word) and previous.width < 1.5 * width


def _mark_is_text(opener: Line, previous: Line, line: Line, width: int) -> bool:
    """Whether the wrap merely happened to put "14:05" or "11." at the start of a line."""
    if line.gap > 1 or (BULLET.match(line.text) and line.text[0] not in "–—"):
        return False
    breaks_off = _breaks_off(previous.text, line.text)
    if _is_marked(opener.text) and line.indent <= opener.indent:
        is_aside = line.text[0] == "(" and TIMED.match(line.text) is not None
        is_cut = (breaks_off or is_aside) and previous.text[-1].isalpha()
        return is_cut and not _alike(opener.text, line.text)
    if FIELD.match(line.text):
        return breaks_off and previous.text[-1].isalpha() and _is_full(previous, line, width)
    if breaks_off:
        return not line.gap or _is_full(previous, line, width)
    stamp = TIMED.match(line.text)
    if stamp and not line.text[stamp.end() :].lstrip(" ,.)")[:1].islower():
        return False
    is_open = previous.text[-1].isalnum() and not is_closed(previous.text)
    return is_open and line.indent <= previous.indent and _is_full(previous, line, width)


def _alike(first: str, second: str) -> bool:
    return any(mark.match(first) and mark.match(second) for mark in (NUMBER, TIMED, FIELD))


def _continues_past_gap(previous: Line, line: Line, width: int) -> bool:
    """`width` is 0 unless the lines hereabouts are double-spaced."""
    closed = is_closed(previous.text) or previous.text[-1] == ":"
    breaks_off = _breaks_off(previous.text, line.text)
    if not width or line.gap > 3:
        is_cut = breaks_off and not closed and previous.width >= _NARROWEST
        return is_cut and line.text[0].islower()
    if line.indent > previous.indent + 1:  # A paragraph's first line is indented.
        return not closed and line.text[0].islower() and _is_full(previous, line, width)
    if breaks_off or (line.text[0].islower() and not closed):
        return previous.width >= _NARROWEST
    return _is_full(previous, line, width) and not _is_title(previous, line)


def _continues(previous: Line, line: Line, width: int, *, is_first: bool) -> bool:
    if _SALUTATION.match(previous.text):
        return False
    if _breaks_off(previous.text, line.text):
        return True
    if is_closed(previous.text):
        is_short = line.width < 0.7 * width and not _STOP.search(line.text)
        is_indented = line.indent > previous.indent + 1
        return _is_full(previous, line, width) and not is_short and not is_indented
    if line.text[0].islower():
        is_heading = is_first and previous.text[0].isupper() and len(previous.text) < 20
        return not (is_heading and len(line.text) > _USUAL_WIDTHS.start)
    if previous.text[-1] == ":" or _is_title(previous, line):
        return False
    if opens_sentence(line.text) and not _is_full(previous, line, int(1.15 * width)):
        return False
    if width:
        return _is_full(previous, line, width)
    return previous.width in _USUAL_WIDTHS and (
        line.text.isupper() or _STOP.search(line.text) is not None
    )


def _is_title(previous: Line, line: Line) -> bool:
    if previous.text.isupper():
        return not line.text.isupper()
    return previous.text.istitle() and len(previous.text) < _USUAL_WIDTHS.start
