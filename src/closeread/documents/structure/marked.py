"""Blocks that a file's own markup gives, as HTML and Word do."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from closeread.documents.blocks import Block
from closeread.documents.structure.code import is_narrative
from closeread.documents.structure.headings import number_length
from closeread.documents.structure.layout import Layout, placeholder
from closeread.documents.structure.paragraphs import mark_length
from closeread.documents.structure.tables import has_header, with_columns
from closeread.text.lines import Line, find_lines
from closeread.text.wrapping import find_continuations


def is_read_as_text(marked: Sequence[Block], index: int, text: str) -> bool:
    """Writers type lists, titles and mail headers into plain paragraphs, and logs into code."""
    block = marked[index]
    if block.kind != "code":
        return block.kind == "paragraph" or not text[block.start : block.end].strip()
    lines = [line.text for line in find_lines(text, block.start, block.end)]
    above = text[marked[index - 1].start : marked[index - 1].end] if index else ""
    return is_narrative(lines, above, (block.end - block.start) / max(1, len(text)))


def marked_lines(
    text: str, marked: Sequence[Block], kept: Sequence[Block]
) -> tuple[list[Line], frozenset[int]]:
    """The lines of all but the `kept` blocks, and where those start that open a paragraph."""
    is_kept = {id(block) for block in kept}
    lines: list[Line] = []
    apart = set()
    done = 0
    for block in sorted(marked, key=lambda block: block.start):
        lines += find_lines(text, done, max(done, block.start))
        if id(block) in is_kept:
            lines.append(placeholder(block))
        elif found := find_lines(text, max(done, block.start), max(done, block.end)):
            gap = max(0, text.count("\n", done, found[0].start) - 1)
            found[0] = replace(found[0], gap=gap)
            apart.add(found[0].start)
            lines += [replace(line, quoted=max(line.quoted, block.quoted)) for line in found]
        done = max(done, block.end)
    return [*lines, *find_lines(text, done)], frozenset(apart)


def complete(layout: Layout, kept: Sequence[Block]) -> list[Block]:
    """With their sentences, and with column headings where the file does not mark them."""
    blocks = [replace(b, sentences=layout.sentences(_stretches(layout, b))) for b in kept]
    completed = []
    for cells, group in groupby(blocks, lambda block: len(block.cells)):
        run = list(group)
        is_bare = cells > 1 and not any(row.columns or row.is_header for row in run)
        completed += with_columns(run, layout.prose) if is_bare and has_header(run) else run
    # A table's headings stand again at the top of each page.
    return [
        replace(row, is_header=True)
        if row.columns and row.columns == tuple(cell.text for cell in row.cells)
        else row
        for row in completed
    ]


def _stretches(layout: Layout, block: Block) -> list[tuple[int, int]]:
    """What no sentence crosses: cells, and lines that do not merely wrap."""
    if block.kind in ("code", "furniture"):
        return []
    stretches: list[tuple[int, int]] = []
    skipped = number_length if block.kind == "heading" else mark_length
    for start, end in [(cell.start, cell.end) for cell in block.cells] or [
        (block.start, block.end)
    ]:
        lines = find_lines(layout.text, start, end)
        for line, joins in zip(lines, find_continuations(lines), strict=True):
            first = stretches.pop()[0] if joins else line.start + skipped(line.text)
            stretches.append((first, line.end))
    return stretches
