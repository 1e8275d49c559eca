"""TORQUE (Ning et al. 2020): its training, dev and test layouts, and the reference gold."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from closeread.datasets.examples import BadRow, TemporalPassage, TemporalQuestion
from closeread.datasets.rows import brief
from closeread.errors import InputError
from closeread.text.spans import Span

_T = TypeVar("_T")
_JSON_NAMES: dict[type, str] = {dict: "an object", list: "a list", str: "text", int: "a number"}


def is_torque(data: object) -> bool:
    if isinstance(data, list):
        first = data[0] if data else None
        return isinstance(first, dict) and any(
            isinstance(passage, dict) and "question_answer_pairs" in passage
            for passage in (first["passages"] if isinstance(first.get("passages"), list) else [])
        )
    first = next(iter(data.values()), None) if isinstance(data, dict) else None
    return isinstance(first, dict) and (
        "question_answer_pairs" in first or {"tokens", "questions"} <= first.keys()
    )


def scan_torque(data: object, source: str) -> Iterator[TemporalPassage | BadRow]:
    """The reference gold has offsets but no text, so its passages have `text == ""`."""
    if isinstance(data, list):
        for number, assignment in enumerate(data, start=1):
            place = f"{source}: assignment {number}"
            try:
                passages = _field(assignment, "passages", list, place)
            except InputError as error:
                yield BadRow(keys={"passage_id": str(number)}, error=str(error))
                continue
            for index, passage in enumerate(passages, start=1):
                at = f"{place}, passage {index}"
                yield _attempt(_training_passage, passage, f"{number}.{index}", at)
    elif isinstance(data, dict):
        for passage_id, passage in data.items():
            place = f"{source}: passage {passage_id}"
            reference = isinstance(passage, dict) and "tokens" in passage
            read = _reference_passage if reference else _keyed_passage
            yield _attempt(read, passage, passage_id, place)
    else:
        raise InputError(f"{source}: TORQUE data is a list of assignments or an object of passages")


def _attempt(
    read: Callable[[Any, str, str], TemporalPassage], passage: Any, passage_id: str, place: str
) -> TemporalPassage | BadRow:
    try:
        return read(passage, passage_id, place)
    except InputError as error:
        return BadRow(keys={"passage_id": passage_id}, error=str(error))


def _field(record: object, key: str, kind: type[_T], place: str) -> _T:
    if not isinstance(record, dict) or key not in record:
        raise InputError(f"{place}: '{key}' is missing")
    value = record[key]
    if not isinstance(value, kind):
        raise InputError(f"{place}: '{key}' should be {_JSON_NAMES[kind]}")
    return value


def _spans(answer: object, text: str, place: str) -> tuple[Span, ...]:
    spans = []
    for pair in _field(answer, "indices", list, place):
        bounds = [int(number) for number in re.findall(r"-?\d+", str(pair))]
        if len(bounds) != 2 or not 0 <= bounds[0] <= bounds[1] <= len(text):
            raise InputError(f"{place}: {pair} is no (start,end) in {len(text)} characters")
        spans.append(Span.of(text, *bounds))
    words = answer.get("spans") if isinstance(answer, dict) else None
    if isinstance(words, list) and len(words) == len(spans):
        for span in spans:
            if span.text not in words:
                raise InputError(
                    f"{place}: ({span.start},{span.end}) is {brief(span.text)}, which is not "
                    "among the 'spans'; was the passage changed after it was labelled?"
                )
    return tuple(spans)


def _training_passage(passage: Any, number: str, place: str) -> TemporalPassage:
    text = _field(passage, "passage", str, place)
    pairs = _field(passage, "question_answer_pairs", list, place)
    texts = [_field(pair, "question", str, place) for pair in pairs]
    listed = _field(passage, "events", list, place) if "events" in passage else []
    events = [s for row in listed for s in _spans(_field(row, "answer", dict, place), text, place)]
    ids = (str(row["passageID"]) for row in [*pairs, *listed] if "passageID" in row)
    parents = {
        str(pair.get("question_id")): str(pair["derived_from"])
        for pair in pairs
        if pair.get("derived_from")
    }
    questions = []
    for question, pair in zip(texts, pairs, strict=True):
        root = _root(str(pair.get("question_id", question)), parents)
        at = f"{place}, question {question!r}"
        questions.append(
            TemporalQuestion(
                text=question,
                answers=(_spans(pair["answer"], text, at),) if "answer" in pair else (),
                cluster="warm-up" if pair.get("is_default_question") else root,
            )
        )
    if not parents:  # Without derived questions, warm-ups alone would pass for contrast sets.
        questions = [replace(question, cluster=None) for question in questions]
    return TemporalPassage(
        id=next(ids, number),
        text=text,
        questions=tuple(questions),
        events=tuple(events) if listed else None,
    )


def _root(question_id: str, parents: dict[str, str]) -> str:
    for _ in parents:
        question_id = parents.get(question_id, question_id)
    return question_id


def _keyed_passage(passage: Any, passage_id: str, place: str) -> TemporalPassage:
    text = _field(passage, "passage", str, place)
    questions = []
    for question, pair in _field(passage, "question_answer_pairs", dict, place).items():
        at = f"{place}, question {question!r}"
        if not isinstance(pair, dict):
            raise InputError(f"{at}: expected an object")
        if "individual_answers" in pair:
            answers = _field(pair, "individual_answers", list, at)
        else:
            answers = [pair["answer"]] if "answer" in pair else []
        questions.append(
            TemporalQuestion(
                text=question,
                answers=tuple(_spans(answer, text, at) for answer in answers),
                cluster=str(pair["cluster_id"]) if "cluster_id" in pair else None,
            )
        )
    events = None
    if "events" in passage:
        events = _spans(_field(passage["events"], "answer", dict, place), text, place)
    return TemporalPassage(id=passage_id, text=text, questions=tuple(questions), events=events)


def _reference_passage(passage: Any, passage_id: str, place: str) -> TemporalPassage:
    listed = _field(passage, "tokens", list, place)
    questions = []
    for question, pair in _field(passage, "questions", dict, place).items():
        at = f"{place}, question {question!r}"
        given = _field(pair, "answers", list, at)
        try:
            answers = tuple(tuple(Span("", *listed[i]) for i in answer) for answer in given)
        except (IndexError, TypeError) as error:
            raise InputError(f"{at}: answers must be lists of token numbers") from error
        clustered = _field(pair, "cluster_size", int, at) > 1
        cluster = _field(pair, "cluster", str, at) if clustered else None
        questions.append(TemporalQuestion(text=question, answers=answers, cluster=cluster))
    try:
        tokens = tuple((int(start), int(end)) for start, end in listed)
    except (TypeError, ValueError) as error:
        raise InputError(f"{place}: 'tokens' must be [start, end] pairs") from error
    return TemporalPassage(id=passage_id, text="", questions=tuple(questions), tokens=tokens)
