"""OpenDocument texts, as LibreOffice saves them, by way of HTML."""

import warnings
from collections.abc import Iterator
from html import escape
from typing import Any

from closeread.documents.document import Document
from closeread.documents.html.reading import html_document
from closeread.documents.office.archives import ODT, archive_of, xml_parts
from closeread.errors import CloseReadWarning, InputError, require_extra
from closeread.limits import DOCUMENT_CHARS

_TAGS = {
    "text:list": "ul",
    "text:list-item": "li",
    "text:table-of-content": "nav",
    "table:table": "table",
    "table:table-row": "tr",
}
_MARKS = {"text:s": " ", "text:tab": " ", "text:line-break": "<br>"}
_UNSEEN = (
    "office:annotation",
    "office:binary-data",
    "office:forms",
    "svg:desc",
    "svg:title",
    "table:covered-table-cell",
    "text:index-title-template",
    "text:table-of-content-source",
    "text:tracked-changes",  # which holds the deleted text
)
_STYLE_TAGS = {"Title": "h1", "Quotations": "blockquote"}
_DEEPEST_STYLE = 20  # Styles may be based on each other in a ring.


def read_odt(content: bytes, source: str) -> Document:
    require_extra("files", f"{source}: reading ODT", "odfdo", "selectolax")
    import odfdo

    try:
        # Unpacked, or odfdo would apply a limit of its own, which the user can't raise.
        unpacked = archive_of({"mimetype": ODT} | xml_parts(content, source))
        markup = _Converter(odfdo.Document(unpacked), source).html()
    except InputError:
        raise
    except Exception as error:  # Zip, XML and lookup errors all mean the same to the user.
        raise InputError(f"{source} is a damaged or encrypted ODT file ({error})") from error
    return html_document(markup, source)


class _Converter:
    def __init__(self, document: Any, source: str) -> None:
        self._body, self._source = document.body, source
        self._styles = {
            (style.family, style.get_attribute_string("style:name")): style
            for family in ("paragraph", "text")
            for style in document.get_styles(family)
        }
        self._looks: dict[tuple[str, str | None], dict[str, str]] = {}
        self._notes: list[str] = []
        self._frames: list[str] = []
        self._repeated = 0  # characters

    def html(self) -> str:
        body = self._inner(self._body)
        return f"{body}<ol>{''.join(self._notes)}</ol>"

    def _inner(self, element: Any, parent: str = "") -> str:
        children = (
            self._outer(each, parent) + escape(each.tail or "") for each in element.children
        )
        return escape(element.text or "") + "".join(children)

    def _outer(self, element: Any, parent: str) -> str:
        name = element.tag
        if name in _MARKS or name in _UNSEEN:
            return _MARKS.get(name, "")
        if name == "text:note":
            self._notes.append(f"<li>{self._inner(element.get_element('text:note-body'))}</li>")
            return f"[{len(self._notes)}]"
        if name == "draw:text-box":  # It floats, and would cut the sentence that anchors it.
            self._frames.append(f"<div>{self._inner(element)}</div>")
            return ""
        if name in ("draw:object", "draw:object-ole"):
            message = f"{self._source}: an equation, chart or embedded document was not read"
            warnings.warn(message, CloseReadWarning, stacklevel=2)
            return ""
        if name == "table:table-header-rows":
            return f"<thead>{self._inner(element)}</thead>"
        if name == "table:table-cell":
            return self._cell(element)
        if name in ("text:p", "text:h", "text:span"):
            return self._styled(element, parent)
        inner = self._inner(element, name)
        return f"<{_TAGS[name]}>{inner}</{_TAGS[name]}>" if name in _TAGS else inner

    def _cell(self, cell: Any) -> str:
        wide, tall, repeats = (
            int(cell.get_attribute_string(f"table:number-{name}") or 1)
            for name in ("columns-spanned", "rows-spanned", "columns-repeated")
        )
        inner = self._inner(cell)
        if not inner:
            return f"<td colspan={wide * repeats} rowspan={tall}></td>"
        markup = f"<td colspan={wide} rowspan={tall}>{inner}</td>"
        self._repeated += len(markup) * (repeats - 1)
        DOCUMENT_CHARS.check(self._repeated, self._source)
        return markup * repeats

    def _styled(self, element: Any, parent: str) -> str:
        family = "text" if element.tag == "text:span" else "paragraph"
        look = self._look(family, element.get_attribute_string("text:style-name"))
        if look.get("text:display") == "none" or _is_struck(look):
            return ""
        earlier = len(self._frames)
        inner = self._inner(element)
        if look.get("style:text-position", "0").startswith(("super", *"123456789")):
            inner = f"<sup>{inner}</sup>"
        if look.get("fo:font-weight") == "bold":
            inner = f"<b>{inner}</b>"
        if family == "text":
            return inner
        tag = look.get("tag") or ("div" if parent == "text:list-item" else "p")
        if element.tag == "text:h":
            tag = f"h{min(int(element.get_attribute_string('text:outline-level') or 1), 6)}"
        frames = "".join(self._frames[earlier:])
        del self._frames[earlier:]
        return f"<{tag}>{inner}</{tag}>{frames}"

    def _look(self, family: str, name: str | None) -> dict[str, str]:
        """A style's text properties, with those that it inherits."""
        if (family, name) not in self._looks:
            look = self._looks[family, name] = {}
            for each, style in reversed(list(self._lineage(family, name))):
                look |= style.get_properties("text") or {}
                look |= {"tag": _STYLE_TAGS[each]} if each in _STYLE_TAGS else {}
        return self._looks[family, name]

    def _lineage(self, family: str, name: str | None) -> Iterator[tuple[str, Any]]:
        for _ in range(_DEEPEST_STYLE):
            if name is None or (style := self._styles.get((family, name))) is None:
                return
            yield name, style
            name = style.get_attribute_string("style:parent-style-name")


def _is_struck(look: dict[str, str]) -> bool:
    return look.get("style:text-line-through-style", "none") != "none"
