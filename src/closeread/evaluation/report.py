"""What `evaluate` finds."""

from dataclasses import dataclass
from typing import Any

Row = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    scores: dict[str, Any]  # the JSON that `evaluate` prints
    errors: list[Row]  # each wrong answer beside its gold
