"""What can be claimed of events. Readers, rules, the network and the user only add claims."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from closeread.chronology.mentions import Mention
from closeread.chronology.results import DatedBy
from closeread.timex.values import Origin, Period, Time

Source = Literal["user", "stated", "inferred", "model"]  # strongest first
SOURCES: tuple[Source, ...] = get_args(Source)


class Point(NamedTuple):
    mention: Mention
    is_end: bool


def start(mention: Mention) -> Point:
    return Point(mention, False)


def end(mention: Mention) -> Point:
    return Point(mention, True)


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class _Claim:
    source: Source
    score: float = 1.0
    evidence: str = ""  # for people: the words or the rule that it rests on
    firm: bool = True  # Other claims arrange the rows, but bound no event's date.


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Order(_Claim):
    earlier: Point
    later: Point


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class At(_Claim):
    """The point lies no earlier than the start of `first`, and no later than the end of `last`."""

    point: Point
    first: Period | None
    last: Period | None
    dated_by: DatedBy
    time: Time | None = None  # the expression that gives it
    follows_correction: bool = False  # that is counted from a date which a correction has set

    @property
    def period(self) -> Period:
        period = self.first or self.last
        if period is None:
            raise ValueError("a claim needs a first or a last period")
        return period


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Lasts(_Claim):
    mention: Mention
    seconds: int
    least: int
    most: int


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Same(_Claim):
    one: Mention
    other: Mention
    despite_dates: bool = False  # so sure that dates which disagree are a dispute


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Distinct(_Claim):
    one: Mention
    other: Mention


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class CountsFrom(_Claim):
    """The mention is the event that the times on an axis such as "POD 2" count from."""

    origin: Origin
    mention: Mention


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Apart(_Claim):
    """The mention is told by itself, and not as a part of the clause around it."""

    mention: Mention


Claim = Order | At | Lasts | Same | Distinct | CountsFrom | Apart


@dataclass(frozen=True, slots=True)
class Rejection:
    claim: Claim
    reason: str
    against: Claim | None = None  # the claim that it contradicts, where it is one alone


def weakness(claim: Claim) -> tuple[bool, int, float]:
    """Sorts the strongest first."""
    return not claim.firm, SOURCES.index(claim.source), -claim.score
