"""RACE (Lai et al. 2017): one JSON object an article, with parallel lists for its questions.

The Hugging Face hub has a row a question instead, with its article's name in `example_id`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from closeread.datasets.cells import unpacked
from closeread.datasets.choice_rows import choice_item
from closeread.datasets.examples import BadRow, ChoiceItem
from closeread.datasets.rows import Row, brief, read_row
from closeread.errors import InputError


def is_race(row: Row) -> bool:
    asked = "questions" in row.cells or ("question" in row.cells and _is_one_question(row))
    return {"article", "options"} <= row.cells.keys() and asked


def _is_one_question(row: Row) -> bool:
    """Any table could have these columns, so the article must be named as RACE's are."""
    is_named = re.fullmatch(r"(?:high|middle)\d+\.txt", str(row.cells.get("example_id")))
    return bool(is_named) and "questions" not in row.cells


def read_race(rows: Iterable[Row]) -> Iterator[ChoiceItem | BadRow]:
    """An item's id is its article's, a colon, and the question's number from 0."""
    asked: Counter[object] = Counter()
    for row in rows:
        if _is_one_question(row):
            article = row.cells["example_id"]
            item_id = row.key("id") or f"{article}:{asked[article]}"
            asked[article] += 1
            yield read_row(row, {"id": item_id}, partial(_only_item, item_id))
            continue
        questions = read_row(row, {"id": row.id}, _questions)
        if isinstance(questions, BadRow):
            yield questions
            continue
        for index, question in enumerate(questions):
            item_id = f"{row.id}:{index}"
            placed = replace(row, place=f"{row.place}, question {index + 1}")
            yield read_row(placed, {"id": item_id}, partial(_item, item_id, question))


def _questions(row: Row) -> list[tuple[Any, ...]]:
    keys = ["questions", "options", *(["answers"] if "answers" in row.cells else [])]
    lists = [value for key in keys if isinstance(value := row.cell(key), list)]
    if len(lists) < len(keys) or len({len(values) for values in lists}) > 1:
        raise InputError(f"in RACE, {', '.join(map(repr, keys))} are lists of the same length")
    return list(zip(*lists, strict=True))


def _only_item(item_id: str, row: Row) -> ChoiceItem:
    answer = [] if row.cell("answer") in (None, "") else [row.cell("answer")]
    return _item(item_id, (row.text("question"), unpacked(row.cell("options")), *answer), row)


def _item(item_id: str, question: tuple[Any, ...], row: Row) -> ChoiceItem:
    item = choice_item(item_id, row.cell("article"), question[0], question[1])
    if len(question) == 2:
        return item
    letters = [chr(ord("A") + index) for index in range(len(item.options))]
    answer = str(question[2]).strip().upper()
    if answer not in letters:
        raise InputError(f"the answer {brief(question[2])} is no letter from A to {letters[-1]}")
    return replace(item, label=letters.index(answer))
