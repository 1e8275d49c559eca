"""Documents as rows: an id and a text, with a date and a known order of events if there is one."""

from collections.abc import Iterable, Iterator

from closeread.datasets.answers import given_span
from closeread.datasets.cells import unpacked
from closeread.datasets.examples import BadRow, DocumentItem
from closeread.datasets.rows import Row, read_row
from closeread.errors import InputError
from closeread.limits import check_document
from closeread.text.spans import Span


def read_document_rows(rows: Iterable[Row]) -> Iterator[DocumentItem | BadRow]:
    for row in rows:
        yield read_row(row, {"id": _id(row)}, _document)


def _id(row: Row) -> str:
    return row.key("id") or row.key("passage_id") or row.id


def _document(row: Row) -> DocumentItem:
    text = row.text("text")
    check_document(text, "the text")
    date = "" if row.get("date") is None else row.text("date").strip()
    order = _order(unpacked(row.get("order")), text)
    return DocumentItem(id=_id(row), text=text, date=date or None, order=order)


def _order(pairs: object, text: str) -> tuple[tuple[Span, Span], ...] | None:
    if not str(pairs).lstrip().startswith(("[", "{")):  # none, or a column of order numbers
        return None
    if not isinstance(pairs, list) or any(not isinstance(p, list) or len(p) != 2 for p in pairs):
        raise InputError("'order' should be a list of [earlier, later] pairs of events")
    return tuple((given_span(earlier, text), given_span(later, text)) for earlier, later in pairs)
