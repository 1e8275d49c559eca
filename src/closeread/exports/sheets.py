"""Entries for a spreadsheet: CSV and Excel."""

import io
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from closeread.chronology.results import Bounds, Entry
from closeread.datasets.spreadsheet import csv_line
from closeread.errors import InputError
from closeread.exports.rows import HEADINGS, Row, legend, printable, rows_of

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Cell = str | int | None
_COLUMNS = {  # with their widths in Excel
    **dict(zip(HEADINGS, (6, 26, 70, 20, 36), strict=True)),
    "Dated by": 11,
    "Why": 40,
    "Begins earliest": 25,
    "Begins latest": 25,
    "Ends earliest": 25,
    "Ends latest": 25,
    "Id": 16,
}
_MENTION_COLUMNS = {"No.": 6, "File": 36, "Page": 8, "Line": 8, "Words": 100}
_LONGEST_CELL = 32_767  # Excel's limit, past which openpyxl cuts text off unasked
_EXCEL_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def csv_export(entries: Sequence[Entry], title: str, note: str) -> bytes:
    """CSV has no place for a title. The note gets a column, so that it is not lost."""
    extra = [printable(note)] if note else []
    lines = [csv_line([*_COLUMNS, *["Note"] * len(extra)])]
    for entry, row in zip(entries, rows_of(entries), strict=True):
        lines.append(csv_line([*_cells(entry, row, "; ".join(row.citations)), *extra]))
    return "".join(lines).encode("utf-8-sig")  # Excel needs the byte order mark.


def xlsx_export(entries: Sequence[Entry], title: str, note: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    rows = rows_of(entries)
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.title, book.properties.creator = printable(title)[:255], "closeread"
    sheet = book.create_sheet("Chronology")
    above = [printable(title), *filter(None, [printable(note)]), *legend(rows)]
    for number, line in enumerate(above, start=1):
        _write(sheet, number, [line])
    sheet["A1"].font = Font(name="Calibri", size=14, bold=True)
    header = len(above) + 2
    cells = (_cells(entry, row, _sources(row)) for entry, row in zip(entries, rows, strict=True))
    _write_table(sheet, header, _COLUMNS, cells)
    sheet.print_area = f"A1:E{header + len(rows)}"
    guess = Font(name="Calibri", size=11, italic=True, color="595959")
    for row in rows:
        if row.guessed:
            sheet.cell(header + row.number, 2).font = guess
    mentions = (
        [number, printable(quote.source), quote.page, quote.line, printable(quote.text)]
        for number, entry in enumerate(entries, start=1)
        for quote in entry.mentions
    )
    _write_table(book.create_sheet("Mentions"), 1, _MENTION_COLUMNS, mentions)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _cells(entry: Entry, row: Row, sources: str) -> list[Cell]:
    begins, ends = (bounds or Bounds(None, None) for bounds in (entry.begins, entry.ends))
    return [
        *(row.number, row.when, row.what, row.status_and_marks, sources),
        *(entry.dated_by, printable(entry.why)),
        *(begins.earliest, begins.latest, ends.earliest, ends.latest, printable(entry.id)),
    ]


def _sources(row: Row) -> str:
    listed = "\n".join(row.citations)
    return listed if len(listed) < _LONGEST_CELL // 2 else "See the sheet Mentions"


def _write_table(
    sheet: "Worksheet", header: int, columns: dict[str, int], rows: Iterable[Sequence[Cell]]
) -> None:
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    wrapped = Alignment(horizontal="left", vertical="top", wrap_text=True)
    last = header
    for last, cells in enumerate([list(columns), *rows], start=header):
        _write(sheet, last, cells)
        for column in range(1, len(cells) + 1):
            sheet.cell(last, column).alignment = wrapped
    for column, width in enumerate(columns.values(), start=1):
        sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.cell(header, column).font = Font(name="Calibri", size=11, bold=True)
        sheet.cell(header, column).fill = PatternFill("solid", fgColor="E7E6E6")
    sheet.freeze_panes = f"A{header + 1}"
    sheet.auto_filter.ref = f"A{header}:{get_column_letter(len(columns))}{last}"
    sheet.print_title_rows = f"{header}:{header}"
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToPage, sheet.page_setup.fitToHeight = True, 0


def _write(sheet: "Worksheet", row: int, values: Sequence[Cell]) -> None:
    for column, value in enumerate(values, start=1):
        if isinstance(value, int):
            sheet.cell(row, column, value)
        elif value:
            text = _EXCEL_ESCAPE.sub("_x005F_", value)  # Excel reads "_x0041_" as "A".
            if len(text) > _LONGEST_CELL:
                raise InputError(
                    f"{value[:40]!r}... is longer than the {_LONGEST_CELL:,} characters that a "
                    "cell holds in Excel: choose another format"
                )
            # openpyxl would store text that starts with "=" as a formula.
            sheet.cell(row, column, text).data_type = "s"
