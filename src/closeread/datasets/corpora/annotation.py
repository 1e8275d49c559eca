"""One text's labels in terms that all the corpora share, and the `Links` that follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

from closeread.datasets.corpora.ordering import Ordering, Relation
from closeread.datasets.corpora.periods import Period
from closeread.datasets.examples import Links, Status
from closeread.limits import LINKED_MENTIONS
from closeread.text.spans import Span

WRITING = "the moment of writing"


@dataclass(kw_only=True)
class Annotation:
    """Everything goes by the corpus's own ids. Relations may pass through ids without a span."""

    events: dict[str, Span] = field(default_factory=dict)
    times: dict[str, Span] = field(default_factory=dict)  # those that can date an event
    periods: dict[str, Period] = field(default_factory=dict)
    relations: list[tuple[str, Relation, str]] = field(default_factory=list)
    same: list[list[str]] = field(default_factory=list)  # may share members
    dated: list[tuple[str, str]] = field(default_factory=list)  # an event and a time, either way
    undated: set[str] = field(default_factory=set)
    statuses: dict[str, Status] = field(default_factory=dict)

    def ordering(self) -> Ordering:
        """Where labels contradict each other, coreference wins, then dates, then the first."""
        names = {WRITING, *self.events, *self.periods, *(n for group in self.same for n in group)}
        names.update(name for first, _, second in self.relations for name in (first, second))
        LINKED_MENTIONS.check(len(names), "the text")
        ordering = Ordering(sorted(names))
        for group in self.same:
            for name in group[1:]:
                ordering.add(group[0], "simultaneous", name)
        # Neighbours first, so that most other pairs already follow.
        dated = sorted(self.periods, key=lambda name: self.periods[name].start)
        for place, first in reversed(list(enumerate(dated))):
            for second in dated[place + 1 :]:
                precedes = self.periods[first].precedes(self.periods[second])
                if precedes and ordering.direction(first, second) != "before":
                    ordering.add(first, "before", second)
        for relation in self.relations:
            ordering.add(*relation)
        return ordering

    def links(self, ordering: Ordering | None = None) -> Links:
        # Two ids on one word, as in "search-and-rescue", would give it two sets of labels.
        owners = {span: name for name, span in reversed(self.events.items())}
        events = {owners[span]: span for span in sorted(owners, key=lambda span: span.start)}
        groups = [[name for name in events if name in group] for group in joined(self.same)]
        group_of = {name: number for number, group in enumerate(groups) for name in group}
        ordering = ordering or self.ordering()
        return Links(
            same=tuple(tuple(events[name] for name in group) for group in groups if group),
            order=tuple(
                (events[first], events[second], direction)
                for first, second in combinations(events, 2)
                if group_of.get(first, first) != group_of.get(second, second)
                and (direction := ordering.direction(first, second))
            ),
            times=self._times(events),
            statuses=tuple((events[n], self.statuses[n]) for n in events if n in self.statuses),
        )

    def _times(self, events: dict[str, Span]) -> tuple[tuple[Span, Span | None], ...]:
        """Of several expressions that date an event, the nearest."""
        found: dict[str, list[Span]] = {}
        for pair in self.dated:
            for event, time in (pair, pair[::-1]):
                if time in self.times:
                    found.setdefault(event, []).append(self.times[time])
        return tuple(
            (word, min(found.get(name, ()), key=lambda t: abs(t.start - word.start), default=None))
            for name, word in events.items()
            if name in found or name in self.undated
        )


def joined(groups: Iterable[Iterable[str]]) -> list[set[str]]:
    """The groups, with those that share a member made one."""
    found: list[set[str]] = []
    for group in map(set, groups):
        touched = [other for other in found if not other.isdisjoint(group)]
        found = [other for other in found if other.isdisjoint(group)] + [group.union(*touched)]
    return found
