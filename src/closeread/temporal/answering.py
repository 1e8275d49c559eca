"""From a scanned document to the answer to one question."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from closeread.chronology.results import Timeline, TimelineEvent
from closeread.datasets.examples import Status
from closeread.temporal.anchors import (
    Anchor,
    anchor_at,
    find_anchor,
    is_far_fetched,
    look_again,
    question_parts,
)
from closeread.temporal.encoding import Question
from closeread.temporal.questions import Direction, Modality
from closeread.temporal.results import Answer, Event
from closeread.temporal.scanning import Findings, Scan, Scanner
from closeread.text.spans import Span
from closeread.text.words import stem
from closeread.timeline.answering import events_by_time, is_time_phrase, related_events
from closeread.timeline.build import build_timeline

# Up to here the network answers directly, as it learned on TORQUE. Past it, the timeline does.
_SHORT_TEXT_WORDS = 130
_FOUND = 0.5
_MOST_REREAD = 8
_SURELY_ABSENT = 0.05
_LEAST_SCORE = 0.5  # of an answer from the timeline; chosen on held-out and development documents
_STATUSES: dict[Modality, set[Status]] = {
    "actual": {"happened", "ongoing"},
    "future": {"future"},
    "uncertain": {"uncertain", "future"},
    "negated": {"negated"},
}


@dataclass
class Answerer:
    scanner: Scanner
    scan: Scan
    orders_events: bool  # whether the network has the heads that a timeline needs
    date: datetime.date | str | None
    day_first: bool | None
    anchor_offset: int | None

    @cached_property
    def _timeline(self) -> Timeline:
        return self._build([])

    def _build(self, also: Sequence[int]) -> Timeline:
        return build_timeline(self.scan.analysis(also), date=self.date, day_first=self.day_first)

    def answer(self, question: Question, found: Findings) -> Answer:
        parsed = question.parsed
        event_words, relation_words = question_parts(question, found)
        answer = Answer(
            question=parsed.text,
            events=[],
            anchor=None,
            relation=_joined(parsed.text, relation_words),
            outcome="none",
            event_words=event_words,
            relation_words=relation_words,
            document=self.scan.text,
        )
        if not parsed.is_temporal:
            return replace(
                answer, outcome="not_temporal", relation="", event_words=[], relation_words=[]
            )
        answer = self._by_time(question, answer) or self._by_event(question, found, answer)
        return replace(answer, outcome="answered") if answer.events else answer

    def _by_time(self, question: Question, answer: Answer) -> Answer | None:
        """For "before 10:00". Left to the network where the text has no time to compare with."""
        phrase, direction = question.parsed.event_phrase, question.parsed.direction
        if not (self.orders_events and phrase and direction and is_time_phrase(phrase.text)):
            return None
        if self.anchor_offset is not None:
            return None
        timed = events_by_time(
            self._timeline, phrase.text, direction, date=self.date, day_first=self.day_first
        )
        if timed is None or not timed.comparable:
            return None
        events = _fitting(timed.events, question.parsed.modality)
        return replace(answer, events=events, anchor=timed.anchor)

    def _by_event(self, question: Question, found: Findings, answer: Answer) -> Answer:
        words, direction = self.scan.tokens.words, question.parsed.direction
        direct = [_event(words[i], found.scores[i]) for i in np.flatnonzero(found.chosen)]
        anchor = find_anchor(self.scan, question, found)
        is_long = len(words) > _SHORT_TEXT_WORDS
        if (
            is_long
            and anchor
            and (anchor.confidence < _FOUND or is_far_fetched(self.scan, question, anchor))
        ):
            anchor = look_again(self.scanner, self.scan, question, found) or anchor
        overruled = question.parsed.inverted
        if self.anchor_offset is not None and direction:
            picked = anchor_at(self.scan, self.anchor_offset)
            others = sorted({anchor.word, *anchor.others} - {picked.word}) if anchor else []
            overruled |= anchor is None or picked.word != anchor.word
            anchor = replace(picked, others=others)
        if anchor is None or direction is None:
            return replace(answer, events=direct)
        if anchor.confidence < _FOUND:
            doubtful = anchor.confidence >= _SURELY_ABSENT or not self.orders_events
            if direct and doubtful and not (is_long and self.orders_events):
                return replace(answer, events=direct)
            return replace(answer, outcome="anchor_not_found")
        if self.orders_events and (is_long or overruled):
            direct, anchor = self._from_timeline(anchor, direction, question.parsed.modality)
            for index in anchor.pointing_back[:_MOST_REREAD]:
                direct = self._reread(index, question, direct)
        return replace(
            answer,
            events=direct,
            anchor=words[anchor.word],
            other_anchors=[words[index] for index in anchor.others],
        )

    def _reread(self, word: int, question: Question, events: list[Event]) -> list[Event]:
        """A sentence like "After the outage, ..." is read alone, and settles its own events."""
        mention = self.scan.tokens.words[word]
        sentence = next(one for one in self.scan.tokens.sentences if one.overlaps(mention))
        alone = self.scanner.scan(sentence.text, [question])
        (found,) = alone.findings
        kept = [event for event in events if not event.overlaps(sentence)]
        for index in np.flatnonzero(found.chosen):
            inner = alone.tokens.words[index]
            kept.append(
                _event(
                    Span(inner.text, sentence.start + inner.start, sentence.start + inner.end),
                    found.scores[index],
                )
            )
        return sorted(kept, key=lambda event: event.start)

    def _from_timeline(
        self, anchor: Anchor, direction: Direction, modality: Modality
    ) -> tuple[list[Event], Anchor]:
        """The answer, and the anchor without those rivals that are the same event."""
        words = self.scan.tokens.words
        word, timeline = words[anchor.word], self._timeline
        if not any(event.start == word.start for event in timeline.events):
            timeline = self._build([anchor.word])
        mentions = _mentions(timeline, word)
        same = {mention.start for mention in mentions}
        # What overlaps any mention overlaps the event; for order, one mention's word is safer.
        found = _related(timeline, mentions if direction == "during" else [word], direction)
        if direction == "during":
            ordered = _related(timeline, mentions, "before") | _related(timeline, mentions, "after")
            found = {
                event: score for event, score in found.items() if score > ordered.get(event, 0)
            }
        events = _fitting([pair for pair in found.items() if pair[0].start not in same], modality)
        return events, replace(
            anchor, others=[i for i in anchor.others if words[i].start not in same]
        )


def _related(
    timeline: Timeline, words: Sequence[Span], direction: Direction
) -> dict[TimelineEvent, float]:
    found: dict[TimelineEvent, float] = {}
    for word in words:
        for event, score in related_events(timeline, word, direction):
            found[event] = max(score, found.get(event, 0))
    return found


def _mentions(timeline: Timeline, word: Span) -> list[Span]:
    """The same word at the same time is the same event: "the outage ... during the outage"."""
    mentions = [word]
    for mention in mentions:
        for event, _ in related_events(timeline, mention, "during"):
            span = Span(event.text, event.start, event.end)
            if stem(span.text) == stem(word.text) and span not in mentions:
                mentions.append(span)
    return mentions


def _fitting(events: Sequence[tuple[TimelineEvent, float]], modality: Modality) -> list[Event]:
    found = [
        _event(Span(event.text, event.start, event.end), score * event.score)
        for event, score in events
        if event.status in _STATUSES[modality] and score * event.score >= _LEAST_SCORE
    ]
    return sorted(found, key=lambda event: event.start)


def _event(word: Span, score: float) -> Event:
    return Event(word.text, word.start, word.end, round(float(score), 4))


def _joined(question: str, words: Sequence[Span]) -> str:
    """The words with spaces between, but "didn't" kept whole."""
    text, end = "", -2
    for word in words:
        gap = question[end : word.start] if word.start - end == 1 else " "
        text, end = text + gap + word.text, word.end
    return text.strip()
