"""Page numbers, and the headers and footers that repeat from page to page."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from closeread.text.lines import TIMED, Line, is_closed

_PAGE_NUMBER = re.compile(
    r"""[-–—]\ ?(\d{1,4})\ ?[-–—](?:\s++\1)? | \[?(?i:page)\ \d{1,4}(?:\ ?(?:of|/)\ ?\d{1,4})?\]?
      # The running header of a Word file that was saved as text
      | \d{1,3}\t[A-Z]{2}[^\t]*\ v\.\ [^\t]+ | [A-Z]{2}[^\t]*\ v\.\ [^\t]+\t\d{1,3}""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"\d{1,3}(?: ?(?:of|/) ?\d{1,3})?|[ivx]{1,5}")
_NUMBERS = re.compile(r"\d{1,9}")
_NAMES_PAGE = re.compile(r"(?i)\bpage \d+(?: of \d+|$)")
_EDGE = 3  # lines at the top and at the foot of a page
_LONGEST = 160
_CENTRED = 20


def find_furniture(text: str, lines: Sequence[Line], page_starts: Sequence[int]) -> set[int]:
    """The indices of the lines that belong to the page rather than to the text on it."""
    found = set()
    for index, line in enumerate(lines):
        if len(line.text) <= _LONGEST and (
            _PAGE_NUMBER.fullmatch(line.text)
            or (line.indent >= _CENTRED and line.text.isdigit() and len(line.text) < 4)
        ):
            found.add(index)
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
