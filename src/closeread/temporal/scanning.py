"""The network run over every window of a document, and its outputs joined word by word."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from closeread.arrays import Bools, Floats, Ints, sigmoid, softmax
from closeread.datasets.examples import STATUSES
from closeread.documents.document import Document
from closeread.progress import shown
from closeread.runtime.engine import ASKED, Engine
from closeread.temporal.analysis import Analysis
from closeread.temporal.decision import Decision
from closeread.temporal.encoding import Question, TemporalEncoding, Window
from closeread.text.spans import Span
from closeread.text.tokens import TokenizedText

# A question is padded by its own length alone, so that its neighbours can't change one bit.
_WIDTH_STEP = 32
_MOST_QUESTIONS_A_PASS = 40
_LEAST_EVENT_SCORE = 0.05
_TIME_WORDS = 6
_LEAST_LOCAL_SCORE = 0.03  # A neighbouring window sees less of a word's context than its owner.


@dataclass(kw_only=True)
class Findings:
    """What the network says of one question, for each word of the document."""

    scores: Floats
    chosen: Bools
    anchors: Floats | None = None  # that the word is the event which the question names
    # Over the question's tokens. None for networks without the attention extractor.
    event_attention: Floats | None = None
    relation_attention: Floats | None = None


class Scan:
    def __init__(self, text: str, tokens: TokenizedText, questions: int) -> None:
        count = len(tokens.words)
        self.text, self.tokens = text, tokens
        self.events = np.zeros(count, np.float32)
        self.statuses = np.zeros((count, len(STATUSES)), np.float32)
        self.findings = [
            Findings(scores=np.zeros(count, np.float32), chosen=np.zeros(count, bool))
            for _ in range(questions)
        ]
        self._orders: list[tuple[Ints, Floats]] = []
        self._links: list[dict[str, NDArray[Any]]] = []  # of each window's own events

    def add_words(self, window: Window, outputs: dict[str, Floats]) -> None:
        here, there = _owned(window)
        events = sigmoid(outputs["events"])
        self.events[there] = events[here]
        if "order" in outputs:
            self.statuses[there] = softmax(outputs["statuses"])[here]
            likely = np.flatnonzero(events >= _LEAST_LOCAL_SCORE)
            order = softmax(outputs["order"][np.ix_(likely, likely)])
            self._orders.append((likely + window.first_word, order))
        if "key" in outputs:
            own = here.start + np.flatnonzero(events[here] >= _LEAST_EVENT_SCORE)
            self._links.append(_links(window, outputs, own))

    def add_question(
        self, number: int, window: Window, outputs: dict[str, Floats], row: int, decision: Decision
    ) -> None:
        here, there = _owned(window)
        found = self.findings[number]
        scores = sigmoid(outputs["answers"][row])
        none = float(sigmoid(outputs["no_answer"][row])) if "no_answer" in outputs else None
        found.scores[there] = decision.scores(outputs["answers"][row])[here]
        found.chosen[there] = decision.choose(scores, sigmoid(outputs["events"]), none)[here]
        if "anchors" in outputs:
            if found.anchors is None:
                found.anchors = np.zeros_like(found.scores)
            found.anchors[there] = softmax(outputs["anchors"][row])[1:][here]
        if "event_attention" in outputs and found.event_attention is None:
            found.event_attention = softmax(outputs["event_attention"][row])
            found.relation_attention = softmax(outputs["relation_attention"][row])

    def earliest_first(self, words: list[int]) -> list[int]:
        """By how many of the others each is likely to follow; without an order head, as given."""
        lateness = dict.fromkeys(words, 0.0)
        for likely, order in self._orders:
            among = np.flatnonzero(np.isin(likely, words))
            pairs = order[np.ix_(among, among)]
            later = np.triu(pairs[..., 1] - pairs[..., 0], 1)
            for word, change in zip(likely[among], later.sum(1) - later.sum(0), strict=True):
                lateness[word] += change
        return sorted(words, key=lateness.__getitem__)

    def analysis(self) -> Analysis:
        scores = self.events
        kept = np.flatnonzero(scores >= _LEAST_EVENT_SCORE)
        numbers = np.full(len(scores), -1)
        numbers[kept] = np.arange(len(kept))
        keys, orders = [np.zeros(0, np.int64)], [np.zeros((0, 3), np.float32)]
        for words, order in self._orders:
            first, second = np.triu_indices(len(words), 1)
            i, j = numbers[words[first]], numbers[words[second]]
            both = (i >= 0) & (j >= 0)
            keys.append(i[both] * len(kept) + j[both])
            orders.append(order[first[both], second[both]])
        pairs, places, counts = np.unique(
            np.concatenate(keys), return_inverse=True, return_counts=True
        )
        mean = np.zeros((len(pairs), 3), np.float32)
        np.add.at(mean, places, np.concatenate(orders) / counts[places, None])
        links = self._links[0] if self._links else {}
        return Analysis(
            text=self.text,
            sentences=self.tokens.sentences,
            events=[self.tokens.words[index] for index in kept],
            scores=scores[kept],
            statuses=self.statuses[kept],
            pairs=np.stack(np.divmod(pairs, max(len(kept), 1)), axis=1),
            order=mean,
            **{k: np.concatenate([one[k] for one in self._links]) for k in links},
        )


def _links(window: Window, outputs: dict[str, Floats], events: Ints) -> dict[str, NDArray[Any]]:
    chances = np.pad(softmax(outputs["times"][events])[:, 1:], ((0, 0), (0, _TIME_WORDS)))
    best = np.argsort(-chances, axis=1, kind="stable")[:, :_TIME_WORDS]
    starts = np.array([word.start for word in window.words] + [-1] * _TIME_WORDS, np.int64)
    return {
        "keys": outputs["key"][events],
        "identities": outputs["identities"][events],
        "time_words": starts[best],
        "time_scores": np.take_along_axis(chances, best, axis=1),
    }


def _owned(window: Window) -> tuple[slice, slice]:
    """The window's own words, counted in the window and in the document."""
    start, stop, shift = window.owned.start, window.owned.stop, window.first_word
    return slice(start, stop), slice(start + shift, stop + shift)


@dataclass(frozen=True)
class Scanner:
    engine: Engine
    encoding: TemporalEncoding
    decision: Decision

    def analyse(self, document: Document) -> Analysis:
        return self.scan(document.prose, sentences=document.told_sentences).analysis()

    def scan(
        self, text: str, questions: Sequence[Question] = (), sentences: list[Span] | None = None
    ) -> Scan:
        tokens = self.encoding.vocabulary.tokenize(text, sentences)
        # The graph always takes a question, though nothing about the passage depends on it.
        asked = questions or [self.encoding.question("What")]
        passes = list(self._passes(asked))
        scan = Scan(text, tokens, len(questions))
        for window in shown(self.encoding.windows(tokens), "window"):
            for numbers, width in passes:
                reading = self.encoding.reading(window, [asked[n] for n in numbers], width)
                outputs = self.engine({**reading.inputs(), ASKED: np.array(bool(questions))})
                if numbers is passes[0][0]:
                    scan.add_words(window, outputs)
                for row, number in enumerate(numbers if questions else ()):
                    scan.add_question(number, window, outputs, row, self.decision)
        return scan

    def _passes(self, questions: Sequence[Question]) -> Iterator[tuple[list[int], int]]:
        by_width = defaultdict(list)
        for number, question in enumerate(questions):
            steps = math.ceil((1 + len(question.tokens.ids)) / _WIDTH_STEP)
            by_width[steps * _WIDTH_STEP].append(number)
        size = _MOST_QUESTIONS_A_PASS if self.encoding.shared else 1
        for width, numbers in by_width.items():
            for start in range(0, len(numbers), size):
                yield numbers[start : start + size], width
