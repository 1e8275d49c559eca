"""TORQUE's F1, exact match and consistency, each against the closest of the accepted answers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from closeread.datasets.examples import TemporalPassage, TemporalQuestion
from closeread.temporal.questions import parse_question
from closeread.text.spans import Span
from closeread.text.words import find_words

CONSISTENT_F1 = 0.8


@dataclass(frozen=True, kw_only=True)
class Graded:
    passage: TemporalPassage
    question: TemporalQuestion
    predicted: Sequence[Span]
    closest: Sequence[Span]  # of the accepted answers
    f1: float


def set_f1(predicted: Collection[int], wanted: Collection[int]) -> float:
    hits = sum(index in wanted for index in predicted)
    if not hits:
        return float(not predicted and not wanted)
    # The reference scorer goes through these two, and its rounding at 0.8 moves consistency.
    precision, recall = hits / len(predicted), hits / len(wanted)
    return 2 * precision * recall / (precision + recall)


def grade(passage: TemporalPassage, predictions: Sequence[Sequence[Span]]) -> list[Graded]:
    """One prediction for each of the passage's questions. Unlabelled ones are left out."""
    units = passage.tokens or [(word.start, word.end) for word in find_words(passage.text)]

    def touched(spans: Sequence[Span]) -> set[int]:
        return {
            index
            for span in spans
            for index, (start, end) in enumerate(units)
            if span.start < end and start < span.end
        }

    graded = []
    for question, predicted in zip(passage.questions, predictions, strict=True):
        if scores := [set_f1(touched(predicted), touched(answer)) for answer in question.answers]:
            graded.append(
                Graded(
                    passage=passage,
                    question=question,
                    predicted=predicted,
                    closest=question.answers[scores.index(max(scores))],
                    f1=max(scores),
                )
            )
    return graded


def consistent_sets(graded: Sequence[Graded]) -> list[bool]:
    """For each contrast set, whether all of its questions were answered well."""
    clusters = defaultdict(list)
    for one in graded:
        if one.question.cluster is not None:
            clusters[one.passage.id, one.question.cluster].append(one.f1)
    # The reference gold says which sets count; it has some that lost all questions but one.
    counted = {(g.passage.id, g.question.cluster) for g in graded if g.passage.tokens}
    sets = [scores for key, scores in clusters.items() if len(scores) > 1 or key in counted]
    return [min(scores) >= CONSISTENT_F1 for scores in sets]


def summarise(graded: Sequence[Graded]) -> dict[str, float | None]:
    """Percentages. Consistency is None where the data has no contrast sets."""
    return {
        "questions": len(graded),
        "f1": _percent(one.f1 for one in graded),
        "em": _percent(one.f1 == 1 for one in graded),
        "consistency": _percent(consistent_sets(graded)),
    }


def by_kind(graded: Sequence[Graded]) -> dict[str, dict[str, float | None]]:
    kinds = defaultdict(list)
    for one in graded:
        kinds[parse_question(one.question.text).kind].append(one)
    return {
        kind: {key: value for key, value in summarise(some).items() if key != "consistency"}
        for kind, some in sorted(kinds.items(), key=lambda item: -len(item[1]))
    }


def _percent(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(100 * sum(listed) / len(listed), 2) if listed else None
