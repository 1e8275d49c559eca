"""Labelled cases: documents with their key events, questions, times or one checked event."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from closeread.datasets.json_files import json_line_rows
from closeread.datasets.rows import Row, brief, read_row, strictly
from closeread.documents.decoding import find_encoding, reading
from closeread.errors import InputError
from closeread.text.spans import Span

QUESTION_KINDS = ("when", "whether", "which_first", "how_long", "events", "fact", "absent")
_LAYOUTS = ({"documents", "events"}, {"text", "times"}, {"text", "event", "expect"})
_ONLY_TEXT = "text.txt"


@dataclass(frozen=True, kw_only=True)
class LabelledEvent:
    id: int | str
    label: str
    mentions: list[tuple[str, Span]]  # each with its document's name
    when: list[str]  # ISO 8601 prefixes, any of which is right
    status: str
    place: tuple[float, float] | None  # It precedes the events that start after it ends.
    disputed: bool
    key: bool
    vague: bool  # at some moment of its place, rather than throughout it
    time: tuple[str, Span] | None  # the expression that dates it, with its document's name


@dataclass(frozen=True, kw_only=True)
class LabelledQuestion:
    """Each kind has only the labels that it needs."""

    kind: str
    question: str
    when: list[str]
    says: list[str]  # the answer holds one of these
    verdict: bool | None
    seconds: tuple[float, float] | None
    events: set[int | str]  # for "which_first", the earlier one alone
    maybe: set[int | str]  # neither wanted nor wrong


@dataclass(frozen=True, kw_only=True)
class LabelledCase:
    id: str
    domain: str | None
    documents: dict[str, str]  # texts by name
    date: str | None
    events: list[LabelledEvent]
    questions: list[LabelledQuestion]
    times: list[tuple[Span, str]]  # each expression with its value, as an ISO 8601 prefix
    # One event word with its "status", or "time": None, or its time's "earliest" and "latest".
    expected: tuple[Span, dict[str, str | None]] | None
    every_event: bool  # not only the key ones


def is_cases(path: Path) -> bool:
    if path.suffix.lower() != ".jsonl" or not path.is_file():
        return False
    with reading(path):
        first = next(_rows(path), None)
    return first is not None and any(keys <= first.cells.keys() for keys in _LAYOUTS)


def load_cases(path: Path) -> list[LabelledCase]:
    """Every case, or an InputError for the first bad one."""
    with reading(path):
        return list(strictly(read_row(row, {}, _checked_case) for row in _rows(path)))


def _rows(path: Path) -> Iterator[Row]:
    with path.open("rb") as file:
        encoding = find_encoding(file, str(path))
    return json_line_rows(path, encoding)


def _checked_case(row: Row) -> LabelledCase:
    try:
        return _case(row.cells, row.id)
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"the key {error} is missing") from error
    except (TypeError, ValueError, AttributeError) as error:
        raise InputError(f"a label has the wrong form ({error})") from error


def _case(cells: Mapping[str, Any], case_id: str) -> LabelledCase:
    listed = cells.get("documents") or [{"name": _ONLY_TEXT, "text": cells["text"]}]
    documents = {str(each["name"]): each["text"] for each in listed}
    if len(documents) < len(listed) or not all(isinstance(t, str) for t in documents.values()):
        raise InputError("each document needs a name of its own and a text")
    text = listed[0]["text"]
    events = [_event(event, documents) for event in cells.get("events", [])]
    questions = [_question(question) for question in cells.get("questions", [])]
    named = {one for question in questions for one in question.events}
    if unknown := named - {event.id for event in events}:
        raise InputError(f"a question names the event {brief(unknown.pop())}, which is not listed")
    expected = None
    if "expect" in cells:
        if (start := text.find(cells["event"])) < 0:
            raise InputError(f"the event {brief(cells['event'])} is not in the text")
        expected = Span.of(text, start, start + len(cells["event"])), dict(cells["expect"])
    return LabelledCase(
        id=case_id,
        domain=str(cells["domain"]) if cells.get("domain") else None,
        documents=documents,
        date=str(cells["date"]) if cells.get("date") else None,
        events=events,
        questions=questions,
        times=[(_span(time, text), str(time["value"])) for time in cells.get("times", [])],
        expected=expected,
        every_event=bool(cells.get("every_event")),
    )


def _span(offsets: Mapping[str, Any], text: str) -> Span:
    start, end = offsets["start"], offsets["end"]
    if not 0 <= start < end <= len(text):
        raise InputError(f"the offsets {start}-{end} lie outside the text")
    return Span.of(text, start, end)


def _strings(labels: Mapping[str, Any], key: str) -> list[str]:
    values = labels.get(key) or []
    return [values] if isinstance(values, str) else [str(value) for value in values]


def _range(pair: Any) -> tuple[float, float] | None:
    if not pair:
        return None
    least, most = map(float, pair)
    return least, most


def _event(labels: Mapping[str, Any], documents: dict[str, str]) -> LabelledEvent:
    def placed(mention: Mapping[str, Any]) -> tuple[str, Span]:
        source = next(iter(documents)) if len(documents) == 1 else mention["source"]
        if source not in documents:
            raise InputError(f"a mention names {brief(source)}, which is not among the documents")
        return source, _span(mention, documents[source])

    return LabelledEvent(
        id=labels["id"],
        label=str(labels.get("label", labels["id"])),
        mentions=[placed(mention) for mention in labels["mentions"]],
        when=_strings(labels, "when"),
        status=labels.get("status", "happened"),
        place=_range(labels.get("place")),
        disputed=bool(labels.get("disputed")),
        key=bool(labels.get("key", True)),
        vague=bool(labels.get("vague")),
        time=placed(labels["time"]) if labels.get("time") else None,
    )


def _question(labels: Mapping[str, Any]) -> LabelledQuestion:
    kind = labels["kind"]
    if kind not in QUESTION_KINDS:
        raise InputError(f"{brief(kind)} is no kind of question: use {', '.join(QUESTION_KINDS)}")
    events = labels["events"] if kind == "events" else []
    return LabelledQuestion(
        kind=kind,
        question=str(labels["question"]),
        when=_strings(labels, "when"),
        says=_strings(labels, "says"),
        verdict=labels["verdict"] if kind == "whether" else None,
        seconds=_range(labels["seconds"]) if kind == "how_long" else None,
        events={labels["event"]} if kind == "which_first" else set(events),
        maybe=set(labels.get("maybe", [])),
    )
