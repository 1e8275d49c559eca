"""Rows from an Excel workbook."""

import datetime
import errno
import re
import tempfile
import warnings
from array import array
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import IO, Any

from closeread.datasets.grid import (
    HEADER_SEARCH_ROWS,
    NO_HEADER,
    grid_rows,
    header_rank,
    no_header_error,
)
from closeread.datasets.rows import Row
from closeread.errors import InputError, require_extra
from closeread.limits import check_file_size

_FULL_CELL = 32_767  # Excel cuts longer text without a word.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')  # in a number format


def xlsx_rows(path: Path) -> Iterator[Row]:
    require_extra("files", f"{path}: reading xlsx", "openpyxl", "defusedxml")
    try:
        with _workbook(path, saved_values=False) as book:
            sheet, header_row = _find_table(book, path)
            rows = dropwhile(lambda row: row[0] < header_row, _shown_rows(sheet, path))
            header = {column: name for column, name in next(rows)[1].items() if name != ""}
            body = (
                (f"{path}, row {number}", [cells.get(column, "") for column in header])
                for number, cells in rows
                if any(cell != "" for cell in cells.values())
            )
            yield from grid_rows(list(header.values()), body, str(path))
    except InputError:
        raise
    except Exception as error:  # Zip, XML and lookup errors all mean the same to the user.
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            cause = f"there is no space left in {tempfile.gettempdir()}, where its text is unpacked"
            raise InputError(f"{path} can't be read: {cause}") from error
        raise InputError(f"{path} is a damaged or incomplete xlsx file ({error})") from error


def _find_table(book: Any, path: Path) -> tuple[Any, int]:
    found = []
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            top = takewhile(lambda row: row[0] <= HEADER_SEARCH_ROWS, _stored_rows(sheet))
            ranks = {number: header_rank([c.value for c in row.values()]) for number, row in top}
            number = max(ranks, key=ranks.__getitem__, default=0)
            found.append((ranks.get(number, NO_HEADER), sheet, number))
    best = max((rank for rank, _, _ in found), default=NO_HEADER)
    if best == NO_HEADER:
        raise no_header_error(str(path))
    tables = [(sheet, row) for rank, sheet, row in found if rank == best]
    if len(tables) > 1:
        titles = " and ".join(f"'{sheet.title}'" for sheet, _ in tables[:2])
        raise InputError(f"{path}: the sheets {titles} both hold a table; hide or remove one")
    return tables[0]


def _stored_rows(sheet: Any) -> Iterator[tuple[int, dict[int, Any]]]:
    """Each row's number, and its cells by column.

    `iter_rows` would make up every empty cell before a far one, such as a stray format in XFD.
    """
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    with sheet._get_source() as xml:
        parser: Any = WorkSheetParser(
            xml,
            sheet._shared_strings,
            data_only=book.data_only,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        for number, cells in parser.parse():
            yield number, {cell["column"]: ReadOnlyCell(sheet, **cell) for cell in cells}


def _shown_rows(sheet: Any, path: Path) -> Iterator[tuple[int, dict[int, object]]]:
    """openpyxl gives formulas or their saved values. Only both show that a value is missing."""
    with ExitStack() as stack:
        saved = None
        for number, row in _stored_rows(sheet):
            values = row
            if any(cell.data_type == "f" for cell in row.values()):
                if saved is None:
                    book = stack.enter_context(_workbook(path, saved_values=True))
                    saved = _stored_rows(book[sheet.title])
                values = next(cells for index, cells in saved if index == number)
            yield (
                number,
                {at: _shown(values[at], cell.data_type == "f") for at, cell in row.items()},
            )


def _shown(cell: Any, formula: bool) -> object:
    """The cell as text, as it would be in a CSV file."""
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        unsaved = formula and cell.data_type == "n"
        return InputError("is a formula with no value; save the file in Excel") if unsaved else ""
    if cell.data_type == "e":
        return InputError(f"holds the error {value}")
    if isinstance(value, str):
        cut = len(value) == _FULL_CELL
        return InputError("was cut at Excel's limit for a cell") if cut else unescape(value)
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, datetime.time):
        return value.isoformat().removesuffix(":00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in _LITERAL.sub("", cell.number_format):
            return f"{value * 100:.15g}%"
        if "%" in re.sub(r"[_*].", "", cell.number_format):  # `0"%"` only shows the sign.
            return f"{value:.15g}%"
        digits = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return (str(value) if isinstance(value, int) else f"{value:.15g}").zfill(digits)
    return str(value)


class _StringsOnDisk:
    """A workbook keeps all its text in one list, which openpyxl would hold in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._ends = array("q", [0])

    def load(self, xml: IO[bytes]) -> None:
        from defusedxml.ElementTree import iterparse

        events = iterparse(xml, ("start", "end"))
        _, root = next(events)
        for event, element in events:
            if event == "end" and element.tag.endswith("}si"):
                runs = [*element.iterfind("{*}t"), *element.iterfind("{*}r/{*}t")]
                text = "".join(run.text or "" for run in runs)
                self._ends.append(self._ends[-1] + self._file.write(text.encode()))
                root.clear()

    def __getitem__(self, index: int) -> str:
        self._file.seek(self._ends[index])
        return self._file.read(self._ends[index + 1] - self._ends[index]).decode()


@contextmanager
def _workbook(path: Path, *, saved_values: bool) -> Iterator[Any]:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.xml.constants import SHARED_STRINGS

    # Given a path, openpyxl would judge the file by its name.
    with path.open("rb") as file, tempfile.TemporaryFile() as spill:
        reader: Any = ExcelReader(file, read_only=True, data_only=saved_values, keep_links=False)

        def read_strings() -> None:
            reader.shared_strings = _StringsOnDisk(spill)
            if part := reader.package.find(SHARED_STRINGS):
                with reader.archive.open(part.PartName[1:]) as xml:
                    reader.shared_strings.load(xml)

        with closing(reader.archive):
            if not any(name.startswith("xl/") for name in reader.archive.namelist()):
                raise InputError(f"{path} is a zip file but no xlsx workbook; unpack or convert it")
            unpacked = sum(member.file_size for member in reader.archive.infolist())
            check_file_size(unpacked, f"{path}, unpacked,")
            reader.read_strings = read_strings
            with warnings.catch_warnings(action="ignore"):  # about styles and other decoration
                reader.read()
            yield reader.wb
