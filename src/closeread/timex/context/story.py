"""Where the story of a document, or of one message in it, has got to."""

from dataclasses import dataclass, field

from closeread.timex.context.anchors import Anchor
from closeread.timex.context.clauses import PAST_PERFECT, Clause
from closeread.timex.context.layout import Place, Sentence
from closeread.timex.values import Period, Time


@dataclass(frozen=True)
class Told:
    """A time, with where and how it was told."""

    period: Period
    time: Time
    sentence: Sentence
    clause: Clause
    place: Place
    number: int  # of its sentence
    section: int
    on_24_hours: bool = False

    @property
    def anchor(self) -> Anchor:
        return Anchor(self.period, self.time.span)

    def runs_on(self, sentence: Sentence, clause: Clause) -> bool:
        """Whether a later time belongs to this aside, rather than to the story round it."""
        if sentence is self.sentence:
            return clause.subordinate or not self.clause.subordinate
        if sentence.paragraph != self.sentence.paragraph:
            return False
        if self.clause.tense > 0:
            return clause.tense >= 0
        return self.clause.tense == clause.tense == PAST_PERFECT


@dataclass
class Story:
    written: Told | None = None
    now: Anchor | None = None
    title: Told | None = None
    headings: list[tuple[int, Told]] = field(default_factory=list)  # with their levels
    stamps: list[tuple[int, Told]] = field(default_factory=list)  # of the open items, likewise
    last_stamp: Told | None = None  # the next one in a log follows on from it
    told: Told | None = None  # what "the next day" counts from
    reached: Told | None = None  # the last time of the story proper, while it still holds
    day: Told | None = None  # its last day or time of day
    aside: Told | None = None  # a flashback or a plan since then
    clock: Told | None = None  # its last time of day
    first_clock: Told | None = None
    last_date: Told | None = None
    last_weekday: Told | None = None
    logged: dict[int, Told] = field(default_factory=dict)  # the stamps so far, by their clocks
    days: dict[Period, Told] = field(default_factory=dict)  # the story's, so far
