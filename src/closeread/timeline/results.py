"""What `TemporalReader.timeline` returns."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from closeread.datasets.examples import Status
from closeread.text.spans import Span

Basis = Literal["model", "stated_times", "inferred"]


@dataclass(frozen=True)
class StatedTime(Span):
    # ISO 8601, with an offset where the text gives a zone. None where no date is known.
    earliest: str | None
    latest: str | None
    ambiguous: bool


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


@dataclass(frozen=True, kw_only=True)
class Timeline:
    """`before` has no cycle, and order is its transitive closure."""

    events: list[TimelineEvent]  # earliest first, as far as known; ids count in the text's order
    before: list[Before]
    overlaps: list[Overlap]
    conflicts: list[Conflict]
    warnings: list[str] = field(default_factory=list)
    document: str = field(default="", repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "document"}

    def _repr_html_(self) -> str:
        from closeread.report import notebook_frame  # it imports this module

        return notebook_frame(self, title="Timeline")
