"""The typed examples that every data format is read into."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from closeread.documents.document import Document
from closeread.text.spans import Span

Status = Literal["happened", "ongoing", "future", "negated", "uncertain"]
STATUSES: tuple[Status, ...] = get_args(Status)
Direction = Literal["before", "after", "during"]


@dataclass(frozen=True, kw_only=True)
class TemporalQuestion:
    text: str
    # One answer for each person who gave one. Empty when the question is not labelled.
    answers: tuple[tuple[Span, ...], ...] = ()
    cluster: str | None = None
    # The event that the question names: None if unknown, () if the passage has none.
    anchors: tuple[Span, ...] | None = None
    # Words that count as neither right nor wrong in training.
    unsure: tuple[Span, ...] = ()


@dataclass(frozen=True, kw_only=True)
class MarkedEvent:
    """An event with its status and its place on the passage's own time axis."""

    span: Span
    status: Status
    time: tuple[float, float] | None
    vague: bool = False  # at some unknown moment within `time`, rather than throughout it
    names: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Links:
    """What a data set says of some event words. What it leaves out is unknown, not false."""

    # The mentions of each event, single ones included. Words of two groups tell of two events.
    same: tuple[tuple[Span, ...], ...] = ()
    order: tuple[tuple[Span, Span, Direction], ...] = ()  # how the first lies to the second
    # An event word and the time expression that dates it, or None where none does.
    times: tuple[tuple[Span, Span | None], ...] = ()
    key: tuple[tuple[Span, bool], ...] = ()  # whether a chronology should show the event
    statuses: tuple[tuple[Span, Status], ...] = ()


@dataclass(frozen=True, kw_only=True)
class TemporalPassage:
    id: str
    text: str
    questions: tuple[TemporalQuestion, ...] = ()
    events: tuple[Span, ...] | None = None  # None when the events are not labelled
    marked: tuple[MarkedEvent, ...] = ()
    # The units that answers are scored in, where the data set fixes them.
    tokens: tuple[tuple[int, int], ...] | None = None
    links: Links | None = None
    date: str | None = None  # the day of writing, in ISO 8601


@dataclass(frozen=True, kw_only=True)
class ChoiceItem:
    id: str
    passages: tuple[str, ...]
    question: str
    options: tuple[str, ...]
    label: int | None = None


@dataclass(frozen=True, kw_only=True)
class DocumentItem:
    id: str
    text: str
    date: str | None = None
    order: tuple[tuple[Span, Span], ...] | None = None  # gold (earlier, later) pairs
    # Of a file: the same text, with the blocks and pages that the file gives.
    document: Document | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class BadRow:
    """A row that could not be read. It keeps its place, so that the rows around it go on."""

    keys: dict[str, str]  # whatever identifies it: "id", or "passage_id" and "question"
    error: str  # names the file, the place and the cause


Example = TemporalPassage | ChoiceItem | DocumentItem
