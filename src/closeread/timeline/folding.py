"""Which events need no row of their own in a table, because another row already names them."""

import re

from closeread.chronology.results import Timeline, TimelineEvent
from closeread.text.spans import Span
from closeread.timeline.layout import flattened
from closeread.timeline.wording import AUXILIARIES, find_nouns

_NEIGHBOURS = (1, -1, 2, -2)
_DEFINITE = ("the", "this")


def folded_into(timeline: Timeline) -> dict[int, int]:
    """From the id of each such event to that of the event whose row stands for it."""
    events = sorted(timeline.events, key=lambda event: event.start)
    spans = [Span(event.text, event.start, event.end) for event in events]
    nouns = find_nouns(flattened(timeline.document), spans)
    hosts: dict[int, int] = {}
    first_mentions: dict[str, TimelineEvent] = {}
    for index, event in enumerate(events):
        if not nouns[index] and event.text.lower() not in AUXILIARIES:
            continue
        verbs = (
            events[other]
            for other in (index + step for step in _NEIGHBOURS)
            if 0 <= other < len(events) and not nouns[other]
            if nouns[index] or events[other].text.lower() not in AUXILIARIES
        )
        host = next((verb for verb in verbs if _holds(verb, event)), None)
        first = first_mentions.setdefault(event.text.lower(), event) if nouns[index] else event
        if host is None and first is not event and _repeats(event, first):
            host = first
        if host:
            hosts[event.id] = host.id
    for event_id, host_id in hosts.items():
        while host_id in hosts:
            host_id = hosts[event_id] = hosts[host_id]
    return hosts


def _holds(verb: TimelineEvent, event: TimelineEvent) -> bool:
    """Whether the verb's row tells all that the event's would."""
    if verb.sentence != event.sentence or event.time not in (None, verb.time):
        return False
    spelt_out = event.status == "negated" and re.match(r"(?i)no |without |denie", event.phrase)
    named = f" {event.phrase.split(' of ')[0]} " in f" {verb.phrase} "
    return named and (_same_standing(verb, event) or bool(spelt_out))


def _repeats(event: TimelineEvent, first: TimelineEvent) -> bool:
    """ "The outage" is one already told of; "a second outage" and "Friday's outage" are not."""
    article, *words = event.phrase.lower().split()
    known = set(words) <= set(first.phrase.lower().split())
    return article in _DEFINITE and known and not event.time and _same_standing(event, first)


def _same_standing(one: TimelineEvent, other: TimelineEvent) -> bool:
    return one.status == other.status or {one.status, other.status} == {"happened", "ongoing"}
