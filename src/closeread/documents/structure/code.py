"""Code, and what shells and stack traces print."""

import re
from collections.abc import Sequence

from closeread.documents.structure.layout import Found, Layout
from closeread.documents.structure.logs import is_timed
from closeread.text.lines import BULLET, NUMBER, Line, is_closed
from closeread.text.patterns import lazy_regex

_FENCE = lazy_regex(r"(`{3,}+|~{3,}+)[^`~]{0,80}")
_PROMPT = lazy_regex(
    r"(?:\$|❯|➜|PS [A-Z]:\S*>|[\w.-]+@[\w.-]+:\S*[$#]|\[\S+@[^\]]+\][$#]) +[a-z./]"
)
_TRACE = lazy_regex(
    r"""Traceback\ \(most\ recent | File\ "[^"]+",\ line\ \d | at\ [\w$.<>/]+\ ?\(\S*[:.]\S*\)$
      | at\ \S+:\d+:\d+$ | (?:Caused\ by:\ |Exception\ in\ thread\ ) | \.\.\.\ \d+\ more$
      | goroutine\ \d+\ \[ | (?:[a-z]\w*+\.)++\w*(?:Exception|Error)(?::|$)
      | diff\ --git\ | @@\ -\d""",
    re.VERBOSE,
)
_ERROR = lazy_regex(r"[\w.]*(?:Error|Exception)(?::|$)")
_SYNTAX = lazy_regex(r"[{}]$|\);$|\w\(\)| = |==|=>| --?[a-z]|^[}\])]|^[a-z_]+:(?: \S+)?$|^[#/]")
_TIMELINE = lazy_regex(r"(?i)\b(?:time ?line|chronology|sequence of events|chat|transcript)\b")
_INDENT = 4


def find_fences(lines: Sequence[Line]) -> dict[int, int]:
    """The index of the closing fence for each opening one. One left open is a mere rule."""
    fences = {}
    opened: tuple[int, str] | None = None
    for index, line in enumerate(lines):
        if fence := _FENCE.fullmatch(line.text):
            if opened is None:
                is_underline = line.text[0] == "~" and len(line.text) > 4 and not line.gap
                opened = None if is_underline else (index, fence.group(1))
            elif line.text.startswith(opened[1]) and line.text == fence.group(1):
                fences[opened[0]] = index
                opened = None
    return fences


def is_fence(text: str) -> bool:
    return _FENCE.fullmatch(text) is not None


def is_narrative(lines: Sequence[str], above: str, share: float) -> bool:
    """Whether preformatted lines tell the story, rather than illustrate the prose around them.

    `above` is the line before them, and `share` how much of the document they are.
    """
    announced = len(above) < 60 and _TIMELINE.search(above) is not None
    if not announced and share < (0.8 if above else 0.5):
        return False
    timed = sum(map(is_timed, lines))
    prose = sum(len(line.split()) > 5 and not _SYNTAX.search(line) for line in lines)
    return 3 * timed >= len(lines) or (2 * prose > len(lines) and any(map(is_closed, lines)))


def output(layout: Layout, first: int) -> Found | None:
    """A command with what it printed, or a stack trace."""
    lines = layout.lines
    is_command = _PROMPT.match(lines[first].text) is not None
    if not is_command and not _TRACE.match(lines[first].text):
        return None
    stop = first + 1
    while layout.follows(stop):
        text = lines[stop].text
        is_prose = text[0].isupper() and is_closed(text) and len(text.split()) > 3
        is_trace = lines[stop].indent > lines[first].indent or _TRACE.match(text)
        if not (is_trace or _ERROR.match(text) or (is_command and not is_prose)):
            break
        if is_command and is_timed(layout.plain[stop]) and not first:
            break  # The command only shows where a log came from.
        stop += 1
    return [layout.block("code", first, stop)], stop


def indented_code(layout: Layout, first: int) -> Found | None:
    """Courts and `git log` indent prose, so the lines must look like code as well."""
    lines = layout.lines
    line = lines[first]
    if not first or not line.gap or line.indent < lines[first - 1].indent + _INDENT:
        return None
    if BULLET.match(line.text) or NUMBER.match(line.text) or is_timed(layout.plain[first]):
        return None
    stop = first + 1
    while layout.follows(stop) and lines[stop].indent >= line.indent:
        stop += 1
    texts = [each.text for each in lines[first:stop]]
    is_command = lines[first - 1].text[-1] == ":" and not line.text[0].isupper()
    has_syntax = 2 * sum(_SYNTAX.search(text) is not None for text in texts) >= len(texts)
    wraps_on = stop < len(lines) and layout.continues[stop]
    if is_closed(texts[-1]) or wraps_on or not (is_command or has_syntax):
        return None
    return [layout.block("code", first, stop)], stop
