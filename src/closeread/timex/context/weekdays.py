"""The week in which a weekday falls."""

from closeread.timex.arithmetic import WEEK, days, length
from closeread.timex.context.anchors import Anchor, Context, ContextRule, Resolved
from closeread.timex.context.clauses import PAST_PERFECT
from closeread.timex.context.counting import TODAY, counted_on
from closeread.timex.context.picking import knows_weekdays
from closeread.timex.grammar.forms import Weekday
from closeread.timex.gregorian import weekday_of
from closeread.timex.values import DAY

_MONDAY = 4  # the number of a day that is one


def weekday(form: Weekday, context: Context) -> Resolved:
    """The last such day for what is past, and the next for what is to come."""
    steps = form.sign.steps if form.sign else 0
    now, told, story = (_usable(a, context) for a in (context.now, context.told, context.last_date))
    if form.sign and form.sign.narrated and (told or steps):
        if told is None:
            return Resolved(None, reason="the text gives no day to count it from")
        return _from(told, form, steps, "weekday-of-story")
    long_ago = now and story and now.period.start - story.period.start > 30 * DAY
    in_story = long_ago and not form.sign and context.conventions.is_history
    if now and not in_story:
        is_tomorrow = weekday_of(now.period.start // DAY + 1) == form.index
        likelier = 1 if form.sign or is_tomorrow else -1
        return _from(now, form, steps or context.tense or likelier, "weekday-of-writing")
    if steps:  # "Last Friday" is one of the seven days before today, whatever day that is.
        today = context.now or TODAY
        first = today.period.start // DAY + (1 if steps > 0 else -7)
        return counted_on(days(today.period.axis, first, 7, "week"), today, "from-today")
    if base := story or context.last_weekday:
        direction = -1 if context.tense == PAST_PERFECT else max(context.tense, 0)
        return _from(base, form, direction, "weekday-of-story")
    return Resolved(days("week", _MONDAY + form.index), "no-week", None, "the text gives no date")


def _usable(anchor: Anchor | None, context: Context) -> Anchor | None:
    fine = anchor and length(anchor.period) <= WEEK
    return (
        anchor if anchor and fine and knows_weekdays(anchor.period, context.conventions) else None
    )


def _from(base: Anchor, form: Weekday, direction: int, rule: ContextRule) -> Resolved:
    """The nearest such day in `direction`, or either way for 0."""
    day = base.period.start // DAY
    ahead = (form.index - weekday_of(day)) % 7
    if ahead == 0:  # "Last Friday", said on a Friday, is a week ago.
        day += 7 * (form.sign.steps if form.sign else 0)
    else:
        day += ahead - 7 * (direction < 0 or (direction == 0 and ahead > 3))
    return Resolved(days(base.period.axis, day), rule, base, f"its week follows from {base.name}")
