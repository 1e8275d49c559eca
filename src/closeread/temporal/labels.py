"""Training targets for one reading, given or inferred from what the data set has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from closeread.arrays import Floats
from closeread.datasets.examples import STATUSES, Status, TemporalPassage, TemporalQuestion
from closeread.temporal.derive import relations
from closeread.temporal.encoding import Question
from closeread.temporal.questions import Direction, Tense, parse_question
from closeread.text.spans import Span
from closeread.text.words import stem

DIRECTIONS: tuple[Direction, ...] = ("before", "after", "during")
_STATUSES_OF_ANSWERS: dict[Tense, set[Status]] = {
    "finished": {"happened"},
    "past": {"happened", "ongoing"},
    "ongoing": {"ongoing"},
    "future": {"future", "uncertain"},
}
_LIGHT_VERBS = {"be", "have", "do"}
_PAIR_WEIGHT = 0.5
_PAIRS_WEIGHT_PER_EVENT = 4.0  # Pairs grow with the square of the events; their weight must not.


@dataclass(frozen=True, kw_only=True)
class Labels:
    events: Floats  # [words]
    events_known: bool
    statuses: Floats  # [words, statuses]: those allowed; none where unknown
    order: Floats  # [words, words, directions], weighted
    answers: Floats  # [questions, words]
    counted: Floats  # [questions, words]: 0 where the answer is unknown
    anchors: Floats  # [questions, 1 + words]: those allowed, "none" first


def covered(words: Sequence[Span], spans: Iterable[Span]) -> Floats:
    starts, ends = np.array([(word.start, word.end) for word in words]).T
    result = np.zeros(len(words), np.float32)
    for span in spans:
        result[(starts < span.end) & (span.start < ends)] = 1
    return result


def make_labels(
    passage: TemporalPassage,
    words: Sequence[Span],
    questions: Sequence[tuple[TemporalQuestion, Question]],
) -> Labels:
    answered = [span for q in passage.questions for answer in q.answers for span in answer]
    events = covered(words, [*(passage.events or ()), *answered])
    answers, counted = np.zeros((2, len(questions), len(words)), np.float32)
    anchors = np.zeros((len(questions), 1 + len(words)), np.float32)
    for row, (given, encoded) in enumerate(questions):
        if given.answers:
            answers[row] = np.mean([covered(words, answer) for answer in given.answers], axis=0)
            counted[row] = 1 - covered(words, given.unsure)
        anchors[row] = _anchors(given, encoded, words, events, answers[row])
    if passage.marked:
        statuses, order = _from_marks(passage, words)
    else:
        statuses = _statuses_from_warm_ups(passage, words) * events[:, None]
        order = _order_from_answers([encoded for _, encoded in questions], answers, anchors[:, 1:])
    return Labels(
        events=events,
        events_known=passage.events is not None,
        statuses=statuses,
        order=order,
        answers=answers,
        counted=counted,
        anchors=anchors,
    )


def _anchors(
    given: TemporalQuestion,
    encoded: Question,
    words: Sequence[Span],
    events: Floats,
    answer: Floats,
) -> Floats:
    """The marked anchor, or else the events that the question's event phrase repeats."""
    if given.anchors is not None:
        found = covered(words, given.anchors)
        return np.array([not found.any(), *found], np.float32)
    named = {s for s, inside in zip(encoded.stems, encoded.in_event_phrase, strict=True) if inside}
    stems = np.array([stem(word.text) for word in words])
    found = np.isin(stems, list(named - _LIGHT_VERBS)) * events
    if (found * (1 - answer)).any():  # An event is seldom before or after itself.
        found = found * (1 - answer)
    return np.array([encoded.parsed.tense is not None, *found], np.float32)


def _from_marks(passage: TemporalPassage, words: Sequence[Span]) -> tuple[Floats, Floats]:
    statuses = np.zeros((len(words), len(STATUSES)), np.float32)
    order = np.zeros((len(words), len(words), len(DIRECTIONS)), np.float32)
    placed = []
    for event in passage.marked:
        for index in np.flatnonzero(covered(words, [event.span]))[:1]:
            statuses[index, STATUSES.index(event.status)] = 1
            placed.append((index, event))
    weight = min(_PAIR_WEIGHT, _PAIRS_WEIGHT_PER_EVENT / max(len(placed), 1))
    for (i, first), (j, second) in combinations(placed, 2):
        possible = relations(first, second)
        order[i, j] = [weight * (name in possible) / len(possible) for name in DIRECTIONS]
    return statuses, order


def _statuses_from_warm_ups(passage: TemporalPassage, words: Sequence[Span]) -> Floats:
    allowed = np.zeros((len(words), len(STATUSES)), np.float32)
    unanswered = np.ones(len(STATUSES), np.float32)
    for question in passage.questions:
        tense = parse_question(question.text).tense
        if tense and question.answers:
            fitting = np.array([status in _STATUSES_OF_ANSWERS[tense] for status in STATUSES])
            allowed = np.maximum(allowed, np.outer(covered(words, question.answers[0]), fitting))
            unanswered[STATUSES.index("happened" if tense in ("finished", "past") else tense)] = 0
    # An event that answers no warm-up has one of the statuses that none of them asks for.
    allowed[~allowed.any(axis=1)] = unanswered
    return allowed


def _order_from_answers(questions: Sequence[Question], answers: Floats, anchors: Floats) -> Floats:
    votes = np.zeros((answers.shape[1], answers.shape[1], len(DIRECTIONS)), np.float32)
    for question, answer, anchor in zip(questions, answers, anchors, strict=True):
        direction = question.parsed.direction
        if direction and anchor.sum() == 1:
            votes[:, anchor.argmax(), DIRECTIONS.index(direction)] += answer * (1 - anchor)
    votes = votes + votes.transpose(1, 0, 2)[..., [1, 0, 2]]
    votes *= np.triu(np.ones(votes.shape[:2], np.float32), 1)[..., None]
    weighted: Floats = _PAIR_WEIGHT * votes / np.maximum(votes.sum(-1, keepdims=True), 1)
    return weighted
