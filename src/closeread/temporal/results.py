"""What the temporal reader returns."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from closeread.report import notebook_frame
from closeread.text.spans import Span

Outcome = Literal["answered", "none", "anchor_not_found", "not_temporal"]


@dataclass(frozen=True)
class Event(Span):
    score: float


@dataclass(frozen=True, kw_only=True)
class Answer:
    question: str
    events: list[Event]  # in the order of the text
    anchor: Span | None  # the event, or the time, in the document that the question names
    relation: str
    outcome: Outcome
    # Offsets into the question: the words that the model took as its event and its relation.
    event_words: list[Span] = field(default_factory=list)
    relation_words: list[Span] = field(default_factory=list)
    other_anchors: list[Span] = field(default_factory=list)  # further events that fit as well
    warnings: list[str] = field(default_factory=list)
    document: str = field(default="", repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "document"}

    def _report_data_(self) -> dict[str, Any]:
        return {"kind": "answer", "documents": [("", self.document)], "answer": self.to_dict()}

    def _repr_html_(self) -> str:
        return notebook_frame([self], title="Answer")
