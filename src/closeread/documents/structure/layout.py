"""The lines of a document, as each rule that finds blocks sees them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from closeread.documents.blocks import Block, BlockKind
from closeread.text.lines import TIMED, Line
from closeread.text.patterns import lazy_regex
from closeread.text.sentences import split_sentences
from closeread.text.spans import Span
from closeread.text.wrapping import find_continuations

# The blocks that start at a line, and the index of the first line after them.
Found = tuple[list[Block], int]
Rule = Callable[["Layout", int], Found | None]
_OPENS_WITH_LINK = lazy_regex(r"\(?\[[^\]]*+(?:\]\(|$)")
PLACEHOLDER = "#"  # No rule takes such a line into a block that starts above it.


def placeholder(block: Block) -> Line:
    """A line to stand for a block that is known already, so that nothing runs on across it."""
    start = block.start
    return Line(PLACEHOLDER, start, start + 1, margin=start, indent=0, quoted=block.quoted, gap=9)


@dataclass(frozen=True)
class Layout:
    text: str
    prose: str
    lines: Sequence[Line]  # without page furniture
    apart: frozenset[int] = frozenset()  # where the file's markup starts a paragraph

    @cached_property
    def plain(self) -> list[str]:
        """Each line without its markup, and with single spaces."""
        return [" ".join(self.prose[line.start : line.end].split()) for line in self.lines]

    @cached_property
    def continues(self) -> list[bool]:
        """For each line, whether it only carries on the one above."""
        seen = [
            replace(line, text=plain) if plain and not line.text.startswith("```") else line
            for line, plain in zip(self.lines, self.plain, strict=True)
        ]
        return [
            (joins or self._is_pushed_down(index)) and self.lines[index].start not in self.apart
            for index, joins in enumerate(find_continuations(seen))
        ]

    def _is_pushed_down(self, index: int) -> bool:
        """A link is too long for the line above, however short that is."""
        if not self.follows(index) or not _OPENS_WITH_LINK.match(self.lines[index].text):
            return False
        above = self.lines[index - 1].text
        return above[-1].isalnum() and above[0] != "#" and not TIMED.match(self.plain[index])

    def follows(self, index: int) -> bool:
        """Whether there is such a line, directly below the one before and as deeply quoted."""
        if not 0 < index < len(self.lines):
            return False
        line = self.lines[index]
        return not line.gap and line.quoted == self.lines[index - 1].quoted

    def sentences(self, stretches: Iterable[tuple[int, int]]) -> tuple[Span, ...]:
        return tuple(
            Span.of(self.text, *sentence)
            for start, end in stretches
            for sentence in split_sentences(self.prose, start, end)
            if any(map(str.isalnum, self.prose[slice(*sentence)]))
        )

    def block(
        self, kind: BlockKind, first: int, stop: int, *, skip: int = 0, level: int = 0
    ) -> Block:
        """Lines `first` up to `stop`, whose sentences leave out `skip` characters of marks."""
        lines = self.lines
        stretches: list[tuple[int, int]] = []
        if kind not in ("code", "furniture"):
            stretches = [(lines[first].start + skip, lines[first].end)]
            for index in range(first + 1, stop):
                start = stretches.pop()[0] if self.continues[index] else lines[index].start
                stretches.append((start, lines[index].end))
        return Block(
            kind=kind,
            start=lines[first].margin,
            end=lines[stop - 1].end,
            sentences=self.sentences(stretches),
            level=level,
            quoted=lines[first].quoted,
        )
