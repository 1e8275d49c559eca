"""Which of the story's times an expression may take its missing parts from."""

from dataclasses import replace

from closeread.text.patterns import lazy_regex
from closeread.timex.arithmetic import has_dates, is_by_the_hour, is_on_a_day
from closeread.timex.context.anchors import Anchor, Context
from closeread.timex.context.clauses import Clause
from closeread.timex.context.sentences import Place, Sentence
from closeread.timex.context.story import Story, Told
from closeread.timex.grammar.forms import Expression, Neighbour, Offset, Sign, innermost
from closeread.timex.values import Origin

_NEW_PARAGRAPH = 2  # counts as so many sentences
_SUBJECT = lazy_regex(r"\b(?:accident|incident|crash|collision|outage)\b")
_WITHIN_A_DAY = ("second", "minute", "hour")


def surroundings(
    time: Expression, place: Place, sentence: Sentence, clause: Clause, story: Story, bare: Context
) -> Context:
    """`bare` is the context of an expression that has nothing before it."""
    told = _counted_from(time, sentence, clause, story)
    date = story.last_date or story.title
    aside = story.digression
    if aside and _distance(aside, sentence) <= (not aside.clause.aside) and place == "prose":
        date = aside
    return replace(
        bare,
        tense=clause.tense,
        now=_now(story) if place == "prose" else story.now,
        title=story.title.anchor if story.title and is_on_a_day(story.title.period) else None,
        told=told.anchor if told else None,
        told_ago=_distance(told, sentence) if told and told.place == "prose" else 0,
        last_date=date.anchor if date and has_dates(date.period) else None,
        last_date_is_near=bool(
            date and (date.sentence.paragraph == sentence.paragraph or date.place != "prose")
        ),
        last_weekday=story.last_weekday.anchor if story.last_weekday else None,
        dates=story.dates,
    )


def subject_of(told: Told, text: str) -> tuple[str, Anchor] | None:
    """What a report is about, if the sentence of its first time of day names it."""
    noun = _SUBJECT.search(text, told.sentence.start, told.sentence.end)
    return (noun[0], told.anchor) if noun and has_dates(told.period) else None


def _distance(told: Told, sentence: Sentence) -> int:
    ended = told.sentence.paragraph != sentence.paragraph
    return sentence.number - told.sentence.number + _NEW_PARAGRAPH * ended


def _now(story: Story) -> Anchor | None:
    """Under a dated heading or stamp, "today" is that day."""
    for _, told in reversed((*story.headings, *story.stamps)):
        axis = told.period.axis
        if is_on_a_day(told.period) and axis != "clock" and not isinstance(axis, Origin):
            return told.anchor
    return story.now


def _counted_from(
    time: Expression, sentence: Sentence, clause: Clause, story: Story
) -> Told | None:
    """ "That evening" skips an aside, unless it belongs to it."""
    told, aside, form = story.told, story.aside, innermost(time.days)
    by_the_hour = isinstance(form, Offset) and form.length.unit in _WITHIN_A_DAY
    if told and is_by_the_hour(told.period) and not by_the_hour and story.reached:
        return replace(story.reached, sentence=told.sentence)  # A few minutes leave the day alone.
    if aside is None:
        return told
    if aside.sentence is sentence and not aside.clause.subordinate:
        return aside
    if aside.runs_on(sentence, clause):
        return told
    same_day = by_the_hour or form == Neighbour(Sign(0, narrated=True))
    if story.day and story.reached in (None, story.day) and (same_day or aside.clause.subordinate):
        return story.day
    return story.reached if story.reached and aside.clause.subordinate else told
