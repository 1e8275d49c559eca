"""Rows from JSON and JSON Lines."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path

from closeread.datasets.columns import find_columns
from closeread.datasets.rows import Row, brief
from closeread.documents.decoding import decode, read_lines
from closeread.documents.reading import read_bytes
from closeread.errors import InputError
from closeread.limits import check_json_depth

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_START = re.compile(r'\s*(?:\{\s*(?:["\'}]|$)|\[\s*(?:[\[\]{"]|$))')
_SPACE = re.compile(r"\s*")


def starts_like_json(line: str) -> bool:
    return _START.match(line) is not None


def is_json_lines(path: Path, encoding: str) -> bool:
    lines = filter(str.strip, read_lines(path, encoding))
    head = list(islice(lines, 2))
    if len(head) < 2:  # One line is a whole JSON file, and may be a long one.
        return False
    whole = [_is_object(line) for line in [*head, *islice(lines, 18)]]
    # The first line may be the broken one. Inside a JSON list, lines would end in commas.
    named = path.suffix.lower() in JSON_SUFFIXES[1:] and not head[0].lstrip().startswith("[")
    return whole[0] or any(map(all, pairwise(whole))) or (named and whole[1])


def json_line_rows(path: Path, encoding: str) -> Iterator[Row]:
    lines = enumerate(read_lines(path, encoding), start=1)
    for number, (line_number, line) in enumerate(pair for pair in lines if pair[1].strip()):
        place = f"{path}, line {line_number}"
        try:
            yield _row(parse_json(line.strip(), "the row"), number, place)
        except InputError as error:
            yield Row(cells={}, number=number, place=place, error=str(error))


def load_json(path: Path, encoding: str | None = None) -> object:
    return parse_json(decode(read_bytes(path), str(path), encoding), str(path))


def parse_json(text: str, source: str) -> object:
    """Several values in a row, as `jq` prints them, are read as a list."""
    check_json_depth(text, source)
    decoder = json.JSONDecoder(
        object_pairs_hook=_without_repeats,
        parse_constant=lambda name: None,  # pandas writes NaN for a missing value
        strict=False,  # a raw tab within a string
    )
    values: list[object] = []
    position = _skip_space(text, 0)
    try:
        while position < len(text) or not values:
            value, position = decoder.raw_decode(text, position)
            values.append(value)
            position = _skip_space(text, position)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        cause = f"{error.msg.removesuffix(' at')} at {line}column {error.colno}"
        raise InputError(f"{source} is not valid JSON: {cause}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not valid JSON: {error}") from error
    return values[0] if len(values) == 1 else values


def json_rows(data: object, source: str) -> Iterator[Row]:
    for number, value in enumerate(_records(data, source)):
        yield _row(value, number, f"{source}, item {number + 1}")


def _records(data: object, source: str) -> Iterable[object]:
    """A list of rows, an object around such a list, rows under their ids, or a single row."""
    if isinstance(data, list):
        return data
    if not isinstance(data, dict):
        raise InputError(f"{source}: expected a list of objects, not {brief(data)}")
    if "passage" in find_columns(tuple(data)) and not _holds_rows(data.get("passages")):
        return [data]
    lists = [key for key, value in data.items() if _holds_rows(value)]
    if len(lists) > 1:
        raise InputError(f"{source} has rows under both '{lists[0]}' and '{lists[1]}'; keep one")
    if lists:
        return list(data[lists[0]])
    if all(isinstance(value, dict) for value in data.values()):
        return [{"id": key, **value} for key, value in data.items()]
    return [data]


def _holds_rows(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and "passage" in find_columns(tuple(first))


def _row(value: object, number: int, place: str) -> Row:
    if isinstance(value, dict):
        return Row(cells=value, number=number, place=place)
    error = f"expected an object with named fields, not {brief(value)}"
    return Row(cells={}, number=number, place=place, error=error)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    record = dict(pairs)
    if len(record) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"the key {brief(repeated)} appears twice in one object")
    return record


def _skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def _is_object(line: str) -> bool:
    try:
        return line.lstrip().startswith("{") and isinstance(parse_json(line, ""), dict)
    except InputError:
        return False
