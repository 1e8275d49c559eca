"""The year of a date that gives none, and the month of a bare "the 20th"."""

from dataclasses import replace

from closeread.timex.arithmetic import YEAR, days, has_dates, length, months
from closeread.timex.context.anchors import Anchor, Context, ContextRule, Resolved
from closeread.timex.context.clauses import PAST_PERFECT
from closeread.timex.context.conventions import STAND_IN_YEAR
from closeread.timex.grammar.forms import Annual, Date, Holiday, Months
from closeread.timex.gregorian import civil, day_number, is_date
from closeread.timex.holidays import holiday
from closeread.timex.values import DAY, Axis, Grain, Period

_SAME_STORY = 45 * DAY
_SAME_FORTNIGHT = 14 * DAY


def in_year(date: Annual, year: int, axis: Axis = "calendar") -> Period:
    """Raises ValueError for a date that the year lacks."""
    match date:
        case Holiday(name):
            return days(axis, holiday(name, year))
        case Months(first, count):
            grain: Grain = "month" if count < 12 else "decade"
            return months(axis, year, first, count, grain)
        case Date(_, int(month), int(day)):
            return days(axis, day_number(year, month, day))
        case Date(_, int(month)):
            return months(axis, year, month)
    return months(axis, year, 1, 12, "year")


def year_of(period: Period) -> int:
    """The year in which a period starts."""
    return civil(period.start // DAY)[0]


def in_some_year(date: Annual, context: Context) -> Resolved:
    """Raises ValueError for a date that no year has."""
    if date.year is not None:
        return Resolved(in_year(date, date.year))
    now = context.now if context.now and has_dates(context.now.period) else None
    story = _of_the_story(date, context)
    if now is None or (story and date.sign and date.sign.narrated):
        year = context.conventions.weekday_year or STAND_IN_YEAR
        reason = "the text gives no year"
        return story or Resolved(in_year(date, year, "yearless"), "no-year", None, reason)
    period = _nearest(date, now.period, date.sign.steps if date.sign else context.tense)
    of_writing = _from(now, period, "year-of-writing")
    if story is None or date.sign or not (story.period and story.source):
        return of_writing
    told, continued = story.source.period, story.period
    if continued.axis != period.axis or continued.start == period.start:
        return of_writing
    if context.conventions.is_history and (continued.start < now.period.end or context.tense > 0):
        return story
    if abs(period.start - now.period.start) < _SAME_STORY:
        return of_writing
    if now.period.start - told.end < YEAR // 2:  # The story is of these very months.
        near = abs(continued.start - told.start) < _SAME_STORY
        return story if near and context.tense <= 0 else of_writing
    if not context.last_date_is_near:
        return of_writing
    # History told in order, or a return to this year: the words don't say which.
    onwards = continued.end > told.start and context.tense <= 0
    return replace(story if onwards else of_writing, ambiguous=True)


def _from(anchor: Anchor, period: Period, rule: ContextRule) -> Resolved:
    return Resolved(period, rule, anchor, f"its year follows from {anchor.name}")


def _of_the_story(date: Annual, context: Context) -> Resolved | None:
    story = context.last_date
    if story is None:
        return None
    if context.last_date_is_ahead:
        return _from(story, _nearest(date, story.period, 0), "year-of-later-date")
    if date.sign and date.sign.steps:
        return _from(story, _nearest(date, story.period, date.sign.steps), "year-of-story")
    period = _continued(date, story.period, context.tense)
    same = context.dates.get((date.month or 0, date.day or 0)) if isinstance(date, Date) else None
    if same and not 0 <= period.start - story.period.start < _SAME_STORY:  # "the August 2 order"
        return _from(
            same, in_year(date, year_of(same.period), same.period.axis), "date-told-before"
        )
    return _from(story, period, "year-of-story")


def _candidates(date: Annual, base: Period) -> list[Period]:
    leap_day = isinstance(date, Date) and (date.month, date.day) == (2, 29)
    reach = 4 if leap_day else 1
    years = range(year_of(base) - reach, year_of(base) + reach + 1)
    return [
        in_year(date, year, base.axis) for year in years if not leap_day or is_date(year, 2, 29)
    ]


def _nearest(date: Annual, base: Period, direction: int) -> Period:
    candidates = _candidates(date, base)
    if date.sign and date.sign.steps:  # "last May", said in May, is a year ago
        candidates = [c for c in candidates if not c.start <= base.start < c.end]
    elif direction and length(candidates[0]) == DAY:
        # A date within days of the base is that one, whatever the tense: "was due on 5 May".
        near = [c for c in candidates if abs(c.start - base.start) < _SAME_FORTNIGHT]
        candidates = near or candidates
    return towards(candidates, base, direction)


def _continued(date: Annual, story: Period, tense: int) -> Period:
    """A story mostly stays in its year, and leaves it forwards."""
    year = year_of(story)
    if (
        length(story) > 150 * DAY
        and length(story) <= 366 * DAY
        and year == civil((story.end - 1) // DAY)[0]
    ):
        same = [c for c in _candidates(date, story) if year_of(c) == year]
        if same:
            return same[0]

    def cost(period: Period) -> float:
        ahead, behind = max(period.start - story.end, 0), max(story.start - period.end, 0)
        if tense == PAST_PERFECT:
            return 3 * ahead + behind
        if tense > 0:
            return ahead + 3 * behind
        return ahead + behind * 0.9 if year_of(period) == year else ahead + 12 * behind + DAY

    return min(_candidates(date, story), key=cost)


def towards(candidates: list[Period], base: Period, direction: int) -> Period:
    """The nearest to `base` in `direction`, or either way for 0."""
    day = base.start - base.start % DAY

    def cost(period: Period) -> tuple[bool, int]:
        ahead, behind = period.start - day, day - (period.end - DAY)
        against = behind if direction > 0 else ahead
        return direction != 0 and against > 0, max(ahead, behind)

    return min(candidates, key=cost)


def in_some_month(day: int, context: Context) -> Resolved:
    """ "The 20th"."""
    story = context.last_date
    # A month that is merely named gives way to the month of writing.
    longest = 31 * DAY if context.now is None or context.conventions.is_history else DAY
    story = story if story and length(story.period) <= longest else None
    base = story or context.now
    if base is None or not has_dates(base.period):
        return Resolved(None, reason="the text gives no month for it")
    year, month, _ = civil(base.period.start // DAY)
    steps = (0,) if length(base.period) > 27 * DAY else (-1, 0, 1)
    firsts = (months(base.period.axis, year, month + step).start // DAY for step in steps)
    found = [days(base.period.axis, n + day - 1) for n in firsts if civil(n + day - 1)[2] == day]
    period = towards(found, base.period, max(context.tense, 0) if story else context.tense)
    return Resolved(period, "month-of-story", base, f"its month follows from {base.name}")
