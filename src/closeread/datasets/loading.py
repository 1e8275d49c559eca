"""Open a data set in any format, telling the format from the content."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from closeread.datasets.choice_rows import is_recam, learn_label_habits, read_choice_rows
from closeread.datasets.columns import plain_name
from closeread.datasets.corpora.opening import CORPORA, open_corpus
from closeread.datasets.csv_files import CsvHeader, csv_rows, find_csv_header
from closeread.datasets.dataset import Dataset
from closeread.datasets.document_rows import read_document_rows
from closeread.datasets.examples import Example
from closeread.datasets.folders import TABLE_SUFFIXES, head_of, open_files, open_folder
from closeread.datasets.grid import LIKELY_HEADER, SURE_HEADER, WEAK_HEADER, no_header_error
from closeread.datasets.json_files import (
    JSON_SUFFIXES,
    is_json_lines,
    json_line_rows,
    json_rows,
    load_json,
    starts_like_json,
)
from closeread.datasets.marked import is_marked
from closeread.datasets.parquet_files import PARQUET, parquet_rows
from closeread.datasets.race import is_race, read_race
from closeread.datasets.rows import Row, brief, strictly
from closeread.datasets.temporal_rows import read_temporal_rows
from closeread.datasets.torque import is_torque, scan_torque
from closeread.datasets.wikihop import is_wikihop, read_wikihop
from closeread.datasets.xlsx_files import xlsx_rows
from closeread.documents.decoding import check_encoding, find_encoding, reading
from closeread.documents.office.archives import document_kind
from closeread.errors import InputError

__all__ = ["FORMATS", "Dataset", "load_examples", "open_dataset"]

FORMATS: tuple[str, ...] = (
    "torque",
    "marked",
    "recam",
    "race",
    "wikihop",
    "table",
    "documents",
    *CORPORA,
)
_DOCUMENT_SUFFIXES = (
    ".pdf",
    ".docx",
    ".html",
    ".htm",
    ".xhtml",
    ".mht",
    ".mhtml",
    ".odt",
    ".rtf",
    ".msg",
    ".eml",
    ".mbox",
    ".md",
    ".markdown",
)
_AS_DOCUMENT = "To read it as one text, pass --format documents"
_SAMPLE = 50  # rows that decide the format, so that a bad first row does not

Rows = Callable[[], Iterator[Row]]


def load_examples(
    path: str | Path,
    *,
    format: str | None = None,
    label_base: int | None = None,
    encoding: str | None = None,
) -> list[Example]:
    """Read a data set whole, as `open_dataset` does. Raises `InputError` at the first bad row."""
    return list(
        strictly(open_dataset(path, format=format, label_base=label_base, encoding=encoding))
    )


def open_dataset(
    path: str | Path,
    *,
    format: str | None = None,
    label_base: int | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Open a file or folder as a data set, which yields its examples each time it is iterated.

    `format` is told from the content unless given, and `label_base` says whether numeric labels
    count from 0 or 1. A row that can't be read is a `BadRow` in its place. A fault of the whole
    input raises `InputError`.
    """
    if format is not None and format not in FORMATS:
        raise InputError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    if label_base not in (None, 0, 1):
        raise InputError(f"the label base must be 0 or 1, not {label_base!r}")
    check_encoding(encoding)
    path = Path(path)
    with reading(path):
        folder = path.is_dir()
        if not folder and (path == Path("-") or (path.exists() and not path.is_file())):
            raise InputError("a data set is read more than once, so it must be a file, not a pipe")
        if path.exists() and (corpus := open_corpus(path, format, encoding)):
            return corpus
        if folder:
            return open_folder(path, format, encoding)
        return _open_file(path, format, label_base, encoding)


def _open_file(
    path: Path, format: str | None, label_base: int | None, given: str | None
) -> Dataset:
    head, suffix = head_of(path), path.suffix.lower()
    if not head.strip() and path.stat().st_size < 1024:
        raise InputError(f"{path} is empty")
    if format == "marked" or (format is None and is_marked(head)):
        return open_files([path], path.parent, "marked", given)
    may_be_document = format in (None, "documents")
    if may_be_document and (suffix in _DOCUMENT_SUFFIXES or _is_document(path, head)):
        return open_files([path], path.parent, "documents", given)
    if head.startswith("PK\x03\x04"):
        return _open_rows(path, partial(xlsx_rows, path), format, label_base)
    if head.startswith(PARQUET) or suffix == ".parquet":
        return _open_rows(path, partial(parquet_rows, path), format, label_base)

    with path.open("rb") as file:
        encoding = find_encoding(file, str(path), given)
    header = None if starts_like_json(head) else find_csv_header(path, encoding)
    if header and _is_table(path, header, format):
        return _open_rows(path, partial(csv_rows, path, encoding, header), format, label_base)
    if is_json_lines(path, encoding):
        return _open_rows(path, partial(json_line_rows, path, encoding), format, label_base)
    if header is None or suffix in JSON_SUFFIXES:
        data = load_json(path, given)
        if format in (None, "torque") and is_torque(data):
            return Dataset("torque", "temporal", [path], partial(scan_torque, data, str(path)))
        return _open_rows(path, partial(json_rows, data, str(path)), format, label_base)
    prose = suffix not in TABLE_SUFFIXES and "\t" not in head.strip().partition("\n")[0]
    if format == "documents" or (format is None and prose):
        return open_files([path], path.parent, "documents", given)
    raise InputError(f"{no_header_error(str(path))}. {_AS_DOCUMENT}")


def _is_table(path: Path, header: CsvHeader, format: str | None) -> bool:
    suffix = path.suffix.lower()
    if header.rank < _rank_needed(suffix):
        return False
    if suffix in TABLE_SUFFIXES or format not in (None, "documents"):
        return True
    kind = header.in_plain_text()
    if kind == "either" and format is None:
        raise InputError(
            f"{path}, line {header.line - header.markdown} could be a table's header or part of "
            f"a text. If the file is a table, name it .csv or .tsv. {_AS_DOCUMENT}"
        )
    return kind == "table"


def _rank_needed(suffix: str) -> int:
    if suffix in JSON_SUFFIXES:  # In broken JSON, a line like `"text": [` would pass for a header.
        return SURE_HEADER
    return WEAK_HEADER if suffix in TABLE_SUFFIXES else LIKELY_HEADER


def _is_document(path: Path, head: str) -> bool:
    if not head.startswith("PK\x03\x04"):
        return head.startswith(("%PDF-", "{\\rtf"))
    try:
        with zipfile.ZipFile(path) as archive:
            return document_kind(archive) is not None
    except (zipfile.BadZipFile, RuntimeError, ValueError, zlib.error):
        return False


def _open_rows(path: Path, rows: Rows, format: str | None, label_base: int | None) -> Dataset:
    sample = list(islice(rows(), _SAMPLE))
    if not sample:
        raise InputError(f"{path} has no rows")
    readable = [row for row in sample if row.cells]
    if not readable:
        raise InputError(f"{sample[0].place}: {sample[0].error or 'the row is empty'}")
    layouts = Counter(filter(None, (_layout(row, format) for row in readable)))
    if not layouts:
        raise _unknown_layout(path, readable[0], format)
    layout = layouts.most_common(1)[0][0]
    typical = next(row for row in readable if _layout(row, format) == layout)
    try:
        for role in ("passage", "question", "answer") if layout != "documents" else ("text",):
            typical.columns.name(role)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error

    if layout == "race":
        return Dataset("race", "choice", [path], lambda: read_race(rows()))
    if layout == "wikihop":
        return Dataset("wikihop", "choice", [path], lambda: read_wikihop(rows()))
    if layout == "documents":
        return Dataset("documents", "documents", [path], lambda: read_document_rows(rows()))
    name = format or (layout if layout in FORMATS else "table")
    if layout in ("torque", "temporal"):
        return Dataset(name, "temporal", [path], lambda: read_temporal_rows(rows()))
    numbered = label_base is not None
    if name == "recam" and label_base is None:
        label_base = 0
        # ReCAM's `label` is a number. An `answer` beside the same columns may be text.
        numbered = any("label" in row.cells for row in readable)
    habits = learn_label_habits(rows(), label_base, numbered=numbered)
    return Dataset(name, "choice", [path], lambda: read_choice_rows(rows(), habits))


def _layout(row: Row, format: str | None) -> str | None:
    """The first layout that the row fits and `format` allows."""
    columns = row.columns
    if "passage" not in columns:
        return None
    choice = "question" in columns and columns.has_options
    temporal = columns.has_question and not columns.has_options
    # A passage beside unknown columns is more likely a table whose question column is misnamed.
    only_text = not (columns.has_question or columns.has_options or "answer" in columns) and (
        not columns.unknown or plain_name(columns.roles["text"][0]) not in ("passage", "context")
    )
    if format is None:
        fits = {
            "race": is_race(row),
            "wikihop": is_wikihop(row),
            "recam": is_recam(row),
            "torque": row.cells.keys() == {"passage_id", "passage", "questions"},
            "choice": choice,
            "temporal": temporal,
            "documents": only_text,
        }
    elif format == "table":
        fits = {"choice": choice, "temporal": temporal}
    else:
        by_name = {"race": is_race(row), "wikihop": is_wikihop(row), "documents": True}
        fits = {format: {**by_name, "recam": choice, "torque": temporal}[format]}
    return next((layout for layout, fit in fits.items() if fit), None)


def _unknown_layout(path: Path, row: Row, format: str | None) -> InputError:
    found = ", ".join(brief(name) for name in islice(row.cells, 8))
    if "passage" not in row.columns:
        problem = "there is no column named passage, context, article or text"
    elif format not in (None, "table"):
        problem = f"this is not the {format} format"
    else:
        problem = "there is no column named question (for texts alone, pass --format documents)"
    return InputError(f"{path}: {problem}; found {found}")
