"""The day, week, month or year that an expression names, given the times around it."""

from dataclasses import replace

from closeread.timex.arithmetic import (
    SECONDS,
    WEEK,
    counted_from,
    day_of,
    days,
    distance,
    has_dates,
    length,
    months,
    shifted,
)
from closeread.timex.context.anchors import Anchor, Context, Resolved
from closeread.timex.context.conventions import Conventions
from closeread.timex.context.years import in_some_month, in_some_year, in_year
from closeread.timex.grammar.forms import (
    Around,
    Date,
    Days,
    Event,
    Expression,
    Inside,
    Neighbour,
    Nth,
    NumericDate,
    Offset,
    Portion,
    Unit,
    Weekday,
)
from closeread.timex.gregorian import civil, weekday_of
from closeread.timex.periods import FIRST_DAY
from closeread.timex.values import DAY, HOUR, Grain, Origin, Period

TODAY = Anchor(days("today", 0))
_MONDAY = 4  # the number of a day that is one
_GRAINS: dict[Unit, Grain] = {"day": "day", "weekend": "week", "week": "week", "month": "month"}
_GRAINS |= {"quarter": "month", "year": "year"}
# How many sentences back a time may stand and still be what "later" counts from.
_NEAR: dict[Grain, int] = {"second": 1, "minute": 1, "hour": 2, "day": 3, "week": 3, "month": 6}
_NEAR_FOR_YEARS = 8


def named_days(form: Days, context: Context) -> Resolved:
    """Raises ValueError for a date that no calendar has."""
    match form:
        case NumericDate():
            return in_some_year(as_date(form, context.conventions.day_first), context)
        case Date(None, None, int(day)):
            return in_some_month(day, context)
        case Weekday():
            return _weekday(form, context)
        case Neighbour():
            return _neighbour(form, context)
        case Offset():
            return _offset(form, context)
        case Inside():
            return _inside(form, context)
    return in_some_year(form, context)


def as_date(form: NumericDate, day_first: bool | None) -> Date:
    """A number over 12 is the day, whatever the custom."""
    if form.first > 12 or (day_first and form.second <= 12):
        return Date(form.year, form.second, form.first)
    return Date(form.year, form.first, form.second)


def knows_weekdays(period: Period, conventions: Conventions) -> bool:
    """Whether its place in its week is real."""
    if period.axis == "yearless":
        return conventions.weekday_year is not None
    return period.axis in ("calendar", "week")


def _counted(period: Period, base: Anchor, rule: str) -> Resolved:
    if base is TODAY:
        return Resolved(period, rule, None, "it is counted from a day of writing that is not given")
    return Resolved(period, rule, base, f"it is counted from {base.name}")


def _from_event(origin: Origin, least: int, most: int, unit: Grain) -> Resolved:
    event = f'the event "{origin.words}"' if origin.words else "the event last told"
    reason = f"it is counted from {event}"
    return Resolved(distance(origin, least, most, unit), "from-an-event", None, reason)


def _whole(base: Period, steps: int, unit: Unit) -> Period:
    """The calendar day, week, weekend, month, quarter or year that lies `steps` from the base's."""
    day = base.start // DAY
    year, month, _ = civil(day)
    monday = day + 7 * steps - weekday_of(day)
    match unit:
        case "day":
            return days(base.axis, day + steps)
        case "weekend":
            return days(base.axis, monday + 5, 2)
        case "week":
            return days(base.axis, monday, 7, "week")
        case "month":
            return months(base.axis, year, month + steps)
        case "quarter":
            return months(base.axis, year, month - (month - 1) % 3 + 3 * steps, 3)
    return months(base.axis, year + steps, 1, 12, "year")


def _neighbour(form: Neighbour, context: Context) -> Resolved:
    steps, grain = form.sign.steps, _GRAINS[form.unit]
    base = context.told if form.sign.narrated else context.now or TODAY
    if form.sign.narrated and grain in ("month", "year") and not (base and has_dates(base.period)):
        base = context.last_date or base
    longest = DAY if grain == "day" else SECONDS[grain] * (3.1 if form.unit == "quarter" else 1.1)
    far = form.sign.narrated and steps != 0 and context.told_ago > _NEAR.get(grain, _NEAR_FOR_YEARS)
    # A past "next day" can't count from today, so its base must be a time left unstated.
    today = base and base.period.start // DAY == (context.now or TODAY).period.start // DAY
    from_today = form.sign.narrated and steps > 0 and context.tense < 0 and today
    from_today = (
        from_today and base is not None and base.period.axis == (context.now or TODAY).period.axis
    )
    if (
        base is None
        or length(base.period) > longest
        or far
        or _is_moment(base)
        or (from_today and context.told_ago > 1)
    ):
        return _from_event(Origin("", context.at), steps, steps, grain)
    rule = "from-the-story" if form.sign.narrated else "from-today"
    known = (
        knows_weekdays(base.period, context.conventions)
        if grain == "week"
        else has_dates(base.period)
    )
    if grain == "day" or known:
        period = _whole(base.period, steps, form.unit)
        if (
            form.unit == "weekend"
            and steps == 0
            and context.tense < 0
            and period.start > base.period.start
        ):
            period = shifted(period, -WEEK)
        return _counted(period, base, rule)
    # Without a date "last week" is known only to end before today, and most likely yesterday.
    step = SECONDS[grain] // DAY * (3 if form.unit == "quarter" else 1)
    first, last = (-2 * step, -1) if steps < 0 else (2, 2 * step) if steps else (-step, step)
    period = days(base.period.axis, base.period.start // DAY + first, last - first, "week")
    return _counted(period, base, rule)


def _is_moment(anchor: Anchor) -> bool:
    """Whether it is so many hours from an event, and so on no known day."""
    return isinstance(anchor.period.axis, Origin) and not anchor.period.axis.whole_days


def _offset(form: Offset, context: Context) -> Resolved:
    unit, base = form.length.unit, form.base
    least, most = sorted((form.length.least * form.direction, form.length.most * form.direction))
    if (
        unit == "week"
        and least == most
        and (form.length.hedged or (base == "now" and form.direction < 0))
    ):
        least, most, unit = 7 * least - 3, 7 * most + 3, "day"
    whole_days = SECONDS[unit] >= DAY
    if isinstance(base, Event):
        if not base.words:  # "day 5"
            usual = "admission" if context.conventions.is_clinical else FIRST_DAY
            base = Event(context.origins.numbering or usual)
            least = most = max(least - (base.words != "operation"), 0) - (
                least == 0 and base.words == FIRST_DAY
            )
        elif base.words in ("operation", "admission") and unit == "day":
            context.origins.numbering = base.words
        return _from_event(
            context.origins.named(base.words, context.at, whole_days=whole_days), least, most, unit
        )
    if base == "follow-up":
        origin = context.origins.named("", context.at, whole_days=whole_days, key=base)
        return _from_event(origin, least, most, unit)
    if isinstance(base, Expression):
        return _from_expression(form, base, context)
    anchor = context.now or TODAY if base == "now" else context.told
    if base == "told" and (anchor is None or not _serves(anchor, unit, context)):
        if not whole_days and unit == "hour" and least % 24 == most % 24 == 0:
            return _offset(
                replace(
                    form,
                    length=replace(
                        form.length,
                        least=form.length.least // 24,
                        most=form.length.most // 24,
                        unit="day",
                    ),
                ),
                context,
            )
        return _from_event(Origin("", context.at, whole_days), least, most, unit)
    assert anchor is not None
    rule = "from-today" if base == "now" else "from-the-story"
    if not whole_days and length(anchor.period) >= DAY:  # "an hour ago" on a known day
        whole = round((least + most) * SECONDS[unit] / 2 / DAY)
        return _counted(shifted(anchor.period, whole * DAY), anchor, rule)
    offset = distance(Origin("", context.at, whole_days), least, most, unit)
    return _counted(counted_from(offset, anchor.period), anchor, rule)


def _serves(anchor: Anchor, unit: Grain, context: Context) -> bool:
    """Whether the time being told is near and fine enough to count that unit from."""
    if context.told_ago > _NEAR.get(unit, _NEAR_FOR_YEARS):
        return False
    if SECONDS[unit] < DAY:
        return length(anchor.period) <= 12 * HOUR
    longest = {"day": 8 * DAY, "week": 32 * DAY, "month": 125 * DAY}.get(unit, 5 * 366 * DAY)
    return length(anchor.period) <= longest and not _is_moment(anchor)


def _from_expression(form: Offset, base: Expression, context: Context) -> Resolved:
    """ "Three days before 10 May", "ten minutes after 14:00"."""
    found = named_days(base.days, context) if base.days else None
    told = context.told or context.now or Anchor(days("clock", 0))
    period = found.period if found else day_of(told.period)
    if period is None:
        return found or Resolved(None)
    if base.clock and length(period) == DAY:
        start = period.start + base.clock.seconds
        period = Period(period.axis, start, start + SECONDS[base.clock.grain], base.clock.grain)
    unit = form.length.unit
    least, most = sorted((form.length.least * form.direction, form.length.most * form.direction))
    if SECONDS[unit] >= DAY or length(period) < DAY:
        offset = distance(Origin("", context.at, SECONDS[unit] >= DAY), least, most, unit)
        period = counted_from(offset, period)
    return Resolved(
        period,
        "from-its-own-words",
        found and found.source,
        "it is counted from the time that it names",
    )


def weekday_from(base: Period, weekday: int, direction: int, *, strict: bool) -> Period:
    """The nearest such day in `direction`, or either way for 0. `strict` skips the base's own."""
    day = base.start // DAY
    ahead = (weekday - weekday_of(day)) % 7
    if ahead == 0:
        return days(base.axis, day + (7 if direction > 0 else -7) * (strict and direction != 0))
    backwards = direction < 0 or (direction == 0 and ahead > 3)
    return days(base.axis, day + ahead - 7 * backwards)


def _weekday(form: Weekday, context: Context) -> Resolved:
    def serves(anchor: Anchor | None) -> bool:
        return bool(
            anchor
            and length(anchor.period) <= WEEK
            and knows_weekdays(anchor.period, context.conventions)
        )

    def from_(anchor: Anchor, direction: int, rule: str, *, strict: bool = False) -> Resolved:
        period = weekday_from(anchor.period, form.index, direction, strict=strict)
        return Resolved(period, rule, anchor, f"its week follows from {anchor.name}")

    steps, now, story = form.sign.steps if form.sign else 0, context.now, context.last_date
    if form.sign and form.sign.narrated:
        if context.told and serves(context.told):
            return from_(context.told, steps, "weekday-of-story", strict=True)
        if steps:
            return Resolved(None, reason="the text gives no day to count it from")
    long_ago = now and story and now.period.start - story.period.start > 30 * DAY
    in_story = (
        long_ago
        and not form.sign
        and context.last_date_is_near
        and context.told_ago <= 1
        and context.conventions.is_history
    )
    if now and serves(now) and not (in_story and serves(story)):
        direction = steps or context.tense
        if not direction:  # Tomorrow, if it is that; otherwise the last such day.
            direction = (
                1
                if form.sign or (weekday_of(now.period.start // DAY) + 1) % 7 == form.index
                else -1
            )
        return from_(now, direction, "weekday-of-writing", strict=bool(steps))
    if steps:  # "Last Friday" is one of the seven days before today, whatever day that is.
        today = now or TODAY
        first = today.period.start // DAY + (1 if steps > 0 else -7)
        return _counted(days(today.period.axis, first, 7, "week"), today, "from-today")
    forwards = max(context.tense, 0) if context.tense >= -1 else -1
    if story and serves(story):
        return from_(story, forwards, "weekday-of-story")
    if context.last_weekday:
        return from_(context.last_weekday, forwards, "weekday-of-story")
    return Resolved(days("week", _MONDAY + form.index), "no-week", None, "the text gives no date")


def _inside(form: Inside, context: Context) -> Resolved:
    assert form.outer is not None
    outer = named_days(form.outer, context)
    whole, inner = outer.period, form.inner
    if whole is None:
        return outer
    first, count = whole.start // DAY, length(whole) // DAY
    if isinstance(inner, Portion):
        if not has_dates(whole) or count < 3:
            return outer
        start, end = round(count * inner.start), round(count * inner.end)
        if count > 300:  # to whole months
            year, month, _ = civil(first)
            total = round(count / 30.44)
            start, end = round(total * inner.start), round(total * inner.end)
            return replace(
                outer, period=months(whole.axis, year, month + start, end - start, whole.grain)
            )
        return replace(outer, period=days(whole.axis, first + start, end - start, whole.grain))
    if not has_dates(whole) and whole.axis != "week":
        return outer
    return replace(outer, period=_picked(inner, whole, context.conventions))


def _picked(
    inner: Nth | Around | Weekday | Date | object, whole: Period, conventions: Conventions
) -> Period:
    every = range(whole.start // DAY, whole.end // DAY)
    year, month, _ = civil(every[0])
    weekdays = knows_weekdays(whole, conventions)
    match inner:
        case Around(unit):
            # Unless it names a Monday, "the week of" a day is the calendar's week round it.
            sunday = weekday_of(every[0]) == 6 and unit == "week"
            return (
                _whole(whole, 0, unit)
                if weekdays and not sunday
                else days(whole.axis, every[0], 7, "week")
            )
        case Weekday(index):
            return weekday_from(whole, index, 1, strict=False) if weekdays else whole
        case Nth(which, "month"):
            return months(
                whole.axis,
                year,
                month + (which - 1 if which > 0 else round(len(every) / 30.44) - 1),
            )
        case Nth(which, "week"):
            first = every[0] + 7 * (which - 1) if which > 0 else every[-1] - 6
            return days(whole.axis, first, 7, "week")
        case Nth(which, of):
            if of != "day" and not weekdays:
                return whole
            fitting = [
                n for n in every if of == "day" or weekday_of(n) == (5 if of == "weekend" else of)
            ]
            if which > len(fitting):
                raise ValueError(which)
            return days(whole.axis, fitting[which - (which > 0)], 1 + (of == "weekend"))
        case Date(None, None, int(day)):
            return in_year(Date(year, month, day), year, whole.axis)
    return in_year(inner, year, whole.axis)  # type: ignore[arg-type]
