"""A chronology as a table for the terminal."""

import textwrap
from itertools import zip_longest
from pathlib import PurePath

from closeread.chronology.results import Entry, Timeline
from closeread.text.terminal import printable

_LABELS = {
    "ongoing": "ongoing",
    "future": "planned",
    "negated": "did not happen",
    "uncertain": "uncertain",
}
_BOLD, _DIM, _RED = "1", "2", "31"
_COLOURS = {"future": "36", "negated": "33", "uncertain": "35"}
_NARROWEST = 40
_MOST_PLACES = 3
_MOST_UNUSED = 4
_GUESSED = (
    "~ The text gives no date: the row's place, and any bounds, are inferred and may be wrong."
)


def chronology_table(timeline: Timeline, *, every: bool, width: int, colour: bool) -> str:
    """The key entries, or with `every` all of them, without a final line end."""
    width = max(width, _NARROWEST)

    def paint(text: str, code: str | None) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour and code and text.strip() else text

    listed = [entry for entry in timeline.entries if not entry.hidden]
    shown = [entry for entry in listed if every or entry.key]
    lines = [] if listed else ["No events were found."]
    if shown:
        several = len(timeline.documents) > 1
        rows = [["#", "when", "what", "where"]]
        rows += [
            [str(number), _when(entry), _what(entry), _where(entry, several)]
            for number, entry in enumerate(shown, start=1)
        ]
        widths = _widths(rows, width)
        codes = [_BOLD, *(_RED if one.disputed else _COLOURS.get(one.status) for one in shown)]
        for row, code in zip(rows, codes, strict=True):
            cells = [
                textwrap.wrap(cell, size, break_on_hyphens=False)
                for cell, size in zip(row, widths, strict=True)
            ]
            for parts in zip_longest(*cells, fillvalue=""):
                line = "  ".join(p.ljust(size) for p, size in zip(parts, widths, strict=True))
                lines.append(paint(line.rstrip(), code))
        lines.append("")
    notes = [(note, _DIM) for note in _notes(timeline, listed, shown)]
    row_of = {event: row for row, entry in enumerate(shown, start=1) for event in entry.events}
    for conflict in timeline.conflicts:
        involved = sorted({row_of[event] for event in conflict.events if event in row_of})
        where = f" in row{'s' * (len(involved) > 1)} {', '.join(map(str, involved))}"
        notes.append((f"Conflict{where if involved else ''}: {conflict.reason}", _RED))
    for note, code in notes:
        lines += [paint(line, code) for line in textwrap.wrap(printable(note), width)]
    return "\n".join(lines).rstrip()


def _notes(timeline: Timeline, listed: list[Entry], shown: list[Entry]) -> list[str]:
    notes = [_GUESSED] if any(entry.guessed for entry in shown) else []
    if rest := len(listed) - len(shown):
        notes.append(f"--all shows {rest} more: background, description and advice.")
    if unused := [
        " ".join(time.text.split())
        for time in timeline.times
        if not (time.events or time.gives_context)
    ]:
        named = ", ".join(f'"{text}"' for text in unused[:_MOST_UNUSED])
        notes.append(
            f"{len(unused)} of the {len(timeline.times)} times in the text "
            f"date{'s' * (len(unused) == 1)} no event: {named}"
            + (" and more, which --json lists." if len(unused) > _MOST_UNUSED else ".")
        )
    return notes


def _when(entry: Entry) -> str:
    return printable(f"~ {entry.when}".rstrip() if entry.guessed else entry.when)


def _what(entry: Entry) -> str:
    marks = [
        _LABELS.get(entry.status),
        "disputed" * entry.disputed,
        "corrected" * bool(entry.corrected),
    ]
    return printable(entry.text) + "".join(f" [{mark}]" for mark in marks if mark)


def _where(entry: Entry, several: bool) -> str:
    places: dict[str, dict[str, None]] = {}
    for quote in entry.mentions:
        place = f"p. {quote.page}" if quote.page else str(quote.line)
        places.setdefault(quote.source, {})[place] = None
    parts = []
    for source, held in places.items():
        listed = ", ".join(list(held)[:_MOST_PLACES]) + " …" * (len(held) > _MOST_PLACES)
        line = "line " * (listed[0] != "p" and not several)
        parts.append(f"{PurePath(source).name}:{listed}" if several else line + listed)
    return printable("; ".join(parts))


def _widths(rows: list[list[str]], width: int) -> list[int]:
    number, when, what, where = (max(map(len, column)) for column in zip(*rows, strict=True))
    when, where = min(when, max(width * 3 // 11, 10)), min(where, max(width // 5, 7))
    # A file's name stays whole, where that leaves room for what happened.
    where = max(where, min(max(len(word) for row in rows for word in row[3].split()), width // 4))
    return [number, when, max(min(what, width - number - when - where - 6), 8), where]
