"""Times of day, and the days that they fall on."""

from dataclasses import replace

from closeread.timex.arithmetic import SECONDS, day_of, days, length, shifted
from closeread.timex.context.anchors import Anchor, Context, Resolved
from closeread.timex.context.clauses import PAST_PERFECT, Clause
from closeread.timex.context.conventions import STAND_IN_YEAR, Conventions
from closeread.timex.context.layout import Place, Sentence
from closeread.timex.context.story import Story, Told
from closeread.timex.grammar.forms import Expression
from closeread.timex.gregorian import day_number
from closeread.timex.periods import PARTS_OF_DAY
from closeread.timex.values import DAY, HOUR, Origin, Period
from closeread.timex.zones import utc_offset

_NO_DAY = days("clock", 0)
_HALF_A_DAY = 12 * HOUR


def on_day(time: Expression, day: Period, conventions: Conventions) -> Period:
    """The expression's time of day, or part of the day, on a given day."""
    midnight, clock = day_of(day).start, time.clock
    if clock is None:
        first, last = PARTS_OF_DAY[time.part or ""]
        return Period(day.axis, midnight + first * HOUR, midnight + last * HOUR, "part of day")
    seconds = clock.seconds
    if clock.dial == "12" and time.part:
        late = time.part in ("afternoon", "dusk", "evening") or (
            time.part == "lunchtime" and seconds < 4 * HOUR
        )
        seconds %= _HALF_A_DAY if time.part != "lunchtime" else DAY
        seconds += _HALF_A_DAY * (late or (time.part == "night" and seconds >= 5 * HOUR))
    if time.part == "night" and seconds < 6 * HOUR:
        seconds += DAY  # "Friday night at 1:30"
    start = midnight + seconds
    period = Period(day.axis, start, start + SECONDS[clock.grain], clock.grain)
    offset = zone_offset(clock.zone or conventions.declared_zone, period)
    return replace(period, offset=offset, microsecond=clock.microsecond)


def zone_offset(zone: str | None, period: Period) -> int | None:
    """A zone's offset at that time; in winter, where there is no date."""
    dated = period.axis in ("calendar", "yearless")
    local = period.start if dated else day_number(STAND_IN_YEAR, 1, 15) * DAY
    return utc_offset(zone, local) if zone else None


def bare_clock(
    time: Expression,
    place: Place,
    sentence: Sentence,
    clause: Clause,
    story: Story,
    context: Context,
) -> Resolved:
    """A time of day without a day: it takes one from the text before it, and may pass midnight."""
    conventions = context.conventions
    logged = story.logged.get(time.clock.seconds) if time.clock and place == "prose" else None
    if logged and not (story.day and story.day.sentence is sentence):
        return _on(time, logged.anchor, conventions, "day-of-log")  # It refers back to the log.
    aside, ambiguous = story.aside, False
    flashback = clause.tense == PAST_PERFECT and clause.aside
    if place != "prose":
        day, previous = _day_of_stamp(story, sentence)
    elif aside and _is_a_day(aside.period) and aside.runs_on(sentence, clause):
        day, previous, flashback = aside, _late_in_day(aside), False
    else:
        day, previous, ambiguous = _day_in_prose(time, sentence, story)
    if day is None:
        if context.now and length(context.now.period) <= DAY and not _is_long_ago(context):
            return _on(time, context.now, conventions, "day-of-writing")
        return Resolved(on_day(time, _NO_DAY, conventions), "no-day", None, "the text gives no day")
    found = replace(_on(time, day.anchor, conventions, "day-of-story"), ambiguous=ambiguous)
    if previous is None or found.period is None:
        return found
    step = found.period.start - previous.period.start
    if found.period.offset is not None and previous.period.offset is not None:
        step -= found.period.offset - previous.period.offset
    backwards = time.start in conventions.newest_first
    may_be_pm = (
        time.clock and time.clock.dial == "12" and not time.part and not previous.on_24_hours
    )
    if may_be_pm and step < -5 * HOUR and step + _HALF_A_DAY > -4 * HOUR and not backwards:
        return _moved(found, _HALF_A_DAY, "afternoon", "it is read as after noon")  # 11:40, 1:15
    # How far the clock must jump before a new day is likelier than a step against the story.
    back = 8 if length(previous.period) > HOUR else 14 if place == "prose" else 6
    if step < -back * HOUR and not backwards and not flashback:
        return _moved(found, DAY, "past-midnight", "the clock has passed midnight")
    ahead = 12 if backwards or flashback else 19 if place == "prose" else 22
    if step > ahead * HOUR:
        return _moved(found, -DAY, "before-midnight", "it lies before the midnight just passed")
    was_yesterday = context.now and day_of(previous.period).end == day_of(context.now.period).start
    if was_yesterday and step < -6 * HOUR and place == "prose" and not clause.aside:
        # "We paid yesterday at 16:00. The bank confirmed at 08:30" may well mean today.
        return replace(found, ambiguous=True)
    return found


def _on(time: Expression, day: Anchor, conventions: Conventions, rule: str) -> Resolved:
    return Resolved(
        on_day(time, day.period, conventions), rule, day, f"its day follows from {day.name}"
    )


def _moved(found: Resolved, seconds: int, rule: str, reason: str) -> Resolved:
    assert found.period is not None
    return replace(
        found,
        period=shifted(found.period, seconds),
        rule=rule,
        reason=f"{found.reason}, and {reason}",
    )


def _is_a_day(period: Period) -> bool:
    return length(period) <= DAY and not (
        isinstance(period.axis, Origin) and not period.axis.whole_days
    )


def _is_long_ago(context: Context) -> bool:
    return context.conventions.is_history and context.last_date is not None


def _late_in_day(told: Told) -> Told | None:
    """The time, if one after it may have passed midnight."""
    return told if length(told.period) < _HALF_A_DAY <= told.period.start % DAY else None


def _day_of_stamp(story: Story, sentence: Sentence) -> tuple[Told | None, Told | None]:
    """The day on which a stamp falls, and the stamp on it that came before."""
    last = story.last_stamp
    if last and _is_a_day(last.period):
        return last, last if length(last.period) < DAY else None
    if (
        story.day
        and story.day.sentence.paragraph >= sentence.paragraph - 2
        and story.day.clause.fronted
    ):
        return story.day, None
    title = story.title if story.title and _is_a_day(story.title.period) else None
    first = next(iter(story.days.values()), None)
    return _heading(story) or story.first_clock or title or first, None


def _heading(story: Story) -> Told | None:
    return next((told for _, told in reversed(story.headings) if _is_a_day(told.period)), None)


def _day_in_prose(
    time: Expression, sentence: Sentence, story: Story
) -> tuple[Told | None, Told | None, bool]:
    """The story's day, the time on it that came before, and whether another day fits as well."""
    day, clock = story.day, story.clock
    if story.stamps and _is_a_day((stamp := story.stamps[-1][1]).period):
        if day is None or day.sentence.paragraph != sentence.paragraph or day is stamp:
            return stamp, stamp if length(stamp.period) < DAY else None, False
    if clock and (day is None or day_of(clock.period) == day_of(day.period)):
        return clock, clock, False
    if clock and day and _resumes(time, sentence, day, clock):
        return clock, clock, False
    if day and day.sentence.paragraph == sentence.paragraph:
        return day, _late_in_day(day), False
    if clock and day:
        # Another day was told of since the last time of day, in a paragraph that has ended.
        later = day.period.axis != clock.period.axis or day.period.start > clock.period.start
        moved_on = day.clause.fronted and later
        return (day, None, True) if moved_on else (clock, clock, True)
    if heading := _heading(story):
        return heading, None, False
    if day and (
        (day.clause.fronted and day.sentence.paragraph == sentence.paragraph - 1)
        or len(story.days) == 1
    ):
        return day, None, False
    if story.title and _is_a_day(story.title.period):
        return story.title, None, False
    today = story.days.get(day_of(story.now.period)) if story.now else None
    return today or day, None, day is not None


def _resumes(time: Expression, sentence: Sentence, day: Told, clock: Told) -> bool:
    """ "It broke at 08:10. It was serviced on Friday. We called at 08:25": Friday was an aside."""
    if isinstance(day.period.axis, Origin) and day.period.start // DAY == 0:
        return True  # "On the morning of the accident" is no new day.
    earlier = day.period.axis != clock.period.axis or day.period.end <= clock.period.start
    step = (time.clock.seconds if time.clock else 0) - clock.period.start % DAY
    in_passing = not day.clause.fronted and sentence is not day.sentence
    return earlier and in_passing and 0 <= step <= 2 * HOUR
