"""Rows from CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import Path
from typing import Literal

from closeread.datasets.columns import find_columns
from closeread.datasets.grid import (
    HEADER_SEARCH_ROWS,
    NO_HEADER,
    SURE_HEADER,
    grid_rows,
    header_rank,
)
from closeread.datasets.rows import Row
from closeread.documents.decoding import read_lines
from closeread.errors import InputError
from closeread.limits import DOCUMENT_CHARS

_SEPARATORS = ",;\t|"
_LONGEST_HEADER = 20_000
_TOP_LINES = 2 * HEADER_SEARCH_ROWS  # A header in the last row searched may run on below it.
_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
_SENTENCE_END = re.compile(r"[^\W\d]{2}[.!?][\"'”’)]*(?:\s|$)|[.!?][\"'”’)]*\s*$")
_QUOTED = re.compile(r'"[^"]*"')


@dataclass(frozen=True)
class CsvHeader:
    rank: int
    line: int = 0  # its last, from 1
    cells: tuple[str, ...] = ()
    separator: str = ","
    padded: bool = False  # a space after each separator
    markdown: bool = False  # with a line of dashes under it
    above: tuple[str, ...] = ()  # the lines that would be passed over as titles

    @property
    def worded(self) -> bool:
        """Whether it could be a sentence, cut at its commas."""
        if not self.padded or self.separator not in ",;":
            return False
        phrases = any(" " in name.strip() for name in find_columns(self.cells).unknown)
        return phrases or self.cells[-1].rstrip().endswith(".")

    def in_plain_text(self) -> Literal["table", "prose", "either"]:
        """What the file is, where its name doesn't say that it is a table."""
        if self.worded and _SENTENCE_END.search(self.separator.join(self.cells)):
            return "prose"
        if self.rank == SURE_HEADER:
            return "either" if self.worded or (self.padded and self.above) else "table"
        if self.markdown or any(map(_SENTENCE_END.search, self.above)):
            return "prose"
        return "either" if self.worded or self.above else "table"


def find_csv_header(path: Path, encoding: str) -> CsvHeader:
    """The separator is the one that makes a header appear. Prose would mislead a count."""
    best = CsvHeader(NO_HEADER)
    top = [line[:_LONGEST_HEADER] for line in islice(read_lines(path, encoding), _TOP_LINES)]
    for start in range(min(len(top), HEADER_SEARCH_ROWS)):
        lines = list(takewhile(lambda line: len(line) < _LONGEST_HEADER, top[start:]))
        for separator in _SEPARATORS if lines else "":
            cells, count = _first_record(lines, separator)
            if (rank := header_rank(cells)) <= best.rank:
                continue
            markdown = separator == "|" and any(map(_MARKDOWN_RULE.fullmatch, lines[count:][:1]))
            found = CsvHeader(
                rank=rank,
                line=start + count + markdown,
                cells=tuple(cells),
                separator=separator,
                padded=f"{separator} " in _QUOTED.sub('""', "".join(lines[:count])),
                markdown=markdown,
                above=tuple(filter(_is_title, top[:start])),
            )
            # A sentence in one of a table's rows must not displace its header.
            if best.worded or len(best.cells) < 2 or not found.worded:
                best = found
    return best


def _is_title(line: str) -> bool:
    """Neither an empty row, nor Excel's note of the separator."""
    return bool(line.removeprefix("sep=").strip(f"{_SEPARATORS} \r\n"))


def _first_record(lines: list[str], separator: str) -> tuple[list[str], int]:
    """Its cells, and how many lines they take."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:  # A stray quote must not swallow the lines after it.
        return next(csv.reader(lines[:1], delimiter=separator, skipinitialspace=True)), 1


def csv_rows(path: Path, encoding: str, header: CsvHeader) -> Iterator[Row]:
    # The module's own limit, 131,072 characters, is for the whole process and can only be raised.
    csv.field_size_limit(max(csv.field_size_limit(), min(2 * DOCUMENT_CHARS.value, 2**31 - 1)))
    return grid_rows(header.cells, _records(path, encoding, header), str(path))


def _records(
    path: Path, encoding: str, header: CsvHeader
) -> Iterator[tuple[str, list[str] | InputError]]:
    lines = islice(enumerate(read_lines(path, encoding), start=1), header.line, None)
    put_back: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := put_back.popleft() if put_back else next(lines, None):
            taken.append(line)
            yield line[1]

    while True:
        taken.clear()
        reader = csv.reader(
            feed(), delimiter=header.separator, skipinitialspace=header.padded, strict=True
        )
        cells: list[str] | InputError
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            # A stray quote swallows the lines after it. They get their own turn.
            put_back.extendleft(reversed(taken[1:]))
            cells = _badly_quoted(taken[0][1], header, error)
        else:
            if _may_be_unquoted(cells, [line for _, line in taken], header):
                cells = InputError(
                    f"a quote that closes on line {taken[-1][0]} could enclose one cell, or be "
                    "text in separate cells; save the table as CSV with commas, or as JSON Lines"
                )
        yield f"{path}, line {taken[0][0]}", cells


def _may_be_unquoted(cells: list[str], lines: list[str], header: CsvHeader) -> bool:
    """Tabs and bars are often written with no quoting, where two stray quotes would join cells."""
    separator, width = header.separator, len(header.cells)
    if separator not in "\t|" or not any(separator in cell for cell in cells):
        return False
    if len(lines) == 1:
        return len(cells) < lines[0].count(separator) + 1 == width
    # A row may leave out empty cells at its end, but not those that every row needs.
    columns = find_columns(header.cells)
    needed = [*columns.roles.get("text", ()), *columns.roles.get("question", ())]
    least = 1 + max(map(header.cells.index, [*needed, *columns.options[:2]]), default=0)
    return all(least <= line.count(separator) + 1 <= width for line in (lines[0], lines[-1]))


def _badly_quoted(line: str, header: CsvHeader, error: csv.Error) -> list[str] | InputError:
    if "field limit" in str(error):
        return DOCUMENT_CHARS.error("a cell")
    cells = line.rstrip("\r\n").split(header.separator)
    if header.separator == "\t" and len(cells) == len(header.cells):
        return cells  # Many programs write TSV with no quoting at all.
    return InputError('a quote is not closed, or one inside a quoted cell is not doubled ("")')
