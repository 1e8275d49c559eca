"""A plan's tables filled with measured figures, beside the published ones."""

import logging
import os
import time
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from closeread.datasets.loading import load_examples
from closeread.errors import InputError
from closeread.reproduction.bootstrap import Estimate, estimate
from closeread.reproduction.plan import Run, System, Table, read_plan
from closeread.reproduction.runs import RunResults
from closeread.runtime.engine import Hardware
from closeread.settings import settings_from
from closeread.training.settings import OPERATIONAL, LoopSettings

_NAMES = {
    "f1": "F1",
    "em": "EM",
    "consistency": "C",
    "macro_f1": "macro F1",
    "weighted_f1": "weighted F1",
}
_KEY = (
    "In brackets: 95% bootstrap intervals over the test set. A difference is from the table's "
    "first system, and ~ marks one that is within the noise."
)
_log = logging.getLogger(__name__)


def reproduce(
    paper: str,
    *,
    size: str,
    data: Path,
    out: Path,
    only: Collection[str] = (),
    overrides: Mapping[str, Any] | None = None,
    device: str = "cpu",
) -> list[dict[str, Any]]:
    """Train what is missing, of the recipes in `only` if given, and score all that is finished."""
    Hardware(device=device)  # A mistyped device is refused before the training, not after it.
    if os.environ.get("WORLD_SIZE", "1") != "1":
        raise InputError(
            "reproduce runs in one process: for several GPUs, start one on each with its own --only"
        )
    given = dict(overrides or {})
    operational = {key: given.pop(key) for key in OPERATIONAL & given.keys()}
    tables = read_plan(paper, size, data, given)
    systems = [system for table in tables for system in table.systems]
    runs = {run.name: run for system in systems for trial in system.trials for run in trial}
    recipes = sorted({run.recipe for run in runs.values()})
    for name in only:
        if name not in recipes:
            raise InputError(f"--only takes {', '.join(recipes)}, not {name!r}")
    _train([run for run in runs.values() if not only or run.recipe in only], out, operational)
    return [_filled(table, out, device) for table in tables]


def _train(runs: Sequence[Run], out: Path, operational: dict[str, Any]) -> None:
    """A time limit holds for all the runs together."""
    limit, started = settings_from(LoopSettings, operational).time_limit_minutes, time.monotonic()
    for run in runs:
        left = limit - (time.monotonic() - started) / 60
        given = operational | {"time_limit_minutes": left} if limit else operational
        if (limit and left <= 0) or not RunResults(run, out).train(given):
            _log.info("Stopped at the time limit; the same command goes on from here.")
            return


def _best_trial(system: System, out: Path) -> list[Run] | None:
    """The learning rate is chosen on the held-out part of the training data, never on the test."""
    means = []
    for trial in system.trials:
        scores = [f1 for run in trial if (f1 := RunResults(run, out).validation_f1()) is not None]
        if len(scores) < len(trial):
            return None
        means.append(mean(scores))
    return system.trials[means.index(max(means))]


def _filled(table: Table, out: Path, device: str) -> dict[str, Any]:
    examples = load_examples(table.test)
    rows: list[dict[str, Any]] = []
    first: dict[str, Estimate] = {}
    for system in table.systems:
        row: dict[str, Any] = {"system": system.name, "published": system.published}
        if trial := _best_trial(system, out):
            seeds = [RunResults(run, out).predictions(table.test, device) for run in trial]
            found = {k: v for k, v in estimate(examples, seeds).items() if k in system.published}
            row["runs"] = [run.name for run in trial]
            row["measured"] = {name: _figure(one) for name, one in found.items()}
            if not rows:
                first = found
            elif first:
                gaps = {name: one - first[name] for name, one in found.items()}
                row["difference"] = {
                    name: _figure(gap) | {"within_noise": gap.may_be_zero}
                    for name, gap in gaps.items()
                }
        rows.append(row)
    return {
        "title": table.title,
        "test": table.test.name,
        "published_for": table.published_for,
        "rows": rows,
    }


def _figure(one: Estimate) -> dict[str, Any]:
    return {"value": round(one.value, 2), "interval": [round(end, 2) for end in one.interval]}


def as_markdown(tables: list[dict[str, Any]]) -> str:
    lines = []
    for table in tables:
        metrics = list(table["rows"][0]["published"])
        names = [_NAMES.get(metric, metric) for metric in metrics]
        header = ["System", *names, "Difference", f"Published ({table['published_for']})"]
        rows = [header, ["---"] * len(header), *(_cells(row, metrics) for row in table["rows"])]
        lines += [f"## {table['title']}, on {table['test']}", ""]
        lines += [*(f"| {' | '.join(cells)} |" for cells in rows), ""]
    return "\n".join([*lines, _KEY])


def _cells(row: dict[str, Any], metrics: list[str]) -> list[str]:
    measured = row.get("measured", {})
    figures = [
        "{:.1f} ({:.1f} to {:.1f})".format(measured[name]["value"], *measured[name]["interval"])
        if name in measured
        else ("n/a" if measured else "not run")
        for name in metrics
    ]
    gaps = [
        f"{gap['value']:+.1f}{'~' * gap['within_noise']}"
        for name in metrics
        if (gap := row.get("difference", {}).get(name))
    ]
    published = [str(float(figure)) for figure in row["published"].values()]
    return [row["system"], *figures, " / ".join(gaps), " / ".join(published)]
