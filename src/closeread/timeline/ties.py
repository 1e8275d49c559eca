"""Which of a sentence's events each of its times belongs to, and whether that is sure."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from closeread.text.spans import Span
from closeread.timeline.expressions import Expression
from closeread.timeline.layout import Line
from closeread.timeline.wording import BREAK, REACH, is_noun, is_past_perfect

_SUBORDINATE = re.compile(
    r"\b(?:after|before|since|until|because|if|unless|although|though|which|who|whom|whose|that"
    r"|following|despite|once|where|having|when|while)\b",
    re.IGNORECASE,
)
_OPENS_ASIDE = r",\s*(?:who|which|whose|after|before|following|when|while|despite)\b"
_RELATIVE = re.compile(rf"{_OPENS_ASIDE}[^,]*,|\([^()]*\)")
_COORDINATED = re.compile(
    r"\b(?:and|then|but)\s+(?:(?:then|was|were|we|he|she|they|I|it)\s+){0,2}$|;[^,;]{0,30}$"
)
_ATTRIBUTIVE = re.compile(r"\b(?:the|an?|his|her|its|their|our)\s+$", re.IGNORECASE)
_INFINITIVE = re.compile(r"\bto\s+(?:be\s+)?$")
_REPORTING = re.compile(r"(?:said|says|told|announced|confirmed|reported|stated|added)$")
_ABOUT_A_TIME = re.compile(
    r"\b(?:for|to|than|with|like|(?:moved|postponed|changed)\s+from)\s+(?:the\s+)?$"
)
_PREPOSITION = re.compile(r"\b(?:until|since|before|after|during)\s+(?:(?:the|about|around)\s+)?$")
_SETTING = re.compile(r"(?:In|At|During|Speaking)\s")  # "In a statement on Monday, he said"
_TAKES_PLACE = re.compile(r"(?:occurr|happen|held|unfolded)|t(?:ook|akes?)\s+place")
_FOR_DOING = re.compile(r"\b(?:for|of)\s+(?:\w+\s+)?\w+ing$")
_PLANNING = re.compile(r"due|set|scheduled|(?:expect|plan|hope|intend)(?:s|n?e?d)?")
_NEARBY = 6  # events on each side of a time


@dataclass(frozen=True)
class Tie:
    event: int  # an index into the sentence's events
    sure: bool


def tie_times(flat: str, line: Line, events: Sequence[Span]) -> list[list[Tie]]:
    """For each of the line's times, its events, the one it most plainly dates first."""
    starts = [event.start for event in events]
    ties = []
    for time in line.times:
        split = bisect_left(starts, time.start)
        left = [
            index
            for index in range(max(0, split - _NEARBY), split)
            if time.start - REACH < events[index].end <= time.start
        ]
        right = [
            index
            for index in range(split, min(len(events), split + _NEARBY))
            if time.end <= events[index].start < time.end + REACH
        ]
        ties.append(_ties(flat, line, time, events, left, right))
    return ties


def main_events(
    flat: str, start: int, events: Sequence[Span], *, flashbacks: bool = False
) -> list[Tie]:
    """The events of the main clause that starts at `start`. Those joined by "and" follow.

    An event in the past perfect lies before the story's time, and counts only with `flashbacks`.
    """
    ties: list[Tie] = []
    position = start
    for index, event in enumerate(events):
        gap = _RELATIVE.sub(" ", flat[position : event.start])
        if (
            event.start < start
            or _inside_aside(gap)
            or (is_past_perfect(flat, event) and not flashbacks)
        ):
            continue
        if _SUBORDINATE.search(gap) or len(gap) > REACH:
            break
        if is_noun(flat, event):
            # A subject such as "the meeting" waits for its verb.
            if len(events) == 1:
                ties.append(Tie(index, True))
            continue
        if not ties or (
            _COORDINATED.search(gap) and not _REPORTING.match(events[ties[0].event].text)
        ):
            ties.append(Tie(index, True))
            position = event.end
    return ties


def _inside_aside(gap: str) -> bool:
    return re.search(rf"{_OPENS_ASIDE}|\([^)]*$", gap) is not None


def _ties(
    flat: str,
    line: Line,
    time: Expression,
    events: Sequence[Span],
    left: list[int],
    right: list[int],
) -> list[Tie]:
    before = flat[max(line.start, time.start - 24) : time.start]
    possessive = re.match(r"['’]s\b", flat[time.end : time.end + 3]) is not None
    if possessive or (_ATTRIBUTIVE.search(before) and not time.decade and not time.part):
        # "Monday's attack", "the 2008 election"
        gap = flat[time.end : events[right[0]].start] if right else ","
        if len(gap.split()) <= 1 + possessive and not BREAK.search(gap):
            return [Tie(right[0], not events[right[0]].text.endswith("ed"))]
        if possessive or not time.season:
            return []
    if (
        right
        and before.endswith(" of ")
        and len(flat[time.end : events[right[0]].start].split()) < 2
    ):
        return [Tie(right[0], False)]  # "convicted of 1994 village massacre"
    # In "ran until Monday" no new clause starts at "until".
    edge = time.start - len(match.group()) if (match := _PREPOSITION.search(before)) else time.start
    clause = [index for index in left if not BREAK.search(flat, events[index].end, edge)]
    if clause:
        ties = _from_the_left(flat, time, events, clause)
        if _ABOUT_A_TIME.search(before) and not is_noun(flat, events[ties[0].event]):
            return []  # "scheduled for Friday" does not date the scheduling
        if (
            len(left) == 1
            and _SETTING.match(flat, line.start)
            and flat[time.end : time.end + 1] == ","
        ):
            following = main_events(flat, time.end, [events[index] for index in right])
            ties += [Tie(right[tie.event], True) for tie in following[:1]]
        return ties
    gap = flat[events[left[-1]].end : time.start] if left else ""
    if (
        left
        and re.fullmatch(r"[^,;]*,?\s*(?:\w+\s+){0,2}|[^,;]*\(", gap)
        and (not right or re.match(r"\s*[.;)]", flat[time.end : time.end + 2]))
    ):
        # "restarted the gateway and the proxy at 10:00", "the restart (10:00)"
        return [Tie(left[-1], not _SUBORDINATE.search(gap))]
    # "At 10:00 it had stopped" looks back from its time; "two days earlier it had stopped" not.
    flashbacks = time.names_day or time.bound == "until"
    following = main_events(flat, time.end, [events[i] for i in right], flashbacks=flashbacks)
    # In "the crash, on Monday, killed two" or "the man who left on Monday said" it looks back.
    fronted = not left or re.search(r"(?:;|\b(?:and|but|then|that))[\s,]+(?:\w+\s+){0,4}$", gap)
    lead = flat[max(line.start, time.start - REACH) : time.start]
    plain = bool(fronted) and (bool(left) or len(lead.split()) <= 4)
    ties = [Tie(right[tie.event], plain and tie.sure) for tie in following]
    return ties or [Tie(index, False) for index in (left[-1:] or right[:1])]


def _from_the_left(
    flat: str, time: Expression, events: Sequence[Span], clause: list[int]
) -> list[Tie]:
    """A time dates the last verb before it, or a noun that it follows at once."""
    verbs = [index for index in clause if not is_noun(flat, events[index])]
    last = clause[-1]
    if not verbs:
        return [Tie(last, True)]
    verb = verbs[-1]
    adjacent = len(flat[events[last].end : time.start].split()) <= 2
    infinitive = _INFINITIVE.search(flat[max(0, events[verb].start - 8) : events[verb].start])
    if len(verbs) > 1 and _FOR_DOING.search(flat, events[verbs[-2]].end, events[verb].end):
        # "Restarted for patching at 09:50" dates the first; "jailed for stealing in 2003", either.
        return [Tie(verbs[-2], time.clock is not None), Tie(verb, False)]
    planned = len(verbs) > 1 and _PLANNING.fullmatch(events[verbs[-2]].text) is not None
    ties = [Tie(verb, len(verbs) == 1 or planned or (adjacent and verb == last) or not infinitive)]
    if verb - 1 in clause and _TAKES_PLACE.match(flat, events[verb].start):
        ties.append(Tie(verb - 1, True))  # "the crash occurred on Monday"
    if last != verb and adjacent:
        ties.append(Tie(last, False))
    ties += [Tie(i, False) for i in verbs[:-1] if not (planned or _REPORTING.match(events[i].text))]
    return ties
