"""A chronology as users get it: what `TemporalReader.timeline` returns."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from closeread.datasets.examples import Status
from closeread.documents.document import Quote
from closeread.report import notebook_frame
from closeread.text.spans import Span

Basis = Literal["model", "stated_times", "inferred"]
DatedBy = Literal["stated", "counted", "context", "bounded", "user"]


@dataclass(frozen=True)
class StatedTime(Span):
    # ISO 8601, with an offset where the text gives a zone. None where no date is known.
    earliest: str | None
    latest: str | None
    ambiguous: bool
    source: str = ""


@dataclass(frozen=True, kw_only=True)
class SeenTime(StatedTime):
    events: list[int]  # those that it dates; none if it was not used
    rules: list[str]  # that read it
    reason: str  # what it was counted from, or why it dates nothing
    gives_context: bool = False  # it is the time of writing, or gives another its day or year


@dataclass(frozen=True, kw_only=True)
class TimelineEvent:
    id: int
    text: str
    start: int
    end: int
    score: float  # that it is an event
    phrase: str
    sentence: Span
    status: Status
    time: StatedTime | None
    source: str = ""


@dataclass(frozen=True, kw_only=True)
class Before:
    earlier: int
    later: int
    score: float
    basis: Basis


@dataclass(frozen=True, kw_only=True)
class Overlap:
    a: int
    b: int
    score: float


@dataclass(frozen=True, kw_only=True)
class Conflict:
    events: list[int]
    reason: str


@dataclass(frozen=True)
class Bounds:
    """The first and the last second at which something can lie, in ISO 8601."""

    earliest: str | None
    latest: str | None


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One thing that happened, with every place that tells it."""

    id: str
    text: str
    key: bool
    status: Status
    begins: Bounds | None
    ends: Bounds | None
    when: str
    dated_by: DatedBy | None
    disputed: bool
    mentions: list[Quote]  # the best first
    events: list[int]
    why: str = ""  # it has this date, for people
    lasts: bool = False  # the text gives it an end or a length, so `ends` is no mere bound
    guessed: bool = False  # its place among the rows rests on the model or on the telling alone
    hidden: bool = False  # by a correction
    corrected: list[str] = field(default_factory=list)  # the kinds of correction made to it


@dataclass(frozen=True, kw_only=True)
class DocumentRead:
    source: str
    date: str | None  # the day of writing that was assumed


@dataclass(frozen=True, kw_only=True)
class Timeline:
    """A chronology's `entries`, with the event words, order and times that they rest on.

    `before` has no cycle, and the order of `events` is its transitive closure.
    """

    events: list[TimelineEvent]  # earliest first, as far as known; ids count in the text's order
    before: list[Before]
    overlaps: list[Overlap]
    conflicts: list[Conflict]
    warnings: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)  # earliest first
    times: list[SeenTime] = field(default_factory=list)
    documents: list[DocumentRead] = field(default_factory=list)
    document: str = field(default="", repr=False, compare=False)  # the first document's text
    texts: dict[str, str] = field(default_factory=dict, repr=False, compare=False)  # by source

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `timeline --json` prints."""
        shown = asdict(replace(self, before=[], overlaps=[]))
        del shown["document"], shown["texts"]
        # These are many and flat, and `asdict` would copy each number in them.
        shown["before"] = [dict(vars(edge)) for edge in self.before]
        shown["overlaps"] = [dict(vars(overlap)) for overlap in self.overlaps]
        return shown

    def _report_data_(self) -> dict[str, Any]:
        documents = list((self.texts or {"": self.document}).items())
        # An export may hold only some of the entries, and has no use for the others' conflicts.
        held = {event for entry in self.entries for event in entry.events}
        conflicts = [one for one in self.conflicts if not one.events or held & {*one.events}]
        drawn = replace(self, events=[], before=[], overlaps=[], conflicts=conflicts)
        return {"kind": "timeline", "documents": documents, "timeline": drawn.to_dict()}

    def _repr_html_(self) -> str:
        return notebook_frame(self, title="Timeline")
