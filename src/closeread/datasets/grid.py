"""What CSV files and worksheets share: a header somewhere near the top, and rows under it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

from closeread.datasets.columns import find_columns, plain_name
from closeread.datasets.rows import Row
from closeread.errors import InputError

HEADER_SEARCH_ROWS = 50
# How surely a row is the header: it has no known name, one, several, or those of a question table.
NO_HEADER, WEAK_HEADER, LIKELY_HEADER, SURE_HEADER = range(4)


def header_rank(cells: Sequence[object]) -> int:
    columns = find_columns(tuple(c for c in cells if isinstance(c, str) and 0 < len(c) < 80))
    if "passage" in columns and columns.has_question:
        return SURE_HEADER
    if "passage" not in columns and not columns.has_question:
        return NO_HEADER
    known = len(columns.roles.keys() - {"text"}) + len(columns.options)  # A text is a passage too.
    return LIKELY_HEADER if known > 1 else WEAK_HEADER


def no_header_error(source: str) -> InputError:
    return InputError(
        f"{source}: no header row was found. A table needs columns named like 'passage' and "
        "'question', or 'id' and 'text'"
    )


def grid_rows(
    header: Sequence[object], body: Iterable[tuple[str, Sequence[object] | InputError]], source: str
) -> Iterator[Row]:
    """`body` holds each row's place, and its cells or the reason why it has none."""
    names = [str(cell).strip() for cell in header]
    columns = find_columns(tuple(filter(None, names)))
    for name in filter(None, names):
        if names.count(name) > 1 and name not in columns.unknown:
            raise InputError(f"{source}: two columns are named '{name}'; rename one")
    plain_names = [plain_name(name) for name in names if name]
    number = 0
    for place, cells in body:
        if isinstance(cells, InputError):
            yield Row(cells={}, number=number, place=place, error=str(cells))
        else:
            filled = [text for cell in cells if (text := str(cell).strip())]
            # Tables that were pasted together repeat the header.
            if not filled or _is_header(filled, plain_names):
                continue
            error = None
            if any(str(cell).strip() for cell in cells[len(names) :]):
                error = (
                    f"{len(cells)} cells under a header of {len(names)}; "
                    "put quotes around text that holds the separator"
                )
            named = {n: cell for n, cell in zip(names, chain(cells, repeat("")), strict=False) if n}
            yield Row(cells=named, number=number, place=place, error=error)
        number += 1


def _is_header(filled: list[str], plain_names: list[str]) -> bool:
    return len(filled) == len(plain_names) and all(
        len(cell) < 80 and plain_name(cell) == name
        for cell, name in zip(filled, plain_names, strict=True)
    )
