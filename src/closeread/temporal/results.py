"""What the temporal reader returns."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from closeread.documents.document import Quote
from closeread.report import notebook_frame
from closeread.text.spans import Span

Outcome = Literal["answered", "none", "anchor_not_found", "not_temporal", "unknown"]
Kind = Literal["events", "when", "whether", "which_first", "how_long", "fact"]


@dataclass(frozen=True)
class Event(Span):
    score: float
    source: str = ""


@dataclass(frozen=True, kw_only=True)
class Reply:
    """What the text says. Keys that the kind of question has no use for are None."""

    text: str  # one line for people
    evidence: list[Quote]
    earliest: str | None = None  # ISO 8601
    latest: str | None = None
    verdict: bool | None = None
    seconds: int | None = None


@dataclass(frozen=True, kw_only=True)
class Cited:
    """An entry of the chronology, with the place in the text that made it fit."""

    id: str
    text: str
    when: str
    status: str
    quote: Quote


@dataclass(frozen=True, kw_only=True)
class Taken:
    """What an event that the question names was taken to be."""

    words: Span  # of the question
    entry: Cited | None  # None where the text has no such event
    rivals: list[Cited]  # those that fit nearly as well; pass an id as `entry` to take one


@dataclass(frozen=True, kw_only=True)
class Answer:
    """The result of one question. `answer` holds what the text says, and `outcome` if it does."""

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
    kind: Kind = "events"
    answer: Reply | None = None  # where the outcome is "unknown", it says what is known
    taken: list[Taken] = field(default_factory=list)
    entries: list[Cited] = field(default_factory=list)  # that answer "what happened", in order
    document: str = field(default="", repr=False, compare=False)  # the first document's text
    texts: dict[str, str] = field(default_factory=dict, repr=False, compare=False)  # by source

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `ask --json` prints for this question."""
        shown = asdict(self)
        del shown["document"], shown["texts"]
        return shown

    def _report_data_(self) -> dict[str, Any]:
        documents = list(self.texts.items()) or [("", self.document)]
        return {"kind": "answer", "documents": documents, "answer": self.to_dict()}

    def _repr_html_(self) -> str:
        return notebook_frame([self], title="Answer")
