"""The times that an expression may take its missing parts from, and what it comes to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span
from closeread.timex.context.conventions import Conventions
from closeread.timex.grammar.forms import Event
from closeread.timex.values import Origin, Period

# The ways in which the text round an expression supplies what its words leave out.
ContextRule = Literal[
    "year-of-writing",
    "year-of-story",
    "year-of-later-date",
    "date-told-before",
    "no-year",
    "month-of-story",
    "weekday-of-writing",
    "weekday-of-story",
    "no-week",
    "day-of-story",
    "day-of-log",
    "day-of-writing",
    "no-day",
    "afternoon",
    "past-midnight",
    "before-midnight",
    "same-night",
    "from-today",
    "from-the-title",
    "from-the-story",
    "from-the-subject",
    "from-an-event",
    "from-its-own-words",
]

_DETERMINER = lazy_regex(r"\b(?:the|an?|his|her|their|its|our|my|this|that)\s+")
_SYNONYMS = {"surgery": "operation", "hospitalization": "admission", "hospitalisation": "admission"}
_SYNONYMS |= {"hospital admission": "admission", "hospital stay": "admission"}


@dataclass(frozen=True)
class Anchor:
    period: Period
    span: Span | None = None  # None for a date of writing that the user gave

    @property
    def name(self) -> str:
        """For a reason."""
        return f'"{" ".join(self.span.text.split())}"' if self.span else "the date given"


@dataclass(frozen=True)
class Resolved:
    period: Period | None
    rule: ContextRule | None = None  # None for a time that the words give whole
    source: Anchor | None = None
    reason: str = "the text states it"
    ambiguous: bool = False


@dataclass
class Origins:
    """Gives times that count from the same event the same origin."""

    _known: dict[str, tuple[str, int]] = field(default_factory=dict)
    numbering: Event | None = None  # what "POD 2" or "hospital day 3" last counted from

    def named(self, words: str, at: int, *, whole_days: bool, key: str | None = None) -> Origin:
        """`key` tells apart origins that have no words."""
        key = key or _DETERMINER.sub("", words.lower())
        words, at = self._known.setdefault(_SYNONYMS.get(key, key), (words, at))
        return Origin(words, at, whole_days)


@dataclass(frozen=True, kw_only=True)
class Context:
    conventions: Conventions
    at: int  # the offset of the expression
    tense: int = 0  # PAST_PERFECT, -1 past, 1 future, 0 unknown
    now: Anchor | None = None  # the time of writing
    title: Anchor | None = None  # the day in the title
    told: Anchor | None = None  # the time last told of
    told_ago: int = 0  # how many sentences ago, and more if its paragraph has ended
    last_date: Anchor | None = None  # the story's last time that has a month or a year
    last_date_is_near: bool = False  # in this paragraph, or its heading
    last_date_is_ahead: bool = False  # no date has been told yet, so it is the first to come
    last_weekday: Anchor | None = None  # the last weekday that had no date to go by
    dates: Mapping[tuple[int, int], Anchor] = field(default_factory=dict)  # told, by month and day
    subject: tuple[str, Anchor] | None = None  # the "accident" that a report is about, and its time
    origins: Origins = field(default_factory=Origins)
