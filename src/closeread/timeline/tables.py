"""A timeline as text for the terminal, and as CSV."""

import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest

from closeread.datasets.spreadsheet import csv_line
from closeread.timeline.graph import without_shortcuts
from closeread.timeline.results import StatedTime, Timeline, TimelineEvent

_LEGEND = (
    'An event comes after the rows in its "after" column, and after whatever those come after. '
    "Rows that no such chain links are in no known order."
)
_LABELS = {"negated": "did not happen", "future": "future", "ongoing": "ongoing"}
_LABELS |= {"uncertain": "uncertain"}
_COLOURS = {"negated": "31", "future": "36", "ongoing": "32", "uncertain": "33"}
_BOLD, _DIM, _RED = "1", "2", "31"
_NARROWEST = 40
_COLUMNS = ["id", "text", "start", "end", "phrase", "status", "time", "earliest", "latest"]
_COLUMNS += ["ambiguous", "after", "overlaps", "score", "sentence"]


def timeline_text(timeline: Timeline, *, width: int, colour: bool) -> str:
    """A table, earliest first, without a final line end. Narrower than 40 it does not go."""
    width = max(width, _NARROWEST)

    def paint(text: str, code: str | None) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour and code and text.strip() else text

    lines = [] if timeline.events else ["No events were found."]
    row_of = {event.id: row for row, event in enumerate(timeline.events, start=1)}
    if timeline.events:
        rows = _rows(timeline, row_of)
        widths = _widths(rows, width)
        codes = [_BOLD, *(_COLOURS.get(event.status) for event in timeline.events)]
        for row, code in zip(rows, codes, strict=True):
            cells = [textwrap.wrap(cell, size) for cell, size in zip(row, widths, strict=True)]
            for parts in zip_longest(*cells, fillvalue=""):
                line = "  ".join(p.ljust(size) for p, size in zip(parts, widths, strict=True))
                lines.append(paint(line.rstrip(), code))
        lines += ["", *(paint(line, _DIM) for line in textwrap.wrap(_LEGEND, width))]
    for conflict in timeline.conflicts:
        where = _listed(row_of[event] for event in conflict.events)
        message = f"Conflict{f' in row {where}' if where else ''}: {_printable(conflict.reason)}"
        lines += [paint(line, _RED) for line in textwrap.wrap(message, width)]
    return "\n".join(lines)


def timeline_csv(timeline: Timeline) -> str:
    """A row an event, earliest first. `after` and `overlaps` hold ids, parted by spaces."""
    after: dict[int, list[int]] = {event.id: [] for event in timeline.events}
    for edge in timeline.before:
        after[edge.later].append(edge.earlier)
    overlaps = _overlaps(timeline)
    lines = [csv_line(_COLUMNS)]
    for event in timeline.events:
        time = event.time
        stated = [time.text, time.earliest or "", time.latest or ""] if time else [""] * 3
        cells = [
            *(str(event.id), event.text, str(event.start), str(event.end)),
            *(event.phrase, event.status, *stated, str(time.ambiguous).lower() if time else ""),
            *(" ".join(map(str, sorted(ids[event.id]))) for ids in (after, overlaps)),
            *(str(event.score), event.sentence.text),
        ]
        lines.append(csv_line(cells))
    return "".join(lines)


def _overlaps(timeline: Timeline) -> dict[int, list[int]]:
    others: dict[int, list[int]] = {event.id: [] for event in timeline.events}
    for overlap in timeline.overlaps:
        others[overlap.a].append(overlap.b)
        others[overlap.b].append(overlap.a)
    return others


def _rows(timeline: Timeline, row_of: dict[int, int]) -> list[list[str]]:
    after: dict[int, list[int]] = {event.id: [] for event in timeline.events}
    for edge in without_shortcuts(max(row_of) + 1, timeline.before, ranked=False):
        after[edge.later].append(row_of[edge.earlier])
    alongside = {}  # for each row, the row above that most likely overlaps it
    for overlap in sorted(timeline.overlaps, key=lambda overlap: overlap.score):
        above, below = sorted((row_of[overlap.a], row_of[overlap.b]))
        alongside[below] = above
    phrases = Counter((event.sentence.start, event.phrase) for event in timeline.events)
    rows = [["#", "when", "event", "after"]]
    for event in timeline.events:
        row = row_of[event.id]
        order = _listed(after[event.id])
        if row in alongside:
            order += f" (during {alongside[row]})"
        described = _described(event, phrases[event.sentence.start, event.phrase] > 1)
        rows.append([str(row), _when(event.time), described, order.strip()])
    return rows


def _widths(rows: list[list[str]], width: int) -> list[int]:
    number, when, event, after = (max(map(len, column)) for column in zip(*rows, strict=True))
    when, after = min(when, max(width // 4, 10)), min(after, width // 5)
    return [number, when, min(event, width - number - when - after - 6), after]


def _described(event: TimelineEvent, shares_phrase: bool) -> str:
    label = _LABELS.get(event.status)
    words = f"{event.phrase} ({event.text})" if shares_phrase else event.phrase
    return _printable(words) + (f" [{label}]" if label else "")


def _when(time: StatedTime | None) -> str:
    if time is None:
        return ""
    if time.ambiguous:
        return f"{_printable(time.text)} (ambiguous)"
    first, last = time.earliest, time.latest
    if first and last:
        if first[:16] == last[:16]:
            return f"{first[:10]} {first[11:16]}{first[-6:] if first[-6] in '+-' else ''}"
        if first[:10] == last[:10] and (first[11:16], last[11:16]) == ("00:00", "23:59"):
            return first[:10]
    if bool(first) != bool(last):
        return f"{'from' if first else 'by'} {_printable(time.text)}"
    return _printable(time.text)


def _listed(rows: Iterable[int]) -> str:
    """1, 2, 3 and 7 as "1-3, 7"."""
    runs: list[list[int]] = []
    for row in sorted(rows):
        if runs and runs[-1][-1] == row - 1:
            runs[-1].append(row)
        else:
            runs.append([row])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _printable(text: str) -> str:
    """One line, without the characters that would drive a terminal or reverse its text."""
    words = " ".join(text.split())
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cf", "Cs") else c for c in words)
