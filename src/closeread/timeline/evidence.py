"""Candidate edges: those that stated times give, and those that the model gives."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from closeread.arrays import Bools, Floats, Ints
from closeread.chronology.results import Before, Overlap
from closeread.timeline.dating import Dating, Placement
from closeread.timeline.moments import STAND_IN_DAY

STATED_SCORE = 0.98
INFERRED_SCORE = 0.9
_COUNTED_SCORE = 0.85
# Two days with hundreds of events each would need an edge for every pair of them.
MOST_STATED_EDGES = 32
_LIKELY_TIME_ODDS = 4.0
_OVERLAP_THRESHOLD = 0.6
_MOST_OVERLAPS = 4
_DAY = 86400


@dataclass(frozen=True)
class _Dated:
    end: float
    start: float
    event: int
    direct: bool


def stated_edges(dating: Dating) -> tuple[list[Before], bool]:
    """Edges whose closure orders the surely dated events, and whether none had to be left out."""
    frames: dict[object, list[_Dated]] = {}
    for event, placement in dating.placements.items():
        if placement.sure and placement.moment:
            start, end = placement.moment.seconds(dating.conventions.usual_offset)
            dated = _Dated(end, start, event, placement.direct)
            frames.setdefault(placement.moment.frame, []).append(dated)
            for frame, shift in _either_way(placement):
                moved = replace(dated, start=start + shift, end=min(end, start + _DAY) + shift)
                frames.setdefault(frame, []).append(moved)
    edges, complete = [], True
    for members in frames.values():
        members.sort(key=lambda dated: dated.end)
        ends = [dated.end for dated in members]
        latest_start = list(accumulate((dated.start for dated in members), max))
        followers: dict[int, list[_Dated]] = {}
        for dated in members:
            if over := bisect_right(ends, dated.start):
                followers.setdefault(over, []).append(dated)
        for over, group in followers.items():
            # Of the events that are over, those that no other of them follows.
            last = members[bisect_right(ends, latest_start[over - 1]) : over]
            last.sort(key=lambda dated: dated.event)
            complete &= len(last) <= MOST_STATED_EDGES
            edges += [_edge(a, b) for b in group for a in _nearest(last, b.event)]
    for earlier, later in dating.links:
        edges.append(Before(earlier=earlier, later=later, score=_COUNTED_SCORE, basis="inferred"))
    return edges, complete


def _either_way(placement: Placement) -> list[tuple[object, float]]:
    """03/04 precedes 09/04 whichever number is the month: dates that share one can be compared.

    Gives a frame for each of the two numbers, and the seconds that put the date in its place there.
    """
    time, moment = placement.mention.expression, placement.moment
    if not (time.numbers and moment and moment.rival) or time.until or time.bound != "at":
        return []
    if moment.open_end:
        return []
    midnight = (moment.day.start - STAND_IN_DAY).total_seconds()
    first, second = time.numbers
    return [
        ((time.year, first, None), second * _DAY - midnight),
        ((time.year, None, second), first * _DAY - midnight),
    ]


def _nearest(ordered: list[_Dated], event: int) -> list[_Dated]:
    middle = bisect_left(ordered, event, key=lambda dated: dated.event)
    first = max(0, min(middle - MOST_STATED_EDGES // 2, len(ordered) - MOST_STATED_EDGES))
    return ordered[first : first + MOST_STATED_EDGES]


def _edge(first: _Dated, second: _Dated) -> Before:
    if first.direct and second.direct:
        return Before(
            earlier=first.event, later=second.event, score=STATED_SCORE, basis="stated_times"
        )
    return Before(earlier=first.event, later=second.event, score=INFERRED_SCORE, basis="inferred")


def model_evidence(
    count: int, pairs: Ints, order: Floats, dating: Dating, threshold: float
) -> tuple[list[Before], list[Overlap]]:
    """The model's verdicts on the pairs that sure times leave open, swayed by likely times."""
    by_time, settled = _order_by_time(count, pairs, dating)
    odds = np.ones_like(order)
    odds[by_time > 0, 0] = odds[by_time < 0, 1] = _LIKELY_TIME_ODDS
    weighed = order * odds
    weighed /= np.maximum(weighed.sum(axis=1, keepdims=True), 1e-9)
    pairs, weighed = pairs[~settled], weighed[~settled]
    scores = weighed[:, :2].max(axis=1)
    directed = np.where(weighed[:, :1] >= weighed[:, 1:2], pairs, pairs[:, ::-1])
    chosen = scores >= threshold
    edges = [
        Before(earlier=earlier, later=later, score=round(score, 3), basis="model")
        for (earlier, later), score in zip(
            directed[chosen].tolist(), scores[chosen].tolist(), strict=True
        )
    ]
    return edges, _overlaps(count, pairs, weighed[:, 2])


def _order_by_time(count: int, pairs: Ints, dating: Dating) -> tuple[Ints, Bools]:
    """For each pair: 1, -1 or 0 as its times order it, and whether they do so for sure."""
    bounds = np.full((count, 2), np.nan)
    axes, frames = np.full((2, count), -1)
    names: dict[object, int] = {}
    for event, placement in dating.placements.items():
        if moment := placement.moment:
            bounds[event] = moment.seconds(dating.conventions.usual_offset)
            axes[event] = names.setdefault(moment.axis, len(names))
            if placement.sure:
                frames[event] = names.setdefault(moment.frame, len(names))
    first, second = pairs.T
    sign = (bounds[first, 1] <= bounds[second, 0]).astype(np.int64)
    sign -= bounds[second, 1] <= bounds[first, 0]
    sign *= axes[first] == axes[second]
    return sign, (sign != 0) & (frames[first] >= 0) & (frames[first] == frames[second])


def _overlaps(count: int, pairs: Ints, scores: Floats) -> list[Overlap]:
    """The likeliest few for each event."""
    taken = [0] * count
    overlaps = []
    likely = np.flatnonzero(scores >= _OVERLAP_THRESHOLD)
    for index in likely[np.argsort(-scores[likely], kind="stable")]:
        a, b = pairs[index].tolist()
        if min(taken[a], taken[b]) < _MOST_OVERLAPS:
            taken[a] += 1
            taken[b] += 1
            overlaps.append(Overlap(a=a, b=b, score=round(float(scores[index]), 3)))
    return sorted(overlaps, key=lambda overlap: (overlap.a, overlap.b))
