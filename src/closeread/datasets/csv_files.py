"""Rows from CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import Path

from closeread.datasets.columns import find_columns
from closeread.datasets.grid import HEADER_SEARCH_ROWS, NO_HEADER, grid_rows, header_rank
from closeread.datasets.rows import Row
from closeread.errors import InputError
from closeread.limits import DOCUMENT_CHARS
from closeread.text.decoding import read_lines

_SEPARATORS = ",;\t|"
_LONGEST_HEADER = 20_000
_TOP_LINES = 2 * HEADER_SEARCH_ROWS  # A header in the last row searched may run on below it.
_QUOTED = re.compile(r'"[^"]*"')


@dataclass(frozen=True)
class CsvHeader:
    rank: int
    line: int = 0  # its last, from 1
    cells: tuple[str, ...] = ()
    separator: str = ","
    padded: bool = False  # a space after each separator


def find_csv_header(path: Path, encoding: str) -> CsvHeader:
    """The separator is the one that makes a header appear. Prose would mislead a count."""
    best = CsvHeader(NO_HEADER)
    top = [line[:_LONGEST_HEADER] for line in islice(read_lines(path, encoding), _TOP_LINES)]
    for start in range(min(len(top), HEADER_SEARCH_ROWS)):
        lines = list(takewhile(lambda line: len(line) < _LONGEST_HEADER, top[start:]))
        for separator in _SEPARATORS if lines else "":
            cells, count = _first_record(lines, separator)
            if (rank := header_rank(cells)) > best.rank:
                padded = f"{separator} " in _QUOTED.sub('""', "".join(lines[:count]))
                best = CsvHeader(rank, start + count, tuple(cells), separator, padded)
    return best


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
