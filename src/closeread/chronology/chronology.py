"""A case's chronology: its entries, and what is known of each one's time and order."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from closeread.chronology.arranging import arrange
from closeread.chronology.claims import Claim, Rejection
from closeread.chronology.dating import Dating, date_event, on_calendar
from closeread.chronology.evidence import Evidence
from closeread.chronology.grouping import Group, find_groups
from closeread.chronology.labels import text_of
from closeread.chronology.mentions import Mention
from closeread.chronology.network import HIGH, LOW
from closeread.chronology.quotes import quotes_of
from closeread.chronology.results import Entry
from closeread.chronology.salience import key_groups
from closeread.chronology.solver import Event, dates_it, solve

Relation = Literal["before", "after", "during"]
# Of an order that rests on claims. Under the least, a claim that fails mostly leaves the two events
# overlapping, with the same one starting first: see benchmarks/order_scores.py.
_LEAST_SCORE, _MOST_SCORE = 0.7, 0.95


@dataclass(frozen=True)
class Verdict:
    relation: Relation
    score: float  # 1 where their own dates settle it; else that of the weakest claim it rests on


class Chronology:
    """`claims` and `mentions` are a user's, on top of the `evidence`. No network is run."""

    def __init__(
        self, evidence: Evidence, claims: Sequence[Claim] = (), mentions: Sequence[Mention] = ()
    ) -> None:
        self.evidence = evidence
        self.mentions = [*evidence.mentions, *mentions]  # an event's id is its index here
        self.solution = solve(self.mentions, [*claims, *evidence.claims], evidence.offsets)
        self.events = arrange(self.solution)  # earliest first
        self.ids = {mention: number for number, mention in enumerate(self.mentions)}
        place = {event: number for number, event in enumerate(self.events)}
        groups = sorted(find_groups(self.mentions, self.solution), key=lambda one: place[one.event])
        key = key_groups(groups)
        self.groups: dict[str, Group] = {_id(group): group for group in groups}
        self.datings: dict[str, Dating] = {
            name: date_event(group.event, self.solution) for name, group in self.groups.items()
        }
        self.entries = [
            self._entry(name, group, group in key) for name, group in self.groups.items()
        ]

    @property
    def rejected(self) -> list[Rejection]:
        """The claims that could not hold beside stronger ones, each with its reason."""
        return self.solution.rejected

    @cached_property
    def entry_of(self) -> dict[Mention, Entry]:
        """The entry that covers each mention."""
        return {self.mentions[event]: entry for entry in self.entries for event in entry.events}

    def revise(self, entries: list[Entry]) -> None:
        """Take the same entries with a user's wording and marks."""
        self.entries = entries
        vars(self).pop("entry_of", None)

    def event(self, entry: Entry) -> Event:
        return self.groups[entry.id].event

    def relations(self, event: Event) -> dict[Event, Verdict]:
        """How other events start in relation to `event`: before it, after its end, or within it.

        One that is known to start later, but not whether before the end, is "after". Those whose
        order the text leaves open are left out.
        """
        network, first = self.solution.network, 2 * event.number
        found: dict[Event, Verdict] = {}
        ahead_of_end = dict(network.reached(first + 1, forward=False))
        for forward in (False, True):
            for point, score in network.reached(first, forward=forward):
                within = forward and point in ahead_of_end
                relation: Relation = "during" if within else "after" if forward else "before"
                if point % 2 == 0:
                    score = min(score, ahead_of_end[point]) if within else score
                    score = min(max(score, _LEAST_SCORE), _MOST_SCORE)
                    found[self.solution.events[point // 2]] = Verdict(relation, score)
        for other in self.events:
            if (verdict := self._by_bounds(event, other)) and (
                other not in found or verdict.score > found[other].score
            ):
                found[other] = verdict
        found.pop(event, None)
        return found

    def _by_bounds(self, event: Event, other: Event) -> Verdict | None:
        lows, highs = (self.solution.firm_bounds[side] for side in (LOW, HIGH))

        def precedes(a: int, b: int, *, or_meets: bool = False) -> bool:
            return any(
                axis in lows[b] and high.seconds < lows[b][axis].seconds + 60 * or_meets
                for axis, high in highs[a].items()
            )

        ours, theirs = 2 * event.number, 2 * other.number
        score = 1.0 if all(any(map(dates_it, one.dates)) for one in (event, other)) else 0.75
        if precedes(theirs, ours):
            return Verdict("before", score)
        if precedes(theirs, ours + 1) and precedes(ours, theirs, or_meets=True):
            return Verdict("during", score)
        return Verdict("after", score) if precedes(ours, theirs) else None

    def _entry(self, name: str, group: Group, key: bool) -> Entry:
        dating, best = self.datings[name], group.passages[0]
        shown = [dating.claim.time] if dating.claim else []
        return Entry(
            id=name,
            text=text_of(best, shown),
            key=key,
            status=best.mention.status,
            begins=on_calendar(group.event, dating.begins, self.solution),
            ends=on_calendar(group.event, dating.ends, self.solution, is_end=True),
            when=dating.when,
            dated_by=dating.dated_by,
            disputed=bool(group.event.disputed),
            mentions=quotes_of(group),
            events=sorted(self.ids[mention] for mention in group.covered),
            why=dating.why,
            lasts=dating.lasts,
            guessed=dating.dated_by in (None, "bounded"),
        )


def _id(group: Group) -> str:
    """From its first mention alone, so that other documents can't change it."""
    source, start, end = min(
        (one.mention.document.source, one.mention.span.start, one.mention.span.end)
        for one in group.passages
    )
    return hashlib.sha256(f"{source}\n{start}\n{end}".encode(errors="replace")).hexdigest()[:12]
