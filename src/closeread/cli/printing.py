"""Results as a person reads them in a terminal."""

import json
import os
import shutil
import sys
import textwrap
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from closeread.choice.results import Choice
from closeread.documents.document import Quote
from closeread.temporal.results import Answer, Cited, Event
from closeread.text.sentences import find_sentences
from closeread.text.spans import Span
from closeread.text.terminal import printable, printable_json

_CONTEXT = 300  # characters shown on each side of an event, in a sentence that never ends
_RIVALS_SHOWN = 2
_BAR = 20
_NOTHING = {
    "none": "Nothing in the text fits.",
    "anchor_not_found": "That event is not in the text.",
    "not_temporal": "This model only says what happened before, after or during something.",
}


def has_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def width() -> int:
    return min(shutil.get_terminal_size((100, 24)).columns, 120)


def print_json(value: object) -> None:
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    print(printable_json(json.dumps(value, indent=2, ensure_ascii=not unicode)))


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in dict.fromkeys(warnings):
        print(f"warning: {printable(warning)}", file=sys.stderr)


def _styled(text: str, code: str) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if has_colour() else text


def _wrapped(text: str, indent: str = "  ") -> str:
    return textwrap.fill(
        text,
        width(),
        initial_indent=indent,
        subsequent_indent=" " * len(indent),
        break_on_hyphens=False,
    )


def print_answers(answers: Sequence[Answer]) -> None:
    for number, answer in enumerate(answers):
        print("\n" * bool(number) + _styled(printable(answer.question), "1"))
        if answer.kind == "events" and not (
            answer.entries or answer.taken or answer.outcome == "unknown"
        ):
            _print_words(answer)
        else:
            _print_reply(answer)


def _print_reply(answer: Answer) -> None:
    """An answer from the chronology, with its quotes and what each event was taken to be."""

    def place(quote: Quote) -> str:
        parts = [quote.source] * (len(answer.texts) > 1)
        return ", ".join([*parts, f"page {quote.page}" if quote.page else f"line {quote.line}"])

    def told(entry: Cited) -> str:
        return f"{entry.when}: {entry.text}" if entry.when else entry.text

    for entry in answer.entries:
        print(_wrapped(printable(f"{told(entry)} ({place(entry.quote)})"), "  - "))
    if answer.answer is None:
        print(_wrapped(_NOTHING[answer.outcome]))
    elif not answer.entries:
        print(_styled(_wrapped(printable(answer.answer.text)), "1;36"))
        for quote in answer.answer.evidence:
            if " ".join(quote.text.split()) != answer.answer.text:
                print(_wrapped(printable(f'"{quote.text}" ({place(quote)})'), "    "))
    for taken in answer.taken:
        meant = f"was taken as: {told(taken.entry)}" if taken.entry else "was not found"
        print(_styled(_wrapped(printable(f'"{taken.words.text}" {meant}')), "2"))
        for rival in taken.rivals[:_RIVALS_SHOWN]:
            print(
                _styled(
                    _wrapped(printable(f"or, with --entry {rival.id}: {told(rival)}"), "    "), "2"
                )
            )


def _print_words(answer: Answer) -> None:
    """The network's answer: each event word in its sentence."""
    sentences = find_sentences(answer.document) if answer.events or answer.other_anchors else []
    starts = [sentence.start for sentence in sentences]

    def sentence_of(span: Span) -> Span:
        return sentences[bisect_right(starts, span.start) - 1]

    if taken := _taken_as(answer):
        print(_styled(_wrapped(taken), "2"))
    for sentence, events in groupby(answer.events, sentence_of):
        print(_highlighted(answer.document, sentence, list(events)))
    if answer.outcome != "answered":
        print(_wrapped(_NOTHING[answer.outcome]))
    for other in answer.other_anchors:
        around = answer.document[max(other.start - 30, sentence_of(other).start) : other.end]
        hint = f'If you meant "...{printable(around)}", add --anchor-at {other.start}'
        print(_styled(_wrapped(hint), "2"))


def _taken_as(answer: Answer) -> str:
    parts = [f'relation: "{answer.relation}"'] if answer.relation else []
    if answer.event_words:
        parts.append(f'event: "{" ".join(word.text for word in answer.event_words)}"')
    if answer.anchor:
        parts.append(f'in the text: "{answer.anchor.text}" at {answer.anchor.start}')
    return printable(" | ".join(parts))


def _highlighted(document: str, sentence: Span, events: Sequence[Event]) -> str:
    """Marks are put in as control characters, which `printable` keeps out of the document."""
    position = max(sentence.start, events[0].start - _CONTEXT)
    end = min(sentence.end, events[-1].end + _CONTEXT)
    line = "..." * (position > sentence.start)
    for event in events:
        line += printable(document[position : event.start])
        line += f"\x01{printable(event.text)}\x02{event.score:.2f}\x03"
        position = event.end
    line += printable(document[position:end]) + "..." * (end < sentence.end)
    marks = ("\x1b[1;36m[", " \x1b[22m", "]\x1b[0m") if has_colour() else ("[", " ", "]")
    return _wrapped(line, "  - ").translate(dict(enumerate(marks, start=1)))


def print_choice(choice: Choice) -> None:
    print(_styled(printable(choice.question), "1"))
    for index, (option, score) in enumerate(zip(choice.options, choice.scores, strict=True)):
        line = f"{score:.2f} {'#' * round(_BAR * score):{_BAR}} {printable(option)}"
        print(_styled(f"> {line}", "1;36") if index == choice.index else f"  {line}")
    evidence = choice.evidence
    where = f"{evidence.source}, {evidence.start}-{evidence.end}"
    print(_wrapped(printable(f'Evidence ({where}): "{evidence.text}"')))


def print_scores(scores: Mapping[str, Any]) -> None:
    """Plain figures first, then each table."""
    for name, value in scores.items():
        if not isinstance(value, dict | list):
            print(f"{name:<12} {'n/a' if value is None else value}")
    for name, value in scores.items():
        if isinstance(value, dict):
            value = [{name.removeprefix("by_"): key, **row} for key, row in value.items()]
        if value and isinstance(value, list):
            names = list(value[0])
            lines = [names, *([printable(str(row.get(n, "-"))) for n in names] for row in value)]
            widths = [max(map(len, column)) + 2 for column in zip(*lines, strict=True)]
            print()
            for line in lines:
                print("".join(map(str.ljust, line, widths)).rstrip())


def print_errors(errors: Sequence[Mapping[str, Any]]) -> None:
    for error in errors:
        print()
        for name, value in error.items():
            text = ", ".join(value) or "(nothing)" if isinstance(value, list) else str(value)
            print(_wrapped(printable(text), f"{name:<11}"))
