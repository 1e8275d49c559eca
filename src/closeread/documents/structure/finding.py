"""Finding the blocks of a document: the rules, in the order in which they are tried."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from closeread.documents.blocks import Block
from closeread.documents.structure import code, headings, logs, messages, paragraphs, tables
from closeread.documents.structure.furniture import (
    find_furniture,
    mark_references,
    without_line_numbers,
)
from closeread.documents.structure.layout import PLACEHOLDER, Found, Layout, Rule, placeholder
from closeread.documents.structure.marked import complete, is_read_as_text, marked_lines
from closeread.documents.structure.markup import blanked, without_markup
from closeread.documents.structure.signatures import mark_signatures
from closeread.text.lines import Line, find_lines, is_closed
from closeread.text.patterns import lazy_regex

_VISIBLE = lazy_regex(r"\S(?:.*\S)?")


def _wordless(layout: Layout, index: int) -> Found | None:
    """A rule, an image, a bare link, a stray fence, or the number above a footnote."""
    line = layout.lines[index]
    numbers_note = line.indent and len(line.text) < 3 and line.text.isdigit()
    if any(map(str.isalnum, layout.plain[index])) and not (
        code.is_fence(line.text) or numbers_note
    ):
        return None
    if layout.continues[index] and is_closed(line.text):
        return None  # A link on a line of its own ends the sentence.
    return [layout.block("furniture", index, index + 1)], index + 1


_RULES: tuple[Rule, ...] = (
    paragraphs.front_matter,
    _wordless,
    logs.commit,
    messages.header,
    messages.attribution,
    code.output,
    code.indented_code,
    headings.marked_heading,
    tables.table,
    logs.stamp,
    logs.log_line,
)


def find_blocks(
    text: str, marked: tuple[Block, ...] | None, page_starts: tuple[int, ...]
) -> tuple[Block, ...]:
    """The blocks in order of their starts. Every visible character lies in one.

    `marked` blocks come without sentences, and are given them here. Plain paragraphs among them
    are read by the same rules as the lines of a text.
    """
    prose = without_markup(text)
    kept: list[Block] = []
    if marked is None:
        lines, apart = find_lines(text), frozenset[int]()
    else:
        kept = [b for i, b in enumerate(marked) if not is_read_as_text(marked, i, text)]
        lines, apart = marked_lines(text, marked, kept)
    lines, fenced = _without_fenced(text, lines) if marked is None else (lines, [])
    lines, furniture = _without_furniture(text, lines, page_starts)
    lines, numbers = without_line_numbers(lines)
    furniture += numbers
    lines, parted = headings.unglued(lines)
    silent = sorted((b.start, b.end) for b in [*furniture, *kept] if b.kind == "furniture")
    layout = Layout(text, blanked(prose, silent), lines, apart | parted)
    taken = {block.start: block for block in [*fenced, *complete(layout, kept)]}
    blocks = _in_order([*_scan(layout, taken), *furniture])
    blocks = headings.mark_titles(layout, messages.number_messages(blocks), set(taken))
    blocks = paragraphs.mark_numbered_paragraphs(blocks, text)
    blocks = mark_signatures(mark_references(blocks, text), text, layout.prose)
    return tuple(_in_order([*blocks, *_leftovers(text, blocks)]))


def _in_order(blocks: list[Block]) -> list[Block]:
    return sorted(blocks, key=lambda block: block.start)


def _scan(layout: Layout, known: dict[int, Block]) -> Iterator[Block]:
    """Each of the `known` blocks has one line of `layout` to hold its place."""
    index = untaken = 0
    while index < len(layout.lines):
        found: Found | None
        if block := known.get(layout.lines[index].margin):
            found = [block], index + 1
        else:
            found = next(filter(None, (rule(layout, index) for rule in _RULES)), None)
        if found is None:
            index += 1
            continue
        yield from paragraphs.running_text(layout, untaken, index)
        yield from found[0]
        index = untaken = found[1]
    yield from paragraphs.running_text(layout, untaken, index)


def _without_fenced(text: str, lines: list[Line]) -> tuple[list[Line], list[Block]]:
    rest: list[Line] = []
    blocks = []
    done = 0
    for first, last in code.find_fences(lines).items():
        start, end = lines[first].margin, lines[last].end
        inside = [line.text for line in lines[first + 1 : last]]
        above = lines[first - 1].text if first else ""
        if not code.is_narrative(inside, above, (end - start) / len(text)):
            blocks.append(Block(kind="code", start=start, end=end, quoted=lines[first].quoted))
            rest += [*lines[done:first], placeholder(blocks[-1])]
            done = last + 1
    return [*rest, *lines[done:]], blocks


def _without_furniture(
    text: str, lines: list[Line], page_starts: Sequence[int]
) -> tuple[list[Line], list[Block]]:
    """A sentence that is open at the foot of a page goes on at the top of the next."""
    furniture = find_furniture(text, lines, page_starts)
    tops = {first.start() for at in page_starts if (first := _VISIBLE.search(text, at, at + 200))}
    rest: list[Line] = []
    for index, line in enumerate(lines):
        if index in furniture:
            continue
        if rest and line.text != PLACEHOLDER and line.gap + (index - 1 in furniture):
            turns_page = index - 1 in furniture or line.margin in tops
            if turns_page or "\f" in text[rest[-1].end : line.start]:
                line = replace(line, gap=4 * is_closed(rest[-1].text))
        rest.append(line)
    return rest, [
        Block(kind="furniture", start=lines[i].margin, end=lines[i].end) for i in furniture
    ]


def _leftovers(text: str, blocks: list[Block]) -> Iterator[Block]:
    """Quote marks on empty lines."""
    done = 0
    for start, end in [*((block.start, block.end) for block in blocks), (len(text), len(text))]:
        for mark in _VISIBLE.finditer(text, done, max(done, start)):
            yield Block(kind="furniture", start=mark.start(), end=mark.end())
        done = max(done, end)
