"""Which words of a question are its event and its relation, and where that event is in the text."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cache

import numpy as np

from closeread.arrays import Floats
from closeread.errors import InputError
from closeread.temporal.encoding import Question
from closeread.temporal.scanning import Findings, Scan
from closeread.text.spans import Span
from closeread.text.words import content_stems, stem

_ATTENDED = 0.3  # of the attention that the most attended word gets
_RIVAL = 0.3  # of the best anchor's score
_LEAST_EVENT_SCORE = 0.3
_MOST_RIVALS = 10


@dataclass(frozen=True)
class Anchor:
    word: int
    others: list[int]
    confidence: float  # that the text has the event at all


def question_parts(question: Question, found: Findings) -> tuple[list[Span], list[Span]]:
    """The event words and the relation words: by the model's attention, or else by rule."""
    words, in_phrase = question.tokens.words, np.array(question.in_event_phrase)
    is_event, is_relation = in_phrase, np.array(question.is_relation) & ~in_phrase
    if found.event_attention is not None and found.relation_attention is not None:
        is_event = _attended(question, found.event_attention, in_phrase)
        is_relation = _attended(question, found.relation_attention, ~in_phrase)
    if question.parsed.connective:  # The paper's dictionary lacks "following" and others.
        is_relation = is_relation | [word.overlaps(question.parsed.connective) for word in words]
    return (
        [word for word, chosen in zip(words, is_event, strict=True) if chosen],
        [word for word, chosen in zip(words, is_relation, strict=True) if chosen],
    )


def _attended(question: Question, attention: Floats, among: np.ndarray) -> np.ndarray:
    shares = among * [
        attention[1 + first : 1 + end].sum() for first, end in question.tokens.word_tokens
    ]
    return np.asarray(among & (shares >= _ATTENDED * shares.max()))


def find_anchor(scan: Scan, question: Question, found: Findings) -> Anchor | None:
    """The likeliest word. Windows don't see each other, so shared words settle it between them."""
    phrase = question.parsed.event_phrase
    if phrase is None or not len(scan.events):
        return None
    words, sentences = scan.tokens.words, scan.tokens.sentences
    wanted = content_stems(phrase.text)
    pointed = found.anchors
    if pointed is None:  # The paper's network points nowhere, so its silver rule stands in.
        pointed = scan.events * [stem(word.text) in wanted for word in words]
    starts = [sentence.start for sentence in sentences]

    def sentence_of(index: int) -> int:
        return bisect_right(starts, words[index].start) - 1

    @cache
    def shared_with(sentence: int) -> int:
        return len(wanted & content_stems(sentences[sentence].text))

    def shared(index: int) -> int:
        return shared_with(sentence_of(index))

    likely = np.argsort(-pointed * scan.events, kind="stable")[: 4 * _MOST_RIVALS].tolist()
    scores = {index: pointed[index] * scan.events[index] * (1 + shared(index)) for index in likely}
    best = max(likely, key=scores.__getitem__)
    least = _RIVAL * scores[best]
    named, fit = stem(words[best].text), shared(best)
    repeats = [
        index
        for index in np.flatnonzero(scan.events >= _LEAST_EVENT_SCORE).tolist()
        if stem(words[index].text) == named and shared(index) >= fit
    ]
    # "The outage began" names one event twice over, which is no ambiguity.
    rivals = [
        index
        for index in likely
        if scores[index] >= least > 0 and sentence_of(index) != sentence_of(best)
    ]
    others = sorted({*repeats, *rivals} - {best})[:_MOST_RIVALS]
    nearby = pointed[max(best - 200, 0) : best + 200].sum()
    return Anchor(best, others, float(min(nearby, 1)))


def anchor_at(scan: Scan, offset: int) -> Anchor:
    words = scan.tokens.words
    index = bisect_right([word.start for word in words], offset) - 1
    if index < 0 or offset >= words[index].end:
        raise InputError(f"there is no word at offset {offset} to take as the question's event")
    return Anchor(index, [], 1.0)
