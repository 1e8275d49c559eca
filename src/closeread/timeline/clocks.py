"""Times of day, and the days that they fall on."""

from dataclasses import dataclass, field, replace
from datetime import timedelta

from closeread.timeline.conventions import Conventions
from closeread.timeline.dates import PAST_PERFECT
from closeread.timeline.expressions import Expression
from closeread.timeline.layout import Line
from closeread.timeline.moments import DAY, STAND_IN_DAY, Moment
from closeread.timeline.telling import Telling
from closeread.timeline.zones import utc_offset

_HOUR = timedelta(hours=1)
_PARTS = {"hours": (0, 6), "morning": (4, 12), "lunchtime": (11, 14), "afternoon": (12, 18)}
_PARTS |= {"evening": (17, 24), "night": (18, 28)}


@dataclass(frozen=True)
class Told:
    """A time, with where and how it was told."""

    moment: Moment
    line: Line
    telling: Telling

    def runs_on(self, line: Line, telling: Telling) -> bool:
        """Whether a later time belongs to this aside, rather than to the story round it."""
        if line.role == "entry" and line is not self.line and self.line.role == "entry":
            return False
        if line is self.line:
            return telling.subordinate or not self.telling.subordinate
        if self.telling.tense > 0:
            return telling.tense >= 0
        both_perfect = self.telling.tense == telling.tense == PAST_PERFECT
        return both_perfect and line.paragraph == self.line.paragraph


@dataclass
class Voice:
    """What holds within one message of a thread, or within the document itself."""

    depth: int
    now: Moment | None
    heading: Moment | None = None
    told: Moment | None = None  # what "the next day" counts from
    told_in: int = -1  # paragraph
    told_since: int = 0  # sentences
    story: Told | None = None  # the last day or time of the story proper
    aside: Told | None = None  # a flashback or a plan since then
    clock: Moment | None = None  # the story's last time of day
    stamps: dict[float, Moment] = field(default_factory=dict)  # of the log so far, by clock
    days: dict[object, Moment] = field(default_factory=dict)  # the story's, so far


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
    time: Expression, line: Line, voice: Voice, conventions: Conventions, telling: Telling
) -> Moment:
    """A time of day without a day: it takes one from the text before it, and may pass midnight."""
    if line.role == "prose" and time.clock in voice.stamps and voice.told_since:
        return on_day(time, voice.stamps[time.clock].day, conventions)  # It refers back to the log.
    aside, flashback = voice.aside, telling.tense == PAST_PERFECT
    if aside and aside.moment.length <= DAY and aside.runs_on(line, telling):
        day, previous, flashback = aside.moment.day, _late_in_day(aside.moment), False
    else:
        day, previous = _day_of_clock(time, line, voice)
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
    was_yesterday = voice.now and previous.day.end == voice.now.day.start
    if was_yesterday and step < -6 * _HOUR and line.role == "prose" and not telling.aside:
        # "We paid yesterday at 16:00. The bank confirmed at 08:30" may well mean today.
        return replace(moment, guess=f"day {line.start}", contested=True)
    return moment


def _day_of_clock(time: Expression, line: Line, voice: Voice) -> tuple[Moment, Moment | None]:
    """The story's day, on which a bare time of day falls, and the time on it that came before."""
    story, clock = voice.story, voice.clock
    if clock and (story is None or clock.day == story.moment.day or line.role != "prose"):
        return clock.day, clock
    if clock and story and _resumes(time, line, story, clock):
        return clock.day, clock
    if story and line.role == "prose" and story.line.paragraph == line.paragraph:
        return story.moment.day, _late_in_day(story.moment)
    guess = f"day {line.start}"
    if clock and story:
        # Another day was told of since the last time of day, in a paragraph that has ended.
        moved_on = story.telling.fronted and story.moment.start > clock.start
        day = story.moment.day if moved_on else clock.day
        return replace(day, guess=day.guess or guess, contested=True), None if moved_on else clock
    if voice.heading and voice.heading.length <= DAY:
        return voice.heading.day, None
    if voice.days:
        first = next(iter(voice.days.values()))
        if len(voice.days) == 1:
            return first, None
        today = voice.now.day if voice.now else None
        likeliest = today if today and today in voice.days.values() else first
        return replace(likeliest, guess=guess, contested=True), None
    if voice.now:
        return voice.now.day, None
    return Moment("today", STAND_IN_DAY, STAND_IN_DAY + DAY, guess=guess), None


def _late_in_day(moment: Moment) -> Moment | None:
    """The moment, if a time after it may have passed midnight."""
    return moment if moment.length < 12 * _HOUR and moment.start.hour >= 12 else None


def _resumes(time: Expression, line: Line, story: Told, clock: Moment) -> bool:
    """ "It broke at 08:10. It was serviced on Friday. We called at 08:25": Friday was an aside."""
    earlier = story.moment.axis != clock.axis or story.moment.end <= clock.start
    step = clock.day.start + timedelta(seconds=time.clock or 0) - clock.start
    in_passing = not story.telling.fronted and line is not story.line
    return earlier and in_passing and timedelta(0) <= step <= 2 * _HOUR
