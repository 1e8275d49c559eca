"""Paths through the edges of a timeline, at a cost in line with their number."""

import heapq
from collections.abc import Iterable, Sequence
from itertools import groupby

from closeread.chronology.results import Before, Overlap

_STRONG = 0.85
_HORIZON = 1024  # events


def without_shortcuts(count: int, edges: Iterable[Before], *, ranked: bool = True) -> list[Before]:
    """Drop each edge that two others imply, which leaves the closure of an acyclic graph as it is.

    With `ranked`, stated times never give way to the model, nor its strong edges to weak ones.
    """

    def rank(edge: Before) -> int:
        return 0 if not ranked or edge.basis != "model" else 1 if edge.score >= _STRONG else 2

    later: list[set[int]] = [set() for _ in range(count)]
    earlier: list[set[int]] = [set() for _ in range(count)]
    kept = []
    for _, group in groupby(sorted(edges, key=rank), key=rank):
        fresh = []
        for edge in group:
            if edge.later not in later[edge.earlier]:
                later[edge.earlier].add(edge.later)
                earlier[edge.later].add(edge.earlier)
                fresh.append(edge)
        kept += [edge for edge in fresh if later[edge.earlier].isdisjoint(earlier[edge.later])]
    return sorted(kept, key=lambda edge: (edge.earlier, edge.later))


def reachable(
    edges: Iterable[Before], sources: dict[int, float], *, forward: bool
) -> dict[int, float]:
    """Every event on a path from `sources`, with the weakest score on its strongest path."""
    onward: dict[int, list[tuple[int, float]]] = {}
    for edge in edges:
        start, end = (edge.earlier, edge.later) if forward else (edge.later, edge.earlier)
        onward.setdefault(start, []).append((end, edge.score))
    best: dict[int, float] = {}
    queue = sorted((-score, node) for node, score in sources.items())
    while queue:
        negated, node = heapq.heappop(queue)
        if node not in best:
            best[node] = -negated
            for target, score in onward.get(node, ()):
                if target not in best:
                    heapq.heappush(queue, (max(negated, -score), target))
    return best


def unordered(
    overlaps: Iterable[Overlap], edges: Iterable[Before], order: Sequence[int]
) -> list[Overlap]:
    """The overlaps whose events no path orders. `order` keeps every edge.

    Only paths that keep near the two events in the text are followed, which bounds the cost.
    """
    later: list[list[int]] = [[] for _ in order]
    for edge in edges:
        later[edge.earlier].append(edge.later)
    # For each event, a bit for each of the events round it that it comes before.
    reach = [0] * len(order)
    every = (1 << 2 * _HORIZON + 1) - 1
    for node in reversed(order):
        bits = 1 << _HORIZON
        for target in later[node]:
            if abs(step := target - node) <= _HORIZON:
                bits |= reach[target] << step if step > 0 else reach[target] >> -step
        reach[node] = bits & every

    def precedes(first: int, second: int) -> bool:
        return abs(second - first) <= _HORIZON and bool(
            reach[first] >> _HORIZON + second - first & 1
        )

    return [o for o in overlaps if not precedes(o.a, o.b) and not precedes(o.b, o.a)]
