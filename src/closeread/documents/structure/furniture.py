"""Page and line numbers, running headers and footers, and lists of references."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from closeread.documents.blocks import Block
from closeread.text.lines import TIMED, Line, is_closed
from closeread.text.patterns import lazy_regex

_FURNITURE = lazy_regex(
    r"""[-–—]\ ?(\d{1,4})\ ?[-–—](?:\s++\1)? | \[?(?i:page)\ \d{1,4}(?:\ ?(?:of|/)\ ?\d{1,4})?\]?
      # The running header of a Word file that was saved as text
      | \d{1,3}\t[^\ta-z]++v\.\ [^\t]+ | [^\ta-z]++v\.\ [^\t]+\t\d{1,3}
      | Case:?\ \d\S+\s.{0,80}\bFiled:?\ .{0,40}\bPage:?\ \d.{0,40}  # a US court's filing stamp
      | .{3,120}?(?:\.\ ?){5}[.\ ]*+\d{1,4}  # a line of a table of contents
      | (?:Copyright\ (?:©|\([cC]\)|\d{4})|©\ ?\d{4}).*
      | [\d:.,]{9,12}\ -->\ [\d:.,]{9,12}.*  # when a caption is shown""",
    re.VERBOSE,
)
_BARE_NUMBER = lazy_regex(r"\d{1,3}(?: ?(?:of|/) ?\d{1,3})?|[ivx]{1,5}")
_NUMBERS = lazy_regex(r"\d{1,9}")
_NAMES_PAGE = lazy_regex(r"(?i)\bpage \d+(?: of \d+|$)")
_LINE_NUMBER = lazy_regex(r"(\d\d?)(?: ++|$)")
_NUMBERED_LINES = range(20, 36)  # on a page
_REFERENCES = lazy_regex(r"(?i)references|bibliography|works cited|literature cited")
_CITATION = lazy_regex(
    r"\b(?:19|20)\d\d(?:[^;]{0,10};\s?\d|\)[.,:])|\bet al\b|(?i:\bdoi\b)|\bpp\. "
)
_EDGE = 3  # lines at the top and at the foot of a page
_LONGEST = 160
_CENTRED = 20


def find_furniture(text: str, lines: Sequence[Line], page_starts: Sequence[int]) -> set[int]:
    """The indices of the lines that belong to the page rather than to the text on it."""
    found = set()
    for index, line in enumerate(lines):
        if len(line.text) <= _LONGEST and (
            _FURNITURE.fullmatch(line.text)
            or (line.indent >= _CENTRED and line.text.isdigit() and len(line.text) < 4)
        ):
            found.add(index)
            if "-->" in line.text and index and lines[index - 1].text.isdigit():
                found.add(index - 1)
    starts = page_starts or [0, *(feed.end() for feed in re.finditer("\f", text))]
    if len(starts) > 1:
        by_page = groupby(range(len(lines)), lambda i: bisect_right(starts, lines[i].start))
        pages = {page: list(indices) for page, indices in by_page}
        for edges in (
            {page: indices[:_EDGE] for page, indices in pages.items()},
            {page: indices[::-1][:_EDGE] for page, indices in pages.items()},
        ):
            found.update(_running(lines, edges, found))
    return found


def without_line_numbers(lines: Sequence[Line]) -> tuple[list[Line], list[Block]]:
    """Pleadings and transcripts number each line of each page, blank ones included."""
    marks = [_LINE_NUMBER.match(line.text) for line in lines]
    numbered: set[int] = set()
    first = 0
    for index, mark in enumerate([*marks, None]):
        number = int(mark.group(1)) if mark else 0
        if number != index - first + 1:
            if index - first in _NUMBERED_LINES:
                numbered.update(range(first, index))
            first = index + (number != 1)
    rest, numbers = [], []
    gap = 0
    for index, (line, mark) in enumerate(zip(lines, marks, strict=True)):
        if mark and index in numbered:
            numbers.append(Block(kind="furniture", start=line.margin, end=line.start + mark.end(1)))
            start = line.start + mark.end()
            text, indent = line.text[mark.end() :], mark.end() + 2 - mark.end(1)
            line = replace(line, text=text, start=start, margin=start, indent=indent, gap=gap)
        gap = 0 if line.text else gap + 1
        if line.text:
            rest.append(line)
    return rest, numbers


def mark_references(blocks: list[Block], text: str) -> list[Block]:
    """The works that a paper cites, with their years, are no events of its case."""
    marked = []
    is_listing = False
    for block in blocks:
        if block.kind == "heading":
            is_listing = any(_REFERENCES.fullmatch(title.text) for title in block.sentences)
        elif is_listing and _CITATION.search(text, block.start, block.end):
            block = replace(block, kind="furniture", sentences=(), level=0)
        marked.append(block)
    return marked


def _running(lines: Sequence[Line], edges: dict[int, list[int]], known: set[int]) -> list[int]:
    """`edges` has the outermost lines of each page, from the outside in."""
    pages_with: dict[object, set[int]] = defaultdict(set)
    for page, indices in edges.items():
        for index in indices:
            for form in _forms(lines[index].text, page):
                pages_with[form].add(page)
    found = []
    for page, indices in edges.items():
        for index in indices:
            text = lines[index].text
            repeats = max((len(pages_with[form]) for form in _forms(text, page)), default=0)
            # Left and right pages may differ. A whole sentence needs more proof than a title.
            enough = max(2, len(edges) * (0.6 if is_closed(text) else 0.3))
            is_number = index == indices[0] and _BARE_NUMBER.fullmatch(text)
            names_page = len(text) <= _LONGEST and _NAMES_PAGE.search(text)
            if not (repeats >= enough or is_number or names_page or index in known):
                break
            found.append(index)
    return found


def _forms(text: str, page: int) -> Iterator[object]:
    """The line itself, and the line with each number in turn taken to count the pages."""
    if len(text) > _LONGEST or not any(map(str.isalnum, text)):
        return
    text = " ".join(text.split())
    yield text
    stamp = TIMED.match(text)
    for number in _NUMBERS.finditer(text, stamp.end() if stamp else 0):
        before, after = text[: number.start()], text[number.end() :]
        if not is_closed(text) and (not before or not after or not after[1:2].isalpha()):
            yield before, int(number.group()) - page, after
