"""Running text: paragraphs, list items and fields."""

from dataclasses import replace
from itertools import pairwise
from statistics import median

from closeread.documents.blocks import Block
from closeread.documents.structure.layout import Found, Layout
from closeread.text.lines import BULLET, DATED, FIELD, NUMBER, TIMED, is_closed
from closeread.text.patterns import lazy_regex

_FRONT_MATTER = lazy_regex(r"""["']?[\w -]{1,40}["']? ?[:=](?: |$)""")
_NEXT_FIELD = lazy_regex(rf"(?<=\S)(?:\s{{3,}}+|\t)(?={FIELD.pattern})")
_CHECKBOX = lazy_regex(r"(?:\[[ xX]\]|[☐☑☒])\s++(?=\S)")
_FOOTNOTE = lazy_regex(r"\d\d?(?=[A-Z][a-z]+ ++[A-Za-z0-9])")  # "2In 1972, ..."
_SHORTEST_NUMBERED_PARAGRAPH = 200  # characters, of the median one
_LONGEST_DATED_LINE = 200
_MOST_FRONT_MATTER = 100  # lines


def front_matter(layout: Layout, first: int) -> Found | None:
    lines = layout.lines[: _MOST_FRONT_MATTER if first == 0 else 0]
    if len(lines) < 3 or lines[0].text not in ("---", "+++"):
        return None
    ends = [i for i, line in enumerate(lines) if i and line.text in (lines[0].text, "...")]
    if not ends or not _FRONT_MATTER.match(lines[1].text):
        return None
    names = [
        index
        for index in range(1, ends[0])
        if index == 1 or (not lines[index].indent and _FRONT_MATTER.match(lines[index].text))
    ]
    fields = [layout.block("field", *each) for each in pairwise([*names, ends[0]])]
    rules = [layout.block("furniture", index, index + 1) for index in (0, ends[0])]
    return [rules[0], *fields, rules[1]], ends[0] + 1


def running_text(layout: Layout, first: int, end: int) -> list[Block]:
    """The blocks of lines `first` up to `end`, which no other rule took."""
    blocks: list[Block] = []
    indents: list[int] = []  # of the items that the next one may be nested in
    while first < end:
        line, plain = layout.lines[first], layout.plain[first]
        mark = mark_length(line.text)
        is_item = bool(mark or TIMED.match(plain[:100]))
        stop = first + 1
        while stop < end and (layout.continues[stop] or (is_item and _hangs(layout, first, stop))):
            stop += 1
        if is_item or _is_in_dated_list(layout, first, stop, blocks):
            indents = [*(indent for indent in indents if indent + 1 < line.indent), line.indent]
            blocks.append(layout.block("item", first, stop, skip=mark, level=len(indents) - 1))
        elif FIELD.match(plain):
            blocks += _fields(layout, layout.block("field", first, stop), first, stop)
        else:
            indents = indents if line.indent else []
            note = _FOOTNOTE.match(line.text) if line.gap else None
            blocks.append(layout.block("paragraph", first, stop, skip=note.end() if note else 0))
        first = stop
    return blocks


def _is_in_dated_list(layout: Layout, first: int, stop: int, above: list[Block]) -> bool:
    length = layout.lines[stop - 1].end - layout.lines[first].start
    if not DATED.match(layout.plain[first]) or length > _LONGEST_DATED_LINE:
        return False
    opens_as_prose = layout.plain[first].startswith(("At ", "About ", "Around "))
    if opens_as_prose and is_closed(layout.plain[stop - 1]):
        return False
    below = layout.plain[stop] if stop < len(layout.plain) else ""
    last = above[-1].sentences[0].text if above and above[-1].sentences else ""
    return any(DATED.match(other) or TIMED.match(other) for other in (last, below))


def mark_length(text: str) -> int:
    """The length of the list mark or paragraph number that opens a line."""
    mark = BULLET.match(text) or _CHECKBOX.match(text)
    mark = mark or (None if TIMED.match(text) else NUMBER.match(text))
    return mark.end() if mark else 0


def _hangs(layout: Layout, first: int, index: int) -> bool:
    line = layout.lines[index]
    if not layout.follows(index) or line.indent <= layout.lines[first].indent:
        return False
    return not (
        line.start in layout.apart or mark_length(line.text) or TIMED.match(layout.plain[index])
    )


def _fields(layout: Layout, block: Block, first: int, stop: int) -> list[Block]:
    """A form may have several on one line."""
    gaps = list(_NEXT_FIELD.finditer(layout.text, layout.lines[first].start, block.end))
    if stop > first + 1 or not gaps:
        return [block]
    starts = [block.start, *(gap.end() for gap in gaps)]
    ends = [*(gap.start() for gap in gaps), block.end]
    return [
        replace(block, start=start, end=end, sentences=layout.sentences([(start, end)]))
        for start, end in zip(starts, ends, strict=True)
    ]


def mark_numbered_paragraphs(blocks: list[Block], text: str) -> list[Block]:
    """A judgment numbers its paragraphs, which makes no list of them."""
    marks = {
        block.start: mark
        for block in blocks
        if block.kind == "item"
        and (mark := NUMBER.match(text[block.start : block.start + 20]))
        and any(map(str.isdigit, mark.group()))
    }
    numbered = [block for block in blocks if block.start in marks]
    if len(numbered) < 3:
        return blocks
    is_long = median(b.end - b.start for b in numbered) >= _SHORTEST_NUMBERED_PARAGRAPH
    # Word sets a paragraph's number off with no-break spaces.
    if not is_long and not any("\xa0" in mark.group() for mark in marks.values()):
        return blocks
    return [replace(b, kind="paragraph", level=0) if b.start in marks else b for b in blocks]
