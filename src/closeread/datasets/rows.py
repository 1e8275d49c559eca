"""A row of any table, and the rule that a bad one spoils only itself."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from closeread.datasets.columns import Columns, find_columns
from closeread.datasets.examples import BadRow
from closeread.documents.decoding import DAMAGE
from closeread.errors import InputError

_T = TypeVar("_T")


@dataclass(frozen=True, kw_only=True)
class Row:
    # A cell that can't be read holds its InputError, which matters only if the column is used.
    cells: Mapping[str, object]
    number: int  # from 0, without headers and empty rows
    place: str  # the file, and the line or row as its editor shows it
    error: str | None = None  # why the row as a whole can't be read

    @property
    def columns(self) -> Columns:
        return find_columns(tuple(self.cells))

    @property
    def id(self) -> str:
        return self.key("id") or str(self.number)

    def get(self, role: str) -> object:
        """The value in the column that plays `role`; None if there is none."""
        name = self.columns.name(role)
        return None if name is None else self.cell(name)

    def cell(self, name: str) -> object:
        value = self.cells.get(name)
        if isinstance(value, InputError):
            raise InputError(f"'{name}' {value}")
        if isinstance(value, str) and DAMAGE in value:
            raise InputError(f"'{name}' has damaged bytes, or is in another encoding than the rest")
        return value

    def text(self, role: str) -> str:
        value = self.get(role)
        if value is None:
            raise InputError(f"the {role} is missing")
        return as_text(value, f"the {role}")

    def key(self, role: str) -> str:
        """Like `text`, but empty rather than failing, since a bad row needs its keys too."""
        try:
            return self.text(role).strip().encode("utf-8", "replace").decode()
        except InputError:
            return ""


def as_text(value: object, subject: str) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, str | int | float):
        return str(value)
    raise InputError(f"{subject} should be text, not {'null' if value is None else brief(value)}")


def as_phrase(value: object, subject: str) -> str:
    """A question or an option. No offsets point into it, so pasted no-break spaces can go."""
    return as_text(value, subject).replace("\u00a0", " ").replace("\u202f", " ").strip()


def brief(value: object) -> str:
    """A value as it is quoted in a message."""
    shown = repr(value)
    return shown if len(shown) <= 60 else f"{shown[:57]}..."


def read_row(row: Row, keys: dict[str, str], read: Callable[[Row], _T]) -> _T | BadRow:
    if row.error:
        return BadRow(keys=keys, error=f"{row.place}: {row.error}")
    try:
        return read(row)
    except InputError as error:
        return BadRow(keys=keys, error=f"{row.place}: {error}")


def strictly(items: Iterable[_T | BadRow]) -> Iterator[_T]:
    """Raise at the first bad row."""
    for item in items:
        if isinstance(item, BadRow):
            raise InputError(item.error)
        yield item
