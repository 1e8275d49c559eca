"""Reads a document's times in order, and keeps track of "now" and of the day being told."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span
from closeread.timex.arithmetic import day_of, length
from closeread.timex.context.anchors import Anchor, Context, Origins
from closeread.timex.context.clauses import Clause, read_clause
from closeread.timex.context.conventions import Conventions
from closeread.timex.context.days import named_days
from closeread.timex.context.hours import bare_clock
from closeread.timex.context.references import reference
from closeread.timex.context.resolving import Value, resolve
from closeread.timex.context.sentences import Place, Sentence
from closeread.timex.context.settings import setting_of
from closeread.timex.context.story import Story, Told
from closeread.timex.context.surroundings import subject_of, surroundings
from closeread.timex.grammar.forms import Expression, is_counted
from closeread.timex.spelling import Respelt
from closeread.timex.values import DAY, Period, Role, Setting, Time, Trace

_ROLES: dict[Place, Role] = {"prose": "told", "stamp": "stamp", "turn": "stamp"}
_ROLES |= {"heading": "heading", "title": "heading", "dateline": "written", "message": "written"}
_ROLES |= {"reference": "reference"}
_SIGNATURE = 6  # sentences at the end of a document
_TIME_PASSES = lazy_regex(
    r"""\W*+(?:later|subsequently|eventually|ultimately|previously|earlier|thereafter|since\s+then
    |in\s+the\s+(?:past|end|following)|over\s+the\s+(?:next|following|years)|currently|at\s+present
    |(?:the\s+)?\w+\s+(?:was\s+|were\s+)?(?:later|subsequently|eventually))\b""",
    re.IGNORECASE | re.VERBOSE,
)


class Follower:
    """Holds the times and settings of the sentences that it has read."""

    def __init__(
        self,
        shown: str,
        respelt: Respelt,
        conventions: Conventions,
        given: Period | None,
        tense_at: Callable[[int], int] | None,
    ) -> None:
        self._shown, self._respelt, self._tense_at = shown, respelt, tense_at
        self._bare = Context(conventions=conventions, at=0, origins=Origins())
        # By the number of the message; the document's own is 0.
        self._stories = {0: Story(now=Anchor(given) if given else None)}
        self._paragraph = -1
        self._first_date = self._stated(conventions.first_date)
        self.times: list[Time] = []
        self.settings: dict[int, Setting] = {}

    @property
    def written(self) -> Period | None:
        """The day on which the document itself was written."""
        now = self._own_now()
        return day_of(now.period) if now and length(now.period) <= DAY else None

    def read(self, sentences: Sequence[Sentence]) -> None:
        """Read all the sentences of a document."""
        own = self._stories[0]
        datelines = [s for s in sentences if s.places[:1] == ["dateline"] and not s.block.message]
        if own.now is None and datelines and datelines[0].number >= len(sentences) - _SIGNATURE:
            own.now = self._stated(datelines[0].times[0])  # It is signed with its date.
        for sentence in sentences:
            self._read_sentence(sentence)

    def _read_sentence(self, sentence: Sentence) -> None:
        text = self._respelt.text
        story = self._stories.setdefault(sentence.block.message, Story())
        if sentence.paragraph != self._paragraph:
            self._paragraph = sentence.paragraph
            story.enter_block(sentence, text)
        if _TIME_PASSES.match(text, sentence.start, sentence.end) and not story.is_by_the_clock:
            story.reached = None
        own = None
        for time, place in zip(sentence.times, sentence.places, strict=True):
            self._read_time(time, place, sentence, story)
            if own is None and story.reached and story.reached.sentence is sentence:
                own = story.reached
        if setting := setting_of(story, own or story.reached):
            self.settings[sentence.start] = setting
            # A stamp dates the cells before it too.
            if sentence.block.kind in ("row", "log") and "stamp" in sentence.places:
                self.settings |= {one.start: setting for one in sentence.block.sentences}

    def _own_now(self) -> Anchor | None:
        return self._stories[0].now or self._stories.get(1, Story()).now

    def _stated(self, time: Expression | None) -> Anchor | None:
        """The days that an expression names with no help from the text round it."""
        with suppress(ValueError):
            if time and time.days and (period := named_days(time.days, self._bare).period):
                return Anchor(period, Span.of(self._shown, time.start, time.end))
        return None

    def _read_time(self, time: Expression, place: Place, sentence: Sentence, story: Story) -> None:
        clause = self._clause(time, place, sentence, story)
        context = surroundings(
            time, place, sentence, clause, story, replace(self._bare, at=time.start)
        )
        if place == "message":  # The year of a quoted message follows from the one that quotes it.
            context = replace(context, now=self._own_now())
        if not (context.last_date or context.now):
            context = replace(context, last_date=self._first_date, last_date_is_ahead=True)
        value = resolve(time, context, partial(bare_clock, place, sentence, clause, story, context))
        made = self._time(time, place, clause, value)
        self.times.append(made)
        if place == "reference":
            return
        if made.period is None:
            if not clause.aside:
                story.told = story.reached = None
            return
        told = Told(made.period, made, time, sentence, clause, place)
        if place == "prose":
            story.hear(told)
        else:
            story.take_place(told)
        if story.first_clock is told:
            self._bare = replace(self._bare, subject=subject_of(told, self._respelt.text))

    def _clause(self, time: Expression, place: Place, sentence: Sentence, story: Story) -> Clause:
        if place not in ("prose", "reference"):
            return Clause(tense=-1 if place == "message" else 0, fronted=True)
        tense = self._tense_at(time.start) if self._tense_at else 0
        clause = read_clause(self._respelt.text, sentence, time, tense)
        return (
            replace(clause, aside=True, subordinate=True)
            if clause.sequence and story.day
            else clause
        )

    def _time(self, time: Expression, place: Place, clause: Clause, value: Value) -> Time:
        first = value.first
        rules, reason = (*time.rules, first.rule), first.reason
        if place == "reference":
            rule, reason = reference(self._respelt.text, time) or (
                "",
                "it stands in a mail's header",
            )
            rules = (*rules, rule)
        open_ended = time.until is not None and value.until is None
        return Time(
            span=Span.of(self._shown, time.start, self._respelt.ends.get(time.end, time.end)),
            period=first.period,
            until=value.until,
            relation="since" if open_ended else time.relation,
            role=_ROLES[place],
            counted=is_counted(time.days),
            ambiguous=first.ambiguous,
            aside=clause.aside,
            fault=value.fault,
            trace=Trace(
                rules=tuple(dict.fromkeys(filter(None, rules))),
                counted_from=first.source.span if first.source else None,
                reason=reason,
            ),
        )
