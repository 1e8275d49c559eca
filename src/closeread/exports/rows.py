"""An entry in the words that every export shows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from closeread.chronology.results import Entry
from closeread.documents.document import Quote

HEADINGS = ("No.", "When", "What", "Status", "Source")
_GUESSED = "~"
_STATUSES = {
    "happened": "Happened",
    "ongoing": "Ongoing",
    "future": "Planned or expected",
    "negated": "Did not happen",
    "uncertain": "Uncertain",
}
_CHANGES = {
    "clear_date": "date",
    "reword": "wording",
    "hide": "hidden",
    "key": "marked as key",
    "not_key": "marked as minor",
    "merge": "merged",
    "before": "order",
    "add": "added",
}
_NOTE_MARKS = {"context": "†", "counted": "‡"}
_NOTES = {
    "†": "Dated by the line, heading or passage in which it stands.",
    "‡": "Counted from another date.",
}
# What XML can't hold, what drives a terminal, and what reverses the text that follows it.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, kw_only=True)
class Row:
    number: int
    when: str
    note_mark: str  # for a date that the text does not state in so many words
    guessed: bool
    what: str
    status: str
    marks: list[str]  # "Disputed", "Corrected: date"
    dispute: str  # the dates that disagree
    citations: list[str]

    @property
    def when_with_note(self) -> str:
        return f"{self.when}\xa0{self.note_mark}" if self.note_mark else self.when

    @property
    def status_and_marks(self) -> str:
        return "; ".join([self.status, *self.marks])


def printable(text: str) -> str:
    """On one line, with U+FFFD for each control character."""
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))


def rows_of(entries: Sequence[Entry]) -> list[Row]:
    return [_row(number, entry) for number, entry in enumerate(entries, start=1)]


def legend(rows: Sequence[Row]) -> list[str]:
    """What the marks in these rows mean."""
    lines = []
    if any(row.guessed for row in rows):
        lines.append(
            f"{_GUESSED} The documents give this entry no date: its place in the order is a guess."
        )
    marks = {mark.partition(":")[0] for row in rows for mark in row.marks}
    if "Disputed" in marks:
        lines.append("Disputed: the sources give dates that cannot all hold.")
    if "Corrected" in marks:
        lines.append("Corrected: changed in review, so it may differ from the source's words.")
    return lines


def date_notes(rows: Sequence[Row]) -> list[str]:
    used = {row.note_mark for row in rows}
    return [f"{mark} {note}" for mark, note in _NOTES.items() if mark in used]


def _row(number: int, entry: Entry) -> Row:
    when = printable(entry.when) or "Undated"
    guessed = entry.guessed or entry.dated_by == "bounded"
    marks = ["Disputed"] if entry.disputed else []
    if entry.corrected:
        changes = dict.fromkeys(_CHANGES.get(kind, kind) for kind in entry.corrected)
        marks.append(f"Corrected: {', '.join(changes)}")
    return Row(
        number=number,
        when=f"{_GUESSED} {when}" if guessed else when,
        note_mark=_NOTE_MARKS.get(entry.dated_by or "", ""),
        guessed=guessed,
        what=printable(entry.text),
        status=_STATUSES[entry.status],
        marks=marks,
        dispute=printable(entry.why) if entry.disputed else "",
        citations=_citations(entry.mentions),
    )


def _citations(mentions: Sequence[Quote]) -> list[str]:
    """One for each page of each file, the file of the best mention first."""
    sources = {
        source: rank for rank, source in enumerate(dict.fromkeys(m.source for m in mentions))
    }
    ordered = sorted(mentions, key=lambda quote: (sources[quote.source], quote.start))
    citations = []
    for (source, page), quotes in groupby(ordered, lambda quote: (quote.source, quote.page)):
        lines = list(dict.fromkeys(str(quote.line) for quote in quotes))
        parts = [
            printable(source),
            f"p. {page}" if page else "",
            f"{'lines' if len(lines) > 1 else 'line'} {', '.join(lines)}",
        ]
        citations.append(", ".join(filter(None, parts)))
    return citations
