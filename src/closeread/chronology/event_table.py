"""A timeline as CSV, with a row for each event word."""

from closeread.chronology.results import Timeline
from closeread.datasets.spreadsheet import csv_line

_COLUMNS = ["id", "text", "start", "end", "phrase", "status", "time", "earliest", "latest"]
_COLUMNS += ["ambiguous", "after", "overlaps", "score", "sentence"]


def timeline_csv(timeline: Timeline) -> str:
    """A row an event, earliest first. `after` and `overlaps` hold ids, parted by spaces."""
    after: dict[int, list[int]] = {event.id: [] for event in timeline.events}
    for edge in timeline.before:
        after[edge.later].append(edge.earlier)
    overlaps, several = _overlaps(timeline), len(timeline.documents) > 1
    lines = [csv_line([*_COLUMNS, "source"] if several else _COLUMNS)]
    for event in timeline.events:
        time = event.time
        stated = [time.text, time.earliest or "", time.latest or ""] if time else [""] * 3
        cells = [
            *(str(event.id), event.text, str(event.start), str(event.end)),
            *(event.phrase, event.status, *stated, str(time.ambiguous).lower() if time else ""),
            *(" ".join(map(str, sorted(ids[event.id]))) for ids in (after, overlaps)),
            *(str(event.score), event.sentence.text),
        ]
        lines.append(csv_line([*cells, event.source] if several else cells))
    return "".join(lines)


def _overlaps(timeline: Timeline) -> dict[int, list[int]]:
    others: dict[int, list[int]] = {event.id: [] for event in timeline.events}
    for overlap in timeline.overlaps:
        others[overlap.a].append(overlap.b)
        others[overlap.b].append(overlap.a)
    return others
