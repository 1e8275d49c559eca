"""How long something lasted, or how long it was from one event to another."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from closeread.chronology.chronology import Chronology
from closeread.chronology.claims import At
from closeread.chronology.results import Entry
from closeread.chronology.solver import CALENDAR
from closeread.documents.document import Quote
from closeread.questions.endings import start_and_end
from closeread.questions.facts import Extracted, extract, extract_at
from closeread.questions.finding import Finder, Found, dated
from closeread.questions.likeness import are_alike
from closeread.questions.matching import Match, Matcher
from closeread.questions.outcomes import Result, not_found, quote_of, unknown
from closeread.questions.queries import HowLong
from closeread.questions.times import time_in
from closeread.temporal.results import Reply
from closeread.text.patterns import lazy_regex
from closeread.timex.grammar.durations import find_durations
from closeread.timex.periods import describe
from closeread.timex.values import DAY, HOUR, MINUTE, Origin, Period

_DISTANCE = lazy_regex(r"\d[\s-]*(?:ft|feet|foot|inch|[ckm]?m\b|\w*met(?:re|er)|yard|mile|page)")
_ROUGH = "about "
_NAMED = 0.25  # the least share of its words
_MONTH, _YEAR = 2_629_746, 31_556_952  # on average
_UNITS = {"year": _YEAR, "month": _MONTH, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}


@dataclass(frozen=True)
class Moment:
    """One reading of when a start or an end is, in the chronology's seconds."""

    axis: Hashable
    period: Period
    shift: int

    @property
    def width(self) -> int:
        return self.period.end - self.period.start


def how_long(query: HowLong, finder: Finder) -> Result:
    found = finder.find_all([query.event, *filter(None, [query.other])])
    if len(found) == 2 and not finder.picked:
        found = list(map(dated, found))
    matches = [one.best for one in found if one.best]
    matcher, question = finder.matcher, query.asked.text
    if len(matches) == 2 and (reply := _gap(matcher.chronology, *matches)):
        if reply.text.startswith(_ROUGH):  # The text's own "for a year" is better than that.
            stated = (
                _stated(matcher.chronology, x) for x in _beside_each(found, question, matcher)
            )
            reply = next(filter(None, stated), reply)
        return Result(reply=reply, found=found)
    if len(found) == 2 and (reply := _counted(matcher, *found) or _counted(matcher, *found[::-1])):
        return Result(reply=reply, found=[one for one in found if one.best])
    if len(found) == len(matches) == 1 and (reply := _own_length(matcher.chronology, matches[0])):
        return Result(reply=reply, found=found)
    # A length from elsewhere in the text is seldom that between two events that are both there.
    extracted = None if finder.picked or len(matches) == 2 else extract(question, matcher)
    for one in chain([extracted], _beside_each(found, question, matcher)):
        if reply := _stated(matcher.chronology, one):
            return Result(reply=reply, found=[one for one in found if one.best])
    if extracted and _DISTANCE.search(extracted.text):  # "How long was the rope?"
        return Result(reply=Reply(text=extracted.text, evidence=[extracted.passage]))
    if len(matches) < len(found):
        return not_found(found)
    both = start_and_end(found[0], matcher) if len(found) == 1 else None
    if both and (reply := _gap(matcher.chronology, *both)):
        return Result(reply=reply, found=[Found(found[0].phrase, match) for match in both])
    lacking = "does not say how long it lasted" if len(found) == 1 else "gives no times to compare"
    return unknown(f"The text {lacking}.", found)


def _beside_each(
    found: Sequence[Found], question: str, matcher: Matcher
) -> Iterator[Extracted | None]:
    """The reader's answer where each event is told, if the other event is named there too."""
    for one in found:
        others = [matcher.index.search(each.phrase.text) for each in found if each is not one]
        if one.best and all(matcher.wording(words, one.best.mention) >= _NAMED for words in others):
            yield extract_at(question, one.best.mention, matcher)


def in_words(seconds: int, grain: int = 1) -> str:
    """In its two largest units, and none finer than `grain` seconds: "2 hours 5 minutes"."""
    units = [(name, size) for name, size in _UNITS.items() if size >= min(grain, _YEAR)]
    if seconds < 100 * DAY and grain <= DAY:  # "45 days" is exact, and "1 month 15 days" is not.
        units = units[2:]
    first = next((n for n, (_, size) in enumerate(units) if size <= seconds), len(units) - 1)
    shown = units[first : first + 2]
    finest = shown[-1][1]
    left = round(seconds / finest)
    parts: list[str] = []
    for name, size in shown:
        count, left = divmod(left, round(size / finest))
        if count or not (parts or left):
            parts.append(f"{count} {name}{'s' * (count != 1)}")
    return " ".join(parts)


def _moments(chronology: Chronology, entry: Entry, *, end: bool = False) -> list[Moment]:
    """The finest on each axis, the calendar's first."""
    solution, event = chronology.solution, chronology.event(entry)

    def moment(claim: At) -> Moment | None:
        if claim.point.is_end != end or not (claim.first and claim.last):
            return None
        if claim.dated_by == "bounded" and not isinstance(claim.period.axis, Origin):
            return None
        period = replace(claim.first, end=claim.last.end)
        shift = solution.shift(period, claim.point.mention.document.source)
        return Moment(solution.axis(claim), period, shift)

    found = sorted(
        filter(None, map(moment, event.dates)), key=lambda m: (m.axis != CALENDAR, m.width)
    )
    return list({one.axis: one for one in reversed(found)}.values())[::-1]


def _sum(ours: Sequence[Moment], theirs: Sequence[Moment], evidence: list[Quote]) -> Reply | None:
    """At the coarser grain of the two: from 3 May 23:00 to "5 May" is 2 days."""
    pairs = [(one, other) for one in ours for other in theirs if one.axis == other.axis]
    if not pairs:
        return None
    pair = min(pairs, key=lambda both: max(one.width for one in both))
    width = max(one.width for one in pair)
    is_counted = isinstance(pair[0].period.axis, Origin)
    if width > DAY:
        places = [one.period.start + one.width // 2 for one in pair]
    elif width == DAY:
        places = [one.period.start // DAY * DAY for one in pair]
    else:
        places = [one.period.start - one.shift + one.width // 2 * (width > HOUR) for one in pair]
    seconds = abs(places[1] - places[0])
    if 2 * seconds < width and width > MINUTE:  # Both lie "in 2019", which says nothing of the gap.
        return None
    grain = next((size for size in _UNITS.values() if size <= width * 1.1), 1)
    length = _ROUGH * (width > MINUTE and width != DAY) + in_words(seconds, grain)
    first, last = (describe(one.period) for one in (pair if places[0] <= places[1] else pair[::-1]))
    shown = (
        ""
        if is_counted and not pair[0].period.start * pair[1].period.start
        else f": from {first} to {last}"
    )
    return Reply(text=length + shown, evidence=evidence, seconds=seconds)


def _gap(chronology: Chronology, one: Match, other: Match) -> Reply | None:
    if one.entry is other.entry:
        return None
    ours, theirs = (_moments(chronology, match.entry) for match in (one, other))
    return _sum(ours, theirs, [quote_of(one), quote_of(other)])


def _counted(matcher: Matcher, one: Found, other: Found) -> Reply | None:
    """Where one is dated "24 hours after the operation", and the other is the operation."""
    if one.best is None:
        return None
    for moment in _moments(matcher.chronology, one.best.entry):
        origin = moment.period.axis
        if isinstance(origin, Origin) and are_alike(origin.words, other.phrase.text):
            text, seconds = describe(moment.period), abs(moment.period.start)
            if moment.width > DAY:  # "A year later" has a wide period round its middle.
                seconds = abs(moment.period.start + moment.width // 2)
            return Reply(text=text, evidence=[quote_of(one.best)], seconds=seconds)
    return None


def _own_length(chronology: Chronology, match: Match) -> Reply | None:
    evidence = [quote_of(match)]
    if length := chronology.event(match.entry).length:
        text = " ".join(length.evidence.split()) or in_words(length.seconds)
        return Reply(text=text, evidence=evidence, seconds=length.seconds)
    starts, ends = (_moments(chronology, match.entry, end=end) for end in (False, True))
    return _sum(starts, ends, evidence)


def _stated(chronology: Chronology, extracted: Extracted | None) -> Reply | None:
    """The reader's words, if they are a length, a range of time or a count from an event."""
    if extracted is None:
        return None
    words, evidence = extracted.words, [extracted.passage]
    times = chronology.evidence.times[words.source]
    for duration in times.durations:
        if duration.span.start < words.end and words.start < duration.span.end:
            text = " ".join(duration.span.text.split())
            return Reply(text=text, evidence=evidence, seconds=duration.seconds)
    time = time_in(chronology, words)
    if time and time.period and time.until and time.relation in ("throughout", "between"):
        starts, ends = (
            [Moment(one.axis, one, one.offset or 0)] for one in (time.period, time.until)
        )
        return _sum(starts, ends, evidence)
    # "Two days later" and "22 min" are lengths too, once a question has asked for one.
    worded = f"for {extracted.text}"
    for duration in find_durations(worded, worded, 0, len(worded)):
        return Reply(text=extracted.text, evidence=evidence, seconds=duration.seconds)
    return None
