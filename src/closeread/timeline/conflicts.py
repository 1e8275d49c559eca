"""Stated times that can't all be true."""

import re
from collections.abc import Sequence
from itertools import pairwise

from closeread.chronology.results import Conflict, TimelineEvent
from closeread.text.words import stem
from closeread.timeline.dating import Dating, Placement

_CONNECTIVE = re.compile(
    r"(?<!the )\b(?:(?P<after>after|following)|before|prior\s+to|ahead\s+of)\s+(?!that)", re.I
)
_OPENS_SEQUEL = re.compile(r"(?:then|after\s+(?:that|this)|afterwards|subsequently|later)\b", re.I)
# A service may restart twice, but an outage begins once.
_ONCE_ONLY = frozenset(map(stem, ["began", "started", "ended", "died", "born", "founded"]))


def find_conflicts(events: Sequence[TimelineEvent], dating: Dating) -> list[Conflict]:
    """`events` are in the order of the text."""
    dated = [
        (event, placement)
        for event in events
        if (placement := dating.placements.get(event.id)) and placement.sure and placement.moment
    ]
    conflicts = list(dating.conflicts)
    for (first, first_time), (second, second_time) in pairwise(dated):
        word, claimed = _claimed_order(dating.flat, first, second, first_time, second_time)
        if claimed and _stated_order(first_time, second_time, dating) == -claimed:
            reason = (
                f'the times of {_described(first)} and {_described(second)} contradict "{word}"'
            )
            conflicts.append(Conflict(events=[first.id, second.id], reason=reason))
    seen: dict[str, tuple[TimelineEvent, Placement]] = {}
    for event, placement in dated:
        key = event.phrase.lower()
        if stem(event.text) in _ONCE_ONLY and key.startswith("the ") and event.status == "happened":
            other, other_time = seen.setdefault(key, (event, placement))
            if _stated_order(other_time, placement, dating):
                reason = f"one event has two times: {_described(other)} and {_described(event)}"
                conflicts.append(Conflict(events=[other.id, event.id], reason=reason))
    return conflicts


def _claimed_order(
    flat: str, first: TimelineEvent, second: TimelineEvent, time: Placement, other: Placement
) -> tuple[str, int]:
    """The words that order two neighbours, and 1 if they put `first` first or -1 if last."""
    if second.id != first.id + 1 or not (_exact(time) and _exact(other)):
        return "", 0
    if first.sentence != second.sentence:
        sequel = _OPENS_SEQUEL.match(second.sentence.text)
        adjacent = second.sentence.start - first.sentence.end <= 2
        return (sequel.group(), 1) if sequel and adjacent else ("", 0)
    fronted = _CONNECTIVE.match(first.sentence.text)
    link = _CONNECTIVE.search(flat, first.end, second.start)
    if link:
        return link.group().strip(), -1 if link["after"] else 1
    if fronted and first.start - first.sentence.start < 40:
        return fronted.group().strip(), 1 if fronted["after"] else -1
    return "", 0


def _exact(placement: Placement) -> bool:
    """Whether the time is spelt out. A reading of "in May" is more likely wrong than the text."""
    time = placement.mention.expression
    numbered = time.clock is not None or bool(time.day or time.year)
    return numbered and time.bound == "at" and placement.direct


def _stated_order(first: Placement, second: Placement, dating: Dating) -> int:
    if not first.moment or not second.moment or first.moment.frame != second.moment.frame:
        return 0
    start, end = first.moment.seconds(dating.conventions.usual_offset)
    other_start, other_end = second.moment.seconds(dating.conventions.usual_offset)
    return 1 if end <= other_start else -1 if other_end <= start else 0


def _described(event: TimelineEvent) -> str:
    return f'"{event.phrase}" ({" ".join(event.time.text.split()) if event.time else "no time"})'
