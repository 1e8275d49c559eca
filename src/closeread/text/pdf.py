"""The text layer of a PDF."""

import io
import logging
import unicodedata
import warnings

from closeread.errors import CloseReadWarning, InputError, require_extra
from closeread.limits import DOCUMENT_CHARS

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# A font with a faulty character map gives half a surrogate pair, which no reader accepts.
_REPLACEMENTS = _LIGATURES | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
# A page with a picture and fewer words than this is a scan with a stamp or a page number.
_FEWEST_WORDS = 5

# pypdf logs every flaw that it repairs. Without a handler, Python would print them all.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def pdf_text(content: bytes, source: str) -> str:
    require_extra("files", f"{source}: reading PDF", "pypdf")
    try:
        pages, scanned = _read_pages(content, source)
    except InputError:
        raise
    except Exception as error:  # pypdf raises many kinds of error on a broken file.
        raise InputError(f"{source} is a damaged or incomplete PDF ({error})") from error
    if len(scanned) == len(pages) or not any(pages):
        raise InputError(f"{source} is a scanned or blank PDF with no text; run OCR on it first")
    if scanned:
        numbers = ", ".join(map(str, scanned[:10])) + (", ..." if len(scanned) > 10 else "")
        message = f"{source}: pages that are only pictures were not read ({numbers}); they need OCR"
        warnings.warn(message, CloseReadWarning, stacklevel=2)
    return "\n\n".join(filter(None, pages))


def _read_pages(content: bytes, source: str) -> tuple[list[str], list[int]]:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(content))
    # A PDF that only forbids printing or editing opens with the empty password.
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError(f"{source} is an encrypted PDF; save a copy without the password")
    pages, scanned, length = [], [], 0
    for number, page in enumerate(reader.pages, start=1):
        text = page.extract_text().translate(_REPLACEMENTS).strip()
        length += len(text)
        DOCUMENT_CHARS.check(length, source)
        pages.append(text)
        if len(text.split()) < _FEWEST_WORDS and len(page.images):
            scanned.append(number)
    return pages, scanned
