"""Predictions read back from a file, and written as a benchmark's submission."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from closeread.documents.decoding import reading
from closeread.errors import InputError


def read_predictions(path: Path) -> Iterator[dict[str, Any]]:
    """Yield the rows of a JSON Lines file that `predict` wrote, failed rows included."""
    try:
        with reading(path), path.open("rb") as file:
            # PowerShell's ">" saves standard output as UTF-16.
            wide = file.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
            lines = io.TextIOWrapper(file, encoding="utf-16" if wide else "utf-8-sig")
            for number, line in enumerate(lines, start=1):
                if line.strip():
                    yield _row(line, f"{path}: line {number}")
    except UnicodeError as error:
        raise InputError(f"{path} is not UTF-8 text: expected JSON Lines from predict") from error


def _row(line: str, place: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        if line.startswith("{") and not line.endswith("\n"):
            raise InputError(f"{place} is cut off: run predict again to finish it") from error
        raise InputError(f"{place} is not JSON: expected JSON Lines from predict") from error
    if not isinstance(row, dict):
        raise InputError(f"{place} should be a JSON object")
    if not row.keys() & {"id", "passage_id", "error"}:
        raise InputError(f"{place} has neither 'id' nor 'passage_id'")
    return row


def recam_submission(rows: Iterable[dict[str, Any]]) -> str:
    """A line `id,index` for each item, with no header."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for number, row in enumerate(rows, start=1):
        if "error" in row:
            raise InputError(
                f"a submission needs every item, but {row.get('id', f'row {number}')} failed: "
                f"{row['error']}"
            )
        if "id" not in row or type(row.get("index")) is not int or row["index"] < 0:
            raise InputError(f"row {number} is no choice prediction: it needs 'id' and 'index'")
        writer.writerow([row["id"], row["index"]])
    return text.getvalue()
