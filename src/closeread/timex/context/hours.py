"""Times of day, and the days that they fall on."""

from dataclasses import replace

from closeread.timex.arithmetic import (
    SECONDS,
    day_of,
    days,
    has_dates,
    is_on_a_day,
    length,
    shifted,
)
from closeread.timex.context.anchors import Anchor, Context, ContextRule, Resolved
from closeread.timex.context.clauses import PAST_PERFECT, Clause
from closeread.timex.context.conventions import STAND_IN_YEAR, Conventions
from closeread.timex.context.sentences import Place, Sentence
from closeread.timex.context.story import Story, Told
from closeread.timex.grammar.forms import Expression
from closeread.timex.gregorian import day_number
from closeread.timex.periods import PARTS_OF_DAY
from closeread.timex.values import DAY, HOUR, Origin, Period
from closeread.timex.zones import utc_offset

_NO_DAY = days("clock", 0)
_HALF_A_DAY = 12 * HOUR
# The hour before which a twelve-hour clock, in that part of the day, is past noon or midnight.
_AFTER_NOON = {"lunchtime": 4, "afternoon": 12, "dusk": 12, "evening": 12}


def on_day(time: Expression, day: Period, conventions: Conventions) -> Period:
    """The expression's time of day, or part of the day, on a given day."""
    midnight, clock = day_of(day).start, time.clock
    if clock is None:
        first, last = PARTS_OF_DAY[time.part or ""]
        return Period(day.axis, midnight + first * HOUR, midnight + last * HOUR, "part of day")
    seconds = clock.seconds
    if clock.dial == "12" and time.part:
        seconds %= _HALF_A_DAY
        is_late = time.part == "night" and seconds >= 6 * HOUR
        seconds += _HALF_A_DAY * (is_late or seconds < _AFTER_NOON.get(time.part, 0) * HOUR)
    if time.part == "night" and seconds < 6 * HOUR:
        seconds += DAY  # "Friday night at 1:30"
    start = midnight + seconds
    period = Period(day.axis, start, start + SECONDS[clock.grain], clock.grain)
    offset = zone_offset(clock.zone or conventions.declared_zone, period)
    return replace(period, offset=offset, microsecond=clock.microsecond)


def zone_offset(zone: str | None, period: Period) -> int | None:
    """A zone's offset at that time; in winter, where there is no date."""
    local = period.start if has_dates(period) else day_number(STAND_IN_YEAR, 1, 15) * DAY
    return utc_offset(zone, local) if zone else None


def bare_clock(
    place: Place,
    sentence: Sentence,
    clause: Clause,
    story: Story,
    context: Context,
    time: Expression,
) -> Resolved:
    """A time of day without a day: it takes one from the text before it, and may pass midnight."""
    conventions, aside, now = context.conventions, story.aside, context.now
    logged = story.logged.get(time.clock.seconds) if time.clock else None
    if logged and _refers_back(logged, place, sentence, story):
        return _on(time, logged.anchor, conventions, "day-of-log")
    ambiguous, flashback = False, clause.tense == PAST_PERFECT and clause.aside
    if place != "prose":
        day, previous = _day_of_stamp(time, sentence, story)
    elif aside and is_on_a_day(aside.period) and aside.runs_on(sentence, clause):
        day, previous, flashback = aside, _late_in_day(aside), False
    else:
        day, previous, ambiguous = _day_in_prose(time, sentence, story)
    if day is None:
        if now and length(now.period) <= DAY and not (conventions.is_history and context.last_date):
            return replace(_on(time, now, conventions, "day-of-writing"), ambiguous=ambiguous)
        return Resolved(on_day(time, _NO_DAY, conventions), "no-day", None, "the text gives no day")
    found = replace(_on(time, day.anchor, conventions, "day-of-story"), ambiguous=ambiguous)
    if previous is None:
        return found
    backwards = time.start in conventions.newest_first
    found = _following_on(found, time, previous, place, backwards=backwards, flashback=flashback)
    was_yesterday = now and day_of(previous.period).end == day_of(now.period).start
    if was_yesterday and place == "prose" and not clause.aside:
        # "We paid yesterday at 16:00. The bank confirmed at 08:30" may well mean today.
        return replace(found, ambiguous=ambiguous or _step(found, previous) < -6 * HOUR)
    return found


def _refers_back(logged: Told, place: Place, sentence: Sentence, story: Story) -> bool:
    """Whether a time is one that the log has already given."""
    if place == "prose":
        return not (story.day and story.day.sentence is sentence)
    return (
        logged.sentence.section != sentence.section
        and story.last_stamp is not None
        and (story.last_stamp.sentence.section != sentence.section)
    )


def _step(found: Resolved, previous: Told) -> int:
    own, other = found.period, previous.period
    assert own is not None
    zones = 0 if own.offset is None or other.offset is None else own.offset - other.offset
    return own.start - other.start - zones


def _following_on(
    found: Resolved,
    time: Expression,
    previous: Told,
    place: Place,
    *,
    backwards: bool,
    flashback: bool,
) -> Resolved:
    step = _step(found, previous)
    may_be_pm = time.clock and time.clock.dial == "12" and not (time.part or previous.on_24_hours)
    if may_be_pm and -16 * HOUR < step < -5 * HOUR and not backwards:  # 11:40, then 1:15
        return _moved(found, _HALF_A_DAY, "afternoon", "it is read as after noon")
    # How far the clock must jump before a new day is likelier than a step against the story.
    back = 8 if length(previous.period) > HOUR else 14 if place == "prose" else 6
    if step < -back * HOUR and not (backwards or flashback):
        return _moved(found, DAY, "past-midnight", "the clock has passed midnight")
    ahead = 12 if backwards or flashback else 19 if place == "prose" else 22
    if step > ahead * HOUR:
        return _moved(found, -DAY, "before-midnight", "it lies before the midnight just passed")
    return found


def _on(time: Expression, day: Anchor, conventions: Conventions, rule: ContextRule) -> Resolved:
    period = on_day(time, day.period, conventions)
    return Resolved(period, rule, day, f"its day follows from {day.name}")


def _moved(found: Resolved, seconds: int, rule: ContextRule, reason: str) -> Resolved:
    period = found.period and shifted(found.period, seconds)
    return replace(found, period=period, rule=rule, reason=f"{found.reason}, and {reason}")


def _late_in_day(told: Told) -> Told | None:
    """The time, if one after it may have passed midnight."""
    return told if length(told.period) < _HALF_A_DAY <= told.period.start % DAY else None


def _day_of_stamp(
    time: Expression, sentence: Sentence, story: Story
) -> tuple[Told | None, Told | None]:
    """The day on which a stamp falls, and the stamp on it that came before."""
    last, day = story.last_stamp, story.day
    if last and is_on_a_day(last.period):
        if length(last.period) == DAY:
            return last, None
        ahead = ((time.clock.seconds if time.clock else 0) - last.period.start) % DAY
        if last.sentence.section == sentence.section or ahead < 6 * HOUR:
            return last, last
        # A new section starts the day again, as a chat's log does below a timeline.
        return next(iter(story.logged.values()), last), None
    if day and day.sentence.paragraph >= sentence.paragraph - 2 and day.clause.fronted:
        return day, None
    first = next(iter(story.days.values()), None)
    return _heading(story) or story.first_clock or _title(story) or first, None


def _heading(story: Story) -> Told | None:
    return next((told for _, told in reversed(story.headings) if is_on_a_day(told.period)), None)


def _title(story: Story) -> Told | None:
    return story.title if story.title and is_on_a_day(story.title.period) else None


def _day_in_prose(
    time: Expression, sentence: Sentence, story: Story
) -> tuple[Told | None, Told | None, bool]:
    """The story's day, the time on it that came before, and whether another day fits as well."""
    day, clock = story.day, story.clock
    in_paragraph = day is not None and day.sentence.paragraph == sentence.paragraph
    stamp = story.stamps[-1][1] if story.stamps else None
    if stamp and is_on_a_day(stamp.period) and (day is stamp or not in_paragraph):
        return stamp, stamp if length(stamp.period) < DAY else None, False
    if clock and (day is None or day_of(clock.period) == day_of(day.period)):
        return clock, clock, False
    if clock and day and _resumes(time, sentence, day, clock):
        return clock, clock, False
    if day and in_paragraph:
        return day, _late_in_day(day), False
    if clock and day:
        # Another day was told of since the last time of day, in a paragraph that has ended.
        later = day.period.axis != clock.period.axis or day.period.start > clock.period.start
        near = abs(day.period.start - clock.period.start) < 7 * DAY
        if day.clause.fronted and later:
            return day, None, True
        return clock, clock, day.clause.fronted and near
    if heading := _heading(story):
        return heading, None, False
    just_set = day and day.clause.fronted and day.sentence.paragraph == sentence.paragraph - 1
    if day and (just_set or len(story.days) == 1):
        in_passing = not day.clause.fronted and day.sentence.section != sentence.section
        return day, None, in_passing and story.now is not None
    if title := _title(story):
        return title, None, False
    return (day if day and (day.clause.fronted or not story.now) else None), None, day is not None


def _resumes(time: Expression, sentence: Sentence, day: Told, clock: Told) -> bool:
    """ "It broke at 08:10. It was serviced on Friday. We called at 08:25": Friday was an aside."""
    if isinstance(day.period.axis, Origin) and day.period.start // DAY == 0:
        return True  # "On the morning of the fire" is no new day.
    earlier = day.period.axis != clock.period.axis or day.period.end <= clock.period.start
    step = (time.clock.seconds if time.clock else 0) - clock.period.start % DAY
    in_passing = not day.clause.fronted and sentence is not day.sentence
    return earlier and in_passing and 0 <= step <= 2 * HOUR
