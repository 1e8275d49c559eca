"""What a paper's tables hold, and the training runs that fill them."""

import hashlib
import json
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import product
from pathlib import Path
from typing import Any

from closeread.errors import InputError
from closeread.training.recipe import read_recipe, refuse_unknown
from closeread.training.settings import LoopSettings

_PLANS = Path(__file__).with_name("plans")


@dataclass(frozen=True, kw_only=True)
class Run:
    recipe: str
    settings: dict[str, Any]
    train: list[Path]

    @property
    def name(self) -> str:
        """Tables that need the same run share its folder."""
        identity = json.dumps([self.settings, [path.name for path in self.train]], sort_keys=True)
        return f"{self.recipe}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}"


@dataclass(frozen=True, kw_only=True)
class System:
    name: str
    published: dict[str, float]
    trials: list[list[Run]]  # for each learning rate, a run for each seed


@dataclass(frozen=True, kw_only=True)
class Table:
    title: str
    published_for: str
    test: Path
    systems: list[System]  # the first is the one that the rest are compared with


def read_plan(paper: str, size: str, data: Path, overrides: Mapping[str, Any]) -> list[Table]:
    """A key given for the plan holds for its tables and systems, unless they give their own."""
    plan = tomllib.loads((_PLANS / f"{paper}-{size}.toml").read_text(encoding="utf-8"))
    recipes = {system["recipe"] for table in plan["tables"] for system in table["systems"]}
    refuse_unknown(overrides, set[str]().union(*map(_settings_of, recipes)), paper)
    tables = []
    for table in plan["tables"]:
        given = plan | table
        settings = plan.get("settings", {}) | table.get("settings", {})
        train = _find(data, given["train"])
        systems = [_system(given | one, settings, overrides, train) for one in table["systems"]]
        tables.append(
            Table(
                title=table["title"],
                published_for=table["published_for"],
                test=_find(data, given["test"])[0],
                systems=systems,
            )
        )
    return tables


def _system(
    given: dict[str, Any], settings: dict[str, Any], overrides: Mapping[str, Any], train: list[Path]
) -> System:
    settings = settings | given.get("recipes", {}).get(given["recipe"], {})
    known = _settings_of(given["recipe"])
    overrides = {key: value for key, value in overrides.items() if key in known}
    rates = [{"learning_rate": rate} for rate in given.get("learning_rates", ())] or [{}]
    seeds = [{"seed": seed} for seed in given["seeds"]]
    # An override of the seed or the learning rate takes the place of its whole list.
    rates = [{}] if "learning_rate" in overrides else rates
    seeds = [{}] if "seed" in overrides else seeds
    runs = [
        Run(recipe=given["recipe"], settings=settings | rate | seed | dict(overrides), train=train)
        for rate, seed in product(rates, seeds)
    ]
    return System(
        name=given["name"],
        published=dict(zip(given["metrics"], given["published"], strict=True)),
        trials=[runs[start : start + len(seeds)] for start in range(0, len(runs), len(seeds))],
    )


def _settings_of(recipe: str) -> set[str]:
    from closeread.training.tasks import TASKS  # It imports torch.

    kinds: list[type[Any]] = [LoopSettings, *TASKS[read_recipe(recipe)["task"]].settings]
    return {field.name for kind in kinds for field in fields(kind)}


def _find(data: Path, patterns: Sequence[str]) -> list[Path]:
    """The files of the first pattern that matches any."""
    for pattern in patterns:
        if found := sorted(data.glob(pattern)):
            return found
    raise InputError(f"{data} has no file named {' or '.join(patterns)}")
