"""Orders of things whose bounds are known, at a cost in line with their number."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

# Two days with hundreds of events each would need a step for every pair of them.
MOST_STEPS = 32


def steps(spans: Sequence[Sequence[float | None]]) -> tuple[list[tuple[int, int]], bool]:
    """Pairs of indices whose closure orders the (first, last) spans, and whether all are there."""
    lows = [-math.inf if span[0] is None else span[0] for span in spans]
    highs = [math.inf if span[1] is None else span[1] for span in spans]
    by_end = sorted(range(len(spans)), key=highs.__getitem__)
    ends = [highs[index] for index in by_end]
    latest_start = list(accumulate((lows[index] for index in by_end), max))
    followers: dict[int, list[int]] = {}
    for index, low in enumerate(lows):
        if over := bisect_left(ends, low):
            followers.setdefault(over, []).append(index)
    pairs, complete = [], True
    for over, group in followers.items():
        # Of those that are over, the ones that no other of them follows.
        last = sorted(by_end[bisect_left(ends, latest_start[over - 1]) : over])
        complete &= len(last) <= MOST_STEPS
        for later in group:
            first = max(0, min(bisect_left(last, later) - MOST_STEPS // 2, len(last) - MOST_STEPS))
            pairs += [(earlier, later) for earlier in last[first : first + MOST_STEPS]]
    return pairs, complete
