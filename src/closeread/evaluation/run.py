"""Evaluating any labelled data set, on a model's predictions or on a file of them."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from closeread.batch.exports import read_predictions
from closeread.batch.job import Job, predict_rows
from closeread.datasets.dataset import Dataset
from closeread.datasets.examples import ChoiceItem, Example, TemporalPassage
from closeread.datasets.loading import open_dataset
from closeread.datasets.rows import strictly
from closeread.errors import InputError
from closeread.evaluation.choice import evaluate_choice
from closeread.evaluation.order import evaluate_order
from closeread.evaluation.report import Evaluation, Row
from closeread.evaluation.temporal import evaluate_temporal
from closeread.temporal.derive import with_derived_questions

_DERIVED_QUESTIONS = 6
_log = logging.getLogger(__name__)


def with_questions(dataset: Dataset) -> Dataset:
    """Marked text is also asked the questions that follow from its statuses and times."""
    if dataset.format != "marked":
        return dataset
    rows = list(dataset)
    passages = [row for row in rows if isinstance(row, TemporalPassage)]
    derived = iter(with_derived_questions(passages, _DERIVED_QUESTIONS, seed=0))
    asked = [next(derived) if isinstance(row, TemporalPassage) else row for row in rows]
    return Dataset(dataset.format, dataset.kind, dataset.files, lambda: iter(asked))


def evaluate(dataset: Dataset, source: Path, job: Job, predictions: Path | None) -> Evaluation:
    examples: list[Any] = list(strictly(dataset))
    if not any(map(_is_labelled, examples)):
        raise InputError(f"{source} has no labels to score against: use predict")
    rows: Iterable[Row]
    if predictions:
        rows = list(read_predictions(predictions))
    else:
        if dataset.kind == "temporal" and not examples[0].text:
            dataset = _texts_beside(source)
        total = sum(len(getattr(example, "questions", [None])) for example in examples)
        rows = list(
            tqdm(predict_rows(dataset, job), total=total, unit=" rows", delay=2, mininterval=1)
        )
    scorers = {
        "temporal": evaluate_temporal,
        "choice": evaluate_choice,
        "documents": evaluate_order,
    }
    try:
        evaluation: Evaluation = scorers[dataset.kind](examples, rows)  # type: ignore[operator]
    except InputError as error:
        raise InputError(f"{predictions or source}: {error}") from error
    return evaluation


def passages_for(gold: Path) -> Dataset:
    """What to predict, to be scored against `gold`."""
    dataset = open_dataset(gold)
    first = next(strictly(dataset), None)
    return _texts_beside(gold) if isinstance(first, TemporalPassage) and not first.text else dataset


def _texts_beside(reference_gold: Path) -> Dataset:
    texts = reference_gold.with_name("dev.json")
    if not texts.is_file():
        raise InputError(
            f"{reference_gold} holds answers but no passages, and there is no dev.json beside it: "
            "run predict on the passages, and pass --predictions"
        )
    _log.info("Reading the passages from %s", texts)
    return open_dataset(texts)


def _is_labelled(example: Example) -> bool:
    if isinstance(example, TemporalPassage):
        return any(question.answers for question in example.questions)
    return example.label is not None if isinstance(example, ChoiceItem) else bool(example.order)
