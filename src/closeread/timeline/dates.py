"""The day, month or year that an expression names, given the times around it."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from closeread.timeline.conventions import Conventions
from closeread.timeline.expressions import Expression
from closeread.timeline.moments import (
    DAY,
    STAND_IN_DAY,
    Moment,
    duration,
    month_start,
    neighbouring,
    third,
    weekday_from,
)

# First month and length, in the northern hemisphere and with a month's grace.
_SEASONS = {"spring": (3, 4), "summer": (6, 4), "autumn": (9, 4), "winter": (12, 4)}
PAST_PERFECT = -2
_WITHIN_A_DAY = ("second", "minute", "hour")
_SAME_STORY = timedelta(days=45)
_SAME_YEAR = timedelta(days=100)  # Further apart than this, two months may lie either way round.
_UNKNOWN_TODAY = Moment("today", STAND_IN_DAY, STAND_IN_DAY + DAY)


@dataclass(frozen=True, kw_only=True)
class Context:
    conventions: Conventions
    now: Moment | None  # the time of writing
    told: Moment | None  # the time last told of
    told_nearby: bool  # in the last few sentences, or in their heading
    last_date: Moment | None  # the last time that named a month
    last_weekday: Moment | None  # the last weekday that had no date to go by
    tense: int  # PAST_PERFECT, -1 past, 1 future, 0 unknown


def named_days(time: Expression, context: Context) -> Moment | None:
    """Raises ValueError or OverflowError for a date that no calendar has."""
    if time.numbers and time.year:
        return _numeric(time.year, time.numbers, context.conventions.day_first)
    if time.month or time.season:
        return _in_some_year(time, context)
    if time.year:
        end = datetime(time.year + (10 if time.decade else 1), 1, 1)
        return third(Moment("calendar", datetime(time.year, 1, 1), end), time.portion)
    if time.stay_day is not None:
        return Moment("stay", STAND_IN_DAY, STAND_IN_DAY + DAY).moved(time.stay_day * DAY)
    if time.day:
        return _in_some_month(time.day, context)
    if time.weekday is not None and (time.shift is None or time.unit == "week"):
        return _weekday(time, time.weekday, context)
    return shifted(time, context)


def shifted(time: Expression, context: Context) -> Moment | None:
    """ "Yesterday", "last month", "two days earlier"."""
    base = context.told if time.narrated else context.now or _UNKNOWN_TODAY
    if base is None or time.shift is None:
        return None
    # A past "next day" can't count from today, so its base must be a time left unstated.
    from_today = (
        context.tense < 0 and time.shift > 0 and base.day == (context.now or _UNKNOWN_TODAY).day
    )
    if time.narrated and (
        not context.told_nearby or (from_today and time.unit not in _WITHIN_A_DAY)
    ):
        base = replace(base, guess=f"told {time.start}", contested=time.shift != 0)
    step = duration(1, "week" if time.unit == "weekend" else time.unit)
    if time.measured:
        return _measured(time, base, step)
    if base.length > max(step * 1.1, DAY):  # "the next day" after "in May"
        return None
    if time.unit == "day" or _knows(base, time.unit, context.conventions):
        moment = neighbouring(base, int(time.shift), time.unit)
        if time.unit == "weekend" and time.shift == 0 and context.tense < 0:
            return moment.moved(-7 * DAY) if moment.start > base.start else moment
        return moment
    # Without a date "last week" is known only to end before today, and most likely yesterday.
    day = base.day.start
    if time.shift < 0:
        return base.at(day - 2 * step, day - DAY)
    return base.at(day + 2 * DAY, day + 2 * step) if time.shift else base.at(day - step, day + step)


def _measured(time: Expression, base: Moment, step: timedelta) -> Moment:
    assert time.shift is not None
    if step >= DAY and base.length < DAY:
        base = base.day
    distance = duration(time.shift, time.unit)
    slack = step / 2 if step > DAY else timedelta(0)
    if time.rough:
        slack = abs(distance) * 2 / 3
    if step >= DAY:
        distance, slack = round(distance / DAY) * DAY, slack.days * DAY
    elif base.length >= DAY:  # "an hour ago" on a known day
        return base
    moment = replace(base, start=base.start + distance - slack, end=base.end + distance + slack)
    # "Years ago" may be any number of them.
    return replace(moment, open_start=time.rough and time.shift < 0 and step > 100 * DAY)


def _knows(base: Moment, unit: str, conventions: Conventions) -> bool:
    """Whether the base's place in its week, month or year is real."""
    if base.rival:
        return False
    if base.axis == "yearless":
        return not unit.startswith("week") or conventions.stand_in_year is not None
    return base.axis == "calendar" or (base.axis == "week" and unit.startswith("week"))


def _numeric(year: int, numbers: tuple[int, int], day_first: bool | None) -> Moment:
    first, second = numbers
    if first > 12 or second > 12:
        day_first = first > 12
    if day_first is None:
        low, high = sorted(numbers)
        start = datetime(year, low, high)
        return Moment("calendar", start, start + DAY, rival=datetime(year, high, low) - start)
    start = datetime(year, second, first) if day_first else datetime(year, first, second)
    return Moment("calendar", start, start + DAY)


def _in_year(time: Expression, year: int, like: Moment) -> Moment:
    month, months = (time.month, 1) if time.month else _SEASONS[time.season or ""]
    like = replace(like, rival=timedelta(0))
    if time.day is None:
        whole = like.at(month_start(year, month), month_start(year, month + months))
        return third(whole, time.portion)
    last = max(time.day, time.last_day or 0)
    return like.at(datetime(year, month, time.day), datetime(year, month, last) + DAY)


def _in_some_year(time: Expression, context: Context) -> Moment | None:
    if time.year:
        return _in_year(time, time.year, Moment("calendar", STAND_IN_DAY, STAND_IN_DAY))
    now = context.now if context.now and context.now.axis in ("calendar", "yearless") else None
    story = context.last_date
    if time.shift is not None and time.unit == "year":  # "in January of last year"
        year = shifted(time, context)
        known = year and year.axis in ("calendar", "yearless")
        return _in_year(time, (year.start + year.length / 2).year, year) if year and known else None
    told = context.told if context.told_nearby else None
    if told and told.axis == "calendar" and DAY * 300 < told.length < DAY * 400 and not now:
        return _in_year(time, told.start.year, replace(told, guess=f"year {told.start.year}"))
    if now and not time.narrated:
        moment = _nearest(time, now, time.sign or context.tense)
        if story is None or time.sign is not None or abs(moment.start - now.start) < _SAME_STORY:
            return moment
        continued = _nearest(time, story, 0)
        if continued.start == moment.start or context.tense > 0:
            return moment
        if abs(continued.start - story.start) < _SAME_STORY:
            return continued
        # History told in order, or a return to this year: the words don't say which.
        if told is not story:
            return moment
        likelier = continued if continued.start >= story.start else moment
        return replace(likelier, guess=f"year {time.start}", contested=True)
    story = story or context.conventions.first_date
    if story is None:
        stand_in = context.conventions.stand_in_year or STAND_IN_DAY.year
        moment = _in_year(time, stand_in, Moment("yearless", STAND_IN_DAY, STAND_IN_DAY))
    else:
        moment = _nearest(time, story, 1 if context.tense > 0 else 0)
    far = story is not None and context.tense <= 0 and abs(moment.start - story.start) > _SAME_YEAR
    return replace(moment, guess=f"year {time.start}") if far or time.sign else moment


def _nearest(time: Expression, base: Moment, direction: int) -> Moment:
    candidates = []
    for year in range(base.start.year - 4, base.start.year + 5):
        if (time.month, time.day) != (2, 29) or month_start(year, 3) - DAY > datetime(year, 2, 28):
            candidates.append(_in_year(time, year, base))
    if time.sign:  # "last May", said in May, is a year ago
        candidates = [c for c in candidates if not c.start <= base.start < c.end]
    elif time.day and direction:
        # A date within days of the base is that one, whatever the tense: "was due on 5 May".
        candidates = [c for c in candidates if abs(c.start - base.start) < 14 * DAY] or candidates
    return _towards(candidates, base, direction)


def _towards(candidates: list[Moment], base: Moment, direction: int) -> Moment:
    def cost(moment: Moment) -> tuple[bool, timedelta]:
        ahead, behind = moment.start - base.day.start, base.day.start - (moment.end - DAY)
        against = behind if direction > 0 else ahead
        return direction != 0 and against > timedelta(0), max(ahead, behind)

    return min(candidates, key=cost)


def _in_some_month(day: int, context: Context) -> Moment | None:
    story = context.last_date if context.last_date and context.last_date.length <= DAY else None
    base = story or context.now
    if base is None or base.axis not in ("calendar", "yearless"):
        return None
    months = [month_start(base.start.year, base.start.month + step) for step in (-1, 0, 1)]
    days = [start for month in months if (start := month + (day - 1) * DAY).day == day]
    direction = max(context.tense, 0) if story else context.tense
    return _towards([base.at(start, start + DAY) for start in days], base, direction)


def _weekday(time: Expression, weekday: int, context: Context) -> Moment | None:
    conventions, now, told = context.conventions, context.now, context.told
    if time.shift is not None:  # "on Monday last week"
        week = shifted(time, context)
        if week is None or not _knows(week, "week", conventions):
            return week
        return weekday_from(week, weekday, 1, strict=False)
    direction = time.sign or context.tense
    if time.narrated:
        known = told and told.length <= DAY and _knows(told, "week", conventions)
        return weekday_from(told, weekday, direction, strict=True) if told and known else None
    if now and _knows(now, "week", conventions):
        moment = weekday_from(now, weekday, direction or -1, strict=bool(time.sign))
        return moment if direction else replace(moment, guess="weekday")
    if time.sign:  # "Last Friday" is one of the seven days before today, whatever day that is.
        today = (now or _UNKNOWN_TODAY).day
        first = today.start + (DAY if time.sign > 0 else -7 * DAY)
        return today.at(first, first + 7 * DAY)
    story = context.last_date
    if story and story.length <= DAY and _knows(story, "week", conventions):
        moment = weekday_from(story, weekday, max(context.tense, 0), strict=False)
        return (
            moment if abs(moment.start - story.start) <= DAY else replace(moment, guess="weekday")
        )
    last = context.last_weekday
    if last is None:
        return weekday_from(replace(_UNKNOWN_TODAY, axis="week"), weekday, 1, strict=False)
    moment = weekday_from(last, weekday, max(context.tense, 0), strict=False)
    # Friday and Monday are three days apart one way round and four the other.
    sure = abs(moment.start - last.day.start) <= 2 * DAY
    return moment if sure else replace(moment, guess=f"weekday {moment.start}")
