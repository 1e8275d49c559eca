"""A run's training and validation examples, checked before any model is loaded."""

import hashlib
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from closeread.datasets.case_passages import passages_of
from closeread.datasets.cases import is_cases, load_cases
from closeread.datasets.examples import ChoiceItem, DocumentItem, Example, TemporalPassage
from closeread.datasets.loading import load_examples
from closeread.errors import InputError
from closeread.reader import TemporalReader
from closeread.runtime.folder import Reader
from closeread.text.sentences import find_sentences
from closeread.training.reviewed_cases import find_cases, read_case
from closeread.training.split import hold_out
from closeread.training.teaching import merged, with_teacher_answers

_DISTINCTIVE_SENTENCE = 40  # characters


@dataclass(frozen=True, kw_only=True)
class RunData:
    train: list[Example]
    dev: list[Example]
    sources: dict[str, list[list[str]]]  # "train", "dev" and "teacher": each file's name and digest


def read_data(
    reader: Reader,
    train: Sequence[Path],
    dev: Sequence[Path],
    *,
    validation_share: float,
    format: str | None,
    label_base: int | None,
    teachers: Sequence[Path] = (),
    encoding: str | None = None,
    plain_texts: bool = False,
    corrections: Path | None = None,
    start: Path | None = None,
) -> RunData:
    """With `plain_texts`, documents and choice items' articles count as unlabelled passages.

    `start` is the model that reads reviewed cases, if not the shipped one.
    """
    if corrections and reader != "temporal":
        raise InputError("--corrections goes with temporal recipes only")
    if teachers and reader != "temporal":
        raise InputError("--teacher goes with temporal recipes only")
    examples: dict[str, list[Any]] = {"train": [], "dev": []}
    sources: dict[str, list[list[str]]] = {"train": [], "dev": [], "teacher": []}
    case_reader = cache(partial(TemporalReader.load, start))
    for part, paths in (("train", train), ("dev", dev)):
        given = corrections if part == "train" else None
        cases = find_cases(paths, given, format, encoding) if reader == "temporal" else []
        for case in cases:
            reviewed = read_case(case, case_reader, encoding)
            examples[part] += reviewed
            sources[part].append([case[1].name, _digest(reviewed)])
        for path in (path for path in paths if not any(path in own for own, _ in cases)):
            found: Sequence[Example]
            if is_cases(path):
                found = _case_passages(path)
            else:
                found = load_examples(path, format=format, label_base=label_base, encoding=encoding)
            if plain_texts:
                found = [_as_passage(example) for example in found]
            _check(found, reader, path)
            examples[part] += found
            sources[part].append([path.name, _digest(found)])
    if not dev:
        examples["train"], examples["dev"] = hold_out(examples["train"], validation_share, _texts)
    if teachers:
        examples["train"], sources["teacher"] = _taught(
            examples["train"], examples["dev"], teachers
        )
    return RunData(train=examples["train"], dev=examples["dev"], sources=sources)


def _case_passages(path: Path) -> list[TemporalPassage]:
    cases = load_cases(path)
    try:
        return [passage for case in cases for passage in passages_of(case)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _as_passage(example: Example) -> TemporalPassage:
    if isinstance(example, TemporalPassage):
        return example
    text = "\n\n".join(example.passages) if isinstance(example, ChoiceItem) else example.text
    return TemporalPassage(id=example.id, text=text)


def _taught(
    train: Sequence[TemporalPassage], dev: Sequence[TemporalPassage], teachers: Sequence[Path]
) -> tuple[list[TemporalPassage], list[list[str]]]:
    """A teacher's answers about a validation text would leak it, so those stay unused."""
    held = {text for passage in dev for text in _texts(passage)}
    near: list[TemporalPassage] = []
    others: list[TemporalPassage] = []
    for passage in train:
        (others if held.isdisjoint(_texts(passage)) else near).append(passage)
    sources = []
    for path in teachers:
        others = with_teacher_answers(others, path)
        sources.append([path.name, _digest(others)])
    return merged(others) + near, sources


def _digest(examples: Sequence[Example]) -> str:
    """Of what was read, so that a file saved again in another encoding is the same data."""
    digest = hashlib.sha256()
    for example in examples:
        digest.update(ascii(_content(example)).encode())
    return digest.hexdigest()


def _content(example: Example) -> object:
    """Plain values, which stay the same when a later release adds a field."""
    if isinstance(example, ChoiceItem):
        return example.passages, example.question, example.options, example.label
    assert isinstance(example, TemporalPassage)
    return (
        example.text,
        [(q.text, [[(s.start, s.end) for s in a] for a in q.answers]) for q in example.questions],
        [(span.start, span.end) for span in example.events or ()],
        [(event.status, event.time, event.vague, event.names) for event in example.marked],
        *([astuple(example.links)] if example.links else []),
    )


def _check(examples: Sequence[Example], reader: Reader, path: Path) -> None:
    for example in examples:
        if isinstance(example, DocumentItem) and reader == "temporal":
            raise InputError(
                f"{path}: this recipe trains on temporal questions, and these are not; "
                "to learn from reviewed documents, give their --corrections"
            )
        if not isinstance(example, TemporalPassage if reader == "temporal" else ChoiceItem):
            raise InputError(f"{path}: this recipe trains on {reader} questions, and these are not")
        if isinstance(example, ChoiceItem) and example.label is None:
            raise InputError(f"{path}: item {example.id} has no label")
        if isinstance(example, TemporalPassage) and not example.text.strip():
            raise InputError(f"{path}: passage {example.id} has no text")


def _texts(example: Example) -> Sequence[str]:
    """What two examples must not share across the split. TORQUE's passages overlap."""
    if isinstance(example, ChoiceItem):
        return example.passages
    sentences = (sentence.text for sentence in find_sentences(example.text))
    return [example.text, *(text for text in sentences if len(text) > _DISTINCTIVE_SENTENCE)]
