"""The time that a question names, read in the light of the document."""

import re
from collections import Counter
from dataclasses import replace

from closeread.text.spans import Span
from closeread.timeline.dating import Dating, Mention
from closeread.timeline.expressions import Expression, find_expressions
from closeread.timeline.layout import Line, flattened
from closeread.timeline.moments import DAY, Moment
from closeread.timeline.resolve import Resolver
from closeread.timeline.telling import Telling

_FILLER = re.compile(
    r"(?:\W|\b(?:the|on|at|in|of|about|around|approximately|year|month|from|between)\b)*+", re.I
)
_PART_OF_DAY = re.compile(r"from (?:the )?(morning|afternoon|evening|night)", re.IGNORECASE)
_LONGEST_PHRASE = 120
_FIELDS = ["year", "month", "day", "numbers", "last_day", "season", "portion", "weekday"]
_FIELDS += ["stay_day", "sign", "shift", "clock", "part", "zone"]


def parse_time_phrase(phrase: str) -> Expression | None:
    """The expression, if the phrase holds nothing else: "10:00", but not "the 10:00 meeting"."""
    if len(phrase) > _LONGEST_PHRASE:
        return None
    # A question has no use for "May" or "2019" but as a time, so give it the words that say so.
    text = "from " + flattened(phrase).strip()
    if part := _PART_OF_DAY.fullmatch(text):
        return Expression(start=0, end=len(text), part=part[1].lower())
    # "april 2019" is a time however it is typed; "the march" is not.
    for wording in (text,) if text.lower().startswith("from the ") else (text, text.title()):
        found = find_expressions(wording, 0, len(wording))
        if len(found) == 1:
            rest = wording[: found[0].start] + " " + wording[found[0].end :]
            if _FILLER.fullmatch(rest):
                return replace(found[0], bound="at")
    return None


def asked_moments(asked: Expression, dating: Dating) -> tuple[Span | None, list[Moment]]:
    """Where the document states that time, and the time on each axis where it has a meaning."""
    mentions = [mention for mention in dating.mentions if mention.moment]
    same = next((mention for mention in mentions if _same_words(asked, mention.expression)), None)
    line = Line(
        start=0,
        end=1,
        times=[asked],
        role="prose",
        paragraph=0,
        depth=0,
        opens_line=True,
        is_title=False,
    )
    if same and same.moment and _same_words(same.expression, asked):
        return same.span, [_closed(same.moment)]
    moments = []
    for base in _bases(asked, [same] if same else mentions, dating.now):
        # Against a day of the document's own, "Friday" is the nearest; against "now", the last.
        tense = 0
        if base and asked.weekday is not None and not asked.day:
            ahead = (asked.weekday - base.start.weekday()) % 7 <= 3
            tense = 1 if ahead and base is not dating.now else -1
        if (
            moment := Resolver(dating.conventions, base)
            .read(asked, line, Telling(tense=tense))
            .moment
        ):
            moments.append(moment)
    anchor = same or next((m for m in mentions if _among(m.moment, moments, dating)), None)
    return anchor.span if anchor else None, moments


def _same_words(asked: Expression, stated: Expression) -> bool:
    """Whether `stated` says all that `asked` does: "10:00 on 3 May" for "10:00"."""
    if (asked.until is None) != (stated.until is None):
        return False
    if asked.until and stated.until and not _same_words(asked.until, stated.until):
        return False
    if asked.shift is not None and (asked.unit, asked.narrated) != (stated.unit, stated.narrated):
        return False
    return asked.decade == stated.decade and all(
        getattr(asked, name) in (None, getattr(stated, name)) for name in _FIELDS
    )


def _bases(asked: Expression, mentions: list[Mention], now: Moment | None) -> list[Moment | None]:
    """The days to read the question against, one for each axis."""
    if asked.shift is not None:
        return [now]
    timed = [m for m in mentions if m.moment and m.expression.clock is not None]
    if asked.names_day:
        if asked.weekday is not None and not asked.day and now and len(mentions) != 1:
            return [now]
        timed = [m for m in mentions if m.moment and m.moment.length <= DAY] or mentions
    days = Counter(m.moment.day for m in timed if m.moment)
    if not asked.names_day and asked.clock is not None and timed:
        # In a log that passes midnight, 00:30 is on the second day and 23:30 on the first.
        clock = asked.clock
        nearest = min(timed, key=lambda m: abs((m.expression.clock or 0) - clock))
        return [nearest.moment.day if nearest.moment else None]
    busiest = {day.axis: day for day, _ in reversed(days.most_common())}
    return list(busiest.values()) or [now]


def _closed(moment: Moment) -> Moment:
    return replace(moment, open_start=False, open_end=False)


def _among(moment: Moment | None, moments: list[Moment], dating: Dating) -> bool:
    return moment is not None and any(
        other.axis == moment.axis
        and other.seconds(dating.conventions.usual_offset)
        == _closed(moment).seconds(dating.conventions.usual_offset)
        for other in moments
    )
