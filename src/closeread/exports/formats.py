"""The formats of an export."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from closeread.chronology.results import Entry
from closeread.errors import InputError, require_extra
from closeread.exports.markdown import markdown_export
from closeread.exports.sheets import csv_export, xlsx_export
from closeread.exports.word import word_export

MEDIA_TYPES = {
    "md": "text/markdown; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "json": "application/json",
}
FORMATS = tuple(MEDIA_TYPES)
JSON_VERSION = 1
_LIBRARIES = {"xlsx": "openpyxl", "docx": "docx"}


def check_format(format: str) -> None:
    """Raise unless `format` is known and what writes it is installed."""
    if format not in FORMATS:
        raise InputError(f"{format!r} is no format for entries: use one of {', '.join(FORMATS)}")
    if format in _LIBRARIES:
        require_extra("files", f"writing {format}", _LIBRARIES[format])


def export_entries(entries: Sequence[Entry], format: str, *, title: str, note: str = "") -> bytes:
    """Return the bytes of a file that holds all of `entries`, in their order.

    `format` is one of `FORMATS`. `note` stands below the title, to say for example which filters
    chose the entries.
    """
    check_format(format)
    writers = {
        "md": markdown_export,
        "csv": csv_export,
        "xlsx": xlsx_export,
        "docx": word_export,
        "json": _json_export,
    }
    return writers[format](entries, title, note)


def _json_export(entries: Sequence[Entry], title: str, note: str) -> bytes:
    content = {
        "format": "closeread-entries",
        "version": JSON_VERSION,
        "title": title,
        "note": note,
        "entries": [asdict(entry) for entry in entries],
    }
    # A file's name may hold a lone surrogate, whose backslash form is JSON's own escape.
    text = json.dumps(content, ensure_ascii=False, indent=2) + "\n"
    return text.encode(errors="backslashreplace")
