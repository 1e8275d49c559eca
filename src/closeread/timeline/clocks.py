"""Times of day, and the days that they fall on."""

from dataclasses import dataclass, field, replace
from datetime import timedelta

from closeread.timeline.conventions import Conventions
from closeread.timeline.expressions import Expression
from closeread.timeline.layout import Line
from closeread.timeline.moments import DAY, STAND_IN_DAY, Moment
from closeread.timeline.zones import utc_offset

_HOUR = timedelta(hours=1)
_PARTS = {"hours": (0, 6), "morning": (4, 12), "lunchtime": (11, 14), "afternoon": (12, 18)}
_PARTS |= {"evening": (17, 24), "night": (18, 28)}


@dataclass
class Voice:
    """What holds within one message of a thread, or within the document itself."""

    depth: int
    now: Moment | None
    heading: Moment | None = None
    told: Moment | None = None
    told_in: int = -1  # paragraph
    told_since: int = 0  # sentences
    clock: Moment | None = None  # the last time of day
    stamps: dict[float, Moment] = field(default_factory=dict)  # of the log so far, by clock
    days: dict[object, Moment] = field(default_factory=dict)  # those told of so far


def on_day(time: Expression, day: Moment, conventions: Conventions) -> Moment:
    if time.clock is None:
        first, last = _PARTS[time.part or ""]
        return day.at(day.start + first * _HOUR, day.start + last * _HOUR)
    start = day.start + timedelta(seconds=time.clock)
    if time.twelve_hour and time.part in ("afternoon", "evening", "night"):
        start += 12 * _HOUR
    if time.part == "night" and (start.hour < 5 or 12 <= start.hour < 17):
        start += DAY if start.hour < 5 else 12 * _HOUR  # "Friday night at 1:30"
    zone = time.zone or conventions.declared_zone
    moment = day.at(start, start + timedelta(seconds=time.precision))
    return replace(moment, offset=utc_offset(zone, start) if zone else None)


def bare_clock(
    time: Expression, line: Line, voice: Voice, conventions: Conventions, *, flashback: bool
) -> Moment:
    """A time of day without a day: it takes one from the text before it, and may pass midnight."""
    if line.role == "prose" and time.clock in voice.stamps and voice.told_since:
        return on_day(time, voice.stamps[time.clock].day, conventions)  # It refers back to the log.
    day, previous = _day_of_clock(line, voice)
    moment = on_day(time, day, conventions)
    if previous is None:
        return moment
    step = timedelta(
        seconds=moment.seconds(conventions.usual_offset)[0]
        - previous.seconds(conventions.usual_offset)[0]
    )
    backwards = time.start in conventions.newest_first
    if time.twelve_hour and step < -5 * _HOUR and previous.start.hour < 20:
        return moment.moved(12 * _HOUR)  # "at 11:40 ... at 1:15"
    # How far the clock must jump before a new day is likelier than a step against the story.
    back = 8 if previous.length > _HOUR else 14 if line.role == "prose" else 12
    if step < -back * _HOUR and not backwards:
        return moment.moved(DAY)
    if step > (12 if backwards or flashback else 19) * _HOUR and previous is not voice.heading:
        return moment.moved(-DAY)
    return moment


def _day_of_clock(line: Line, voice: Voice) -> tuple[Moment, Moment | None]:
    """The day that a bare time of day falls on, and the time on it that came before."""
    told, clock = voice.told, voice.clock
    if told and told.length <= DAY and line.role == "prose" and voice.told_in == line.paragraph:
        if clock and clock.day == told.day:
            return clock.day, clock
        return told.day, told if told.length < 12 * _HOUR and told.start.hour >= 12 else None
    if clock:
        # Days told of since the last time of day leave it open which one this is on.
        sure = line.role != "prose" or told is None or told.length > DAY or told.day == clock.day
        guessed = replace(clock.day, guess=clock.guess or f"day {line.start}")
        return clock.day if sure else guessed, clock
    if voice.heading and voice.heading.length <= DAY:
        return voice.heading.day, None
    if voice.days:
        first = next(iter(voice.days.values()))
        return first if len(voice.days) == 1 else replace(first, guess=f"day {line.start}"), None
    if voice.now:
        return voice.now.day, None
    return Moment("today", STAND_IN_DAY, STAND_IN_DAY + DAY, guess=f"day {line.start}"), None
