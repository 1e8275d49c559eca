"""Temporal passages cut into units, each of which makes one encoder sequence."""

import random
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from closeread.datasets.examples import TemporalPassage, TemporalQuestion
from closeread.errors import CloseReadWarning, InputError
from closeread.temporal.contrast import Signature
from closeread.temporal.derive import with_derived_questions
from closeread.temporal.encoding import Question, Reading, TemporalEncoding, Window
from closeread.text.spans import Span
from closeread.text.words import find_words, stem

_EXCERPT_SENTENCES = 2  # as in TORQUE


@dataclass(frozen=True)
class Unit:
    passage: TemporalPassage
    window: Window
    questions: list[tuple[TemporalQuestion, Question]]
    signatures: list[Signature]
    sentences: Sequence[Span] = ()  # those that start in the window
    is_excerpt: bool = False  # It stands for a few of them, drawn anew each time.

    @property
    def is_labelled(self) -> bool:
        passage = self.passage
        return bool(passage.marked or passage.links) or any(q.answers for q, _ in self.questions)

    @property
    def has_excerpts(self) -> bool:
        return len(self.sentences) > 2 * _EXCERPT_SENTENCES

    def holds(self, span: Span) -> bool:
        return self.window.words[0].start <= span.start < self.window.words[-1].end

    def reading(self, encoding: TemporalEncoding) -> Reading:
        return encoding.reading(self.window, [encoded for _, encoded in self.questions])

    def excerpt(self, encoding: TemporalEncoding, rng: random.Random) -> "Unit":
        """It has no labels."""
        first = rng.randrange(len(self.sentences) - _EXCERPT_SENTENCES + 1)
        chosen = list(self.sentences[first : first + _EXCERPT_SENTENCES])
        passage = TemporalPassage(id=self.passage.id, text=self.passage.text)
        windows = encoding.windows(encoding.vocabulary.tokenize(passage.text, chosen))
        return Unit(passage, windows[0] if windows else self.window, [], [], chosen)

    def asking(self, questions: Sequence[Question]) -> "Unit":
        """With further questions, whose answers are unknown."""
        added = [(TemporalQuestion(text=one.parsed.text), one) for one in questions]
        return replace(self, questions=self.questions + added)


def with_questions(
    passages: Sequence[TemporalPassage], count: int, seed: int, encoding: TemporalEncoding
) -> Iterator[TemporalPassage]:
    """With the derived questions that fit. A long name or address may make one that does not."""
    for given, asked in zip(passages, with_derived_questions(passages, count, seed), strict=True):
        fitting = [q for q in asked.questions[len(given.questions) :] if encoding.fits(q.text)]
        yield replace(given, questions=(*given.questions, *fitting))


def units_of(passage: TemporalPassage, encoding: TemporalEncoding) -> list[Unit]:
    try:
        asked = [(given, encoding.question(given.text)) for given in passage.questions]
    except InputError as error:
        raise InputError(f"passage {passage.id}: {error}") from error
    events = {stem(word.text) for span in passage.events or () for word in find_words(span.text)}
    tokens = encoding.vocabulary.tokenize(passage.text)
    units = []
    for window in encoding.windows(tokens):
        bare = Unit(passage, window, [], [])
        sentences = [one for one in tokens.sentences if bare.holds(one)]
        for group in [asked] if encoding.shared else [[one] for one in asked]:
            if passage.links:  # A window can't tell what came before an event that it lacks.
                group = [q for q in group if not q[0].anchors or any(map(bare.holds, q[0].anchors))]
            signatures = [Signature.of(encoded, passage.id, events) for _, encoded in group]
            units.append(Unit(passage, window, group, signatures, sentences))
    return units


class MarkedPassages:
    """Marks imply many more questions than a step has time for, so each step may ask others."""

    def __init__(self, passages: Sequence[TemporalPassage], encoding: TemporalEncoding) -> None:
        self.encoding = encoding
        self.passages = [passage for passage in passages if passage.marked]
        self.by_name = {(passage.id, passage.text): passage for passage in self.passages}

    def asked_anew(self, unit: Unit, count: int, rng: random.Random) -> Unit:
        """A unit of any other passage is returned as it is."""
        own = self.by_name.get((unit.passage.id, unit.passage.text))
        if own is None or unit.is_excerpt:
            return unit
        pair = [rng.choice(self.passages), own]  # The first lends events that `own` lacks.
        *_, asked = with_questions(pair, count, rng.getrandbits(32), self.encoding)
        units = units_of(asked, self.encoding)
        same = [one for one in units if one.window.first_word == unit.window.first_word]
        return rng.choice(same or [unit])


def warn_of_unused_links(passages: Sequence[TemporalPassage]) -> None:
    """For a network without link heads."""
    found = (passage.links for passage in passages)
    if count := sum(bool(one and (one.key or one.times or one.same)) for one in found):
        message = (
            f"{count} of the training passages say which events are key, are the same or take "
            "which time, and this network can't learn that: add --set link_heads=true"
        )
        warnings.warn(message, CloseReadWarning, stacklevel=2)
