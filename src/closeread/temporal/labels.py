"""Training targets for one reading, given or inferred from what the data set has."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from operator import attrgetter
from typing import Any

import numpy as np

from closeread.arrays import Floats, Ints
from closeread.datasets.examples import STATUSES, Links, Status, TemporalPassage, TemporalQuestion
from closeread.temporal.derive import relation_table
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
PAIR_WEIGHT = 0.5
_CHAIN_VOTE = 0.5
PAIRS_WEIGHT_PER_EVENT = 4.0  # Pairs grow with the square of the events; their weight must not.


@dataclass(frozen=True, kw_only=True)
class Labels:
    events: Floats  # [words]
    events_known: bool
    statuses: Floats  # [words, statuses]: those allowed; none where unknown
    order: Floats  # [words, words, directions], weighted
    answers: Floats  # [questions, words]
    counted: Floats  # [questions, words]: 0 where the answer is unknown
    anchors: Floats  # [questions, 1 + words]: those allowed, "none" first
    key: Floats  # [words, 2]: not key, key; neither where unknown
    times: Floats  # [words, 1 + words]: the words of its time expression, "none" first
    same: Ints  # [words]: the number of the event that it tells of; -1 where unknown


def covered(words: Sequence[Span], spans: Iterable[Span]) -> Floats:
    result = np.zeros(len(words), np.float32)
    for span in spans:
        result[_within(words, span)] = 1
    return result


def _within(words: Sequence[Span], span: Span) -> range:
    first = bisect_right(words, span.start, key=attrgetter("end"))
    return range(first, bisect_left(words, span.end, key=attrgetter("start")))


def make_labels(
    passage: TemporalPassage,
    words: Sequence[Span],
    questions: Sequence[tuple[TemporalQuestion, Question]],
) -> Labels:
    answered = [span for q in passage.questions for answer in q.answers for span in answer]
    links = passage.links or Links()
    linked = [span for group in links.same for span in group]
    linked += [span for pair in links.order for span in pair[:2]]
    linked += [span for span, _ in (*links.times, *links.statuses)]
    events = covered(words, [*(passage.events or ()), *answered, *linked])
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
        **_from_links(links, words, statuses, order),
        events=events,
        events_known=passage.events is not None,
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
    named -= _LIGHT_VERBS
    found = np.zeros_like(events)
    found[[n for n in np.flatnonzero(events).tolist() if stem(words[n].text) in named]] = 1
    if (found * (1 - answer)).any():  # An event is seldom before or after itself.
        found = found * (1 - answer)
    return np.concatenate([[encoded.parsed.tense is not None], found], dtype=np.float32)


def _from_marks(passage: TemporalPassage, words: Sequence[Span]) -> tuple[Floats, Floats]:
    statuses = np.zeros((len(words), len(STATUSES)), np.float32)
    order = np.zeros((len(words), len(words), len(DIRECTIONS)), np.float32)
    placed = []
    for event in passage.marked:
        for index in _within(words, event.span)[:1]:
            statuses[index, STATUSES.index(event.status)] = 1
            placed.append((index, event))
    possible = relation_table([event for _, event in placed])
    possible *= np.triu(np.ones(possible.shape[:2], np.float32), 1)[..., None]
    indices = [index for index, _ in placed]
    weight = pair_weight(len(placed))
    order[np.ix_(indices, indices)] = weight * possible / possible.sum(-1, keepdims=True).clip(1)
    return statuses, order


def pair_weight(events: int) -> float:
    return min(PAIR_WEIGHT, PAIRS_WEIGHT_PER_EVENT / max(events, 1))


def _from_links(
    links: Links, words: Sequence[Span], statuses: Floats, order: Floats
) -> dict[str, Any]:
    """The labels of the words, with the statuses and the order that `links` add."""
    key = np.zeros((len(words), 2), np.float32)
    times = np.zeros((len(words), 1 + len(words)), np.float32)
    same = np.full(len(words), -1, np.int64)

    @cache
    def at(span: Span) -> range:
        return _within(words, span)[:1]

    for span, is_key in links.key:
        key[at(span), int(is_key)] = 1
    for span, status in links.statuses:
        statuses[at(span)] = np.eye(len(STATUSES))[STATUSES.index(status)]
    for span, time in links.times:
        for index in at(span):
            times[index, [1 + one for one in _within(words, time)] if time else 0] = 1
    pairs = [(i, j, way) for a, b, way in links.order for i, j in product(at(a), at(b))]
    weight = min(
        PAIR_WEIGHT, PAIRS_WEIGHT_PER_EVENT * len({i for i, *_ in pairs}) / (2 * len(pairs) + 1)
    )
    for i, j, direction in pairs:
        order[i, j, DIRECTIONS.index(direction)] = weight
    for number, group in enumerate(links.same):
        indices = sorted(index for span in group for index in at(span))
        same[indices] = number
        for i, j in combinations(indices, 2):  # However vague its time, it is its own.
            order[i, j] = [0, 0, order[i, j].sum()]
    return {"key": key, "times": times, "same": same, "statuses": statuses, "order": order}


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
    if not answers.any():
        return votes
    for question, answer, anchor in zip(questions, answers, anchors, strict=True):
        direction = question.parsed.direction
        if direction and anchor.sum() == 1:
            votes[:, anchor.argmax(), DIRECTIONS.index(direction)] += answer * (1 - anchor)
    votes = votes + votes.transpose(1, 0, 2)[..., [1, 0, 2]]
    # Chains: A before B and B before C give A before C, where no answer says otherwise.
    firm = votes[..., 0] * (votes[..., 1:].sum(-1) == 0) > 0
    if firm.any():
        chained = (firm @ firm) & ~votes.any(-1)
        votes[..., 0] += _CHAIN_VOTE * chained
        votes[..., 1] += _CHAIN_VOTE * chained.T
    votes *= np.triu(np.ones(votes.shape[:2], np.float32), 1)[..., None]
    weighted: Floats = PAIR_WEIGHT * votes / np.maximum(votes.sum(-1, keepdims=True), 1)
    return weighted
