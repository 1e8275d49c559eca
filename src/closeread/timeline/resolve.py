"""Reads a document's times in order, keeping track of "now" and of the day being told of."""

from dataclasses import dataclass, replace

from closeread.timeline.clocks import Told, Voice, bare_clock, on_day
from closeread.timeline.conventions import Conventions
from closeread.timeline.dates import Context, named_days, shifted
from closeread.timeline.expressions import Expression
from closeread.timeline.layout import Line
from closeread.timeline.moments import DAY, Moment
from closeread.timeline.telling import Telling

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True)
class Reading:
    moment: Moment | None
    fault: str | None = None  # how the expression contradicts itself or the calendar


class Resolver:
    """Call `enter` for each sentence, then `read` for each of its expressions."""

    def __init__(self, conventions: Conventions, now: Moment | None) -> None:
        self._conventions = conventions
        self._now_is_given = now is not None
        self._voices = [Voice(0, now)]
        self._last_date: Moment | None = None
        self._last_weekday: Moment | None = None

    @property
    def now(self) -> Moment | None:
        """When the document itself was written."""
        return self._voices[0].now

    @property
    def heading(self) -> Moment | None:
        """The time of the heading above, until the text under it turns to another day."""
        voice = self._voices[-1]
        heading, told = voice.heading, voice.told
        if voice.aside:
            told = voice.story.moment if voice.story else heading
        within = (
            heading and told and heading.day.start <= told.start < max(heading.end, heading.day.end)
        )
        return heading if within else None

    def enter(self, line: Line) -> None:
        voices = self._voices
        if line.start == line.end:
            return
        if voices[-1].depth < 0:  # The message under "... wrote:" starts here, quoted or not.
            voices[-1].depth = line.depth
            if line.depth <= voices[-2].depth and len(voices) > 2:
                del voices[-2]
        while voices[-1].depth > line.depth:
            voices.pop()
        voices[-1].told_since += 1
        if line.is_title and line.role == "prose" and line.paragraph != voices[-1].told_in:
            voices[-1].heading = None

    def read(self, time: Expression, line: Line, telling: Telling) -> Reading:
        role = line.role if time is line.times[0] else "prose"
        if telling.sequence and self._voices[-1].story and role == "prose":
            telling = replace(telling, aside=True, subordinate=True)
        is_header = role in ("message", "heading", "dateline")
        context = self._context(line, telling.tense, is_header=is_header)
        if time.narrated:
            context = self._counted_from_story(time, line, telling, context)
        try:
            reading = self._range(time, line, context, telling)
        except (OverflowError, ValueError):
            return Reading(None, "is not on the calendar" if time.day or time.numbers else None)
        if reading.moment and not 100 < reading.moment.start.year <= reading.moment.end.year < 9000:
            reading = Reading(None)  # too near the calendar's ends to count from
        if reading.moment is None:
            if telling.counts:
                self._voices[-1].told = None
            return reading
        self._remember(time, line, reading.moment, telling)
        self._take_role(role, time, reading.moment, line)
        return replace(reading, moment=_bounded(reading.moment, time))

    def _context(self, line: Line, tense: int, *, is_header: bool) -> Context:
        voice = self._voices[-1]
        now = voice.now
        if voice.heading and voice.heading.length <= DAY and not is_header:
            now = voice.heading
        return Context(
            conventions=self._conventions,
            now=self._voices[0].now if is_header and self._voices[0].now else now,
            told=voice.told,
            told_nearby=voice.told_since <= 1 + (voice.told_in == line.paragraph)
            or voice.told is voice.heading,
            last_date=self._last_date,
            last_weekday=self._last_weekday,
            tense=-1 if is_header and line.role == "message" else tense,
        )

    def _counted_from_story(
        self, time: Expression, line: Line, telling: Telling, context: Context
    ) -> Context:
        """ "That evening" skips an aside, and needs no nearby time if the story has one day."""
        voice = self._voices[-1]
        aside, story = voice.aside, voice.story
        same_day = (time.shift == 0 and time.unit == "day") or time.unit in ("minute", "hour")
        if aside and (line is aside.line or aside.runs_on(line, telling)):
            return context
        if story and aside and (same_day or aside.telling.subordinate):
            context = replace(context, told=story.moment)
        only_day = story and context.told is story.moment and len(voice.days) == 1
        return replace(context, told_nearby=True) if only_day and time.shift == 0 else context

    def _range(self, time: Expression, line: Line, context: Context, telling: Telling) -> Reading:
        if time.until is None:
            return self._point(time, line, context, telling)
        opening, closing = _completed(time, time.until), _completed(time.until, time)
        first = self._point(opening, line, context, telling).moment
        if first is None:
            return Reading(None)
        if closing.names_day:
            onwards = replace(context, told=first, told_nearby=True, tense=1)
            if closing.shift is None:
                onwards = replace(onwards, now=first, last_date=None, last_weekday=first)
            last = self._point(closing, line, onwards, telling).moment
        else:
            last = on_day(closing, first.day, self._conventions)
            last = last.moved(DAY) if last.end <= first.start else last
        if last is None or last.axis != first.axis:
            return Reading(replace(first, open_end=True))
        if last.offset is not None and first.offset is not None:
            last = last.moved(first.offset - last.offset)
        if last.end <= first.start:
            return Reading(None, "ends before it starts")
        return Reading(replace(first, end=last.end))

    def _point(self, time: Expression, line: Line, context: Context, telling: Telling) -> Reading:
        if not time.names_day:
            return Reading(bare_clock(time, line, self._voices[-1], self._conventions, telling))
        days = named_days(time, context)
        if days is None:
            return Reading(None)
        timed = (time.clock is not None or time.part) and days.length <= DAY
        return Reading(
            on_day(time, days.day, self._conventions) if timed else days,
            _fault(time, days, context),
        )

    def _remember(self, time: Expression, line: Line, moment: Moment, telling: Telling) -> None:
        voice = self._voices[-1]
        if time.month or time.numbers or time.day:
            self._last_date = moment
        if moment.axis == "week" and time.weekday is not None and telling.counts:
            self._last_weekday = replace(moment, guess="")
        if line.role == "dateline" and time is line.times[0]:
            return
        if telling.counts:
            voice.told, voice.told_in, voice.told_since = moment, line.paragraph, 0
        within = voice.aside and not time.names_day and voice.aside.runs_on(line, telling)
        if within and voice.aside:
            voice.aside = replace(voice.aside, moment=moment, line=line)
            return
        if telling.aside and (time.names_day or voice.clock):
            voice.aside = Told(moment, line, telling)
            return
        voice.aside = None
        if time.clock is not None:
            voice.clock = moment
            if line.role == "entry":
                voice.stamps[time.clock] = moment
        elif line.role in ("heading", "entry") and time is line.times[0]:
            voice.clock = voice.story = None
            voice.days, voice.stamps = {}, {}
        if moment.length <= DAY:
            voice.story = Told(moment, line, telling)
            voice.days.setdefault((moment.axis, moment.day.start), moment.day)

    def _take_role(self, role: str, time: Expression, moment: Moment, line: Line) -> None:
        voice = self._voices[-1]
        says_today = time.shift == 0 and time.unit == "day" and time.day and not time.narrated
        is_own_date = role == "dateline" or (says_today and voice.now is None)
        if role == "message" and line.depth == 0 and line.paragraph <= 1 and voice.told_in <= 1:
            is_own_date = voice.now is None and len(self._voices) == 1 and len(voice.days) == 1
        if is_own_date and not (self._now_is_given and len(self._voices) == 1):
            voice.now = moment
        if role == "message":
            self._voices.append(Voice(-1, moment))
        elif role == "heading":
            voice.heading = moment


def _completed(time: Expression, other: Expression) -> Expression:
    """One end of a range, with what only the other end spells out: "9:00 to 10:30 UTC on 3 May"."""
    time = replace(time, until=None, zone=time.zone or other.zone)
    if time.start > other.start:
        return time
    if not time.names_day:
        afternoon = time.twelve_hour and (other.clock or 0) >= (time.clock or 0) + 12 * 3600
        clock = (time.clock or 0) + 12 * 3600 * afternoon
        return replace(other, start=time.start, clock=clock, zone=time.zone)
    if time.month and other.month and other.year and not time.year:
        return replace(time, year=other.year - (time.month > other.month))
    return time


def _bounded(moment: Moment, time: Expression) -> Moment:
    if time.bound in ("since", "after"):
        return replace(moment, open_end=True)
    return replace(moment, open_start=True) if time.bound in ("until", "before") else moment


def _fault(time: Expression, days: Moment, context: Context) -> str | None:
    if not (time.day or time.numbers) or days.rival or days.length > DAY:
        return None
    now = context.now if context.now and context.now.axis == "calendar" else None
    year_is_known = time.year or (now and time.month and abs(days.start - now.start) < 30 * DAY)
    if time.weekday is not None and year_is_known and days.start.weekday() != time.weekday:
        return f"names a {_WEEKDAYS[days.start.weekday()]}"
    if time.shift is not None and time.unit == "day" and not time.rough:
        counted = shifted(time, context)
        comparable = counted is not None and counted.frame == days.frame
        if counted and comparable and not counted.start <= days.start < counted.end:
            return (
                f"does not add up: the count is {abs((counted.start - days.start).days)} day(s) out"
            )
    return None
