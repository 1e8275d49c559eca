"""Recipes: TOML files of settings, shipped or a user's own, with `--set` on top."""

import difflib
import tomllib
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from closeread.errors import InputError

_SHIPPED = Path(__file__).with_name("recipes")
_DEEPEST = 8


def recipe_names() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.toml"))


def read_recipe(name: str, depth: int = 0) -> dict[str, Any]:
    """A recipe may say `extends = "another"`, and then only what differs."""
    path = _SHIPPED / f"{name}.toml" if name in recipe_names() else Path(name)
    if not path.is_file():
        raise InputError(f"{name} is no recipe file, nor one of: {', '.join(recipe_names())}")
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: {error}") from error
    if "extends" not in values:
        return values
    if depth == _DEEPEST:
        raise InputError(f"{path}: recipes extend one another in a circle")
    parent = str(values.pop("extends"))
    parent = parent if parent in recipe_names() else str(path.parent / parent)
    return read_recipe(parent, depth + 1) | values


def parse_overrides(assignments: Sequence[str]) -> dict[str, Any]:
    """Each is `key=value`; a value that is no TOML number, truth value or string is text."""
    values = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals or not key:
            raise InputError(f"--set takes key=value, not {assignment!r}")
        try:
            values[key] = tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            values[key] = text
    return values


def refuse_unknown(values: Collection[str], known: Collection[str], task: str) -> None:
    for key in values:
        if key not in known:
            close = difflib.get_close_matches(key, known, n=1)
            hint = f"did you mean {close[0]}?" if close else "docs/training.md lists them"
            raise InputError(f"a {task} recipe has no setting '{key}': {hint}")
