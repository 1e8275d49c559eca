"""Choice predictions against their labels."""

from collections.abc import Iterable, Sequence

from closeread.choice.metrics import summarise
from closeread.datasets.examples import ChoiceItem
from closeread.datasets.rows import as_phrase, brief
from closeread.errors import InputError
from closeread.evaluation.report import (
    Evaluation,
    Predictions,
    Row,
    check_span,
    other_data,
    succeeded,
)


def match_scores(
    items: Sequence[ChoiceItem], rows: Iterable[Row]
) -> list[tuple[ChoiceItem, int, list[float]]]:
    """Each labelled item, with its label and its predicted scores."""
    given = Predictions(rows, "id")
    matched = []
    for item in items:
        found = given.take(item.id)
        if item.label is not None:
            row = succeeded(found, f"item {item.id}")
            scores = _scores(row, item)
            _check_fit(row, item, scores)
            matched.append((item, item.label, scores))
    given.warn_of_unused()
    return matched


def evaluate_choice(items: Sequence[ChoiceItem], rows: Iterable[Row]) -> Evaluation:
    labels, scores, errors = [], [], []
    for item, label, some in match_scores(items, rows):
        labels.append(label)
        scores.append(some)
        if (index := some.index(max(some))) != label:
            wrong = {"predicted": item.options[index], "gold": item.options[label]}
            errors.append({"id": item.id, "question": item.question, **wrong})
    return Evaluation(scores=dict(summarise(labels, scores)), errors=errors)


def _scores(row: Row, item: ChoiceItem) -> list[float]:
    count, scores = len(item.options), row.get("scores")
    if scores is None and row.get("index") in range(count):
        return [float(index == row["index"]) for index in range(count)]
    if isinstance(scores, list) and [type(s) in (int, float) for s in scores] == [True] * count:
        return scores
    raise InputError(
        f"the prediction for item {item.id} needs {count} scores, or an index below {count}"
    )


def _check_fit(row: Row, item: ChoiceItem, scores: Sequence[float]) -> None:
    place, top = f"item {item.id}", max(scores)
    for key, own in (("question", item.question), ("options", item.options)):
        if row.get(key) is not None and _phrases(row[key]) != _phrases(own):
            raise other_data(place, f"{brief(row[key])} as its '{key}', which the item does not")
    answer, picked = row.get("answer"), item.options[scores.index(top)]
    best = [option for option, score in zip(item.options, scores, strict=True) if score == top]
    if answer is not None and _phrases(answer) not in map(_phrases, best):
        found = f"the answer {brief(answer)}, but it picks the option {brief(picked)}"
        raise other_data(place, found)
    check_span(row.get("evidence"), place, *item.passages)


def _phrases(value: object) -> list[str]:
    """As a data set reads them, so that 1990 is "1990" and outer spaces don't count."""
    parts = value if isinstance(value, list | tuple) else [value]
    return [as_phrase(part if isinstance(part, float) else str(part), "it") for part in parts]
