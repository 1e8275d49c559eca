"""The parts that a reader sees on a page."""

from dataclasses import dataclass
from typing import Literal

from closeread.text.spans import Span

BlockKind = Literal[
    "heading",
    "paragraph",
    "item",  # of a list
    "row",  # of a table
    "log",  # a line that a program stamped, or one turn of a chat with its stamp
    "stamp",  # a line with only a time and perhaps a name, which dates what follows
    "field",  # "Name: value" in front matter, a form or the head of a letter
    "message",  # what opens a message: its header lines, or "On ... wrote:"
    "code",
    "signature",
    "furniture",  # running headers and footers, page numbers, rules, images, link targets
]
_SILENT: tuple[BlockKind, ...] = ("stamp", "message", "code", "signature", "furniture")


@dataclass(frozen=True, kw_only=True)
class Block:
    kind: BlockKind
    start: int
    end: int
    # In order, without list marks, heading marks or paragraph numbers. A sentence that a page
    # break cuts spans the furniture between its halves. No sentence crosses a cell.
    sentences: tuple[Span, ...] = ()
    level: int = 0  # of a heading, from 1; of an item, how deeply it is nested, from 0
    quoted: int = 0  # how many times it is quoted, as with ">"
    message: int = 0  # the number of the message that holds it, from 1; 0 outside any
    cells: tuple[Span, ...] = ()  # of a row, empty ones included
    columns: tuple[str, ...] = ()  # of a row: its table's headings, if it has any
    is_header: bool = False  # the row that holds those headings

    @property
    def tells_events(self) -> bool:
        return self.kind not in _SILENT and not self.is_header
