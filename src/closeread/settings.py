"""Dataclasses of settings, filled from recipes and model folders with every value checked."""

from collections.abc import Mapping
from dataclasses import field, fields
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from closeread.errors import InputError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Settings = TypeVar("_Settings", bound="DataclassInstance")
_Number = TypeVar("_Number", int, float)
_KINDS = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


def bounded(default: _Number, low: float = 0, high: float = float("inf")) -> _Number:
    """A numeric setting with its own range. Any other number must not be negative."""
    return field(default=default, metadata={"range": (low, high)})


def settings_from(kind: type[_Settings], values: Mapping[str, Any]) -> _Settings:
    """Build `kind` from those of `values` that it has a field for."""
    hints = get_type_hints(kind)
    given = {
        one.name: _checked(one.name, values[one.name], hints[one.name], one.metadata)
        for one in fields(kind)
        if one.name in values
    }
    return kind(**given)


def _checked(name: str, value: Any, hint: Any, metadata: Mapping[str, Any]) -> Any:
    if get_origin(hint) is Literal:
        if value not in get_args(hint):
            raise InputError(f"{name} must be one of {', '.join(get_args(hint))}, not {value!r}")
        return value
    if hint is float and type(value) is int:
        value = float(value)
    if type(value) is not hint:
        raise InputError(f"{name} must be {_KINDS[hint]}, not {value!r}")
    low, high = metadata.get("range", (0, float("inf")))
    if hint in (int, float) and not low <= value <= high:
        allowed = f"at least {low}" if high == float("inf") else f"between {low} and {high}"
        raise InputError(f"{name} must be {allowed}, not {value}")
    return value
