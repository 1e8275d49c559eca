"""The corrections file. docs/corrections.md describes it."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from closeread.chronology.corrections.places import Place
from closeread.chronology.corrections.records import Correction
from closeread.documents.decoding import decode
from closeread.documents.document import Document
from closeread.documents.reading import read_bytes
from closeread.errors import InputError
from closeread.limits import CORRECTIONS, check_json_depth
from closeread.storage import write_atomically
from closeread.text.patterns import lazy_regex

FORMAT = "closeread-corrections"
CORRECTIONS_VERSION = 1
_OPENING = lazy_regex(rf'\s*{{\s*"format"\s*:\s*"{FORMAT}"')


@dataclass(frozen=True)
class Corrections:
    """Corrections in the order that they were made."""

    items: tuple[Correction, ...] = ()

    def __iter__(self) -> Iterator[Correction]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Corrections":
        """Read a file that `save` or the web page wrote."""
        return cls.from_bytes(read_bytes(Path(path)), str(path))

    @classmethod
    def from_bytes(cls, content: bytes, source: str) -> "Corrections":
        text = decode(content, source)
        check_json_depth(text, source)
        try:
            parsed = json.loads(text)
        except ValueError as error:
            raise InputError(f"{source} is not a corrections file: {error}") from error
        return cls.from_dict(parsed, source)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file. An older one is replaced only by a whole new one."""
        text = json.dumps(self.to_dict(), indent=2, ensure_ascii=False)
        write_atomically(Path(path), f"{text}\n".encode(errors="backslashreplace"))

    @classmethod
    def from_dict(cls, content: object, source: str = "corrections") -> "Corrections":
        """`content` is the file's JSON, and `source` its name in errors."""
        if not isinstance(content, Mapping) or content.get("format") != FORMAT:
            raise InputError(f'{source} is not a corrections file: it lacks "format": "{FORMAT}"')
        version = content.get("format_version")
        if type(version) is not int or version < 1:
            raise InputError(f'{source} needs a "format_version", such as 1')
        if version > CORRECTIONS_VERSION:
            raise InputError(f"{source} has version {version}, so it needs a newer closeread")
        records = content.get("corrections")
        if not isinstance(records, list):
            raise InputError(f'{source} needs a list under "corrections"')
        CORRECTIONS.check(len(records), source)
        items = []
        for number, record in enumerate(records, start=1):
            try:
                items.append(_correction(record))
            except InputError as error:
                raise InputError(f"{source}, correction {number}: {error}") from error
        return cls(tuple(items))

    def to_dict(self) -> dict[str, Any]:
        records = [_without_defaults(each) for each in self]
        return {"format": FORMAT, "format_version": CORRECTIONS_VERSION, "corrections": records}


GivenCorrections = Corrections | Mapping[str, Any] | str | os.PathLike[str] | None


def as_corrections(given: GivenCorrections) -> Corrections:
    """From a file's path, or its JSON."""
    if given is None or isinstance(given, Corrections):
        return given or Corrections()
    if isinstance(given, str | os.PathLike):
        return Corrections.load(given)
    return Corrections.from_dict(given)


def is_corrections_text(text: str) -> bool:
    return _OPENING.match(text) is not None


def without_corrections_files(
    documents: Sequence[Document], applied: Corrections
) -> tuple[list[Document], list[str]]:
    """People keep the file in the case's folder. Returns a warning for each that is not applied."""
    kept, warnings = [], []
    for document in documents:
        if not is_corrections_text(document.text):
            kept.append(document)
        elif Corrections.from_bytes(document.text.encode(), document.source) != applied:
            warnings.append(f"{document.source} holds corrections: --corrections applies them")
    if not kept:
        raise InputError(f"{documents[0].source} holds corrections: give their documents too")
    return kept, warnings


def _without_defaults(record: Correction | Place) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    for each in fields(record):
        value = getattr(record, each.name)
        if isinstance(value, Place):
            shown[each.name] = _without_defaults(value)
        elif value != each.default:
            shown[each.name] = list(value) if isinstance(value, tuple) else value
    return shown


def _correction(record: object) -> Correction:
    types = {"kind": str, "at": dict, "other": dict, "begins": str, "ends": str, "text": str}
    values = _checked(record, types, required=("kind", "at"))
    for key in values.keys() & {"at", "other"}:
        values[key] = _place(values[key])
    return Correction(**values)


def _place(record: object) -> Place:
    types = dict.fromkeys(("source", "words", "prefix", "suffix"), str)
    values = _checked(record, types | {"copies": int, "occurrence": list}, ("source", "words"))
    values["words"] = " ".join(values["words"].split())
    if not values["words"]:
        raise InputError("'words' is empty")
    match values.get("occurrence"):
        case None:
            pass
        case [int(number), int(count)] if 1 <= number <= count:
            values["occurrence"] = (number, count)
        case _:
            raise InputError(
                "'occurrence' must be two numbers, such as [2, 3] for the second of three"
            )
    return Place(**values)


def _checked(
    record: object, types: Mapping[str, type], required: tuple[str, ...]
) -> dict[str, Any]:
    """A misspelt key is an error, since leaving it out would change the correction."""
    if not isinstance(record, dict):
        raise InputError(f"it must be an object with {' and '.join(map(repr, required))}")
    values = {key: value for key, value in record.items() if value is not None}
    names = {str: "text", int: "a whole number", list: "a list", dict: "an object"}
    for key, value in values.items():
        if key not in types:
            raise InputError(f"{key!r} is not one of {', '.join(types)}")
        if type(value) is not types[key]:
            raise InputError(f"{key!r} must be {names[types[key]]}")
    for key in required:
        if key not in values:
            raise InputError(f"{key!r} is missing")
    return values
