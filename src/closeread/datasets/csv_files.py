"""Rows from CSV and TSV."""

import csv
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from closeread.datasets.grid import HEADER_SEARCH_ROWS, NO_HEADER, grid_rows, header_rank
from closeread.datasets.rows import Row
from closeread.errors import InputError
from closeread.limits import DOCUMENT_CHARS
from closeread.text.decoding import read_lines

_SEPARATORS = ",;\t|"
_LONGEST_HEADER = 20_000


@dataclass(frozen=True)
class CsvHeader:
    rank: int
    line: int = 0
    cells: tuple[str, ...] = ()
    separator: str = ","
    padded: bool = False  # a space after each separator


def find_csv_header(path: Path, encoding: str) -> CsvHeader:
    """The separator is the one that makes a header appear. Prose would mislead a count."""
    best = CsvHeader(NO_HEADER)
    for number, line in enumerate(islice(read_lines(path, encoding), HEADER_SEARCH_ROWS), start=1):
        for separator in _SEPARATORS if len(line) < _LONGEST_HEADER else "":
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if (rank := header_rank(cells)) > best.rank:
                best = CsvHeader(rank, number, tuple(cells), separator, f"{separator} " in line)
    return best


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
        yield f"{path}, line {taken[0][0]}", cells


def _badly_quoted(line: str, header: CsvHeader, error: csv.Error) -> list[str] | InputError:
    if "field limit" in str(error):
        return DOCUMENT_CHARS.error("a cell")
    cells = line.rstrip("\r\n").split(header.separator)
    if header.separator == "\t" and len(cells) == len(header.cells):
        return cells  # Many programs write TSV with no quoting at all.
    return InputError('a quote is not closed, or one inside a quoted cell is not doubled ("")')
