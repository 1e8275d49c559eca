"""A rule: a name, a pattern, and what a match of it says."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from closeread.timex.grammar.forms import Clock, Days, Expression
from closeread.timex.grammar.vocabulary import FLAGS
from closeread.timex.zones import is_no_zone

_REACH = 48  # characters on each side that a rule may look at
_WIDE = 200  # as many before the spaces of a justified or indented line are closed up
_SPACES = re.compile(r"\s+")


@dataclass(frozen=True, kw_only=True)
class Style:
    """The habits of a document that decide what a bare number is."""

    compact_clocks: bool = False  # it writes 15:57 as 1557
    dotted_clocks: bool = False  # or as 15.57
    early_years: bool = False  # it tells of years before 1900
    slashed_dates: bool = False  # it writes dates like 14/03/24
    is_question: bool = False  # the words are known to be a time, if they can be one


@dataclass(frozen=True)
class Found:
    """A match, with the words of its sentence on either side."""

    name: str
    match: re.Match[str]
    style: Style
    sentence: tuple[int, int]

    def __getitem__(self, group: str) -> str:
        """What a group matched; empty if it took no part, or the pattern has none of that name."""
        return self.match[group] or "" if group in self.match.re.groupindex else ""

    @cached_property
    def before(self) -> str:
        start = self.match.start()
        words = self.match.string[max(self.sentence[0], start - _WIDE) : start]
        return _SPACES.sub(" ", words)[-_REACH:]

    @cached_property
    def after(self) -> str:
        end = self.match.end()
        words = self.match.string[end : min(self.sentence[1], end + _WIDE)]
        return _SPACES.sub(" ", words)[:_REACH]

    def follows(self, pattern: str) -> bool:
        """Whether the words before it end with the pattern."""
        return re.search(rf"(?:{pattern})\s*$", self.before, FLAGS) is not None

    def precedes(self, pattern: str) -> bool:
        """Whether the words after it start with the pattern."""
        return re.match(rf"\s*(?:{pattern})", self.after, FLAGS) is not None

    def says(
        self,
        days: Days | None = None,
        *,
        clock: Clock | None = None,
        part: str | None = None,
        weak: bool = False,
    ) -> Expression:
        start, end = self.match.span()
        return Expression(
            start=start, end=end, rules=(self.name,), days=days, clock=clock, part=part, weak=weak
        )


Read = Callable[[Found], Expression | None]


@dataclass(frozen=True)
class Rule:
    name: str
    source: str
    read: Read
    needs: str  # a pattern that every match holds, so that most sentences are passed over quickly

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        # A match starts a word, but for the "T" of an ISO timestamp.
        return re.compile(rf"(?:\b(?=\w)|(?=T\d))(?:{self.source})", FLAGS)

    def find(self, text: str, start: int, end: int, style: Style) -> Iterator[Expression]:
        """What it reads in the sentence `text[start:end]`."""
        for whole in self.pattern.finditer(text, start, end):
            match: re.Match[str] | None = whole
            if "zone" in self.pattern.groupindex and whole["zone"] and is_no_zone(whole["zone"]):
                match = self.pattern.match(text, whole.start(), whole.start("zone"))
            if match and (read := self.read(Found(self.name, match, style, (start, end)))):
                yield read


class Rules(list[Rule]):
    def add(self, name: str, source: str, needs: str = r"\d") -> Callable[[Read], Read]:
        """Make the decorated function the reader of a new rule."""

        def register(read: Read) -> Read:
            self.append(Rule(name, source, read, needs))
            return read

        return register
