"""A case's text in short passages, and a cheap search for those that bear on some words."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from closeread.arrays import Floats
from closeread.documents.document import LONGEST_QUOTE, Document, Quote
from closeread.english.lexicon import stems
from closeread.questions.likeness import SYNONYM, Embed, Lexicon, Term, find_terms

_JOIN = "\n\n"
_LONGEST_PASSAGE = 100  # terms
_WHOLE_BLOCKS = ("log", "row", "field", "stamp", "message")  # a speaker or a cell belongs with it
# They say little of which event is meant, and the text is apt to have another word for them.
_LIGHT = stems(
    """get make go take come give put perform receive undergo happen occur start begin hold carry
    conduct develop place become first second third last again time still ever already formally
    finally suddenly actually all any some up out off down back over after before while during until
    through him them us himself herself itself same new team patient many much long anyone anything
    someone something thing"""
)
_LIGHT_WEIGHT = 0.3


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence, a log line or a row."""

    document: Document
    start: int
    end: int
    terms: range

    def quote(self, start: int | None = None, end: int | None = None) -> Quote:
        """All of it, or as much round `start` and `end` as a quote may hold, in whole words."""
        start, end = start or self.start, end or self.start
        if self.end - self.start <= LONGEST_QUOTE:
            return self.document.quote(self.start, self.end)
        spare = LONGEST_QUOTE - (end - start)
        low = max(self.start, start - spare // 2)
        high, text = min(self.end, low + LONGEST_QUOTE), self.document.text
        first = text.find(" ", low, start) if low > self.start else -1
        last = text.rfind(" ", end, high) if high < self.end else -1
        return self.document.quote(first + 1 or low, last if last > 0 else high)


@dataclass(frozen=True)
class Excerpt:
    """Some passages as one text, for a network to read."""

    passages: list[Passage]

    @cached_property
    def texts(self) -> list[str]:
        """Each on one line, at its own offsets, so that only the joins look like breaks."""
        return [
            re.sub(r"\s", " ", one.document.prose[one.start : one.end]) for one in self.passages
        ]

    @property
    def text(self) -> str:
        return _JOIN.join(self.texts)

    def place(self, start: int, end: int) -> tuple[Passage, int, int]:
        """The passage in which a stretch of `text` starts, and its offsets in that document."""
        starts = [0, *accumulate(len(text + _JOIN) for text in self.texts)]
        number = bisect_right(starts, start) - 1
        passage = self.passages[number]
        shift = passage.start - starts[number]
        return passage, start + shift, min(end + shift, passage.end)


@dataclass(frozen=True)
class Search:
    """How a question's content words compare with each term of the case."""

    terms: list[Term]
    weights: Floats  # [terms], summing to 1
    likeness: Floats  # [terms, the case's terms]
    by_passage: Floats  # [terms, passages]: the best likeness in each

    @property
    def scores(self) -> Floats:
        """The share of the question's words that each passage has."""
        scores: Floats = self.weights @ self.by_passage
        return scores


class Index:
    def __init__(self, documents: Sequence[Document], embeddings: Embed | None) -> None:
        self.terms: list[Term] = []
        self.passages: list[Passage] = []
        self._first_terms: dict[str, range] = {}
        for document in documents:
            first = len(self.terms)
            for start, end in _stretches(document):
                terms = find_terms(document.prose, start, end)
                for low in range(0, len(terms), _LONGEST_PASSAGE):
                    some, rest = (
                        terms[low : low + _LONGEST_PASSAGE],
                        low + _LONGEST_PASSAGE < len(terms),
                    )
                    numbers = range(len(self.terms), len(self.terms) + len(some))
                    edges = some[0].span.start if low else start, some[-1].span.end if rest else end
                    self.passages.append(Passage(document, *edges, numbers))
                    self.terms += some
            self._first_terms[document.source] = range(first, len(self.terms))
        self._firsts = [passage.terms.start for passage in self.passages]
        self._starts = [term.span.start for term in self.terms]
        self.lexicon = Lexicon(self.terms, embeddings)

    def term_at(self, source: str, offset: int) -> int | None:
        """The number of the last term that starts no later than `offset`."""
        own = self._first_terms[source]
        number = bisect_right(self._starts, offset, own.start, own.stop) - 1
        return number if number in own else None

    def passage_of(self, term: int) -> int:
        return bisect_right(self._firsts, term) - 1

    def search(self, words: str) -> Search:
        every = find_terms(words)
        particles = {term.particle for term in every}
        terms = [one for n, one in enumerate(every) if one.is_content and n not in particles]
        likeness = np.zeros((len(terms), len(self.terms)), np.float32)
        for row, term in enumerate(terms):
            likeness[row] = self.lexicon.likeness(term)
        for size in (2, 3, 4):
            for low in range(len(terms) - size + 1):  # "load balancer" for the text's "LB"
                initials = "".join(term.span.text[0] for term in terms[low : low + size]).upper()
                rows, places = likeness[low : low + size], self.lexicon.abbreviated(initials)
                rows[:, places] = np.maximum(rows[:, places], SYNONYM)
        for row, term in enumerate(terms):  # "ICU" for the text's "intensive care unit"
            if term.span.text.isupper() and len(term.span.text) > 2:
                for found in self.lexicon.spelled_out(term.span.text):
                    likeness[row, found] = np.maximum(likeness[row, found], SYNONYM)
        by_passage = np.zeros((len(terms), len(self.passages)), np.float32)
        if by_passage.size:
            by_passage = np.maximum.reduceat(likeness, self._firsts, axis=1)
        counts = (by_passage > SYNONYM).sum(1)
        weights = np.array(
            [self._weight(term, count) for term, count in zip(terms, counts, strict=True)],
            np.float32,
        )
        return Search(terms, weights / max(weights.sum(), 1e-6), likeness, by_passage)

    def _weight(self, term: Term, passages: int) -> float:
        return (_LIGHT_WEIGHT if is_light(term) else 1) / math.sqrt(1 + math.log(max(passages, 1)))

    def excerpt(self, ranked: Iterable[int], most_terms: float = math.inf) -> Excerpt:
        """The first of the `ranked` passages that fit, in the order of the text."""
        chosen: list[int] = []
        for number in ranked:
            most_terms -= len(self.passages[number].terms)
            if most_terms < 0 and chosen:
                break
            chosen.append(number)
        return Excerpt([self.passages[number] for number in sorted(chosen)])


def is_light(term: Term) -> bool:
    return term.stem in _LIGHT and term.particle is None


def _stretches(document: Document) -> Iterator[tuple[int, int]]:
    reached = 0
    for block in document.blocks:
        whole = block.kind in _WHOLE_BLOCKS or not block.sentences
        spans = [block] if whole else block.sentences
        for span in spans if block.kind != "furniture" else ():
            if span.start >= reached:
                reached = span.end
                yield span.start, span.end
