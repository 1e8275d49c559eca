"""What the chronology says of each option, where a question is about order or time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from closeread.documents.document import Document, Quote
from closeread.questions.answering import Answerer
from closeread.questions.parsing import parse
from closeread.questions.phrases import cut, phrase
from closeread.questions.queries import HowLong, Phrase, Related, When, Whether, WhichFirst
from closeread.questions.times import AskedTime
from closeread.temporal.questions import Direction
from closeread.temporal.results import Answer
from closeread.text.spans import Span
from closeread.text.words import WORD
from closeread.timex.reading import read_times

# "Which happened first?" leaves its events to the options. "Which part failed first?" has none.
_WHICH = re.compile(
    r"(?:which|what)(?: (?:one|of|these|those|the|two|following|events?|things?|steps?))*"
    r" (?:happen(?:ed|s)|came|comes|occur(?:red|s)|took place|was(?: done)?|is)(?: the)?"
    r" (?:first|earlier|earliest|sooner|(?P<last>last|later|latest|most recent(?:ly)?))"
    r"(?: (?:events?|thing|of (?:these|the following)|(?:in|to|according to)\b[^,:]*))?\W*",
    re.IGNORECASE,
)
_NEGATIVE = re.compile(r"\b(?:not|never|except)\b|n['’]t\b", re.IGNORECASE)


@dataclass(frozen=True)
class Finding:
    holds: bool | None = None  # None where the chronology can't tell
    quote: Quote | None = None


@dataclass(frozen=True)
class TemporalQuery:
    findings: Callable[[Answerer], list[Finding]]  # one for each option
    # Whether only the chronology can back an answer: the instruction model can't compare times.
    compares: bool = False


def temporal_query(question: str, options: Sequence[str]) -> TemporalQuery | None:
    """None unless the question and its options are of a form that the chronology can settle."""
    if not all(map(WORD.search, [question, *options])):
        return None
    events = tuple(phrase(cut(Span(one, 0, len(one)))) for one in options)
    words = [event.text.lower() for event in events]
    if which := _WHICH.fullmatch(" ".join(question.split())):
        asked = WhichFirst(options=events, last=bool(which["last"]))
        return TemporalQuery(partial(_first, asked), compares=True)
    match query := parse(question):
        case WhichFirst():
            return TemporalQuery(partial(_first, replace(query, options=events)), compares=True)
        case Whether(other=Phrase()) if sorted(words) == ["no", "yes"]:
            return TemporalQuery(partial(_yes_or_no, query, words))
        case Whether(other=Phrase()) if {"before", "after"} <= set(words):
            sides = {str(side): replace(query, relation=side) for side in get_args(Direction)}
            return TemporalQuery(partial(_each, list(map(sides.get, words))), compares=True)
        case Related(anchor=Phrase(), direction="before" | "after", modality="actual"):
            each = [Whether(event=e, relation=query.direction, other=query.anchor) for e in events]
            return None if _NEGATIVE.search(question) else TemporalQuery(partial(_each, each))
        case When(edge=None | "start") if all(map(_has_a_time, options)):
            return TemporalQuery(partial(_when, query, events))
        case HowLong() if all(lengths := list(map(_length, options))):
            return TemporalQuery(partial(_how_long, query, list(filter(None, lengths))))
    return None


def _finding(holds: bool | None, answer: Answer) -> Finding:
    quotes = answer.answer.evidence if answer.answer else []
    return Finding(holds, quotes[0]) if quotes and answer.outcome == "answered" else Finding()


def _first(query: WhichFirst, answerer: Answerer) -> list[Finding]:
    answer = answerer.answer("", query)
    if answer.outcome != "answered" or answer.answer is None:
        return [Finding()] * len(query.options)
    quote = answer.answer.evidence[-1 if query.last else 0]
    return [Finding(bool(one.entry and one.entry.quote == quote), quote) for one in answer.taken]


def _whether(query: Whether | None, answerer: Answerer) -> Finding:
    if query is None:
        return Finding()
    answer = answerer.answer("", query)
    return _finding(answer.answer.verdict if answer.answer else None, answer)


def _each(queries: Sequence[Whether | None], answerer: Answerer) -> list[Finding]:
    return [_whether(query, answerer) for query in queries]


def _yes_or_no(query: Whether, words: Sequence[str], answerer: Answerer) -> list[Finding]:
    found = _whether(query, answerer)
    if found.holds is None:
        return [found] * len(words)
    return [replace(found, holds=found.holds == (word == "yes")) for word in words]


def _when(query: When, times: Sequence[Phrase], answerer: Answerer) -> list[Finding]:
    answer = answerer.answer(query.asked.text, query)
    taken = answer.taken[0].entry if answer.taken else None
    findings = []
    for option in times:
        time = AskedTime.read(option.text, answerer.chronology)
        side = time.sides().get(taken.id) if time and taken and not query.future else None
        findings.append(_finding(side.relation == "during" if side else None, answer))
    return findings


def _how_long(
    query: HowLong, lengths: Sequence[tuple[int, int]], answerer: Answerer
) -> list[Finding]:
    answer = answerer.answer(query.asked.text, query)
    seconds = answer.answer.seconds if answer.answer else None
    return [
        _finding(None if seconds is None else least <= seconds <= most, answer)
        for least, most in lengths
    ]


def _has_a_time(option: str) -> bool:
    return bool(read_times(Document("option", f"It was on {option}")).times)


def _length(option: str) -> tuple[int, int] | None:
    """The least and the most seconds that "about two hours" can mean."""
    found = read_times(Document("option", f"It lasted {option}")).durations
    return (found[0].least, found[0].most) if len(found) == 1 else None
