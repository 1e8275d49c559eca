"""The times that an expression may take its missing parts from, and what it comes to."""

import re
from dataclasses import dataclass, field

from closeread.text.spans import Span
from closeread.timex.context.conventions import Conventions
from closeread.timex.values import Origin, Period

_DETERMINER = re.compile(r"\b(?:the|an?|his|her|their|its|our|my|this|that)\s+")
_SYNONYMS = {"surgery": "operation", "hospitalization": "admission", "hospitalisation": "admission"}
_SYNONYMS |= {"hospital admission": "admission", "life": "birth", "hospital stay": "admission"}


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
    rule: str = ""  # none for a time that the words give whole
    source: Anchor | None = None
    reason: str = "the text states it"
    ambiguous: bool = False


@dataclass
class Origins:
    """Gives times that count from the same event the same origin."""

    _known: dict[str, tuple[str, int]] = field(default_factory=dict)
    numbering: str | None = None  # the event that "POD 2" or "hospital day 3" last counted from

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
    told: Anchor | None = None  # the time last told of
    told_ago: int = 0  # how many sentences ago, and more if its paragraph has ended
    last_date: Anchor | None = None  # the story's last time that has a month or a year
    last_date_is_near: bool = False  # in this paragraph, or its heading
    last_date_is_ahead: bool = False  # no date has been told yet, so it is the first to come
    last_weekday: Anchor | None = None  # the last weekday that had no date to go by
    origins: Origins = field(default_factory=Origins)
