"""Reads a document's times in order, and keeps track of "now" and of the day being told."""

import re
from collections.abc import Callable
from dataclasses import replace

from closeread.text.spans import Span
from closeread.timex.arithmetic import day_of, has_dates, length
from closeread.timex.context.anchors import Anchor, Context, Origins, Resolved
from closeread.timex.context.clauses import Clause, read_clause
from closeread.timex.context.conventions import Conventions
from closeread.timex.context.days import named_days
from closeread.timex.context.hours import bare_clock
from closeread.timex.context.layout import Place, Sentence
from closeread.timex.context.references import reference
from closeread.timex.context.resolving import Value, resolve
from closeread.timex.context.story import Story, Told
from closeread.timex.grammar.forms import Expression, Neighbour, Sign, is_counted, is_narrated
from closeread.timex.spelling import Respelt
from closeread.timex.values import DAY, Origin, Period, Role, Setting, Time, Trace

_ROLES: dict[Place, Role] = {"prose": "told", "stamp": "stamp", "turn": "stamp"}
_ROLES |= {"heading": "heading", "title": "heading", "dateline": "written", "message": "written"}
_ROLES |= {"reference": "reference"}
_LOWEST = 99  # the level of a heading that is only a line with a time
_NEW_PARAGRAPH = 2  # counts as so many sentences
_TIME_PASSES = re.compile(
    r"""\W*(?:later|subsequently|eventually|ultimately|previously|earlier|thereafter|since\s+then
    |in\s+the\s+(?:past|end|following)|over\s+the\s+(?:next|following|years)|currently|at\s+present
    |(?:the\s+)?\w+\s+(?:was\s+|were\s+)?(?:later|subsequently|eventually))\b""",
    re.IGNORECASE | re.VERBOSE,
)


class Follower:
    """Call `read` for each sentence in turn."""

    def __init__(
        self,
        shown: str,
        respelt: Respelt,
        conventions: Conventions,
        given: Period | None,
        tense_at: Callable[[int], int] | None,
    ) -> None:
        self._shown, self._respelt, self._conventions = shown, respelt, conventions
        self._given = Anchor(given) if given else None
        self._tense_at = tense_at
        self._stories = {0: Story(now=self._given)}
        self._origins = Origins()
        self._number = self._section = 0
        self._paragraph = -1
        self.times: list[Time] = []
        self.settings: dict[int, Setting] = {}

    @property
    def written(self) -> Period | None:
        """When the document itself was written."""
        now = self._stories[0].now or self._stories.get(1, Story()).now
        return day_of(now.period) if now and length(now.period) <= DAY else None

    def read(self, sentence: Sentence) -> None:
        story = self._stories.setdefault(sentence.block.message, Story())
        self._number += 1
        if sentence.paragraph != self._paragraph:
            self._paragraph = sentence.paragraph
            self._enter_block(sentence, story)
        if _TIME_PASSES.match(self._respelt.text, sentence.start, sentence.end):
            story.reached = story.reached if self._is_by_the_clock(story) else None
        first = None
        for time, place in zip(sentence.times, sentence.places, strict=True):
            self._read_time(time, place, sentence, story)
            if first is None and story.reached and story.reached.sentence is sentence:
                first = story.reached
        if setting := self._setting(story, first or story.reached):
            self.settings[sentence.start] = setting
            if sentence.block.kind in ("row", "log") and setting.basis == "stamp":
                self.settings |= {one.start: setting for one in sentence.block.sentences}

    def _enter_block(self, sentence: Sentence, story: Story) -> None:
        block = sentence.block
        depth = block.level if block.kind == "item" else 0
        story.stamps = [(level, told) for level, told in story.stamps if level < depth]
        if block.kind == "heading":
            story.headings = [
                (level, told) for level, told in story.headings if level < block.level
            ]
            if not sentence.times:
                self._section += 1
                story.reached = story.aside = None
        elif story.reached and not self._is_by_the_clock(story):
            listed = block.kind == "item" and story.reached.sentence.block.kind == "paragraph"
            introduces = self._respelt.text[story.reached.sentence.end - 1] == ":"
            story.reached = story.reached if introduces and (listed or block.quoted) else None

    @staticmethod
    def _is_by_the_clock(story: Story) -> bool:
        """Whether the story goes by times of day, so that its day holds from paragraph to paragraph."""
        reached, clock = story.reached, story.clock
        if not (reached and clock and reached.place == "prose"):
            return False
        return length(reached.period) <= DAY and day_of(reached.period) == day_of(clock.period)

    def _setting(self, story: Story, reached: Told | None) -> Setting | None:
        if story.stamps:
            stamp = story.stamps[-1][1]
            return Setting(time=stamp.time, period=stamp.period, basis="stamp")
        heading = story.headings[-1][1] if story.headings else None
        if reached and reached.place == "prose":
            period = reached.period if length(reached.period) > DAY else day_of(reached.period)
            stays = heading and length(heading.period) <= DAY and day_of(heading.period) == period
            if not stays:
                return Setting(time=reached.time, period=period, basis="told")
        if heading:
            is_turn = heading.place == "turn"
            return Setting(
                time=heading.time, period=heading.period, basis="stamp" if is_turn else "heading"
            )
        if story.title:
            period = story.title.period
            period = period if length(period) > DAY else day_of(period)
            return Setting(time=story.title.time, period=period, basis="told")
        if story.written:
            return Setting(time=story.written.time, period=story.written.period, basis="written")
        return None

    def _read_time(self, time: Expression, place: Place, sentence: Sentence, story: Story) -> None:
        clause = Clause(tense=-1 if place == "message" else 0, fronted=True)
        if place in ("prose", "reference"):
            tense = self._tense_at(time.start) if self._tense_at else 0
            clause = read_clause(self._respelt.text, sentence.start, sentence.end, time, tense)
            if clause.sequence and story.day:
                clause = replace(clause, aside=True, subordinate=True)
        context = self._context(time, place, sentence, clause, story)
        value = resolve(
            time, context, lambda one: bare_clock(one, place, sentence, clause, story, context)
        )
        made = self._time(time, place, clause, value)
        self.times.append(made)
        if place == "reference":
            return
        if made.period is None:
            if clause.counts and not clause.aside:
                story.told = story.reached = None
            return
        on_24_hours = (
            time.clock is not None and time.clock.dial == "24" and time.clock.seconds >= 13 * 3600
        )
        told = Told(
            made.period, made, sentence, clause, place, self._number, self._section, on_24_hours
        )
        if place == "prose":
            self._remember(time, told, story)
        else:
            self._take_place(time, told, story)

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

    def _context(
        self, time: Expression, place: Place, sentence: Sentence, clause: Clause, story: Story
    ) -> Context:
        now = story.now
        if place == "message":  # The year of a quoted message follows from the one that quotes it.
            now = self._stories[0].now or self._stories.get(1, story).now
        elif place == "prose":
            held = [told for _, told in (*story.headings, *story.stamps)]
            days = [
                told
                for told in held
                if length(told.period) <= DAY and not isinstance(told.period.axis, Origin)
            ]
            now = days[-1].anchor if days and days[-1].period.axis != "clock" else now
        told = self._counted_from(time, sentence, clause, story)
        ago = 0
        if told and told.place == "prose":
            ago = (
                self._number
                - told.number
                + _NEW_PARAGRAPH * (told.sentence.paragraph != sentence.paragraph)
            )
        date = story.last_date or story.title
        context = Context(
            conventions=self._conventions,
            at=time.start,
            tense=clause.tense,
            now=now,
            told=told.anchor if told else None,
            told_ago=ago,
            last_date=date.anchor if date and has_dates(date.period) else None,
            last_date_is_near=bool(
                date and (date.sentence.paragraph == sentence.paragraph or date.place != "prose")
            ),
            last_weekday=story.last_weekday.anchor if story.last_weekday else None,
            origins=self._origins,
        )
        return context if context.last_date or now else self._with_first_date(context)

    def _with_first_date(self, context: Context) -> Context:
        """A date further on gives its year to those before it that have none."""
        first = self._conventions.first_date
        if first is None or first.days is None or first.start <= context.at:
            return context
        try:
            found: Resolved = named_days(first.days, context)
        except ValueError:
            return context
        assert found.period is not None
        anchor = Anchor(found.period, Span.of(self._shown, first.start, first.end))
        return replace(context, last_date=anchor, last_date_is_ahead=True)

    @staticmethod
    def _counted_from(
        time: Expression, sentence: Sentence, clause: Clause, story: Story
    ) -> Told | None:
        """ "That evening" skips an aside, unless it belongs to it."""
        aside = story.aside
        if aside is None or not is_narrated(time.days):
            return story.told
        if sentence is aside.sentence or aside.runs_on(sentence, clause):
            return story.told
        same_day = time.days == Neighbour(Sign(0, narrated=True))
        if (
            story.day
            and (same_day or aside.clause.subordinate)
            and story.reached in (None, story.day)
        ):
            return story.day
        return story.reached if story.reached and aside.clause.subordinate else story.told

    def _remember(self, time: Expression, told: Told, story: Story) -> None:
        clause, period = told.clause, told.period
        if has_dates(period) and length(period) <= 366 * DAY and time.days:
            if (
                story.last_date is None
                or not clause.aside
                or _is_near(period, story.last_date.period)
            ):
                story.last_date = _at_its_end(told) if told.time.until and clause.fronted else told
        if period.axis == "week" and clause.counts:
            story.last_weekday = told
        if clause.counts:
            story.told = told
        if story.aside and time.days is None and story.aside.runs_on(told.sentence, clause):
            story.aside = replace(story.aside, period=period, sentence=told.sentence)
            return
        if clause.aside and (time.days or story.clock):
            story.aside = told
            return
        story.aside = None
        is_moment = isinstance(period.axis, Origin) and not period.axis.whole_days
        if is_moment:
            return
        bounds = told.time.relation in ("before", "after", "until", "since") or told.time.until
        story.reached = None if bounds and length(period) >= DAY else told
        if length(period) <= DAY:
            self._reach_day(time, told, story)
            if (
                time.days
                and clause.fronted
                and not story.stamps
                and not _same_day(story.last_stamp, told)
            ):
                story.last_stamp = (
                    replace(told, period=day_of(period)) if story.last_stamp else None
                )

    @staticmethod
    def _reach_day(time: Expression, told: Told, story: Story) -> None:
        story.day = told
        story.days.setdefault(day_of(told.period), told)
        if time.clock or told.period.grain in ("second", "minute", "hour"):
            story.clock = told
            story.first_clock = story.first_clock or told

    def _take_place(self, time: Expression, told: Told, story: Story) -> None:
        block, period = told.sentence.block, told.period
        if told.place in ("dateline", "message"):
            if story.written is None:
                story.written = told
                story.now = story.now or told.anchor
            return
        if has_dates(period) and length(period) <= 366 * DAY and told.place != "title":
            story.last_date = told
        if period.axis == "week":
            story.last_weekday = told
        if told.place == "title":
            story.title = story.title or told
            return
        story.told = story.reached = story.last_stamp = told
        story.aside = None
        if told.place == "stamp":
            depth = block.level if block.kind == "item" else 0
            story.stamps = [*(each for each in story.stamps if each[0] < depth), (depth, told)]
        else:
            level = block.level if block.kind == "heading" else _LOWEST + (length(period) < DAY)
            story.headings = [*(each for each in story.headings if each[0] < level), (level, told)]
        if time.clock is None:
            story.clock = story.day = None
            story.days, story.logged = {}, {}
        else:
            story.logged[time.clock.seconds] = told
        if length(period) <= DAY:
            self._reach_day(time, told, story)


def _is_near(period: Period, other: Period) -> bool:
    return period.axis == other.axis and abs(period.start - other.start) < 45 * DAY


def _same_day(first: Told | None, second: Told) -> bool:
    return first is not None and day_of(first.period) == day_of(second.period)


def _at_its_end(told: Told) -> Told:
    return replace(told, period=told.time.until or told.period)
