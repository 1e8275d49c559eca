"""One example in, its output rows out. A failure becomes a row too."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from closeread.batch.settings import Job
from closeread.datasets.examples import BadRow, ChoiceItem, Example, TemporalPassage
from closeread.errors import CloseReadError, ModelError

Row = dict[str, Any]
_CHOICE_KEYS = ("index", "answer", "scores", "evidence", "supported", "warnings")
# No fault of the row, as when the disk fills while a model is fetched. Failed rows are not retried.
STOPS_THE_JOB = (ModelError, OSError)


def rows_of(example: Example | BadRow, job: Job, dataset_kind: str) -> list[Row]:
    if isinstance(example, BadRow):
        asked = [{"question": question} for question in job.questions] or [{}]
        return [{**example.keys, **question, "error": example.error} for question in asked]
    reader = job.reader(dataset_kind)
    if isinstance(example, TemporalPassage):
        keys = {"passage_id": example.id}
        if not example.questions:
            return [{**keys, "error": "the passage has no questions"}]
        ask = partial(reader.ask_many, example.text, date=job.date, day_first=job.day_first)
        return _answers(keys, [question.text for question in example.questions], ask)

    def choose(text: str | list[str], question: str, options: Sequence[str]) -> Row:
        row = reader.choose(text, question, list(options), every_window=job.every_window).to_dict()
        return {key: row[key] for key in _CHOICE_KEYS}

    keys = {"id": example.id}
    if isinstance(example, ChoiceItem):
        text = example.passages[0] if len(example.passages) == 1 else list(example.passages)
        return [_attempt(keys, partial(choose, text, example.question, example.options))]
    if job.options:
        return [
            _attempt({**keys, "question": asked}, partial(choose, example.text, asked, job.options))
            for asked in job.questions
        ]
    dating = {"date": example.date or job.date, "day_first": job.day_first}
    # A file has blocks and pages that its text lacks, but a caller's own reader takes text alone.
    given = example.document if example.document and hasattr(reader, "read") else example.text
    if job.questions:
        return _answers(keys, job.questions, partial(reader.ask_many, given, **dating))
    return [_attempt(keys, lambda: reader.timeline(given, **dating).to_dict())]


def _answers(
    keys: dict[str, str], questions: Sequence[str], ask_many: Callable[[list[str]], Sequence[Any]]
) -> list[Row]:
    try:
        answers = zip(questions, ask_many(list(questions)), strict=True)
        return [_attempt({**keys, "question": asked}, got.to_dict) for asked, got in answers]
    except STOPS_THE_JOB:
        raise
    except Exception as error:
        if len(questions) == 1:
            return [{**keys, "question": questions[0], "error": _cause(error)}]
    # Ask them one at a time, so that only the question at fault fails.
    return [row for question in questions for row in _answers(keys, [question], ask_many)]


def _attempt(keys: dict[str, str], predict: Callable[[], Row]) -> Row:
    try:
        row = {**keys, **predict()}
        json.dumps(row, allow_nan=False)  # A NaN score fails its row, not the file's syntax.
    except STOPS_THE_JOB:
        raise
    except Exception as error:
        return {**keys, "error": _cause(error)}
    return row


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, CloseReadError) else f"{type(error).__name__}: {error}"
