"""The text of an HTML page as a reader sees it: a paragraph a block, a line a table row."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from closeread.documents.decoding import decode
from closeread.errors import InputError, require_extra
from closeread.limits import DOCUMENT_CHARS

if TYPE_CHECKING:
    from bs4.element import PageElement, Tag

_START = re.compile(
    rb"\s*+(?:<\?xml[^>]*>\s*+)?(?:<!--.*?-->\s*+)*+<(?:!doctype\s+html|html|head|body)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_CHARSET = re.compile(rb"""<meta[^>]+charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
# Pages that declare these are often in another of them, which the bytes show better.
_DETECTED_CHARSETS = re.compile(r"utf.*|.*ascii|.*1252|latin-?1|iso-?8859-1", re.IGNORECASE)
_HIDDEN_STYLE = re.compile(r"(?<![\w-])display\s*:\s*none", re.IGNORECASE)
_UNSEEN = {"script", "style", "template", "title", "svg", "noscript", "select"}
_BLOCKS = (
    "address article aside blockquote caption details dl fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr main nav ol p pre section summary table ul"
)
# What separates an element from its neighbours. Where several meet, the strongest stands.
_GAPS = ("", " ", "\n", "\n\n")
_NONE, _SPACE, _LINE, _PARAGRAPH = range(len(_GAPS))
_GAP_AROUND = {
    **dict.fromkeys(_BLOCKS.split(), _PARAGRAPH),
    **dict.fromkeys(("div", "li", "dt", "dd", "tr"), _LINE),
    **dict.fromkeys(("td", "th", "button", "textarea", "option"), _SPACE),
}
_CELLS = {"td", "th"}
_ROW_GROUPS = {"thead", "tbody", "tfoot"}
_TABLE_PARTS = {*_CELLS, *_ROW_GROUPS, "tr"}
_ENDS_PARAGRAPH = {*_BLOCKS.split(), "center", "dialog", "div", "hgroup", "menu", "li", "dt", "dd"}
# End tags that HTML lets a page leave out: the elements, the start tags that end them, and the
# elements, besides `_SCOPES`, that keep them open from within.
_OPTIONAL_ENDS: list[tuple[set[str], set[str], set[str]]] = [
    ({"p"}, _ENDS_PARAGRAPH, {"button", "object", "svg"}),
    ({"li"}, {"li"}, {"ul", "ol", "menu"}),
    ({"dt", "dd"}, {"dt", "dd"}, {"dl"}),
    ({"rt", "rp"}, {"rt", "rp"}, {"ruby"}),
    ({"option"}, {"option", "optgroup"}, set()),
    ({"optgroup"}, {"optgroup"}, set()),
    ({*_CELLS, "caption", "colgroup"}, _TABLE_PARTS, set()),
    ({"tr"}, {"tr", *_ROW_GROUPS}, set()),
    (_ROW_GROUPS, _ROW_GROUPS, set()),
]
_SCOPES = {"table", "template", "noscript"}
_WIDEST_CELL = 1000  # as in browsers


@dataclass
class _Grid:
    """Finds each cell's column, where cells before it or above it are merged."""

    left: int = 0
    column: int = 0
    row: int = 0
    tall: dict[int, tuple[int, float]] = field(default_factory=dict)  # column: width, last row

    def next_row(self) -> None:
        self.row, self.column = self.row + 1, 0

    def place(self, cell: "Tag") -> int:
        while (above := self.tall.get(self.column)) and above[1] >= self.row:
            self.column += above[0]
        start, width = self.column, min(_span(cell, "colspan") or 1, _WIDEST_CELL)
        height = _span(cell, "rowspan") or float("inf")  # 0 means all the rows that are left
        self.tall[start] = (width, self.row + height - 1)
        self.column += width
        return self.left + start


def is_html(content: bytes, suffix: str) -> bool:
    head = content[:4096].translate(None, b"\0\xef\xbb\xbf\xff\xfe")  # whatever the encoding
    named = suffix in (".html", ".htm", ".xhtml")
    return _START.match(head) is not None or (named and b"<" in head)


def decode_html(content: bytes, source: str) -> str:
    declared = _CHARSET.search(content[:4096])
    if declared and not _DETECTED_CHARSETS.fullmatch(charset := declared[1].decode()):
        for encoding in ("utf-8-sig", charset):  # A page saved again keeps its old declaration.
            try:
                return content.decode(encoding)
            except (LookupError, UnicodeError):
                continue
    return decode(content, source)


def html_text(markup: str, source: str) -> str:
    require_extra("files", f"{source}: reading HTML", "bs4")
    parts: list[str] = []
    gap, tabs, length = _NONE, 0, 0
    for piece, column in _pieces(_parse(markup, source)):
        if isinstance(piece, int):
            gap = max(gap, piece)
        elif piece:
            touches_line_end = not parts or parts[-1].endswith("\n") or piece.startswith("\n")
            joint = "" if touches_line_end and gap <= _LINE else _GAPS[gap]
            tabs = 0 if "\n" in joint else tabs
            if column > tabs and not piece.startswith("\n"):
                # A tab a column, so that neither an empty cell nor a line break shifts a value.
                length += column - tabs
                DOCUMENT_CHARS.check(length, source)  # Little markup can ask for very many.
                joint, tabs = joint.strip(" ") + "\t" * (column - tabs), column
            tabs = 0 if "\n" in piece else tabs
            parts += [joint, piece]
            gap = _NONE
    text = re.sub(r"\n{3,}", "\n\n", "".join(parts)).rstrip()
    return re.sub(r"\A(?:\s*\n)?[^\S\t]*", "", text)  # Leading tabs are empty cells.


def _parse(markup: str, source: str) -> "Tag":
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    class Page(BeautifulSoup):
        """html.parser nests what follows an unclosed tag, so a hidden item would hide the rest."""

        def handle_starttag(self, name: str, *args: Any, **kwargs: Any) -> "Tag | None":
            for names, enders, shields in _OPTIONAL_ENDS:
                if name in enders and any(map(self.open_tag_counter.get, names)):
                    for tag in reversed(self.tagStack):
                        if tag.name in names:
                            self.handle_endtag(tag.name)
                            break
                        if tag.name in shields or tag.name in _SCOPES:
                            break
            return super().handle_starttag(name, *args, **kwargs)

        def handle_endtag(self, name: str, nsprefix: str | None = None) -> None:
            if name == "p" and not self.open_tag_counter.get("p"):  # still ends a paragraph
                self.handle_starttag("p", None, None, {})
            super().handle_endtag(name, nsprefix)

    try:
        with warnings.catch_warnings(action="ignore"):  # advice to programmers, about odd input
            return Page(markup, "html.parser")
    except (ParserRejectedMarkup, ValueError) as error:
        raise InputError(f"{source} is HTML too broken to read") from error


def _pieces(page: "Tag") -> Iterator[tuple[str | int, int]]:
    """Runs of text and gaps, each with its column. No recursion, as unclosed tags nest deeply."""
    from bs4.element import PreformattedString, Tag

    stack: list[tuple[object, str, _Grid, int]] = [(page, "", _Grid(), 0)]
    while stack:
        node, within, grid, column = stack.pop()
        if isinstance(node, int):
            yield node, column
        elif isinstance(node, Tag):
            hidden = node.has_attr("hidden") or _HIDDEN_STYLE.search(str(node.get("style", "")))
            if hidden or node.name in _UNSEEN:
                continue
            if node.name == "table" or node.name in _ROW_GROUPS:
                grid = _Grid(left=column)
            elif node.name == "tr":
                grid.next_row()
            elif node.name in _CELLS:
                column = grid.place(node)
            before = after = _GAP_AROUND.get(node.name, _NONE)
            if within in _CELLS and node.name in ("p", "div"):
                # Word and Gmail wrap each cell's text in a block, which must not break up the row.
                before = _LINE if _any_content(node.previous_siblings) else _NONE
                after = _LINE if _any_content(node.next_siblings) else _NONE
            yield "\n" if node.name == "br" else before, column
            inner = "pre" if within == "pre" else node.name
            stack += [(each, inner, grid, column) for each in (after, *reversed(node.contents))]
        elif isinstance(node, PreformattedString):  # comments and declarations
            continue
        elif within == "pre":
            yield re.sub(r"\r\n?", "\n", str(node)), column
        else:
            text = re.sub(r"[ \t\r\n\f]+", " ", str(node))
            yield _SPACE if text.startswith(" ") else _NONE, column
            yield text.strip(" "), column
            yield _SPACE if text.endswith(" ") else _NONE, column


def _any_content(nodes: Iterable["PageElement"]) -> bool:
    return any(not isinstance(node, str) or node.strip() for node in nodes)


def _span(cell: "Tag", name: str) -> int:
    digits = re.match(r"\s*(\d{1,9})", str(cell.get(name, "")))
    return int(digits[1]) if digits else 1
