"""The text of a Word document, with its tables, footnotes and tracked insertions."""

import io
import re
import warnings
import zipfile

from closeread.documents.html import html_text
from closeread.errors import CloseReadWarning, InputError, require_extra

# mammoth drops these elements, though they only wrap runs: dates, caption numbers, directed text.
_WRAPPER = re.compile(rb"""</?w:(?:fldSimple|dir|bdo)(?:\s+[\w:]+=(?:"[^"]*"|'[^']*'))*\s*/?>""")
_BREAK = re.compile(rb"<w:(?:cr|ptab)\b[^<>]*/>")
# Without these, the words on both sides of a break run together.
_STYLE_MAP = "br[type='page'] => br:fresh\nbr[type='column'] => br:fresh"
_UNREAD = {
    "oMath": "an equation",
    "w:altChunk": "an embedded document",
    "w:ruby": "ruby text",
    "w:fldSimple": "a field",
}


def word_text(content: bytes, source: str) -> str:
    require_extra("files", f"{source}: reading DOCX", "mammoth", "bs4")
    import mammoth

    try:
        converted = mammoth.convert_to_html(
            _simplified(content),
            style_map=_STYLE_MAP,
            convert_image=lambda image: [],
            include_embedded_style_map=False,
        )
    except Exception as error:  # Zip, XML and lookup errors all mean the same to the user.
        raise InputError(f"{source} is a damaged Word file ({error})") from error
    for element, name in _UNREAD.items():
        if any(element in each.message for each in converted.messages):
            warnings.warn(f"{source}: {name} was not read", CloseReadWarning, stacklevel=2)
    return html_text(converted.value, source)


def _simplified(content: bytes) -> io.BytesIO:
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(out, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            if "/media/" not in name:  # Pictures are never opened.
                copy.writestr(name, _BREAK.sub(b"<w:br/>", _WRAPPER.sub(b"", archive.read(name))))
    return out
