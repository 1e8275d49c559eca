"""A document: the text that offsets refer to, with its blocks and pages."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from closeread.documents.blocks import Block
from closeread.documents.structure import find_blocks, prose_of
from closeread.text.spans import Span

LONGEST_QUOTE = 300  # characters


@dataclass(frozen=True, kw_only=True)
class Quote:
    """`text == document[start:end]`. Pages and lines count from 1."""

    source: str
    text: str
    start: int
    end: int
    page: int | None
    line: int


@dataclass(frozen=True)
class Document:
    """A named text. Offsets count code points into `text`."""

    source: str
    text: str
    # The blocks that the file's own markup gives. Without them, the text's layout is read.
    marked: tuple[Block, ...] | None = None
    page_starts: tuple[int, ...] = ()  # the offset of each page, blank ones included

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """In order of their starts."""
        return find_blocks(self.text, self.marked, self.page_starts)

    @cached_property
    def prose(self) -> str:
        """The text at the same offsets, with what is no language blanked out: quote marks,
        emphasis marks, tags, URLs, colour codes and page furniture."""
        return prose_of(self.text, self.blocks)

    @property
    def told_sentences(self) -> list[Span]:
        """In order, without those of code, signatures and page furniture."""
        found = (one for block in self.blocks if block.tells_events for one in block.sentences)
        return sorted(found, key=lambda one: one.start)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer(r"\r\n|[\r\n]", self.text))]

    def quote(self, start: int, end: int) -> Quote:
        """Return `text[start:end]` with its source, page and line."""
        return Quote(
            source=self.source,
            text=self.text[start:end],
            start=start,
            end=end,
            page=bisect_right(self.page_starts, start) or None,
            line=bisect_right(self._line_starts, start),
        )
