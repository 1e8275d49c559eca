"""The time that a question names, and how each entry lies to it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from closeread.chronology.chronology import Chronology, Relation, Verdict
from closeread.chronology.dating import Interval
from closeread.chronology.results import Entry
from closeread.chronology.solver import CALENDAR
from closeread.documents.document import Quote
from closeread.timex.asked import read_asked
from closeread.timex.periods import describe
from closeread.timex.values import DAY, MINUTE, Period, Time

_BOUNDED = 0.75  # how sure the place of an entry is that only its neighbours date


@dataclass(frozen=True)
class Window:
    """The first and the last second of one reading, as the chronology counts them."""

    axis: Hashable
    low: int
    high: int
    period: Period = field(compare=False)


def interval(
    chronology: Chronology, entry: Entry, axis: Hashable, *, end: bool = False
) -> Interval:
    """Where the entry's start or end can lie on `axis`."""
    dating = chronology.datings[entry.id]
    own = dating.ends if end else dating.begins
    if own and own.axis == axis:
        return own
    point = 2 * chronology.event(entry).number + end
    return Interval(axis, *(side[point].get(axis) for side in chronology.solution.firm_bounds))


def day_of(chronology: Chronology, entry: Entry) -> tuple[Hashable, int] | None:
    """The axis and the number of the day on which it starts, if that is known."""
    begins = chronology.datings[entry.id].begins
    if not (begins and begins.low and begins.high):
        return None
    claim = begins.low.claim
    shift = chronology.solution.shift(claim.period, claim.point.mention.document.source)
    first, last = ((bound.seconds + shift) // DAY for bound in (begins.low, begins.high))
    return (begins.axis, first) if first == last else None


@dataclass(frozen=True)
class AskedTime:
    chronology: Chronology
    words: str
    windows: list[Window]  # a time of day has one for each day told

    @classmethod
    def read(cls, words: str, chronology: Chronology) -> "AskedTime | None":
        """None unless `words` are a time and nothing else."""
        windows = []
        for source, times in chronology.evidence.times.items():
            for time in read_asked(words, times):
                if first := time.period:
                    last, shift = time.until or first, chronology.solution.shift(first, source)
                    axis = CALENDAR if first.axis == CALENDAR else (source, first.axis)
                    windows.append(Window(axis, first.start - shift, last.end - 1 - shift, first))
        return cls(chronology, words, list(dict.fromkeys(windows))) if windows else None

    def sides(self) -> dict[str, Verdict]:
        """By entry id, for those that can be compared with it.

        An entry is "during" any of the readings, but "before" or "after" only the likeliest.
        """
        found: dict[str, Verdict] = {}
        for likeliest in self.narrowed().windows:
            windows = sorted(
                (one for one in self.windows if one.axis == likeliest.axis), key=lambda w: w.high
            )
            highs = [window.high for window in windows]
            for entry in self.chronology.entries:
                start = interval(self.chronology, entry, likeliest.axis).high
                place = bisect_left(highs, start.seconds) if start else len(highs)
                nearest = windows[place : place + 1]
                sides = [self._side(entry, window) for window in (likeliest, *nearest)]
                side = "during" if "during" in sides else sides[0]
                if side and (side == "during" or entry.id not in found):
                    found[entry.id] = Verdict(side, _BOUNDED if entry.guessed else 1.0)
        return found

    def narrowed(self) -> "AskedTime":
        """With one reading for each axis: "before 10:00" can't be meant of every day at once."""
        best = {window.axis: window for window in sorted(self.windows, key=self._support)}
        return AskedTime(self.chronology, self.words, list(best.values()))

    def warnings(self) -> list[str]:
        """What `narrowed` chose, where it had a choice."""
        kept = self.narrowed().windows
        chosen = [one for one in kept if any(w.axis == one.axis and w != one for w in self.windows)]
        return [f"{self.words!r} was taken as {describe(one.period)}" for one in chosen]

    def stated(self) -> Quote | None:
        """Where the text gives just this time."""
        periods = {(one.period.axis, one.period.start, one.period.end) for one in self.windows}
        for document in self.chronology.evidence.documents:
            for time in self.chronology.evidence.times[document.source].times:
                own = time.period
                if own and not time.until and (own.axis, own.start, own.end) in periods:
                    return document.quote(time.span.start, time.span.end)
        return None

    @cached_property
    def _starts(self) -> dict[Hashable, list[int]]:
        """Of the entries that have a date of their own, in order on each axis."""
        starts = defaultdict(list)
        for dating in self.chronology.datings.values():
            if dating.claim and dating.begins and dating.begins.low:
                starts[dating.begins.axis].append(dating.begins.low.seconds)
        return {axis: sorted(seconds) for axis, seconds in starts.items()}

    def _support(self, window: Window) -> tuple[int, ...]:
        """How many dated entries lie within it, and how many within half a day."""
        starts = self._starts.get(window.axis, [])
        return tuple(
            bisect_right(starts, window.high + slack) - bisect_left(starts, window.low - slack)
            for slack in (0, DAY // 2)
        )

    def _side(self, entry: Entry, window: Window) -> Relation | None:
        begins = interval(self.chronology, entry, window.axis)
        low = begins.low.seconds if begins.low else float("-inf")
        high = begins.high.seconds if begins.high else float("inf")
        # What is only known to precede an event of 10:00 was before 10:00, though not so for 2019.
        slack = MINUTE * (entry.guessed and window.high - window.low < MINUTE)
        if window.low <= low and high <= window.high:
            return "during"
        if entry.lasts and high <= window.high:
            ends = interval(self.chronology, entry, window.axis, end=True)
            if ends.low and ends.low.seconds >= window.low:
                return "during"
        if high < window.low + slack:
            return "before"
        return "after" if low > window.high - slack else None


def time_in(chronology: Chronology, words: Quote) -> Time | None:
    """The first time expression that the words touch."""
    times = chronology.evidence.times[words.source].times
    return next((t for t in times if t.span.start < words.end and words.start < t.span.end), None)
