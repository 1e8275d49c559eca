"""Tables whose cells are set apart by pipes, tabs, commas or semicolons."""

import re
from dataclasses import replace
from itertools import pairwise

from closeread.documents.blocks import Block
from closeread.documents.structure.layout import Found, Layout
from closeread.text.lines import BULLET, NUMBER, is_closed
from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span

_RULE = lazy_regex(r"(?=.*[-=]{2}|\|\s?:?-)(?=.*[|+])[-=:|+\s]++")
_PIPE = lazy_regex(r"(?<!\\)\|")
# A delimiter within double quotes is text. So is a comma that a space follows.
_DELIMITERS = [lazy_regex(rf'"[^"]*+"|({each})') for each in (r"\t", r",(?![ ”’\xa0])", r";(?! )")]
_LONGEST_HEADING = 40


def table(layout: Layout, first: int) -> Found | None:
    return _pipe_table(layout, first) or _delimited_table(layout, first)


def with_columns(rows: list[Block], prose: str) -> list[Block]:
    """The rows of one table, of which the first holds the headings."""
    names = [tuple(" ".join(prose[c.start : c.end].split()) for c in row.cells) for row in rows]
    return [
        replace(row, columns=names[0], is_header=own == names[0])
        for row, own in zip(rows, names, strict=True)
    ]


def has_header(rows: list[Block]) -> bool:
    """Without a rule below them, headings are told by being short and having no figures."""
    names = [cell.text for cell in rows[0].cells]
    if any(len(name) > _LONGEST_HEADING or is_closed(name) or _has_digit(name) for name in names):
        return False
    below = [cell.text for row in rows[1:3] for cell in row.cells]
    return sum(map(bool, names)) > 1 and any(map(_has_digit, below))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _pipe_table(layout: Layout, first: int) -> Found | None:
    lines = layout.lines
    pipes = lines[first].text.count("|")
    if not pipes or _RULE.fullmatch(lines[first].text) or BULLET.match(lines[first].text):
        return None
    ruled = layout.follows(first + 1) and _RULE.fullmatch(lines[first + 1].text) is not None
    boxed = lines[first].text[0] == "|" and pipes > 1
    aligned = all(
        layout.follows(index) and lines[index].text.count("|") == pipes
        for index in (first + 1, first + 2)
    )
    if not (ruled or boxed or aligned):
        return None
    rows, rules = [], []
    index = first
    while index == first or layout.follows(index):
        line = lines[index]
        if _RULE.fullmatch(line.text):
            rules.append(layout.block("furniture", index, index + 1))
        elif cuts := [pipe.start() for pipe in _PIPE.finditer(layout.text, line.start, line.end)]:
            before = [] if cuts[0] == line.start else [line.start - 1]
            after = [] if cuts[-1] == line.end - 1 else [line.end]
            rows.append(_row(layout, index, [*before, *cuts, *after]))
        else:
            break
        index += 1
    if not rows:
        return None
    # Markdown has no table without headings, so people put the first row in their place.
    is_headed = has_header(rows) or (ruled and not _has_digit(lines[first].text.split("|")[boxed]))
    rows = with_columns(rows, layout.prose) if is_headed else rows
    return sorted([*rows, *rules], key=lambda block: block.start), index


def _delimited_table(layout: Layout, first: int) -> Found | None:
    if layout.continues[first] and "\t" not in layout.lines[first].text:
        return None
    for delimiter, fewest in zip(_DELIMITERS, (2, 3, 3), strict=True):
        cuts = [_cuts(layout, first, delimiter)]
        # Prose has a space after most of its commas.
        if not cuts[0] or (fewest > 2 and layout.plain[first].count(", ") >= len(cuts[0])):
            continue
        while layout.follows(first + len(cuts)):
            more = _cuts(layout, first + len(cuts), delimiter)
            # Tabs at the end of a line, before empty cells, are not seen.
            if not more or len(more) > len(cuts[0]) or (fewest > 2 and len(more) < len(cuts[0])):
                break
            cuts.append(more)
        if len(cuts) < fewest:
            continue
        rows = [
            _row(layout, index, [layout.lines[index].start - 1, *each, layout.lines[index].end])
            for index, each in enumerate(cuts, start=first)
        ]
        return with_columns(rows, layout.prose) if has_header(rows) else rows, first + len(rows)
    return None


def _cuts(layout: Layout, index: int, delimiter: re.Pattern[str]) -> list[int]:
    line = layout.lines[index]
    cuts = [cut.start() for cut in delimiter.finditer(line.text) if cut.group(1)]
    if not cuts or line.text[0] == "{" or BULLET.match(line.text) or NUMBER.match(line.text):
        return []
    if cuts[0] == len(line.text) - 1:  # a line of a list, or of wrapped prose
        return []
    if line.text[cuts[0] - 1] == ":":  # "From:<tab>Ana" is a field
        return []
    # Thousands, and the milliseconds of a log's stamp
    if all(re.fullmatch(r"\d,\d{3}\D?", line.text[cut - 1 : cut + 5]) for cut in cuts):
        return []
    return [line.start + cut for cut in cuts]


def _row(layout: Layout, index: int, cuts: list[int]) -> Block:
    cells = []
    for before, end in pairwise(cuts):
        padded = layout.text[before + 1 : end]
        cell = padded.strip()
        start = before + 1 + padded.index(cell)
        if len(cell) > 1 and cell[0] == cell[-1] == '"':
            cell, start = cell[1:-1], start + 1
        cells.append(Span(cell, start, start + len(cell)))
    line = layout.lines[index]
    return Block(
        kind="row",
        start=line.margin,
        end=line.end,
        sentences=layout.sentences((cell.start, cell.end) for cell in cells),
        quoted=line.quoted,
        cells=tuple(cells),
    )
