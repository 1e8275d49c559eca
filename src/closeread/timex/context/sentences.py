"""A sentence with its time expressions, and where on the page each one stands."""

from dataclasses import dataclass
from typing import Literal

from closeread.documents.blocks import Block
from closeread.timex.grammar.forms import Expression

Place = Literal[
    "prose",
    "stamp",  # opens a line, an item or a row
    "turn",  # a stamp on the line above what it dates
    "heading",
    "title",  # the day that the whole document is about
    "dateline",  # the day on which it was written
    "message",  # when the mail below it was written
    "reference",
]


@dataclass(kw_only=True)
class Sentence:
    start: int
    end: int
    number: int
    block: Block
    paragraph: int  # the number of its block
    section: int  # how many headings without a time stand above it
    times: list[Expression]
    places: list[Place]  # of each time
