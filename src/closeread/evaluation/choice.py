"""Choice predictions against their labels."""

from collections.abc import Iterable, Sequence

from closeread.choice.metrics import summarise
from closeread.datasets.examples import ChoiceItem
from closeread.errors import InputError
from closeread.evaluation.report import Evaluation, Predictions, Row, succeeded


def match_scores(
    items: Sequence[ChoiceItem], rows: Iterable[Row]
) -> list[tuple[ChoiceItem, int, list[float]]]:
    """Each labelled item, with its label and its predicted scores."""
    given = Predictions(rows, "id")
    found = [(item, given.take(item.id)) for item in items]
    return [
        (item, item.label, _scores(succeeded(row, f"item {item.id}"), item))
        for item, row in found
        if item.label is not None
    ]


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
