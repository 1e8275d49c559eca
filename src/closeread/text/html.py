"""The text of an HTML page as a reader sees it: a paragraph a block, a line a table row."""

import re
import warnings
from collections.abc import Iterator

from closeread.errors import InputError, require_extra
from closeread.text.decoding import decode

_START = re.compile(
    rb"\s*+(?:<\?xml[^>]*>\s*+)?(?:<!--.*?-->\s*+)*+<(?:!doctype\s+html|html|head|body)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_CHARSET = re.compile(rb"""<meta[^>]+charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
# Pages that declare these are often in another of them, which the bytes show better.
_DETECTED_CHARSETS = re.compile(r"utf.*|.*ascii|.*1252|latin-?1|iso-?8859-1", re.IGNORECASE)
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_UNSEEN = {"script", "style", "template", "title", "svg", "noscript", "select"}
_BLOCKS = (
    "address article aside blockquote caption details dl fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr main nav ol p pre section summary table ul"
)
# What separates an element from its neighbours. Where several meet, the strongest stands.
_GAPS = ("", " ", "\t", "\n", "\n\n")
_NONE, _SPACE, _CELL, _LINE, _PARAGRAPH = range(len(_GAPS))
_GAP_AROUND = {
    **dict.fromkeys(_BLOCKS.split(), _PARAGRAPH),
    **dict.fromkeys(("div", "li", "dt", "dd", "tr"), _LINE),
    **dict.fromkeys(("td", "th"), _CELL),
}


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
    gap = _NONE
    for piece in _pieces(markup, source):
        if isinstance(piece, int):
            gap = max(gap, piece)
        elif piece:
            touches_line_end = parts and (parts[-1].endswith("\n") or piece.startswith("\n"))
            parts += ["" if touches_line_end and gap <= _LINE else _GAPS[gap], piece]
            gap = _NONE
    return re.sub(r"\n{3,}", "\n\n", "".join(parts)).strip()


def _pieces(markup: str, source: str) -> Iterator[str | int]:
    """Runs of text and the gaps between them. No recursion, as unclosed tags nest deeply."""
    from bs4 import BeautifulSoup, ParserRejectedMarkup
    from bs4.element import PreformattedString, Tag

    try:
        with warnings.catch_warnings(action="ignore"):  # advice to programmers, about odd input
            page = BeautifulSoup(markup, "html.parser")
    except (ParserRejectedMarkup, ValueError) as error:
        raise InputError(f"{source} is HTML too broken to read") from error
    stack: list[tuple[object, str]] = [(page, "")]
    while stack:
        node, within = stack.pop()
        if isinstance(node, int):
            yield node
        elif isinstance(node, Tag):
            hidden = node.has_attr("hidden") or _HIDDEN_STYLE.search(str(node.get("style", "")))
            if hidden or node.name in _UNSEEN:
                continue
            gap = _GAP_AROUND.get(node.name, _NONE)
            if within in ("td", "th") and node.name == "p":
                # Word wraps each cell's text in a paragraph, which must not break up the row.
                gap = _NONE
                yield _LINE if node.find_previous_sibling() else _NONE
            yield "\n" if node.name == "br" else gap
            inner = "pre" if within == "pre" else node.name
            stack += [(gap, inner), *((child, inner) for child in reversed(node.contents))]
        elif isinstance(node, PreformattedString):  # comments and declarations
            continue
        elif within == "pre":
            yield re.sub(r"\r\n?", "\n", str(node))
        else:
            text = re.sub(r"[ \t\r\n\f]+", " ", str(node))
            yield _SPACE if text.startswith(" ") else _NONE
            yield text.strip(" ")
            yield _SPACE if text.endswith(" ") else _NONE
