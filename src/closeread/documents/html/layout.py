"""The text of a parsed page as a reader sees it: a paragraph a block, a line a table row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from closeread.documents.document import Document
from closeread.documents.html.writer import (
    LINE,
    NO_GAP,
    PARAGRAPH,
    SPACE,
    Place,
    Row,
    Table,
    Writer,
)
from closeread.documents.superscripts import superscript

_UNSEEN = {"script", "style", "template", "title", "svg", "noscript", "select", "iframe"}
_STRUCK = {"del", "s", "strike"}
_UNSEEN_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|text-decoration(?:-line)?\s*:[\w\s]*line-through)", re.I
)
_RAISED_STYLE = re.compile(r"vertical-align\s*:\s*super", re.I)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (
    "address article aside blockquote caption details dl fieldset figcaption figure footer form "
    "header hr main nav ol p pre section summary table ul"
)
_GAP_AROUND = {
    **dict.fromkeys((*_BLOCKS.split(), *_HEADINGS), PARAGRAPH),
    **dict.fromkeys(("div", "center", "legend", "li", "dt", "dd", "tr"), LINE),
    **dict.fromkeys(("td", "th", "button", "textarea", "option"), SPACE),
}
_CELLS = ("td", "th")
_WIDEST_CELL = 1000  # as in browsers
_MOST_TALL_CELLS = 64  # side by side, that one cell is placed past
# A soft hyphen is unseen, and Word's no-break hyphen looks like any other.
_AS_SEEN = str.maketrans({"\u00ad": None, "\u2010": "-", "\u2011": "-"})


@dataclass
class _Grid:
    """Finds each cell's column, where cells before it or above it are merged."""

    left: int = 0
    holds_data: bool = False
    table: Table = field(default_factory=Table)
    column: int = 0
    row: int = 0
    tall: dict[int, tuple[int, float]] = field(default_factory=dict)  # column: width, last row

    def next_row(self) -> None:
        self.row, self.column = self.row + 1, 0

    def place(self, cell: Any) -> int:
        for _ in range(_MOST_TALL_CELLS):
            if not (above := self.tall.get(self.column)) or above[1] < self.row:
                break
            self.column += above[0]
        start, width = self.column, min(_span(cell, "colspan") or 1, _WIDEST_CELL)
        height = _span(cell, "rowspan") or float("inf")  # 0 means all the rows that are left
        self.tall[start] = (width, self.row + height - 1)
        self.column += width
        return self.left + start


@dataclass(frozen=True)
class _Within:
    place: Place
    grid: _Grid
    lists: int = 0
    preformatted: bool = False
    article: bool = False  # Its header and footer are its own, not the site's.
    raised: bool = False


def lay_out(root: Any, source: str) -> Document:
    """No recursion, as unclosed tags nest deeply."""
    writer = Writer(source)
    stack: list[tuple[Any, _Within]] = [(root, _Within(Place(), _Grid()))]
    was_raised = False
    while stack:
        node, within = stack.pop()
        if isinstance(node, int):
            writer.gap(node)
        elif node.tag == "-text":
            text = (node.text_content or "").translate(_AS_SEEN)
            if within.raised and not was_raised:
                text = superscript(writer.last, text)
            was_raised = within.raised
            _write(writer, text, within)
        elif node.tag == "br":
            writer.line_break()
        elif _is_seen(node):
            before, after = _gaps(node)
            writer.gap(before)
            inner = _enter(node, within)
            stack += [(each, inner) for each in (after, *reversed(list(_children(node))))]
    return writer.document()


def _write(writer: Writer, text: str, within: _Within) -> None:
    if within.preformatted:
        writer.preformatted(text, within.place)
        return
    text = re.sub(r"[ \t\r\n\f]+", " ", text)
    writer.gap(SPACE if text.startswith(" ") else NO_GAP)
    if words := text.strip(" "):
        writer.write(words, within.place)
    writer.gap(SPACE if text.endswith(" ") else NO_GAP)


def _children(node: Any) -> Iterator[Any]:
    child = node.child
    while child is not None:
        yield child
        child = child.next


def _is_seen(node: Any) -> bool:
    if node.tag is None or node.tag.startswith("-") or node.tag in _UNSEEN | _STRUCK:
        return False  # Comments' tags start with a dash.
    attributes = node.attributes
    return "hidden" not in attributes and not _UNSEEN_STYLE.search(attributes.get("style") or "")


def _gaps(node: Any) -> tuple[int, int]:
    gap = _GAP_AROUND.get(node.tag, NO_GAP)
    if node.tag in ("p", "div") and node.parent.tag in _CELLS:
        # Word and Gmail wrap each cell's text in a block, which must not break up the row.
        return (
            LINE if _has_neighbour(node, "prev") else NO_GAP,
            LINE if _has_neighbour(node, "next") else NO_GAP,
        )
    return gap, gap


def _has_neighbour(node: Any, side: str) -> bool:
    while (node := getattr(node, side)) is not None:
        if node.tag != "-comment" and (node.tag != "-text" or node.text_content.strip()):
            return True
    return False


def _enter(node: Any, within: _Within) -> _Within:
    """What holds inside `node`."""
    tag, place, attributes = node.tag, within.place, node.attributes
    role = attributes.get("role")
    if tag == "sup" or _RAISED_STYLE.search(attributes.get("style") or ""):
        return replace(within, raised=True)
    if tag in ("table", "thead", "tbody", "tfoot", "tr", *_CELLS):
        return _enter_table(node, within)
    if tag in ("ul", "ol", "menu"):
        within = replace(within, lists=within.lists + 1)
    elif tag == "pre":
        within = replace(within, preformatted=True)
    if place.row:
        return within
    if tag in ("main", "article") or role in ("main", "article"):
        return replace(within, article=True, place=replace(place, kind="paragraph", level=0))
    of_site = tag in ("header", "footer") and not within.article and not place.quoted
    if tag == "nav" or of_site or role in ("navigation", "banner", "contentinfo"):
        place = replace(place, kind="furniture", level=0)
    elif tag == "blockquote":
        place = replace(place, quoted=place.quoted + 1)
    elif tag == "h1" or (tag in _HEADINGS and place.kind != "furniture"):
        place = replace(place, kind="heading", level=int(tag[1]))
    elif tag == "li" and place.kind != "furniture":
        place = replace(place, kind="item", level=max(within.lists - 1, 0))
    elif tag == "pre" and place.kind != "furniture" and _is_code(node):
        place = replace(place, kind="code", level=0)
    return within if place is within.place else replace(within, place=place)


def _is_code(pre: Any) -> bool:
    """A bare <pre> as often holds a log, an archived mail or a whole court opinion."""
    classes = f"{pre.attributes.get('class')} {pre.parent.attributes.get('class')}"
    named = re.search("code|highlight|lang", classes, re.IGNORECASE)
    return bool(named) or any(child.tag == "code" for child in _children(pre))


def _enter_table(node: Any, within: _Within) -> _Within:
    place, grid = within.place, within.grid
    if node.tag == "table":
        holds_data = place.kind != "furniture" and _holds_data(node)
        return replace(within, grid=_Grid(place.column, holds_data))
    if node.tag in _CELLS:
        column = grid.place(node)
        if place.row:
            place.row.width = grid.column
        return replace(within, place=replace(place, column=column))
    if node.tag != "tr":
        grid.tall.clear()  # No cell reaches into the next group of rows.
        return within
    grid.next_row()
    if not grid.holds_data:
        return within
    row = Row(grid.table, _is_header(node, first=grid.row == 1), left=grid.left)
    return replace(within, place=replace(place, kind="row", level=0, row=row))


def _holds_data(table: Any) -> bool:
    """Mails and old pages are laid out with tables, whose cells hold blocks of their own."""
    if table.attributes.get("role") in ("presentation", "none"):
        return False
    side_by_side = False
    stack = list(_children(table))
    while stack:
        node = stack.pop()
        if node.tag == "table" or (node.tag in _HEADINGS and _has_neighbour(node, "next")):
            return False
        children = list(_children(node))
        side_by_side |= sum(child.tag in _CELLS for child in children) > 1
        stack += children
    return side_by_side


def _is_header(row: Any, *, first: bool) -> bool:
    cells = [cell for cell in _children(row) if cell.tag in _CELLS and cell.text().strip()]
    if len(cells) < 2:
        return bool(row.parent.tag == "thead")
    if row.parent.tag == "thead" or all(cell.tag == "th" for cell in cells):
        return True
    return first and all(map(_is_bold_label, cells))


def _is_bold_label(cell: Any) -> bool:
    words = "".join(cell.text().split())
    bold = "".join("".join(each.text().split()) for each in cell.css("b, strong"))
    return len(bold) >= len(words) and not words[0].isdigit() and not words.endswith(".")


def _span(cell: Any, name: str) -> int:
    digits = re.match(r"\s*(\d{1,9})", cell.attributes.get(name) or "")
    return int(digits[1]) if digits else 1
