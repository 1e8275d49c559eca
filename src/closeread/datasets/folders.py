"""Folders as data sets: of documents, of RACE articles, or of marked text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from closeread.datasets.dataset import Dataset
from closeread.datasets.examples import BadRow, DocumentItem, TemporalPassage
from closeread.datasets.json_files import JSON_SUFFIXES, json_rows, load_json, starts_like_json
from closeread.datasets.marked import is_marked, scan_marked
from closeread.datasets.race import read_race
from closeread.datasets.rows import Row
from closeread.documents.decoding import decode, reading
from closeread.documents.folders import files_in, name_within, printable, regular
from closeread.documents.reading import read_bytes, read_document
from closeread.errors import CloseReadError, InputError

TABLE_SUFFIXES = (
    *JSON_SUFFIXES,
    ".csv",
    ".tsv",
    ".tab",
    ".xlsx",
    ".xlsm",
    ".xls",
    ".ods",
    ".parquet",
)
_SAMPLE = 15


def open_folder(folder: Path, format: str | None, encoding: str | None) -> Dataset:
    files = files_in(folder)
    if format is None:
        sample = files[:: max(1, len(files) // _SAMPLE)]
        format = Counter(map(_format_of, sample)).most_common(1)[0][0]
    if format not in ("race", "marked", "documents"):
        raise InputError(
            f"{folder}: tables are read one file at a time; name a file, or pass "
            "--format documents to read each file as a text"
        )
    return open_files(files, folder, format, encoding)


def open_files(files: list[Path], root: Path, format: str, encoding: str | None) -> Dataset:
    if format == "race":
        return Dataset(
            format, "choice", files, lambda: read_race(_race_rows(files, root, encoding))
        )
    if format == "marked":
        return Dataset(format, "temporal", files, lambda: _marked_passages(files, root, encoding))
    return Dataset(format, "documents", files, lambda: _documents(files, root, encoding))


def head_of(path: Path) -> str:
    """The start of a file, good enough to tell its format in any encoding."""
    with reading(path), path.open("rb") as file:
        return file.read(1 << 16).replace(b"\0", b"").decode("ascii", "ignore")


def _format_of(path: Path) -> str:
    try:
        head = head_of(regular(path))
    except InputError:
        return "documents"
    if starts_like_json(head) and '"questions"' in head and '"options"' in head:
        return "race"
    if is_marked(head):
        return "marked"
    return "table" if path.suffix.lower() in TABLE_SUFFIXES else "documents"


def _documents(
    files: list[Path], root: Path, encoding: str | None
) -> Iterator[DocumentItem | BadRow]:
    for path in files:
        try:
            name = name_within(path, root)
            document = replace(read_document(regular(path), encoding=encoding), source=name)
            yield DocumentItem(id=name, text=document.text, document=document)
        except CloseReadError as error:
            yield BadRow(keys={"id": name_within(path, root)}, error=printable(str(error)))


def _marked_passages(
    files: list[Path], root: Path, encoding: str | None
) -> Iterator[TemporalPassage | BadRow]:
    for path in files:
        try:
            yield from scan_marked(
                decode(read_bytes(regular(path)), str(path), encoding), str(path)
            )
        except InputError as error:
            yield BadRow(keys={"passage_id": name_within(path, root)}, error=printable(str(error)))


def _race_rows(files: list[Path], root: Path, encoding: str | None) -> Iterator[Row]:
    for path in files:
        name = {"id": name_within(path, root)}
        try:
            for row in json_rows(load_json(regular(path), encoding), str(path)):
                yield replace(row, cells={**name, **row.cells}, place=str(path))
        except InputError as error:
            cause = str(error).removeprefix(str(path)).lstrip(":, ")
            yield Row(cells=name, number=0, place=str(path), error=cause)
