"""A temporal constraint network: points, what precedes what, and the bounds that follow."""

import heapq
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from closeread.chronology.claims import At, Claim, Order

LOW, HIGH = 0, 1


class Bound(NamedTuple):
    seconds: int
    claim: At  # where it comes from


Bounds = list[dict[Hashable, Bound]]  # for each point, by axis


class Network:
    """Each method takes a constraint if it fits those already held, and else changes nothing.

    Bounds are kept propagated, and a topological order is kept up (Pearce and Kelly 2006), so
    that a constraint which adds nothing new costs next to nothing.
    """

    def __init__(self, count: int) -> None:
        self.later: list[dict[int, Order | None]] = [{} for _ in range(count)]
        self.earlier: list[dict[int, Order | None]] = [{} for _ in range(count)]
        self.bounds: tuple[Bounds, Bounds] = (
            [{} for _ in range(count)],
            [{} for _ in range(count)],
        )
        self.rank = list(range(count))
        # From one end of an event to the other: the least and most seconds that it lies later.
        self._gaps: dict[int, tuple[int, int, int]] = {}
        self._trail: list[tuple[dict[Hashable, Bound], Hashable, Bound | None]] = []
        self.obstacle: Claim | None = None  # what the last refused constraint ran into

    def bound(
        self, point: int, axis: Hashable, low: Bound | None, high: Bound | None, *, flows: bool
    ) -> bool:
        """With `flows`, the bounds pass on to the points before and after."""
        return self._settle(
            all(
                self._tighten(side, point, axis, bound, flows=flows)
                for side, bound in ((LOW, low), (HIGH, high))
                if bound
            )
        )

    def order(self, first: int, second: int, claim: Order | None, flowing: set[Hashable]) -> bool:
        """`flowing` holds the axes whose bounds pass along edges."""
        if second in self.later[first]:
            return True
        lows, highs = self.bounds[LOW][first], self.bounds[HIGH][second]
        for axis, low in lows.items():
            if (high := highs.get(axis)) and low.seconds > high.seconds:
                self.obstacle = low.claim
                return False
        self.obstacle = None
        if self.rank[first] >= self.rank[second] and not self._reorder(first, second):
            return False
        for side, sign, point, bounds in ((LOW, 1, second, lows), (HIGH, -1, first, highs)):
            own = self.bounds[side][point]
            for axis, bound in list(bounds.items()):
                held = own.get(axis)
                if axis not in flowing or (held and sign * (held.seconds - bound.seconds) >= 0):
                    continue
                if not self._tighten(side, point, axis, bound, flows=True):
                    return self._settle(keep=False)
        self.later[first][second] = self.earlier[second][first] = claim
        return self._settle(keep=True)

    def gap(self, first: int, second: int, least: int, most: int, flowing: set[Hashable]) -> bool:
        if first in self._gaps:
            _, held_least, held_most = self._gaps[first]
            return least <= held_most and held_least <= most
        self._gaps[first], self._gaps[second] = (second, least, most), (first, -most, -least)
        fits = all(
            self._tighten(
                side,
                other,
                axis,
                Bound(bound.seconds + shifts[side], bound.claim),
                flows=axis in flowing,
            )
            for point in (first, second)
            for other, *shifts in [self._gaps[point]]
            for side in (LOW, HIGH)
            for axis, bound in list(self.bounds[side][point].items())
        )
        if not self._settle(fits):
            del self._gaps[first], self._gaps[second]
        return fits

    def _settle(self, keep: bool) -> bool:
        while self._trail:
            bounds, axis, old = self._trail.pop()
            if keep:
                self._trail.clear()
            elif old:
                bounds[axis] = old
            else:
                del bounds[axis]
        return keep

    def _tighten(self, side: int, point: int, axis: Hashable, bound: Bound, *, flows: bool) -> bool:
        sign = 1 if side == LOW else -1
        onward = self.later if side == LOW else self.earlier
        pending, crossed = [(point, bound)], set()
        while pending:
            point, bound = pending.pop()
            bounds = self.bounds[side][point]
            held = bounds.get(axis)
            if held and sign * held.seconds >= sign * bound.seconds:
                continue
            opposite = self.bounds[1 - side][point].get(axis)
            if opposite and sign * bound.seconds > sign * opposite.seconds:
                self.obstacle = opposite.claim
                return False
            self._trail.append((bounds, axis, held))
            bounds[axis] = bound
            if flows:
                pending += [(other, bound) for other in onward[point]]
            # Once each: a long event inside a short one would else push the bounds round for ever.
            if point in self._gaps and point not in crossed:
                crossed.add(point)
                other, *shifts = self._gaps[point]
                pending.append((other, Bound(bound.seconds + shifts[side], bound.claim)))
        return True

    def _reorder(self, first: int, second: int) -> bool:
        """Rank `first` under `second`, unless a path leads from `second` to it."""
        rank = self.rank
        ahead = self._within(self.later, second, first)
        if first in ahead:
            return False
        behind = self._within(self.earlier, first, second)
        moved = sorted(behind, key=rank.__getitem__) + sorted(ahead, key=rank.__getitem__)
        for point, place in zip(moved, sorted(rank[one] for one in moved), strict=True):
            rank[point] = place
        return True

    def _within(self, edges: list[dict[int, Order | None]], source: int, limit: int) -> set[int]:
        rank = self.rank
        if limit in edges[source]:
            return {limit}
        low, high = sorted((rank[source], rank[limit]))
        seen, pending = {source}, [source]
        while pending:
            for other in edges[pending.pop()]:
                if low <= rank[other] <= high and other not in seen:
                    if other == limit:
                        return {limit}
                    seen.add(other)
                    pending.append(other)
        return seen

    def reached(self, source: int, *, forward: bool) -> Iterator[tuple[int, float]]:
        """Every point on a path from `source`, with the weakest score on its strongest path."""
        edges = self.later if forward else self.earlier
        queue, seen = [(-1.0, source)], set()
        while queue:
            negated, point = heapq.heappop(queue)
            if point not in seen:
                seen.add(point)
                yield point, -negated
                for other, claim in edges[point].items():
                    if other not in seen:
                        heapq.heappush(queue, (max(negated, -claim.score if claim else -1), other))
