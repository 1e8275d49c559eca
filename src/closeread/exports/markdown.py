"""Entries as a table in GitHub's Markdown."""

import re
from collections.abc import Sequence

from closeread.chronology.results import Entry
from closeread.exports.rows import HEADINGS, Row, date_notes, legend, printable, rows_of

# Also what would become a link, a mention, an emoji or a formula.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=//|[a-z_+-]+:)|(?<=www)\.")
_OPENS_BLOCK = re.compile(r"^(\d*)([-+=.)])")


def markdown_export(entries: Sequence[Entry], title: str, note: str) -> bytes:
    rows = rows_of(entries)
    table = [HEADINGS, ("--:", "---", "---", "---", "---"), *map(_cells, rows)]
    parts = [
        f"# {_escaped(printable(title))}",
        _OPENS_BLOCK.sub(r"\1\\\2", _escaped(printable(note))),
        "\n".join(f"| {' | '.join(cells)} |" for cells in table),
        *map(_escaped, [*legend(rows), *date_notes(rows)]),
    ]
    return ("\n\n".join(filter(None, parts)) + "\n").encode()


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _cells(row: Row) -> tuple[str, ...]:
    when = _escaped(row.when_with_note)
    marks = [f"**{_escaped(mark)}**" for mark in row.marks]
    return (
        str(row.number),
        f"*{when}*" if row.guessed else when,
        _escaped(row.what) + (f" (*{_escaped(row.dispute)}*)" if row.dispute else ""),
        "; ".join([row.status, *marks]),
        "; ".join(map(_escaped, row.citations)),
    )
