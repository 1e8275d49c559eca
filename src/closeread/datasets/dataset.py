"""An opened data set."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from closeread.datasets.examples import BadRow, Example

Kind = Literal["temporal", "choice", "documents"]


@dataclass(frozen=True)
class Dataset:
    """Yields examples and bad rows in input order, and starts afresh each time it is iterated."""

    format: str
    kind: Kind
    files: list[Path]  # everything that it reads
    _read: Callable[[], Iterator[Example | BadRow]] = field(repr=False)
    encoding: str | None = None  # where the user named one

    def __iter__(self) -> Iterator[Example | BadRow]:
        return self._read()
