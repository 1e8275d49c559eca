"""What `evaluate` finds, and how it matches predictions with examples."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from closeread.errors import InputError

Row = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    scores: dict[str, Any]  # the JSON that `evaluate` prints
    errors: list[Row]  # each wrong answer beside its gold


class Predictions:
    """Rows by their identifying keys. Examples that share those take their rows in order."""

    def __init__(self, rows: Iterable[Row], *keys: str) -> None:
        self._rows: dict[tuple[str, ...], deque[Row]] = defaultdict(deque)
        for row in rows:
            self._rows[tuple(str(row.get(key)) for key in keys)].append(row)

    def take(self, *values: str) -> Row | None:
        """Call it for unlabelled examples too. The last row stays, for any that repeat."""
        rows = self._rows[values]
        return rows.popleft() if len(rows) > 1 else rows[0] if rows else None


def succeeded(row: Row | None, place: str) -> Row:
    if row is None:
        raise InputError(f"there is no prediction for {place}")
    if "error" in row:
        raise InputError(f"the prediction for {place} failed: {row['error']}")
    return row
