"""Training questions that follow from a passage's marked events, and reworded warm-ups."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from closeread.arrays import Floats
from closeread.datasets.examples import MarkedEvent, Status, TemporalPassage, TemporalQuestion
from closeread.temporal.questions import Direction, Tense, parse_question
from closeread.text.spans import Span
from closeread.text.words import find_words, stem

_FRAMES: dict[tuple[Status, Direction], tuple[str, ...]] = {
    ("happened", "before"): (
        *["What happened before {}?"] * 6,
        "What occurred prior to {}?",
        "What took place before {}?",
        "What had happened before {}?",
        "Which events came before {}?",
        "What preceded {}?",
        "Before {}, what happened?",
    ),
    ("happened", "after"): (
        *["What happened after {}?"] * 6,
        "What occurred after {}?",
        "What took place following {}?",
        "What has happened since {}?",
        "Which events came after {}?",
        "What followed {}?",
        "After {}, what happened?",
    ),
    ("happened", "during"): (
        *["What happened {during} {}?"] * 3,
        "What was happening {during} {}?",
        "What was going on {during} {}?",
        "What happened at the same time as {}?",
    ),
    ("future", "after"): ("What will happen after {}?", "What is planned after {}?"),
    ("future", "before"): ("What will happen before {}?",),
    ("uncertain", "after"): ("What might happen after {}?", "What could happen after {}?"),
    ("negated", "after"): ("What did not happen after {}?", "What failed to happen after {}?"),
    ("negated", "before"): ("What did not happen before {}?", "What didn't happen before {}?"),
    ("negated", "during"): ("What did not happen {during} {}?",),
}
_WARM_UPS: dict[Tense, tuple[str, ...]] = {
    "finished": (
        "What event has already finished?",
        "What events have already finished?",
        "Which events have ended?",
    ),
    "ongoing": (
        "What event has begun but has not finished?",
        "What events have begun but has not finished?",
        "What events have begun but have not finished?",
        "What is still going on?",
    ),
    "future": ("What will happen in the future?",),
}
_ABOUT_STATUS: dict[Status, tuple[str, ...]] = {
    "happened": (*_WARM_UPS["finished"], "What happened?"),
    "ongoing": (*_WARM_UPS["ongoing"], "What is happening now?"),
    "future": (*_WARM_UPS["future"], "What will happen in the future?", "What is planned?"),
    "negated": ("What did not happen?", "What never happened?"),
    "uncertain": ("What might happen?", "What may happen in the future?"),
}
# Statuses that people both include and leave out when asked for the key's.
_ARGUABLE: dict[Status, Status] = {"future": "uncertain", "uncertain": "future"}
_NOUN_PHRASE = re.compile(
    r"(?:the|his|her|their|our|my|a|an|\S+'s)(?: (?!\w+ed\b)\S+){1,2}(?: of .*)?"
)
_CLAUSE_BREAK = re.compile(r"[^\w\s'’-]|\n|\b(?:and|but|after|before|while|when|that|which|who)\b")
_EMPTY_SHARE = 0.2
_ABSENT_SHARE = 0.5
_MOST_ANCHORS = 20
_REACH = 200  # characters


def relations(first: MarkedEvent, second: MarkedEvent) -> set[Direction]:
    """Every way that `first` may lie to `second`: one, unless the marks leave it open."""
    if first.time is None or second.time is None:
        return {"before", "after", "during"}
    (start, end), (other_start, other_end) = first.time, second.time
    if end < other_start:
        return {"before"}
    if start > other_end:
        return {"after"}
    possible: set[Direction] = {"during"}
    vague = first.vague or second.vague
    touching = (
        start < end and other_start < other_end and (end == other_start or start == other_end)
    )
    if vague or touching:
        if start < other_end:
            possible.add("before")
        if end > other_start:
            possible.add("after")
    return possible


def relation_table(events: Sequence[MarkedEvent]) -> Floats:
    """[i, j, 3]: whether each may lie before, after or during each, as `relations` has it."""
    kinds = {(event.time, event.vague): event for event in events}
    numbers = {kind: number for number, kind in enumerate(kinds)}
    found = [relations(first, second) for first in kinds.values() for second in kinds.values()]
    table = np.array([("before" in one, "after" in one, "during" in one) for one in found])
    index = [numbers[event.time, event.vague] for event in events]
    return table.astype(np.float32).reshape(len(kinds), len(kinds), 3)[np.ix_(index, index)]


def with_derived_questions(
    passages: Sequence[TemporalPassage], count: int, seed: int
) -> list[TemporalPassage]:
    """Give each marked passage about `count` questions. Others are returned as they are."""
    result = []
    neighbour: TemporalPassage | None = None
    for passage in passages:
        if passage.marked:
            rng = random.Random(f"{seed} {passage.text}")
            questions = _order_questions(passage, count - 1, rng) + _status_questions(passage, rng)
            if neighbour and rng.random() < _ABSENT_SHARE:
                questions += _absent_questions(passage, neighbour, rng)
            neighbour = passage
            passage = replace(passage, questions=passage.questions + tuple(questions))
        result.append(passage)
    return result


def with_reworded_warm_ups(passage: TemporalPassage, seed: int) -> TemporalPassage:
    """TORQUE asks each warm-up in one wording; a model should not depend on it."""
    rng = random.Random(f"{seed} {passage.text}")
    questions = []
    for question in passage.questions:
        tense = parse_question(question.text).tense
        if tense in _WARM_UPS and "now" not in question.text:
            question = replace(question, text=rng.choice(_WARM_UPS[tense]))
        questions.append(question)
    return replace(passage, questions=tuple(questions))


def _order_questions(
    passage: TemporalPassage, count: int, rng: random.Random
) -> list[TemporalQuestion]:
    placed = [e for e in passage.marked if e.time and e.status in ("happened", "ongoing", "future")]
    anchors = [event for event in placed if event.names] or placed
    if len(anchors) > _MOST_ANCHORS:
        anchors = rng.sample(anchors, _MOST_ANCHORS)
    weighted = []
    for anchor in anchors:
        for status, direction in _FRAMES:
            question = _order_question(passage, anchor, status, direction, rng)
            weight = 1.0 if status == "happened" else 0.5
            if not question.answers[0]:
                weight *= _EMPTY_SHARE * (3 if status == "happened" else 0.5)
            weighted.append((rng.random() ** (1 / weight), question))
    return [question for _, question in sorted(weighted, key=lambda pair: -pair[0])[:count]]


def _order_question(
    passage: TemporalPassage,
    anchor: MarkedEvent,
    status: Status,
    direction: Direction,
    rng: random.Random,
) -> TemporalQuestion:
    answers, unsure = [], []
    for event in passage.marked:
        fits = event.status == status or (status, event.status) == ("happened", "ongoing")
        if event is anchor or not (fits or event.status == _ARGUABLE.get(status)):
            continue
        possible = relations(event, anchor)
        if fits and possible == {direction}:
            answers.append(event.span)
        elif direction in possible or _straddles(event, anchor, direction):
            unsure.append(event.span)
    name = rng.choice(anchor.names) if anchor.names else clause_around(passage.text, anchor.span)
    same = [event.span for event in passage.marked if _same_event(event, anchor)]
    return TemporalQuestion(
        text=_worded(_FRAMES[status, direction], name, rng),
        answers=(tuple(span for span in answers if span not in same),),
        anchors=tuple(same),
        unsure=tuple(unsure),
    )


def _same_event(event: MarkedEvent, other: MarkedEvent) -> bool:
    if event.time != other.time:
        return False
    same_name = bool(event.names) and event.names == other.names
    return same_name or stem(event.span.text) == stem(other.span.text)


def _straddles(event: MarkedEvent, anchor: MarkedEvent, direction: Direction) -> bool:
    """People disagree on whether what began before the anchor, and lasted, came "before" it."""
    if event.time is None or anchor.time is None or direction == "during":
        return False
    return (
        event.time[0] < anchor.time[0] if direction == "before" else event.time[0] > anchor.time[0]
    )


def clause_around(text: str, event: Span, before: int = 3, after: int = 2) -> str:
    """A name for an event that has none: its word, with at most so many before and after."""
    left = _CLAUSE_BREAK.split(text[max(event.start - _REACH, 0) : event.start])[-1].split()
    right = _CLAUSE_BREAK.split(text[event.end : event.end + _REACH])[0].split()
    return " ".join([*left[-before:], event.text, *right[:after]])


def _worded(frames: Sequence[str], name: str, rng: random.Random) -> str:
    during = "during" if _NOUN_PHRASE.fullmatch(name) else rng.choice(["while", "while", "when"])
    return rng.choice(frames).format(name, during=during)


def _status_questions(passage: TemporalPassage, rng: random.Random) -> list[TemporalQuestion]:
    status = rng.choices(list(_ABOUT_STATUS), weights=[3, 3, 3, 2, 1])[0]
    question = TemporalQuestion(
        text=rng.choice(_ABOUT_STATUS[status]),
        answers=(tuple(event.span for event in passage.marked if event.status == status),),
        anchors=(),
        unsure=tuple(e.span for e in passage.marked if e.status == _ARGUABLE.get(status)),
    )
    return [question]


def _absent_questions(
    passage: TemporalPassage, other: TemporalPassage, rng: random.Random
) -> list[TemporalQuestion]:
    """A question about another passage's event, which this passage does not mention."""
    here = {stem(word.text) for word in find_words(passage.text) if len(word.text) > 3}
    names = [
        name
        for event in other.marked
        for name in event.names or (clause_around(other.text, event.span),)
        if stem(event.span.text) not in here
        and sum(stem(word.text) in here for word in find_words(name)) < 2
    ]
    if not names:
        return []
    directions: list[Direction] = ["before", "before", "after", "after", "during"]
    text = _worded(_FRAMES["happened", rng.choice(directions)], rng.choice(names), rng)
    return [TemporalQuestion(text=text, answers=((),), anchors=())]
