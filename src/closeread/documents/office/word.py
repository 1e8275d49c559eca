"""Word documents, with their tables, footnotes and tracked insertions.

mammoth turns them into HTML. First, what it would misread is rewritten as what it reads well.
"""

import io
import re
import warnings
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from closeread.documents.document import Document
from closeread.documents.html.reading import html_document
from closeread.documents.office.archives import archive_of, xml_parts
from closeread.errors import CloseReadWarning, InputError, require_extra
from closeread.limits import DOCUMENT_CHARS

_STYLE_MAP = "\n".join(
    [
        "br[type='page'] => br:fresh",  # or the words on both sides would run together
        "br[type='column'] => br:fresh",
        "p[style-name='Title'] => h1:fresh",
        "p[style-name='Quote'] => blockquote > p:fresh",
        "p[style-name='Quotations'] => blockquote > p:fresh",
        "p[style-name='Intense Quote'] => blockquote > p:fresh",
        "p[style-name='Source Code'] => pre.code:separator('\\n')",
        "p[style-name='Code'] => pre.code:separator('\\n')",
        "p[style-name^='toc '] => nav > p:fresh",
    ]
)
_UNREAD = {"oMath": "an equation", "w:altChunk": "an embedded document", "w:ruby": "ruby text"}
# mammoth drops these, though they only wrap runs or break a line.
_READ_AS = {"fldSimple": "smartTag", "dir": "smartTag", "bdo": "smartTag", "cr": "br", "ptab": "br"}
_UNSEEN = ("vanish", "strike", "dstrike")
_BACK_LINK = re.compile(r' <a href="#(?:foot|end)note-ref-[^"]*">↑</a>')
_WIDEST_TABLE = 63  # columns, in Word
_DEEPEST_STYLE = 20  # Styles may be based on each other in a ring.

Styles = dict[str | None, Element]


def read_word(content: bytes, source: str) -> Document:
    require_extra("files", f"{source}: reading DOCX", "mammoth", "defusedxml", "selectolax")
    import mammoth

    try:
        converted = mammoth.convert_to_html(
            _rewritten(content, source),
            style_map=_STYLE_MAP,
            convert_image=lambda image: [],
            include_embedded_style_map=False,
        )
    except InputError:
        raise
    except Exception as error:  # Zip, XML and lookup errors all mean the same to the user.
        raise InputError(f"{source} is a damaged Word file ({error})") from error
    for element, name in _UNREAD.items():
        if any(element in each.message for each in converted.messages):
            warnings.warn(f"{source}: {name} was not read", CloseReadWarning, stacklevel=2)
    return html_document(_BACK_LINK.sub("", converted.value), source)


def _rewritten(content: bytes, source: str) -> io.BytesIO:
    from defusedxml.ElementTree import fromstring

    parts = xml_parts(content, source)
    listed = fromstring(parts.get("word/styles.xml", b"<styles/>")).iterfind("{*}style")
    styles = {_value(style, "styleId"): style for style in listed}
    for name, xml in parts.items():
        if re.fullmatch(r"word/(?:document\w*|footnotes|endnotes)\.xml", name):
            root = fromstring(xml)
            length = sum(len(text.text or "") for text in root.iterfind(".//{*}t"))
            DOCUMENT_CHARS.check(length, source)
            _rewrite(root, styles)
            parts[name] = tostring(root, encoding="utf-8")
    return archive_of(parts)


def _rewrite(root: Element, styles: Styles) -> None:
    w = root.tag[: root.tag.find("}") + 1]  # Word has two namespaces.
    stack: list[tuple[Element, list[Element]]] = [(root, [])]
    while stack:
        element, inherited = stack.pop()
        name = element.tag.removeprefix(w)
        if name in _READ_AS:
            element.tag = w + _READ_AS[name]
        elif name == "tr":
            skipped = _value(element.find(f"{w}trPr/{w}gridBefore")) or "0"
            element[:0] = [Element(f"{w}tc") for _ in range(min(int(skipped), _WIDEST_TABLE))]
        elif name == "p":
            inherited = list(_lineage(element.find(f"{w}pPr/{w}pStyle"), styles))
            _mark_heading(element, inherited, w)
        elif name == "r":
            sources = [element, *_lineage(element.find(f"{w}rPr/{w}rStyle"), styles), *inherited]
            if any(_is_on(_first(sources, f"{w}rPr/{w}{each}")) for each in _UNSEEN):
                element[:] = element.findall(f"{w}fldChar")  # A field's ends must still pair up.
            elif _is_raised(sources, w):
                _child(_child(element, f"{w}rPr"), f"{w}vertAlign").set(f"{w}val", "superscript")
        stack += [(child, inherited) for child in element if len(child) or child.tag != f"{w}t"]


def _is_raised(sources: list[Element], w: str) -> bool:
    lift = _value(sources[0].find(f"{w}rPr/{w}position")) or ""  # in half points
    aligned = _value(_first(sources, f"{w}rPr/{w}vertAlign"))
    return aligned == "superscript" or (lift.isdecimal() and int(lift) > 4)


def _mark_heading(paragraph: Element, styles: list[Element], w: str) -> None:
    """An outline level makes a heading, whatever the style is called in the writer's language."""
    level = _value(_first([paragraph, *styles], f"{w}pPr/{w}outlineLvl"))
    # Courts give their numbered paragraphs an outline level too.
    words = "".join(text.text or "" for text in paragraph.iter(f"{w}t")).strip() if level else ""
    if level in tuple("012345") and len(words) < 150 and not words.endswith("."):
        style = _child(_child(paragraph, f"{w}pPr"), f"{w}pStyle")
        style.set(f"{w}val", f"Heading{int(level) + 1}")


def _lineage(reference: Element | None, styles: Styles) -> Iterator[Element]:
    """The style that `reference` names, then those that it is based on."""
    for _ in range(_DEEPEST_STYLE):
        if reference is None or (style := styles.get(_value(reference))) is None:
            return
        yield style
        reference = style.find("{*}basedOn")


def _first(elements: list[Element], path: str) -> Element | None:
    return next((found for each in elements if (found := each.find(path)) is not None), None)


def _child(element: Element, tag: str) -> Element:
    found = element.find(tag)
    return SubElement(element, tag) if found is None else found


def _value(element: Element | None, name: str = "val") -> str | None:
    if element is None:
        return None
    return element.get(element.tag[: element.tag.find("}") + 1] + name)


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _value(switch) not in ("0", "false", "off")
