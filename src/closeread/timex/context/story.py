"""Where the story of a document, or of one message in it, has got to."""

from dataclasses import dataclass, field, replace

from closeread.timex.arithmetic import day_of, has_dates, is_by_the_hour, is_on_a_day, length
from closeread.timex.context.anchors import Anchor
from closeread.timex.context.clauses import PAST_PERFECT, Clause
from closeread.timex.context.sentences import Place, Sentence
from closeread.timex.grammar.forms import Expression, names_date
from closeread.timex.gregorian import civil
from closeread.timex.values import DAY, HOUR, Period, Time

_LOWEST = 99  # the level of a heading that is only a line with a time
_SAME_STORY = 45 * DAY
_DIGRESSION = 550 * DAY


@dataclass(frozen=True)
class Told:
    """A time, with where and how it was told."""

    period: Period
    time: Time
    words: Expression
    sentence: Sentence
    clause: Clause
    place: Place

    @property
    def anchor(self) -> Anchor:
        return Anchor(self.period, self.time.span)

    @property
    def on_24_hours(self) -> bool:
        clock = self.words.clock
        return clock is not None and clock.dial == "24" and clock.seconds >= 13 * HOUR

    def runs_on(self, sentence: Sentence, clause: Clause) -> bool:
        """Whether a later time belongs to this aside, rather than to the story round it."""
        if sentence is self.sentence:
            return clause.subordinate or not self.clause.subordinate
        if sentence.paragraph != self.sentence.paragraph:
            return False
        if self.clause.tense > 0:
            return clause.tense >= 0
        return self.clause.tense == clause.tense == PAST_PERFECT


@dataclass
class Story:
    now: Anchor | None = None
    written: Told | None = None
    title: Told | None = None
    headings: list[tuple[int, Told]] = field(default_factory=list)  # with their levels
    stamps: list[tuple[int, Told]] = field(default_factory=list)  # of the open items, likewise
    last_stamp: Told | None = None  # the next one in a log follows on from it
    told: Told | None = None  # what "the next day" counts from
    reached: Told | None = None  # the last time of the story proper, while it still holds
    day: Told | None = None  # its last day or time of day
    clock: Told | None = None  # its last time of day
    first_clock: Told | None = None
    aside: Told | None = None  # a flashback or a plan since then
    last_date: Told | None = None  # what gives a date its year
    digression: Told | None = None  # a date years from that one, told since in passing
    last_weekday: Told | None = None
    logged: dict[int, Told] = field(default_factory=dict)  # the stamps so far, by their clocks
    days: dict[Period, Told] = field(default_factory=dict)  # the story's, so far
    dates: dict[tuple[int, int], Anchor] = field(default_factory=dict)  # by month and day

    @property
    def is_by_the_clock(self) -> bool:
        """Whether it goes by times of day, so that its day holds from paragraph to paragraph."""
        reached, clock = self.reached, self.clock
        if not (reached and clock and reached.place == "prose"):
            return False
        return length(reached.period) <= DAY and day_of(reached.period) == day_of(clock.period)

    def enter_block(self, sentence: Sentence, text: str) -> None:
        """Close what ends where the sentence's block begins."""
        block = sentence.block
        depth = block.level if block.kind == "item" else 0
        self.stamps = [(level, told) for level, told in self.stamps if level < depth]
        if block.kind == "heading":
            self.headings = [(level, told) for level, told in self.headings if level < block.level]
            self.reached = self.aside = None
        elif self.reached and not self.is_by_the_clock:
            # "On 3 May the court held:" still holds for the list or the quotation below it.
            introduces = text[self.reached.sentence.end - 1] == ":"
            if not (introduces and (block.kind == "item" or block.quoted)):
                self.reached = None

    def hear(self, told: Told) -> None:
        """Take in a time that is part of a sentence."""
        clause, period, words = told.clause, told.period, told.words
        self._note_date(told)
        if clause.counts and not (clause.subordinate and self.stamps):
            self.told = told
        if self.aside and words.days is None and self.aside.runs_on(told.sentence, clause):
            self.aside = replace(self.aside, period=period, sentence=told.sentence)
            return
        if clause.aside and (words.days or self.clock):
            self.aside = told
            return
        self.aside = None
        if is_by_the_hour(period):
            return
        bounds = told.time.relation in ("before", "after", "until", "since") or told.time.until
        self.reached = None if bounds and length(period) >= DAY else told
        if not is_on_a_day(period):
            return
        self._reach_day(told)
        stamp = self.last_stamp
        if stamp and words.days and clause.fronted and not self.stamps:
            moved_on = day_of(stamp.period) != day_of(period)
            self.last_stamp = replace(told, period=day_of(period)) if moved_on else stamp

    def take_place(self, told: Told) -> None:
        """Take in a time that stands apart: a stamp, a heading, a title or a date of writing."""
        block, period = told.sentence.block, told.period
        if told.place in ("dateline", "message"):
            self.written = self.written or told
            self.now = self.now or told.anchor
            return
        if told.place == "title":
            self.title = self.title or told
            return
        self._note_date(told)
        self.told = self.reached = self.last_stamp = told
        self.aside = None
        if told.place == "stamp":
            depth = block.level if block.kind == "item" else 0
            self.stamps = [*(each for each in self.stamps if each[0] < depth), (depth, told)]
        else:
            level = block.level if block.kind == "heading" else _LOWEST + (length(period) < DAY)
            self.headings = [*(each for each in self.headings if each[0] < level), (level, told)]
        if told.words.clock:
            self.logged[told.words.clock.seconds] = told
        else:
            self.clock = self.day = None
            self.days, self.logged = {}, {}
        if is_on_a_day(period):
            self._reach_day(told)

    def _reach_day(self, told: Told) -> None:
        self.day = told
        self.days.setdefault(day_of(told.period), told)
        if told.period.grain in ("second", "minute", "hour"):
            self.clock = told
            self.first_clock = self.first_clock or told

    def _note_date(self, told: Told) -> None:
        period, clause, last = told.period, told.clause, self.last_date
        if period.axis == "week" and clause.counts:
            self.last_weekday = told
        if not has_dates(period) or length(period) > 366 * DAY:
            return
        if names_date(told.words.days):
            self.dates[civil(period.start // DAY)[1:]] = told.anchor
        if told.place != "prose" or last is None:
            self.last_date, self.digression = told, None
            return
        # "The 1986 plan" and a year in a list say nothing of where the story is.
        if told.words.days is None or (period.grain == "year" and not clause.adverbial):
            return
        apart = abs(period.start - last.period.start)
        within_paragraph = last.sentence.paragraph == told.sentence.paragraph
        far = apart > _DIGRESSION and within_paragraph and not clause.fronted
        if far or (clause.aside and apart > _SAME_STORY):
            self.digression = told
        else:
            until = told.time.until if clause.fronted else None
            self.last_date, self.digression = replace(told, period=until or period), None
