"""One case's entries, answers and times against its labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from closeread.chronology.results import Entry, Timeline
from closeread.datasets.cases import LabelledCase, LabelledEvent, LabelledQuestion
from closeread.documents.document import LONGEST_QUOTE, Quote
from closeread.temporal.results import Answer

_LONGEST_ANSWER = 25  # words; a longer one could hold the right words by chance
_LEAST_F1 = 0.8  # of a list of events


class Dated(Protocol):
    @property
    def earliest(self) -> str | None: ...
    @property
    def latest(self) -> str | None: ...


@dataclass
class Tally:
    """For each figure, how often it held and how often it could have."""

    held: Counter[str] = field(default_factory=Counter)
    tried: Counter[str] = field(default_factory=Counter)
    misses: list[tuple[str, str, str]] = field(default_factory=list)  # fault, gold, predicted

    def add(self, figure: str, held: int, tried: int = 1) -> None:
        self.held[figure] += held
        self.tried[figure] += tried

    def add_one_of(self, figures: Iterable[str], outcome: str) -> None:
        for figure in figures:
            self.add(figure, figure == outcome)


def compare_date(found: Dated | None, periods: Sequence[str]) -> Literal["right", "wrong", "vague"]:
    """Right if it starts within one of `periods`, wrong if it lies outside them all."""
    earliest, latest = (found.earliest, found.latest) if found else (None, None)
    if (earliest or latest or "").startswith(tuple(periods)):
        return "right"
    may_hold = (
        (not earliest or earliest[: len(period)] <= period)
        and (not latest or period <= latest[: len(period)])
        for period in periods
    )
    return "vague" if any(may_hold) else "wrong"


def _cites(quotes: Iterable[Quote], event: LabelledEvent) -> bool:
    return any(
        quote.source == source and quote.start < span.end and span.start < quote.end
        for quote in quotes
        for source, span in event.mentions
        if quote.end - quote.start <= LONGEST_QUOTE
    )


def score_chronology(case: LabelledCase, entries: Sequence[Entry]) -> Tally:
    rows = [entry for entry in entries if entry.key]
    tally = Tally()
    placed: list[tuple[LabelledEvent, tuple[float, float], int]] = []
    for event in case.events:
        numbers = [number for number, row in enumerate(rows) if _cites(row.mentions, event)]
        # Of several rows that tell it, the first with a date stands for it.
        number = next((n for n in numbers if rows[n].begins), numbers[0] if numbers else None)
        row = None if number is None else rows[number]
        _score_event(tally, event, row)
        if len(numbers) > 1:
            tally.misses.append(("repeated", event.label, "; ".join(rows[n].text for n in numbers)))
        tally.add("repeated", len(numbers) > 1, bool(numbers))
        if event.place and number is not None:
            placed.append((event, event.place, number))
    for earlier, (_, end), first in placed:
        for later, (start, _), second in placed:
            if end < start and later is not earlier:
                tally.add("reversed", first > second)
                if first > second:
                    gold = f"{earlier.label}, then {later.label}"
                    tally.misses.append(("reversed", gold, f"rows {first + 1} and {second + 1}"))
    tally.add("rows", len(rows), len(case.events))
    return tally


def _score_event(tally: Tally, event: LabelledEvent, row: Entry | None) -> None:
    tally.add("found", row is not None)
    if row is None:
        tally.misses.append(("not found", event.label, ""))
    if event.when:
        outcome = compare_date(row.begins if row else None, event.when)
        tally.add("dated", outcome == "right")
        tally.add("misdated", outcome == "wrong")
        if row and outcome != "right":
            gold = f"{event.label}: {' or '.join(event.when)}"
            tally.misses.append((f"date {outcome}", gold, row.when))
    if event.disputed:
        tally.add("disputes_flagged", bool(row and row.disputed))
    if row and event.status in ("negated", "future"):
        is_real = row.status in ("happened", "ongoing")
        tally.add("unreal_as_real", is_real)
        if is_real:
            tally.misses.append(("taken as real", f"{event.label}: {event.status}", row.text))


def score_questions(case: LabelledCase, answers: Sequence[Answer]) -> Tally:
    tally = Tally()
    for question, answer in zip(case.questions, answers, strict=True):
        if answer.outcome == "answered":
            outcome = "right" if _is_right(case, question, answer) else "wrong"
        else:  # Saying that the text has no answer can be right; not knowing the question can't.
            says_so = question.kind == "absent" and answer.outcome != "not_temporal"
            outcome = "right" if says_so else "declined"
        tally.add_one_of(("right", "wrong", "declined"), outcome)
        tally.add(question.kind, outcome == "right")
        if outcome != "right":
            said = answer.answer.text if answer.answer else answer.outcome
            tally.misses.append((outcome, f"{question.question} {_gold(case, question)}", said))
    return tally


def _gold(case: LabelledCase, question: LabelledQuestion) -> str:
    if question.verdict is not None:
        return "yes" if question.verdict else "no"
    if question.seconds:
        return "{:.0f} to {:.0f} seconds".format(*question.seconds)
    labels = [event.label for event in case.events if event.id in question.events]
    return "; ".join(labels) or " or ".join(question.when or question.says) or "(not said)"


def _is_right(case: LabelledCase, question: LabelledQuestion, answer: Answer) -> bool:
    reply = answer.answer
    if reply is None or question.kind == "absent":
        return False
    if question.kind == "when" and question.when:
        return compare_date(reply, question.when) == "right"
    if question.kind in ("when", "fact"):
        words = reply.text.lower().split()
        holds = any(wanted.lower() in " ".join(words) for wanted in question.says)
        return holds and len(words) <= _LONGEST_ANSWER
    if question.kind == "whether":
        return reply.verdict is question.verdict
    if question.kind == "how_long":
        least, most = question.seconds or (0, 0)
        return reply.seconds is not None and least <= reply.seconds <= most
    quotes = reply.evidence[:1] if question.kind == "which_first" else reply.evidence
    cited = {event.id for event in case.events if _cites(quotes, event)}
    if question.kind == "which_first":
        return question.events <= cited
    cited -= question.maybe - question.events
    return 2 * len(cited & question.events) >= _LEAST_F1 * (len(cited) + len(question.events))


def score_times(case: LabelledCase, timeline: Timeline) -> Tally:
    tally = Tally()
    for span, value in case.times:
        seen = [time for time in timeline.times if time.overlaps(span)]
        ends = [end for time in seen for end in (time.earliest, time.latest) if end]
        if any(end.startswith(value) for end in ends):
            outcome = "right"
        elif seen and all(compare_date(time, [value]) == "wrong" for time in seen):
            outcome = "wrong"
        else:
            outcome = "unread"
        tally.add_one_of(("right", "wrong", "unread"), outcome)
        if outcome != "right":
            tally.misses.append((outcome, f"{span.text}: {value}", " to ".join(ends)))
    return tally


def score_sentence(case: LabelledCase, timeline: Timeline) -> Tally:
    assert case.expected is not None
    word, expected = case.expected
    found: dict[str, str | None] = {}
    events = (one for one in timeline.events if one.start < word.end and word.start < one.end)
    if event := next(events, None):
        found = {"status": event.status, "time": event.time.text if event.time else None}
        if event.time:
            found |= {"earliest": event.time.earliest, "latest": event.time.latest}
    is_right = all(
        key in found and (found[key] is None if not want else (found[key] or "").startswith(want))
        for key, want in expected.items()
    )
    tally = Tally()
    tally.add("right", is_right)
    if not is_right:
        tally.misses.append(("wrong", f"{word.text}: {expected}", str(found or "no event")))
    return tally
