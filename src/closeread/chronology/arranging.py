"""One order for all events that keeps every date and every claim that the solver holds."""

import heapq
import math
from collections.abc import Hashable
from itertools import groupby

from closeread.chronology.claims import Order, start
from closeread.chronology.mentions import Mention
from closeread.chronology.network import HIGH, LOW
from closeread.chronology.sequence import steps
from closeread.chronology.solver import CALENDAR, Event, Solution, dates_it

OFF_CALENDAR = "their times"


def arrange(solution: Solution) -> list[Event]:
    """Earliest first. An event that nothing places goes beside those that it is told with."""
    _link_other_axes(solution)
    network = solution.network
    keys = [(guess, point) for point, guess in enumerate(_guesses(solution))]
    for point in sorted(range(len(keys)), key=network.rank.__getitem__, reverse=True):
        keys[point] = min([keys[point], *(keys[later] for later in network.later[point])])
    waiting = [len(edges) for edges in network.earlier]
    ready = sorted((keys[point], point) for point, count in enumerate(waiting) if not count)
    arranged = []
    while ready:
        _, point = heapq.heappop(ready)
        arranged += [] if point % 2 else [solution.events[point // 2]]
        for later in network.later[point]:
            waiting[later] -= 1
            if not waiting[later]:
                heapq.heappush(ready, (keys[later], later))
    return arranged


def _link_other_axes(solution: Solution) -> None:
    """Times off the calendar can't be sorted with it, so their order becomes edges."""
    members: dict[Hashable, dict[int, None]] = {}
    for event in solution.events:
        for claim in filter(dates_it, event.dates):
            if (axis := solution.axis(claim)) != CALENDAR and axis in solution.flowing:
                members.setdefault(axis, {})[2 * event.number] = None
    bounds = solution.network.bounds
    for axis, held in members.items():
        points = list(held)
        spans = [
            [bound.seconds if (bound := side[point].get(axis)) else None for side in bounds]
            for point in points
        ]
        for a, b in steps(spans)[0]:
            earlier, later = (start(solution.events[points[n] // 2].mentions[0]) for n in (a, b))
            order = Order(earlier=earlier, later=later, source="stated", evidence=OFF_CALENDAR)
            solution.network.order(points[a], points[b], order, set())


def _is_to_come(mention: Mention) -> bool:
    tense = mention.statement.tense if mention.statement else None
    return mention.status == "future" or (mention.status == "uncertain" and tense == "modal")


def _goes_on(mention: Mention) -> bool:
    tense = mention.statement.tense if mention.statement else None
    return mention.status in ("ongoing", "negated") and tense in ("present", "perfect")


def _guesses(solution: Solution) -> list[float]:
    """For each point, a second on the calendar within its bounds."""
    lows, highs = (
        [
            bound.seconds if (bound := bounds.get(CALENDAR)) else none
            for bounds in solution.network.bounds[side]
        ]
        for side, none in ((LOW, -math.inf), (HIGH, math.inf))
    )
    guesses: dict[int, float] = {
        2 * event.number: lows[2 * event.number]
        for event in solution.events
        if lows[2 * event.number] > -math.inf
        and any(dates_it(at) and at.first and solution.axis(at) == CALENDAR for at in event.dates)
    }
    dated = set(guesses)
    mentions = sorted(solution.event_of, key=lambda one: (one.document.source, one.span.start))
    for _, group in groupby(mentions, lambda one: one.document.source):
        told = [(one, 2 * solution.event_of[one].number) for one in group]
        current = next((guesses[point] for _, point in told if point in dated), math.inf)
        past = [guesses[point] for one, point in told if point in dated and not _is_to_come(one)]
        now = max(past, default=math.inf)
        for _, together in groupby(told, lambda pair: pair[0].sentence.start):
            sentence = list(together)
            current = next((guesses[point] for _, point in sentence if point in dated), current)
            for mention, point in sentence:
                guess = math.inf if _is_to_come(mention) else now if _goes_on(mention) else current
                guesses.setdefault(point, max(lows[point], min(guess, highs[point])))
    # An end waits for whatever follows it.
    return [
        guesses[point] if point in guesses else max(lows[point], guesses[point - 1])
        for point in range(len(lows))
    ]
