"""Times that are counted from today, from the time being told or from an event."""

from dataclasses import replace

from closeread.timex.arithmetic import (
    SECONDS,
    WEEK,
    counted_from,
    day_of,
    days,
    distance,
    has_dates,
    is_by_the_hour,
    length,
    shifted,
)
from closeread.timex.context.anchors import Anchor, Context, ContextRule, Resolved
from closeread.timex.context.picking import knows_weekdays, whole
from closeread.timex.grammar.forms import Event, Neighbour, Offset, Unit
from closeread.timex.periods import FIRST_DAY
from closeread.timex.values import DAY, HOUR, Grain, Origin, Period

TODAY = Anchor(days("today", 0))
_GRAINS: dict[Unit, Grain] = {"day": "day", "weekend": "week", "week": "week", "month": "month"}
_GRAINS |= {"quarter": "month", "year": "year"}
# How many sentences back a time may stand and still be what "later" counts from. Further back,
# the events told since then are the likelier start.
_NEAR: dict[Grain, int] = {"second": 3, "minute": 4, "hour": 3, "day": 4, "week": 4, "month": 6}
_NEAR |= {"year": 8}
# The longest that a time may be for each unit to be counted from it.
_FINE: dict[Grain, int] = {"day": 8 * DAY, "week": 32 * DAY, "month": 125 * DAY, "year": 1830 * DAY}


def counted_on(period: Period, base: Anchor, rule: ContextRule) -> Resolved:
    """A period, with the time that it was counted from."""
    if base is TODAY:
        return Resolved(period, rule, None, "it is counted from a day of writing that is not given")
    return Resolved(period, rule, base, f"it is counted from {base.name}")


def _from_event(origin: Origin, least: int, most: int, unit: Grain) -> Resolved:
    event = f'the event "{origin.words}"' if origin.words else "the event last told"
    period = distance(origin, least, most, unit)
    return Resolved(period, "from-an-event", None, f"it is counted from {event}")


def _is_near(base: Anchor, unit: Grain, context: Context) -> bool:
    # Each step of "two days later ... a week later" may skip an event, so they chain only closely.
    return context.told_ago <= (1 if isinstance(base.period.axis, Origin) else _NEAR[unit])


def neighbour(form: Neighbour, context: Context) -> Resolved:
    """ "Yesterday", "last month", "the following week"."""
    steps, grain = form.sign.steps, _GRAINS[form.unit]
    if not form.sign.narrated:
        if context.now is None and context.title and grain != "day":
            # What is titled with a day was written on it or soon after.
            return replace(_beside(context.title, form, context, "from-the-title"), ambiguous=True)
        return _beside(context.now or TODAY, form, context, "from-today")
    base = context.told
    if grain in ("month", "year") and not (base and has_dates(base.period)) and steps == 0:
        base = context.last_date or base
    longest = DAY if grain == "day" else SECONDS[grain] * (3.1 if form.unit == "quarter" else 1.1)
    if base and length(base.period) <= longest and not is_by_the_hour(base.period):
        # A past "next day" can't count from today, so its base must be a time left unstated.
        is_today = day_of(base.period) == day_of((context.now or TODAY).period)
        stale = is_today and steps > 0 and context.tense < 0 and context.told_ago > 1
        if steps == 0 or (_is_near(base, grain, context) and not stale):
            return _beside(base, form, context, "from-the-story")
    if grain == "week":
        return _from_event(Origin("", context.at), 7 * steps - 3, 7 * steps + 3, "day")
    return _from_event(Origin("", context.at), steps, steps, grain)


def _beside(base: Anchor, form: Neighbour, context: Context, rule: ContextRule) -> Resolved:
    steps, grain, own = form.sign.steps, _GRAINS[form.unit], base.period
    known = knows_weekdays(own, context.conventions) if grain == "week" else has_dates(own)
    if grain == "day" or known:
        period = whole(own, steps, form.unit)
        if form.unit == "weekend" and steps == 0 and context.tense < 0 < period.start - own.start:
            period = shifted(period, -WEEK)
        return counted_on(period, base, rule)
    # Without a date "last week" is known only to end before today, and most likely yesterday.
    step = SECONDS[grain] // DAY * (3 if form.unit == "quarter" else 1)
    first, last = (-2 * step, -1) if steps < 0 else (2, 2 * step) if steps else (-step, step)
    return counted_on(days(own.axis, own.start // DAY + first, last - first, "week"), base, rule)


def _reach(form: Offset) -> tuple[int, int, Grain]:
    """The least and the most units by which it moves."""
    least, most = sorted((form.length.least * form.direction, form.length.most * form.direction))
    rough = form.length.hedged or (form.base == "now" and form.direction < 0)
    if form.length.unit == "week" and least == most and rough:
        return 7 * least - 3, 7 * most + 3, "day"
    return least, most, form.length.unit


def moved(period: Period, form: Offset) -> Period:
    """A period, moved by an offset's length."""
    least, most, unit = _reach(form)
    if SECONDS[unit] < DAY <= length(period):  # "an hour ago" on a known day
        return shifted(period, round((least + most) * SECONDS[unit] / 2 / DAY) * DAY)
    return counted_from(distance(Origin("", 0, SECONDS[unit] >= DAY), least, most, unit), period)


def counted(form: Offset, context: Context) -> Resolved:
    """ "A week ago", "two days later", "three weeks before admission"."""
    least, most, unit = _reach(form)
    whole_days = SECONDS[unit] >= DAY
    if isinstance(form.base, Event):
        return _from_named_event(form, form.base, context)
    if form.base == "follow-up":  # Visits at 3 and at 6 months count from the same event.
        origin = context.origins.named("", context.at, whole_days=whole_days, key=form.base)
        return _from_event(origin, least, most, unit)
    if form.base == "now":
        now = context.now or TODAY
        return counted_on(moved(now.period, form), now, "from-today")
    told = context.told
    if unit == "hour" and least % 24 == most % 24 == 0 and not (told and length(told.period) < DAY):
        in_days = replace(form.length, least=form.length.least // 24, most=form.length.most // 24)
        return counted(replace(form, length=replace(in_days, unit="day")), context)
    if told and _is_near(told, form.length.unit, context):
        fine = length(told.period) <= _FINE.get(form.length.unit, 12 * HOUR)
        if fine and not (whole_days and is_by_the_hour(told.period)):
            return counted_on(moved(told.period, form), told, "from-the-story")
    return _from_event(Origin("", context.at, whole_days), least, most, unit)


def _from_named_event(form: Offset, event: Event, context: Context) -> Resolved:
    least, most, unit = _reach(form)
    origins, whole_days = context.origins, SECONDS[unit] >= DAY
    if event.words and event.first_day is not None:
        origins.numbering = event
    elif not event.words:  # "Day 5" goes on with the numbering before it.
        usual = Event("admission" if context.conventions.is_clinical else FIRST_DAY, 1)
        event = origins.numbering or usual
    if form.base != event or event.first_day is not None:
        least = most = least - (event.first_day or 0)
    if (
        whole_days
        and (subject := context.subject)
        and subject[0] in event.words.lower().split()[1:2]
    ):
        period = counted_from(distance(Origin("", 0), least, most, unit), subject[1].period)
        return counted_on(period, subject[1], "from-the-subject")
    origin = origins.named(event.words, context.at, whole_days=whole_days)
    return _from_event(origin, least, most, unit)
