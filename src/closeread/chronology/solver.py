"""The solver: it takes claims strongest first, and keeps each one that fits what it holds."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from closeread.chronology.claims import (
    Apart,
    At,
    Claim,
    CountsFrom,
    Distinct,
    Lasts,
    Order,
    Point,
    Rejection,
    Same,
    start,
    weakness,
)
from closeread.chronology.mentions import Mention
from closeread.chronology.network import HIGH, LOW, Bound, Bounds, Network
from closeread.chronology.sequence import steps
from closeread.timex.periods import counted_from
from closeread.timex.values import DAY, Origin, Period

CALENDAR = "calendar"


@dataclass(eq=False)
class Event:
    """One occurrence. Its start is point `2 * number` of the network, and its end the next."""

    number: int
    mentions: list[Mention]
    dates: list[At] = field(default_factory=list)  # those kept, strongest first
    disputed: list[At] = field(default_factory=list)  # dates of its mentions that can't hold too
    length: Lasts | None = None


def dates_it(claim: At) -> bool:
    """Whether it gives the event a time of its own, rather than a mere bound."""
    return claim.dated_by != "bounded"


class Solution:
    """`offsets` has each document's usual zone, by source."""

    def __init__(
        self,
        mentions: Sequence[Mention],
        claims: Iterable[Claim],
        offsets: Mapping[str, int | None],
    ) -> None:
        self.offsets = offsets
        zones = Counter(offset for offset in offsets.values() if offset is not None)
        self._usual_offset = zones.most_common(1)[0][0] if zones else 0
        self.rejected: list[Rejection] = []
        ranked = sorted(claims, key=weakness)
        self.dates = [claim for claim in ranked if isinstance(claim, At)]  # kept or not
        self.apart = {claim.mention for claim in ranked if isinstance(claim, Apart)}
        self.events = self._identify(mentions, ranked)
        self.event_of = {one: event for event in self.events for one in event.mentions}
        self.network = Network(2 * len(self.events))
        self.flowing: set[Hashable] = set()
        for event in self.events:
            self.network.order(2 * event.number, 2 * event.number + 1, None, self.flowing)
        weak = next((n for n, claim in enumerate(ranked) if not claim.firm), len(ranked))
        guessed = next((n for n, one in enumerate(ranked) if one.source == "model"), weak)
        self._take(ranked[:guessed])
        self._count([claim for claim in ranked if isinstance(claim, CountsFrom)])
        self._take(ranked[guessed:weak])
        low, high = ([dict(bounds) for bounds in side] for side in self.network.bounds)
        self.firm_bounds: tuple[Bounds, Bounds] = (low, high)
        self._take(ranked[weak:])

    def point(self, point: Point) -> int:
        return 2 * self.event_of[point.mention].number + point.is_end

    def axis(self, claim: At) -> Hashable:
        """Every axis but the calendar belongs to one document."""
        axis = claim.period.axis
        return CALENDAR if axis == CALENDAR else (claim.point.mention.document.source, axis)

    def shift(self, period: Period, source: str) -> int:
        """What takes the network's seconds to those on the text's own clock."""
        offsets = (period.offset, self.offsets.get(source), self._usual_offset)
        return next(offset for offset in offsets if offset is not None)

    def bounds_of(self, claim: At) -> tuple[Bound | None, Bound | None]:
        """The first and the last second that it allows."""
        source, first, last = claim.point.mention.document.source, claim.first, claim.last
        return (
            Bound(first.start - self.shift(first, source), claim) if first else None,
            Bound(last.end - 1 - self.shift(last, source), claim) if last else None,
        )

    def disagree(self, one: At, other: At) -> bool:
        if one.point.is_end != other.point.is_end or self.axis(one) != self.axis(other):
            return False
        bounds = self.bounds_of(one), self.bounds_of(other)
        return any(
            (low := a[LOW]) and (high := b[HIGH]) and low.seconds > high.seconds
            for a, b in (bounds, bounds[::-1])
        )

    def _identify(self, mentions: Sequence[Mention], ranked: Sequence[Claim]) -> list[Event]:
        groups = {mention: [mention] for mention in mentions}
        # Of each group, by its first mention. Equal dates count once, however often they are told.
        dates: dict[Mention, dict[Hashable, At]] = {mention: {} for mention in mentions}
        for date in filter(dates_it, self.dates):
            dates[date.point.mention][date.point.is_end, self.axis(date), date.first, date.last] = (
                date
            )
        apart: dict[Mention, list[Distinct]] = {}

        def obstacle(claim: Same, one: list[Mention], other: list[Mention]) -> Claim | None:
            for split in (split for mention in one for split in apart.get(mention, ())):
                if groups[split.one] is other or groups[split.other] is other:
                    return split
            if claim.despite_dates or claim.source == "user":
                return None
            ours, theirs = dates[one[0]].values(), dates[other[0]].values()
            return next((a for a in ours for b in theirs if self.disagree(a, b)), None)

        for claim in ranked:
            if not isinstance(claim, Same | Distinct):
                continue
            one, other = sorted((groups[claim.one], groups[claim.other]), key=len)
            if isinstance(claim, Distinct):
                if one is other:
                    self.rejected.append(Rejection(claim, "they were already made one event"))
                for mention in (claim.one, claim.other) if one is not other else ():
                    apart.setdefault(mention, []).append(claim)
            elif one is not other and (against := obstacle(claim, one, other)):
                reason = "their dates differ" if isinstance(against, At) else "they were split"
                self.rejected.append(Rejection(claim, reason, against))
            elif one is not other:
                dates[other[0]] |= dates[one[0]]
                other += one
                groups.update(dict.fromkeys(one, other))
        members: dict[int, list[Mention]] = {}
        for mention in mentions:
            members.setdefault(id(groups[mention]), []).append(mention)
        return [Event(number, group) for number, group in enumerate(members.values())]

    def _take(self, claims: Iterable[Claim]) -> None:
        network = self.network
        for claim in claims:
            if isinstance(claim, Order):
                first, second = self.point(claim.earlier), self.point(claim.later)
                if first // 2 == second // 2:
                    self.rejected.append(Rejection(claim, "they are one event"))
                elif not network.order(first, second, claim, self.flowing):
                    reason = "the dates say otherwise" if network.obstacle else "it makes a circle"
                    self.rejected.append(Rejection(claim, reason, network.obstacle))
            elif isinstance(claim, At):
                self._date(claim)
            elif isinstance(claim, Lasts):
                event = self.event_of[claim.mention]
                first = 2 * event.number
                if network.gap(first, first + 1, claim.least, claim.most, self.flowing):
                    event.length = event.length or claim
                else:
                    self.rejected.append(Rejection(claim, "the dates allow no such length"))

    def _date(self, claim: At) -> None:
        event, axis = self.event_of[claim.point.mention], self.axis(claim)
        flows = not isinstance(claim.period.axis, Origin)
        if flows:
            self.flowing.add(axis)
        if self.network.bound(self.point(claim.point), axis, *self.bounds_of(claim), flows=flows):
            event.dates.append(claim)
            return
        rival = next((at for at in event.dates if dates_it(at) and self.disagree(at, claim)), None)
        if rival and dates_it(claim) and rival.point.mention is not claim.point.mention:
            event.disputed += [claim] if rival.source != "user" else []
        reason = "the event has another date" if rival else "the order of events rules it out"
        self.rejected.append(Rejection(claim, reason, rival or self.network.obstacle))

    def _count(self, origins: Sequence[CountsFrom]) -> None:
        """Order what counts from an event about it, and date it too where that event is dated."""
        members: dict[Hashable, list[At]] = {}
        for date in self.dates:
            members.setdefault(self.axis(date), []).append(date)
        pending = sorted(origins, key=lambda claim: claim.origin.at)
        for _ in range(2):  # An origin may be dated by one that comes later in the text.
            pending = [one for one in pending if not self._translate(one, members)]
        for claim in origins:
            zero = Period(claim.origin, 0, DAY if claim.origin.whole_days else 1, "day")
            at = At(
                point=start(claim.mention),
                first=zero,
                last=zero,
                dated_by="counted",
                source="inferred",
            )
            self.network.bound(
                self.point(at.point), self.axis(at), *self.bounds_of(at), flows=False
            )
            members.setdefault(self.axis(at), []).append(at)
        for claims in members.values():
            if isinstance(claims[0].period.axis, Origin):
                self._take(
                    self._steps([at for at in claims if dates_it(at) and not at.point.is_end])
                )

    def _steps(self, dates: Sequence[At]) -> Iterator[Order]:
        spans = [[bound.seconds if bound else None for bound in self.bounds_of(at)] for at in dates]
        for earlier, later in ((dates[a], dates[b]) for a, b in steps(spans)[0]):
            yield Order(
                earlier=earlier.point,
                later=later.point,
                source="inferred",
                score=0.85,
                evidence=later.evidence or earlier.evidence,
            )

    def _translate(self, claim: CountsFrom, members: Mapping[Hashable, list[At]]) -> bool:
        known = [
            at.first
            for at in self.event_of[claim.mention].dates
            if at.first and at.first == at.last and not at.point.is_end and dates_it(at)
        ]
        known = [period for period in known if not isinstance(period.axis, Origin)]
        if not known:
            return False
        base = min(known, key=lambda period: (period.axis != CALENDAR, period.end - period.start))
        if base.axis != CALENDAR and any(
            one.document is not claim.mention.document
            for one in self.event_of[claim.mention].mentions
        ):
            return False
        counted = [
            replace(
                at,
                first=at.first and counted_from(at.first, base),
                last=at.last and counted_from(at.last, base),
            )
            for at in members.get((claim.mention.document.source, claim.origin), ())
        ]
        self.dates += counted
        self._take(counted)
        return True


def solve(
    mentions: Sequence[Mention], claims: Iterable[Claim], offsets: Mapping[str, int | None]
) -> Solution:
    """Events from `mentions`, placed by as many of the `claims` as can hold together."""
    return Solution(mentions, claims, offsets)
