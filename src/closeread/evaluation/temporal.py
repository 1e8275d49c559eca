"""Temporal predictions against their gold."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from closeread.datasets.examples import TemporalPassage
from closeread.errors import InputError
from closeread.evaluation.report import Evaluation, Predictions, Row, check_span, succeeded
from closeread.temporal.metrics import Graded, by_kind, grade, summarise
from closeread.temporal.results import Event

_BANDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
_UNSCORED = -1.0


def match_events(passages: Sequence[TemporalPassage], rows: Iterable[Row]) -> list[Graded]:
    given = Predictions(rows, "passage_id", "question")
    graded: list[Graded] = []
    for passage in passages:
        found = [(given.take(passage.id, one.text), one) for one in passage.questions]
        predictions = [_events(row, passage, one.text) if one.answers else [] for row, one in found]
        graded += grade(passage, predictions)
    given.warn_of_unused()
    return graded


def evaluate_temporal(passages: Sequence[TemporalPassage], rows: Iterable[Row]) -> Evaluation:
    graded = match_events(passages, rows)
    reference = any(passage.tokens for passage in passages)
    several = any(len(one.question.answers) > 1 for one in graded)
    scores = {
        "gold": "reference" if reference else "released" if several else "single answer",
        **summarise(graded),
        "by_kind": by_kind(graded),
        "calibration": _calibration(graded),
    }
    return Evaluation(scores=scores, errors=[_error(one) for one in graded if one.f1 < 1])


def _events(row: Row | None, passage: TemporalPassage, question: str) -> list[Event]:
    place = f"passage {passage.id}, question {question!r}"
    row = succeeded(row, place)
    try:
        events = [
            Event(
                e.get("text", ""), int(e["start"]), int(e["end"]), float(e.get("score", _UNSCORED))
            )
            for e in row["events"]
        ]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"the prediction for {place} needs events with start and end") from error
    if passage.text:  # TORQUE's reference gold has none.
        for span in [*row["events"], row.get("anchor")]:
            check_span(span, place, passage.text)
    return events


def _calibration(graded: Sequence[Graded]) -> list[Row]:
    """For each band of scores, the share of returned events that the closest answer has too."""
    judged = [
        (event.score, any(map(event.overlaps, one.closest)))
        for one in graded
        for event in one.predicted
        if isinstance(event, Event)
    ]
    table = []
    for low, high in pairwise(_BANDS):
        band = [(score, right) for score, right in judged if low < score <= high]
        if band:
            means = [round(sum(column) / len(band), 3) for column in zip(*band, strict=True)]
            table.append(
                {"band": f"{low}-{high}", "events": len(band), "score": means[0], "right": means[1]}
            )
    return table


def _error(one: Graded) -> Row:
    return {
        "passage_id": one.passage.id,
        "passage": one.passage.text,
        "question": one.question.text,
        "predicted": [span.text for span in one.predicted],
        "gold": [span.text or f"{span.start}-{span.end}" for span in one.closest],
        "f1": round(one.f1, 3),
    }
