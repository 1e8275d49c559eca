"""Logistic regressions over named cues, which scripts/fit_weights.py fits to labelled cases."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

Task = Literal["key", "same"]


def path_of(task: Task) -> Path:
    return Path(__file__).with_name(f"weights-{task}.json")


@cache
def weights_of(task: Task) -> dict[str, float]:
    weights: dict[str, float] = json.loads(path_of(task).read_bytes())
    return weights


def log_odds(task: Task, cues: Iterable[str]) -> float:
    weights = weights_of(task)
    return sum(weights.get(cue, 0) for cue in cues)
