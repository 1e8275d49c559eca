"""The text layer of a PDF."""

import io
import logging
import unicodedata
import warnings
from contextvars import ContextVar
from typing import Any

from closeread.errors import CloseReadWarning, InputError, require_extra
from closeread.limits import DOCUMENT_CHARS

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# A font with a faulty character map gives half a surrogate pair, which no reader accepts.
_REPLACEMENTS = _LIGATURES | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
# A page with a picture and fewer words than this is a scan with a stamp or a page number.
_FEWEST_WORDS = 5
_TAKES_STRINGS = (b"Tj", b"TJ", b"'", b'"')
_losses: ContextVar[list[str]] = ContextVar("losses")


class _LossHandler(logging.Handler):
    """pypdf skips content that it can't unpack or find, and says so only in its log."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.name in ("pypdf.filters", "pypdf._page") or "not defined" in str(record.msg):
            _losses.get([]).append(record.name)


# pypdf also logs every flaw that it repairs. Without a handler, Python would print them all.
logging.getLogger("pypdf").addHandler(_LossHandler(logging.WARNING))


def pdf_text(content: bytes, source: str) -> str:
    require_extra("files", f"{source}: reading PDF", "pypdf")
    try:
        pages, scanned, damaged = _read_pages(content, source)
    except InputError:
        raise
    except Exception as error:  # pypdf raises many kinds of error on a broken file.
        raise InputError(f"{source} is a damaged or incomplete PDF ({error})") from error
    if damaged and not any(pages):
        raise InputError(f"{source} is a damaged PDF: no text on its pages can be read")
    if len(scanned) == len(pages) or not any(pages):
        raise InputError(f"{source} is a scanned or blank PDF with no text; run OCR on it first")
    for numbers, doubt in (
        (scanned, "pages that are only pictures were not read ({}); they need OCR"),
        (damaged, "text may be missing from damaged pages ({})"),
    ):
        if numbers:
            listed = ", ".join(map(str, numbers[:10])) + (", ..." if len(numbers) > 10 else "")
            warnings.warn(f"{source}: {doubt.format(listed)}", CloseReadWarning, stacklevel=2)
    return "\n\n".join(filter(None, pages))


def _read_pages(content: bytes, source: str) -> tuple[list[str], list[int], list[int]]:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(content))
    # A PDF that only forbids printing or editing opens with the empty password.
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError(f"{source} is an encrypted PDF; save a copy without the password")
    pages, scanned, damaged, length = [], [], [], 0
    for number, page in enumerate(reader.pages, start=1):
        text, whole = _page_text(page)
        if not whole:
            damaged.append(number)
        length += len(text)
        DOCUMENT_CHARS.check(length, source)
        pages.append(text)
        if len(text.split()) < _FEWEST_WORDS and len(page.images):
            scanned.append(number)
    return pages, scanned, damaged


def _page_text(page: Any) -> tuple[str, bool]:
    """The text, and whether nothing was skipped."""
    from pypdf.generic import ByteStringObject, TextStringObject

    def check(operator: bytes, operands: Any, *_: Any) -> None:
        # A stray byte beside an operator makes it unknown, and pypdf passes over its text.
        if operator not in _TAKES_STRINGS:
            for operand in operands:
                items = operand if isinstance(operand, list) else [operand]
                if any(isinstance(item, TextStringObject | ByteStringObject) for item in items):
                    losses.append(repr(operator))

    losses: list[str] = []
    token = _losses.set(losses)
    try:
        text = page.extract_text(visitor_operand_before=check)
    finally:
        _losses.reset(token)
    return text.translate(_REPLACEMENTS).strip(), not losses
