"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Sequence


def csv_line(cells: Sequence[object]) -> str:
    """One record, ending in CRLF. Numbers stay numbers and None is an empty cell."""
    line = io.StringIO()
    csv.writer(line).writerow([_as_text(cell) if isinstance(cell, str) else cell for cell in cells])
    return line.getvalue()


def _as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
