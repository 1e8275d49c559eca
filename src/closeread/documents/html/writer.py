"""Collects the text of a page and the blocks that it falls into."""

import re
from dataclasses import dataclass, field, replace

from closeread.documents.blocks import Block, BlockKind
from closeread.documents.document import Document
from closeread.limits import DOCUMENT_CHARS
from closeread.text.spans import Span

# What separates an element from its neighbours. Where several meet, the strongest stands.
_GAPS = ("", " ", "\n", "\n\n")
NO_GAP, SPACE, LINE, PARAGRAPH = range(len(_GAPS))
_WIDEST_PADDED = 100  # columns, up to which a row gets the empty cells at its end


@dataclass
class Table:
    headings: tuple[str, ...] = ()


@dataclass
class Row:
    """A row of a table of data."""

    table: Table
    is_header: bool
    left: int = 0  # the column of the page at which its table starts
    width: int = 0
    cells: dict[int, tuple[int, int]] = field(default_factory=dict)  # those with text, by column


@dataclass(frozen=True)
class Place:
    """What the enclosing elements say of a piece of text."""

    kind: BlockKind = "paragraph"
    level: int = 0
    quoted: int = 0
    column: int = 0
    row: Row | None = None


class Writer:
    def __init__(self, source: str) -> None:
        self._source, self._longest = source, DOCUMENT_CHARS.value
        self._parts: list[str] = []
        self._blocks: list[tuple[Place, int, int]] = []
        self._length = self._tabs = self._line_ends = 0
        self._gap, self._block_ended = NO_GAP, True

    @property
    def last(self) -> str:
        """The words that the next text would follow."""
        return " " if self._gap or not self._parts else self._parts[-1]

    def gap(self, gap: int) -> None:
        self._gap = max(self._gap, gap)
        self._block_ended |= gap >= LINE

    def line_break(self) -> None:
        self._gap = PARAGRAPH if self._gap == PARAGRAPH or self._line_ends else LINE
        self._line_ends = 1
        self._block_ended |= self._gap == PARAGRAPH

    def preformatted(self, text: str, place: Place) -> None:
        for number, line in enumerate(re.split(r"\r\n?|\n", text)):
            if number:
                self.line_break()
            if line:
                self.write(line, place, as_typed=number > 0)

    def write(self, text: str, place: Place, *, as_typed: bool = False) -> None:
        """Add text that holds no line end. A line `as_typed` is not moved into its column."""
        if not self._parts and not (text := text.lstrip()):
            return
        joint = _GAPS[self._gap] if self._parts else ""
        if "\n" in joint:
            self._tabs = place.column if as_typed else 0
        if place.column > self._tabs:
            # A tab a column, so that neither an empty cell nor a line break shifts a value.
            joint = joint.strip(" ") + "\t" * (place.column - self._tabs)
            self._tabs = place.column
        start = self._length + len(joint)
        self._parts += [joint, text]
        self._length = start + len(text)
        self._gap, self._line_ends = NO_GAP, 0
        if self._length > self._longest:
            raise DOCUMENT_CHARS.error(self._source)
        if words := text.strip():
            start += text.index(words[0])
            self._extend_block(place, start, start + len(words))

    def document(self) -> Document:
        text = "".join(self._parts).rstrip()
        blocks = tuple(self._block(text, *each) for each in self._blocks)
        return Document(self._source, text, marked=blocks)

    def _extend_block(self, place: Place, start: int, end: int) -> None:
        if row := place.row:
            column = max(place.column - row.left, 0)
            row.cells[column] = (row.cells.get(column, (start, end))[0], end)
        if self._blocks:
            last, opened, _ = self._blocks[-1]
            ended = self._block_ended or last.column != place.column or last.row is not None
            if last.row is row if row else not ended:
                place, start = last, opened
                self._blocks.pop()
        self._blocks.append((place, start, end))
        self._block_ended = False

    def _block(self, text: str, place: Place, start: int, end: int) -> Block:
        block = Block(kind=place.kind, start=start, end=end, level=place.level, quoted=place.quoted)
        if (row := place.row) is None:
            return block
        cells: list[Span] = []
        for column, (first, last) in row.cells.items():
            cells += [Span("", first, first)] * (column - len(cells))
            cells.append(Span.of(text, first, last))
        width = min(row.width, len(row.table.headings), _WIDEST_PADDED)
        cells += [Span("", end, end)] * (width - len(cells))
        if row.is_header:
            row.table.headings = tuple(" ".join(each.text.split()) for each in cells)
        return replace(
            block, cells=tuple(cells), columns=row.table.headings, is_header=row.is_header
        )
