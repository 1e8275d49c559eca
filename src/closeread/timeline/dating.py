"""A document's stated times, resolved and tied to its events."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date as Date
from datetime import timedelta

from closeread.chronology.results import Conflict, StatedTime
from closeread.datasets.examples import Status
from closeread.text.spans import Span
from closeread.timeline.conventions import Conventions, find_conventions
from closeread.timeline.expressions import Expression
from closeread.timeline.layout import Line, flattened, read_layout
from closeread.timeline.moments import DAY, Moment, document_date
from closeread.timeline.resolve import Resolver
from closeread.timeline.telling import find_telling
from closeread.timeline.ties import Tie, main_events, tie_times
from closeread.timeline.wording import is_only_late

_MOST_WARNINGS = 5


@dataclass(frozen=True, kw_only=True)
class Mention:
    """A time that the document states."""

    span: Span
    expression: Expression
    moment: Moment | None

    def stated(self) -> StatedTime:
        earliest, latest = self.moment.iso() if self.moment else (None, None)
        ambiguous = bool(
            self.moment and (self.moment.rival or (self.moment.contested and earliest))
        )
        return StatedTime(
            self.span.text, self.span.start, self.span.end, earliest, latest, ambiguous
        )


@dataclass(frozen=True, kw_only=True)
class Placement:
    mention: Mention
    moment: Moment | None  # the mention's, left open for an event that goes on
    sure: bool  # that the time is this event's
    direct: bool  # rather than taken from a heading or counted from another time


@dataclass(frozen=True, kw_only=True)
class Dating:
    flat: str
    conventions: Conventions
    now: Moment | None = None  # the day of writing, given or found
    mentions: list[Mention] = field(default_factory=list)
    placements: dict[int, Placement] = field(default_factory=dict)  # by event
    links: list[tuple[int, int]] = field(default_factory=list)  # earlier, later: "a day later"
    conflicts: list[Conflict] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Events:
    """Those of one sentence."""

    ids: range
    spans: Sequence[Span]
    statuses: Sequence[Status]


def date_events(
    text: str,
    sentences: Sequence[Span],
    events: Sequence[Span],
    statuses: Sequence[Status],
    *,
    date: Date | str | None,
    day_first: bool | None,
) -> Dating:
    """`events` are in the order of the text."""
    now = document_date(date)
    flat = flattened(text)
    lines = read_layout(text, flat, sentences)
    dating = Dating(flat=flat, conventions=find_conventions(flat, lines, day_first))
    resolver = Resolver(dating.conventions, now)
    starts = [event.start for event in events]
    is_diary = sum(line.role == "heading" for line in lines) > 1
    heading: Mention | None = None
    stamp: Mention | None = None  # the time that opens this line of a log
    latest: int | None = None  # the main event of the sentence before
    for line in lines:
        resolver.enter(line)
        ids = range(bisect_left(starts, line.start), bisect_left(starts, line.end))
        own = _Events(ids, events[ids.start : ids.stop], statuses[ids.start : ids.stop])
        mentions = []
        for time, ties in zip(line.times, tie_times(flat, line, own.spans), strict=True):
            if mention := _read(text, dating, resolver, line, own, time, ties):
                mentions.append(mention)
                _link(dating, line, own, time, ties, latest, statuses)
        dating.mentions.extend(mentions)
        if line.opens_line:
            stamp = mentions[0] if mentions and line.role == "entry" else None
        if mentions and line.role == "heading":
            heading = mentions[0]
        main = main_events(flat, line.start, own.spans)
        latest = ids[main[0].event] if main else None
        if not line.times and (above := stamp or (heading if resolver.heading else None)):
            # What an update of 14:40 tells may be hours old; a day's entry is that day's.
            sure = bool(stamp or (is_diary and above.moment and above.moment.length >= DAY))
            past = (t for t in main if own.statuses[t.event] in ("happened", "negated"))
            _place(dating, above, [Tie(tie.event, sure) for tie in past], own, direct=False)
    dating.warnings.extend(_ambiguity_warnings(dating.mentions))
    return replace(dating, now=resolver.now)


def _read(
    text: str,
    dating: Dating,
    resolver: Resolver,
    line: Line,
    own: _Events,
    time: Expression,
    ties: list[Tie],
) -> Mention | None:
    """Resolve one expression and give it to its events."""
    event = own.spans[ties[0].event] if ties else None
    status = own.statuses[ties[0].event] if ties else None
    telling = find_telling(dating.flat, line, time, own.spans, event, status)
    if time.measured and time.sign and telling.tense <= 0:
        return None  # "finished in two hours"
    reading = resolver.read(time, line, telling)
    if reading.moment and event and is_only_late(dating.flat, event, line.start, time.start):
        reading = replace(reading, moment=replace(reading.moment, open_start=False))
    if status == "future":  # "Next week we will add it, and we plan more": the planning is now.
        ties = [t for t in ties if t.event < ties[0].event or own.statuses[t.event] == status]
    span = Span.of(text, time.start, time.end)
    mention = Mention(span=span, expression=time, moment=reading.moment)
    if line.role != "dateline":
        _place(dating, mention, ties, own, direct=not time.narrated)
    if reading.fault:
        reason = f'"{" ".join(span.text.split())}" {reading.fault}'
        dating.conflicts.append(Conflict(events=[own.ids[t.event] for t in ties], reason=reason))
    return mention


def _link(
    dating: Dating,
    line: Line,
    own: _Events,
    time: Expression,
    ties: list[Tie],
    latest: int | None,
    statuses: Sequence[Status],
) -> None:
    """Order the event of "two days later" against the main one before it, dated or not."""
    if not (time.narrated and time.shift and ties and ties[0].sure):
        return
    earlier = main_events(dating.flat, line.start, own.spans[: ties[0].event])
    base, event = own.ids[earlier[0].event] if earlier else latest, own.ids[ties[0].event]
    if base is not None and statuses[base] == statuses[event]:
        dating.links.append((base, event) if time.shift > 0 else (event, base))


def _place(
    dating: Dating, mention: Mention, ties: Sequence[Tie], own: _Events, *, direct: bool
) -> None:
    for tie in ties:
        event, moment = own.ids[tie.event], mention.moment
        if moment and own.statuses[tie.event] == "ongoing" and not moment.open_start:
            moment = replace(moment, open_end=True)
        placement = Placement(mention=mention, moment=moment, sure=tie.sure, direct=direct)
        held = dating.placements.get(event)
        if held is None or _rank(placement) > _rank(held):
            dating.placements[event] = placement


def _rank(placement: Placement) -> tuple[bool, bool, timedelta]:
    moment = placement.moment
    return placement.sure, moment is not None, -moment.length if moment else timedelta(0)


def _ambiguity_warnings(mentions: Sequence[Mention]) -> list[str]:
    unsettled = dict.fromkeys(
        " ".join(m.span.text.split())
        for m in mentions
        if m.expression.numbers and m.moment and m.moment.rival
    )
    if not unsettled:
        return []
    listed = ", ".join(list(unsettled)[:_MOST_WARNINGS])
    more = f" and {len(unsettled) - _MOST_WARNINGS} more" if len(unsettled) > _MOST_WARNINGS else ""
    return [
        f"{listed}{more}: ambiguous, as nothing shows whether the day or the month comes first; "
        "say which with --day-first (day_first in Python)"
    ]
