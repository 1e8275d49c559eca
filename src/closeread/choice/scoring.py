"""What every way of scoring options is given, and gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from closeread.arrays import Floats
from closeread.choice.passages import Passage, Relevance, cut
from closeread.choice.results import Evidence
from closeread.text.tokens import Vocabulary


@dataclass(frozen=True, kw_only=True)
class Request:
    documents: Mapping[str, str]
    question: str
    options: Sequence[str]
    windows: int | None  # how many to read; None leaves it to the scorer
    every_window: bool

    def relevance(self, vocabulary: Vocabulary, size: int) -> Relevance:
        return Relevance(cut(self.documents, vocabulary, size), self.question, self.options)

    def promising(self, relevance: Relevance, usual: int) -> list[Passage]:
        ranked = relevance.ranked()
        return ranked if self.every_window else ranked[: self.windows or usual]


@dataclass(frozen=True, kw_only=True)
class Verdict:
    logits: Floats
    evidence: Evidence
    supported: bool


class Scorer(Protocol):
    def __call__(self, request: Request) -> Verdict: ...
