"""Web pages, parsed as a browser parses them."""

import re
from collections import Counter, defaultdict

from closeread.documents.decoding import decode
from closeread.documents.document import Document
from closeread.documents.html.layout import lay_out
from closeread.errors import require_extra
from closeread.limits import HTML_DEPTH, HTML_STYLES

_START = re.compile(
    rb"\s*+(?:<\?xml[^>]*>\s*+)?(?:<!--.*?-->\s*+)*+<(?:!doctype\s+html|html|head|body)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_CHARSET = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*+=\s*+["']?([\w-]+)""",
    re.IGNORECASE | re.DOTALL,
)
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1|\Z)|<(/?)([a-z][^\s/<>]*+)([^<>]*+)",
    re.IGNORECASE | re.DOTALL,
)
# Elements that have no end tag, or that the next of their kind ends.
_NEVER_NESTED = """a area base br col embed hr img input link meta param source track wbr
p li dt dd rt rp option optgroup caption colgroup thead tbody tfoot tr td th html head body"""
_STYLES = "b big code em font i s small strike strong tt u"


def is_html(content: bytes, suffix: str) -> bool:
    head = content[:4096].translate(None, b"\0\xef\xbb\xbf\xff\xfe")  # whatever the encoding
    named = suffix in (".html", ".htm", ".xhtml")
    return _START.match(head) is not None or (named and b"<" in head)


def read_html(
    content: bytes, source: str, encoding: str | None = None, *, label: str | None = None
) -> Document:
    """`label` is the charset that a mail gives its part, which outranks the page's own."""
    label = label or next(
        (each[1].decode() for each in _CHARSET.finditer(content) if each[1]), None
    )
    markup = decode(content, source, encoding, label=label)
    if markup.lstrip().startswith("<?xml") or source.lower().endswith(".xhtml"):
        # In HTML, <title/> or <script/> would swallow the rest of the page.
        markup = re.sub(r"<(?!br\b)(\w++)([^<>]*)/>", r"<\1\2></\1>", markup)
    return html_document(markup, source)


def html_document(markup: str, source: str) -> Document:
    """The text that a reader sees, with the blocks that the markup gives."""
    require_extra("files", f"{source}: reading HTML", "selectolax")
    from selectolax.lexbor import LexborHTMLParser

    _check_nesting(markup, source)
    return lay_out(LexborHTMLParser(markup).root, source)


def _check_nesting(markup: str, source: str) -> None:
    """The standard's parser searches the open elements at each tag, and copies the open styles
    into each paragraph. Either takes quadratic time unless it is bounded."""
    never_nested, styles = set(_NEVER_NESTED.split()), set(_STYLES.split())
    most_open, most_styles = HTML_DEPTH.value, HTML_STYLES.value
    unclosed: defaultdict[str, list[str]] = defaultdict(list)
    open_styles: Counter[tuple[str, str]] = Counter()
    depth = 0
    for tag in _TAG.finditer(markup):
        name, attributes = (tag[3] or "").lower(), tag[4]
        if not name or name in never_nested or (attributes.endswith("/") and name not in styles):
            continue
        if not tag[2]:
            depth += 1
            unclosed[name].append(attributes)
            if name in styles:
                open_styles[name, attributes] += 1
        elif unclosed[name]:
            depth -= 1
            style = (name, unclosed[name].pop())
            if name in styles:
                open_styles -= Counter([style])
        if depth > most_open:
            raise HTML_DEPTH.error(source)
        if len(open_styles) > most_styles:
            raise HTML_STYLES.error(source)
