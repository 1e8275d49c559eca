"""Answers from another model, for training questions that have none."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from closeread.batch.exports import read_predictions
from closeread.datasets.examples import TemporalPassage
from closeread.errors import InputError
from closeread.text.spans import Span

_log = logging.getLogger(__name__)


def with_teacher_answers(passages: Sequence[TemporalPassage], path: Path) -> list[TemporalPassage]:
    """The passages with their open questions answered from `path`.

    A row is what `predict` writes. Its `question` may also be the question's number, from 0.
    """
    rows = {_key(row, path): row for row in read_predictions(path)}
    listed = {(one.id, one.text): _events(one) for one in passages if one.events is not None}
    texts: dict[str, str] = {}
    result, count = [], 0
    for passage in passages:
        questions = []
        for number, question in enumerate(passage.questions):
            row = rows.get((passage.id, question.text)) or rows.get((passage.id, number))
            if row and not question.answers:
                place = f"{path}: passage {passage.id}, question {row['question']!r}"
                if texts.setdefault(passage.id, passage.text) != passage.text:
                    raise InputError(f"{place}: two texts have this id, so give each its own")
                spans = _spans(row, passage.text, place)
                # Where people listed the events, a teacher adds none.
                events = listed.get((passage.id, passage.text), spans)
                answer = tuple(span for span in spans if any(map(span.overlaps, events)))
                question = replace(question, answers=(answer,))
                count += 1
            questions.append(question)
        result.append(replace(passage, questions=tuple(questions)))
    if not count:
        raise InputError(f"{path} answers none of the open questions in the training files")
    _log.info("%s: %d of its %d rows answer an open training question", path, count, len(rows))
    return result


def _events(passage: TemporalPassage) -> tuple[Span, ...]:
    answered = (span for one in passage.questions for answer in one.answers for span in answer)
    return (*(passage.events or ()), *answered)


def merged(passages: Sequence[TemporalPassage]) -> list[TemporalPassage]:
    """One passage for each id and text, so that it is encoded once for all its questions."""
    found: dict[tuple[str, str], TemporalPassage] = {}
    for passage in passages:
        if first := found.get((passage.id, passage.text)):
            # The one that lists its events is kept.
            kept = passage if first.events is None else first
            passage = replace(kept, questions=first.questions + passage.questions)
        found[passage.id, passage.text] = passage
    return list(found.values())


def _key(row: dict[str, Any], path: Path) -> tuple[str, str | int]:
    if "passage_id" not in row or not isinstance(row.get("question"), str | int):
        raise InputError(f"{path}: every row needs a passage_id and a question")
    return str(row["passage_id"]), row["question"]


def _spans(row: dict[str, Any], text: str, place: str) -> tuple[Span, ...]:
    if "error" in row:
        raise InputError(f"{place}: the teacher failed: {row['error']}")
    spans = []
    try:
        for event in row["events"]:
            start, end = event["start"], event["end"]
            found = text[start:end]
            if not 0 <= start < end <= len(text) or event.get("text", found) != found:
                raise InputError(f"{place}: the event at {start}-{end} is not in the passage")
            spans.append(Span(found, start, end))
    except (KeyError, TypeError) as error:
        raise InputError(f"{place}: it needs events with a start and an end") from error
    return tuple(spans)
