"""Whatever public_surface.txt lists is still there. Before a release, add what is new to it:

    python tests/compatibility/test_surface.py

A line is `owner: word ...`. Besides plain names, `0:text` is an argument's position, `a=1` its
default, `a/2` how many values it takes, `a~x` a value that it may have, and `!a` a required one.
"""

import argparse
import inspect
from dataclasses import fields, is_dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Literal, get_args, get_origin, get_type_hints

import closeread
from closeread.case import Case
from closeread.cli.arguments import build_parser
from closeread.runtime.folder import shipped_names
from closeread.training.recipe import recipe_names
from closeread.training.settings import LoopSettings
from closeread.training.tasks import TASKS
from closeread.web.app import create_app

PINNED = Path(__file__).with_name("public_surface.txt")
# What the docs import from further down.
DOCUMENTED = [
    "batch.exports.read_predictions",
    "batch.job.Job",
    "batch.job.predict_rows",
    "batch.job.run_batch",
    "datasets.loading.open_dataset",
    "documents.reading.read_documents",
    "exports.export_entries",
    "report.render_report",
    "text.documents.read_document",
    "timex.periods.describe",
    "timex.reading.read_times",
]
RESULTS = [
    "batch.job.Summary",
    "choice.results.Choice",
    "temporal.results.Answer",
    "timeline.results.Timeline",
]


def default_of(name, value):
    return [f"{name}={value}"] if isinstance(value, str | int) and value != "" else []


def parameters_of(function):
    given = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    for position, one in enumerate(given):
        if one.kind != one.POSITIONAL_ONLY:
            yield one.name
        if one.kind != one.KEYWORD_ONLY:
            yield f"{position}:{one.name}"
        if one.default is one.empty and one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            yield f"!{one.name}"
        yield from default_of(one.name, one.default)


def methods_of(kind):
    for name, method in inspect.getmembers(kind, inspect.isroutine):
        if not name.startswith("_") and callable(method):
            yield f"{kind.__name__}.{name}", parameters_of(method)


def fields_of(kind, prefix=""):
    """With those of the dataclasses inside, by path: their own names are not public."""

    def within(hint, name):
        if is_dataclass(hint):
            yield from fields_of(hint, f"{name}.")
        elif get_origin(hint) is Literal:
            yield from (f"{name}~{value}" for value in get_args(hint))
        else:
            for part in get_args(hint):
                yield from within(part, name)

    hints = get_type_hints(kind)
    for one in fields(kind):
        yield prefix + one.name
        yield from within(hints[one.name], prefix + one.name)


def python_surface():
    yield "closeread.__all__", closeread.__all__
    for name in closeread.__all__:
        found = getattr(closeread, name)
        if not inspect.isclass(found):
            yield name, parameters_of(found)
        elif issubclass(found, Exception):
            yield name, [parent.__name__ for parent in found.__mro__[1:-2]]
        else:
            yield from methods_of(found)
    yield from methods_of(Case)
    yield "Case", [name for name in vars(Case) if not name.startswith("_")]
    for name in DOCUMENTED:
        yield name, parameters_of(resolve_name(f"closeread.{name}"))
    for name in RESULTS:
        kind = resolve_name(f"closeread.{name}")
        yield name, fields_of(kind)
        yield from methods_of(kind)


def arguments_of(parser):
    positional = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        for name in action.option_strings or [f"{positional.index(action)}:"]:
            yield f"{name}/{1 if action.nargs is None else action.nargs}"
            if action.nargs == "+":  # One or more still takes one.
                yield f"{name}/1"
            yield from (f"{name}~{choice}" for choice in action.choices or ())
            if action.required and action.nargs != "*":
                yield f"!{name}"
            if action.nargs != 0:
                yield from default_of(name, action.default)


def command_surface():
    parser = build_parser()
    yield "closeread", arguments_of(parser)
    (commands,) = (one for one in parser._actions if isinstance(one, argparse._SubParsersAction))
    for name, command in commands.choices.items():
        yield f"closeread {name}", arguments_of(command)
    yield "--model", shipped_names()
    yield "recipes", recipe_names()
    yield "--set", fields_of(LoopSettings)
    for name, task in TASKS.items():
        yield f"--set for {name}", [word for kind in task.settings for word in fields_of(kind)]


def http_surface():
    app = create_app(load_temporal=None, load_choice=None)
    described = app.openapi()

    def schema_of(message):
        schema = message.get("content", {}).get("application/json", {}).get("schema", {})
        name = schema.get("items", schema).get("$ref", "").rpartition("/")[2]
        return described["components"]["schemas"].get(name, {})

    for route in app.routes:
        if not getattr(route, "include_in_schema", True) and "GET" in getattr(route, "methods", ()):
            yield f"GET {route.path}", []
    for path, operations in described["paths"].items():
        for method, operation in operations.items():
            owner, body = f"{method.upper()} {path}", schema_of(operation.get("requestBody", {}))
            query = operation.get("parameters", [])
            names = [*body.get("properties", ()), *(one["name"] for one in query)]
            needed = [*body.get("required", ()), *(one["name"] for one in query if one["required"])]
            yield owner, [*names, *(f"!{name}" for name in needed)]
            yield f"{owner} gives", schema_of(operation["responses"]["200"]).get("properties", ())


def surface():
    parts = (*python_surface(), *command_surface(), *http_surface())
    return {owner: set(words) for owner, words in parts}


def pinned():
    lines = (f"{line} ".partition(": ") for line in PINNED.read_text().splitlines())
    return {owner: set(words.split()) for owner, _, words in lines}


def breaks(before, now):
    found = [f"{owner} is gone" for owner in before.keys() - now.keys()]
    for owner in before.keys() & now.keys():
        lost, gained = before[owner] - now[owner], now[owner] - before[owner]
        found += [f"{owner} lost {word}" for word in lost if not word.startswith("!")]
        found += [f"{owner} now requires {word[1:]}" for word in gained if word.startswith("!")]
    return sorted(found)


def test_the_public_surface_has_only_grown():
    before = pinned()
    assert before
    assert breaks(before, surface()) == []


if __name__ == "__main__":
    current = surface()
    if broken := breaks(pinned(), current):
        raise SystemExit("\n".join(broken))
    rows = (" ".join([f"{owner}:", *sorted(words)]) for owner, words in current.items())
    PINNED.write_text("".join(f"{row}\n" for row in rows))
