"""The text layer of a PDF.

PDFium finds the words and their places. It passes over damage without a word and unpacks without
a limit, so pypdf looks at each page first.
"""

import io
import logging
import re
import threading
import warnings
from contextlib import closing
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from closeread.documents.document import Document
from closeread.documents.pdf.bullets import read_dots, with_bullets
from closeread.documents.pdf.forms import Entry, read_entries, with_entries
from closeread.documents.pdf.hyphenation import mend_hyphens
from closeread.documents.pdf.layout import WRAP, page_text
from closeread.documents.pdf.words import read_words
from closeread.errors import CloseReadWarning, InputError, require_extra
from closeread.limits import DOCUMENT_CHARS, PDF_PAGE_BYTES, check_file_size

# A page with a picture and fewer words than this is a scan with a stamp or a page number.
_FEWEST_WORDS = 5
# A picture, a comment, or a string with the operator that follows it.
_STRING = re.compile(
    rb"ID(?<=\sID)\s.*?(?:\sEI\b|\Z)|%[^\r\n]*+"
    rb"|\((?:[^()\\]++|\\.|\((?:[^()\\]++|\\.)*+\))*+\)[\s\]]*+(?P<operator>[A-Za-z]++)?",
    re.DOTALL,
)
_PDFIUM = threading.Lock()  # It must never be entered by two threads.
_losses: ContextVar[list[str]] = ContextVar("losses")


class _LossHandler(logging.Handler):
    """pypdf skips content that it can't unpack or find, and says so only in its log."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.name in ("pypdf.filters", "pypdf._page") or "not defined" in str(record.msg):
            _losses.get([]).append(record.name)


# pypdf also logs every flaw that it repairs. Without a handler, Python would print them all.
logging.getLogger("pypdf").addHandler(_LossHandler(logging.WARNING))


@dataclass
class _Page:
    entries: list[Entry]
    is_damaged: bool
    is_scan: bool = False
    text: str = ""


def read_pdf(content: bytes, source: str) -> Document:
    require_extra("files", f"{source}: reading PDF", "pypdf", "pypdfium2")
    try:
        pages = _inspect(content, source)
        with _PDFIUM:
            _read_pages(content, source, pages)
    except InputError:
        raise
    except Exception as error:  # pypdf raises many kinds of error on a broken file.
        raise InputError(f"{source} is a damaged or incomplete PDF ({error})") from error
    _report_losses(pages, source)
    texts = [text.replace(WRAP, " ") for text in mend_hyphens([page.text for page in pages])]
    whole = "\n\n".join(filter(None, texts))
    ends = accumulate(len(text) + 2 if text else 0 for text in texts[:-1])
    return Document(source, whole, page_starts=(0, *(min(end, len(whole)) for end in ends)))


def _inspect(content: bytes, source: str) -> list[_Page]:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(content))
    # A PDF that only forbids printing or editing opens with the empty password.
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError(f"{source} is an encrypted PDF; save a copy without the password")
    pages, unpacked = [], 0
    for number, page in enumerate(reader.pages, start=1):
        losses: list[str] = []
        token = _losses.set(losses)
        try:
            commands = _commands(page, f"{source}, page {number},")
        finally:
            _losses.reset(token)
        unpacked += len(commands)
        check_file_size(unpacked, f"{source}, unpacked,")
        # A stray byte beside an operator makes it unknown, and its text is passed over.
        operators = {found["operator"] for found in _STRING.finditer(commands)}
        is_damaged = bool(losses or operators - {None, b"Tj", b"TJ"})
        pages.append(_Page(list(read_entries(page)), is_damaged))
    return pages


def _commands(page: Any, subject: str) -> bytes:
    from pypdf.errors import LimitReachedError

    contents = page.get("/Contents")
    contents = contents and contents.get_object()
    streams, length = [], 0
    for each in contents if isinstance(contents, list) else [contents]:
        if hasattr(stream := each and each.get_object(), "get_data"):
            try:
                streams.append(stream.get_data())
            except LimitReachedError as error:
                raise PDF_PAGE_BYTES.error(subject) from error
            PDF_PAGE_BYTES.check(length := length + len(streams[-1]), subject)
    return b"\n".join(streams)


def _read_pages(content: bytes, source: str, pages: list[_Page]) -> None:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(content)) as file:
        pages += [_Page([], is_damaged=False) for _ in range(len(file) - len(pages))]
        length = sum(len(text) for page in pages for text, _ in page.entries)
        for index, page in enumerate(pages):
            try:
                drawn = file[index]
            except pypdfium2.PdfiumError:
                page.is_damaged = True
                continue
            with closing(drawn), closing(drawn.get_textpage()) as text_page:
                DOCUMENT_CHARS.check(length := length + text_page.count_chars(), source)
                page.text = _page_text(text_page, page.entries, read_dots(drawn))
                if len(page.text.split(maxsplit=_FEWEST_WORDS)) < _FEWEST_WORDS:
                    pictures = drawn.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
                    page.is_scan = any(True for _ in pictures)


def _page_text(text_page: Any, entries: list[Entry], dots: list[tuple[float, float]]) -> str:
    """Text at another angle, such as a watermark or a stamp in the margin, comes after the rest."""
    by_angle = sorted(read_words(text_page).items(), key=lambda item: -len(item[1])) or [(0, [])]
    angle, words = by_angle[0]
    words = words if angle else with_bullets(words, dots)
    groups = [with_entries(words, entries, angle), *(others for _, others in by_angle[1:])]
    return "\n\n".join(filter(None, map(page_text, groups)))


def _report_losses(pages: list[_Page], source: str) -> None:
    scanned = [number for number, page in enumerate(pages, start=1) if page.is_scan]
    damaged = [number for number, page in enumerate(pages, start=1) if page.is_damaged]
    has_text = any(page.text for page in pages)
    if damaged and not has_text:
        raise InputError(f"{source} is a damaged PDF: no text on its pages can be read")
    if len(scanned) == len(pages) or not has_text:
        raise InputError(f"{source} is a scanned or blank PDF with no text; run OCR on it first")
    for numbers, doubt in (
        (scanned, "pages that are only pictures were not read ({}); they need OCR"),
        (damaged, "text may be missing from damaged pages ({})"),
    ):
        if numbers:
            listed = ", ".join(map(str, numbers[:10])) + (", ..." if len(numbers) > 10 else "")
            warnings.warn(f"{source}: {doubt.format(listed)}", CloseReadWarning, stacklevel=2)
