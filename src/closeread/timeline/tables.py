"""A timeline as text for the terminal, and as CSV."""

import textwrap
from itertools import zip_longest

from closeread.chronology.results import StatedTime, Timeline, TimelineEvent
from closeread.datasets.spreadsheet import csv_line
from closeread.text.terminal import printable
from closeread.timeline.folding import folded_into

_LEGEND = (
    '"After" names the nearest row that is known to come first; a row\'s place alone proves '
    "nothing. The JSON and the CSV have every event and every link."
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
    hosts = folded_into(timeline)
    shown = [event for event in timeline.events if event.id not in hosts]
    row_of = {event.id: row for row, event in enumerate(shown, start=1)}
    if shown:
        order = _order(timeline, row_of)
        rows = [["#", "when", "event", "order"]]
        rows += [[str(row_of[e.id]), _when(e.time), _described(e), order[e.id]] for e in shown]
        widths = _widths(rows, width)
        codes = [_BOLD, *(_COLOURS.get(event.status) for event in shown)]
        for row, code in zip(rows, codes, strict=True):
            cells = [textwrap.wrap(cell, size) for cell, size in zip(row, widths, strict=True)]
            for parts in zip_longest(*cells, fillvalue=""):
                line = "  ".join(p.ljust(size) for p, size in zip(parts, widths, strict=True))
                lines.append(paint(line.rstrip(), code))
        lines += ["", *(paint(line, _DIM) for line in textwrap.wrap(_LEGEND, width))]
    for conflict in timeline.conflicts:
        involved = sorted({row_of[hosts.get(event, event)] for event in conflict.events})
        where = f" in row{'s' * (len(involved) > 1)} {', '.join(map(str, involved))}"
        message = f"Conflict{where if involved else ''}: {printable(conflict.reason)}"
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


def _order(timeline: Timeline, row_of: dict[int, int]) -> dict[int, str]:
    """One link a row. A row has its own event's order, never that of an event folded into it."""
    earlier: dict[int, list[int]] = {event.id: [] for event in timeline.events}
    for edge in timeline.before:
        earlier[edge.later].append(edge.earlier)
    nearest: dict[int, int] = {}  # 0 for none
    for event in timeline.events:
        rows = (row_of.get(other) or nearest[other] for other in earlier[event.id])
        nearest[event.id] = max(rows, default=0)
    order = {event: f"after {row}" if row else "" for event, row in nearest.items()}
    for overlap in sorted(timeline.overlaps, key=lambda overlap: -overlap.score):
        if overlap.a in row_of and overlap.b in row_of:
            above, below = sorted((overlap.a, overlap.b), key=row_of.__getitem__)
            order[below] = order[below] or f"during {row_of[above]}"
    return order


def _widths(rows: list[list[str]], width: int) -> list[int]:
    number, when, event, order = (max(map(len, column)) for column in zip(*rows, strict=True))
    when = min(when, max(width // 4, 10))
    return [number, when, min(event, width - number - when - order - 6), order]


def _described(event: TimelineEvent) -> str:
    label = _LABELS.get(event.status)
    return printable(event.phrase) + (f" [{label}]" if label else "")


def _when(time: StatedTime | None) -> str:
    if time is None:
        return ""
    if time.ambiguous:
        return f"{printable(time.text)} (ambiguous)"
    first, last = time.earliest, time.latest
    if first and last:
        if first[:16] == last[:16]:
            return f"{first[:10]} {first[11:16]}{first[-6:] if first[-6] in '+-' else ''}"
        if first[:10] == last[:10] and (first[11:16], last[11:16]) == ("00:00", "23:59"):
            return first[:10]
    if bool(first) != bool(last):
        return f"{'from' if first else 'by'} {printable(time.text)}"
    return printable(time.text)
