"""What a question asks for. Every span is of the question."""

from dataclasses import dataclass
from typing import Literal

from closeread.temporal.questions import Direction, Modality
from closeread.text.spans import Span

Edge = Literal["start", "end"]


@dataclass(frozen=True)
class Phrase:
    """The words that name an event or a time."""

    span: Span
    text: str  # with what it shares with its neighbour: "the first restart" of "the first and ..."
    # What tells it from like events: ("after", "the operation") in "the X-ray after the operation".
    beside: "tuple[Direction, Phrase] | None" = None


@dataclass(frozen=True, kw_only=True)
class Related:
    """The events before, after or during an event or a time; with no anchor, all of them."""

    anchor: Phrase | None = None
    direction: Direction = "during"
    connective: Span | None = None
    modality: Modality = "actual"
    ongoing: bool = False
    only: Literal["first", "last"] | None = None  # "What happened next?" is the first after
    about: Phrase | None = None  # "the nurse" in "What did the nurse do?"


@dataclass(frozen=True, kw_only=True)
class Between:
    ends: tuple[Phrase, Phrase]  # events or times, in either order
    whole: Span  # "between 9 and 10 am", which may be one range of time
    connective: Span
    modality: Modality = "actual"
    about: Phrase | None = None


@dataclass(frozen=True, kw_only=True)
class When:
    asked: Span  # the question, without any lead-in
    event: Phrase
    edge: Edge | None = None  # set where the question asks when it began or ended
    future: bool = False


@dataclass(frozen=True, kw_only=True)
class Whether:
    """Whether an event happened or, given `other`, whether it lies so to that event or time."""

    event: Phrase
    relation: Direction | Literal["same day"] | None = None
    other: Phrase | None = None
    connective: Span | None = None


@dataclass(frozen=True, kw_only=True)
class WhichFirst:
    options: tuple[Phrase, ...]
    last: bool = False


@dataclass(frozen=True, kw_only=True)
class HowLong:
    """The length of `event` or, given `other`, the time from one to the other."""

    asked: Span
    event: Phrase
    other: Phrase | None = None
    connective: Span | None = None


@dataclass(frozen=True, kw_only=True)
class Fact:
    """Who, where, why, how many: answered in the text's own words."""

    asked: Span


Query = Related | Between | When | Whether | WhichFirst | HowLong | Fact
