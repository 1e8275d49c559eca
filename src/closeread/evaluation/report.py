"""What `evaluate` finds, and how it matches predictions with examples."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from closeread.datasets.rows import brief
from closeread.errors import CloseReadWarning, InputError

Row = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    scores: dict[str, Any]  # the JSON that `evaluate` prints
    errors: list[Row]  # each wrong answer beside its gold


class Predictions:
    """Rows by their identifying keys. Examples that share those take their rows in order."""

    def __init__(self, rows: Iterable[Row], *keys: str) -> None:
        self._rows: dict[tuple[str, ...], list[Row]] = defaultdict(list)
        self._taken: Counter[tuple[str, ...]] = Counter()
        for row in rows:
            self._rows[tuple(str(row.get(key)) for key in keys)].append(row)

    def take(self, *values: str) -> Row | None:
        """Call it for unlabelled examples too. The last row stays, for any that repeat."""
        rows = self._rows[values]
        self._taken[values] += 1
        return rows[min(self._taken[values], len(rows)) - 1] if rows else None

    def warn_of_unused(self) -> None:
        total = sum(map(len, self._rows.values()))
        if unused := sum(len(rows[self._taken[key] :]) for key, rows in self._rows.items()):
            message = f"{unused} of the {total} predictions match nothing in the data"
            warnings.warn(f"{message}, and are not scored", CloseReadWarning, stacklevel=2)


def succeeded(row: Row | None, place: str) -> Row:
    if row is None:
        raise InputError(f"there is no prediction for {place}")
    if "error" in row:
        raise InputError(f"the prediction for {place} failed: {row['error']}")
    return row


def other_data(place: str, found: str) -> InputError:
    """Ids are row numbers by default, so any two files can have the same ones."""
    return InputError(f"the prediction for {place} has {found}; was it made for other data?")


def check_span(span: object, place: str, *texts: str) -> None:
    """What has offsets must lie in one of `texts`, and match it if it has words too."""
    if not isinstance(span, dict):
        return
    try:
        start, end, words = int(span["start"]), int(span["end"]), span.get("text")
    except (KeyError, TypeError, ValueError):
        return
    there = [text[start:end] for text in texts if 0 <= start <= end <= len(text)]
    if not there or (words and words not in there):
        quoted = brief(words) if words else "a span"
        raise other_data(place, f"{quoted} at {start}-{end}, which the text does not")
