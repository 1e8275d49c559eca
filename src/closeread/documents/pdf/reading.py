"""The text layer of a PDF."""

import threading
import warnings
from contextlib import closing
from itertools import accumulate
from typing import Any

from closeread.documents.document import Document
from closeread.documents.pdf.bullets import read_dots, with_bullets
from closeread.documents.pdf.forms import Entry, with_entries
from closeread.documents.pdf.hyphenation import mend_hyphens
from closeread.documents.pdf.inspection import Page, inspect_pages
from closeread.documents.pdf.layout import WRAP, page_text
from closeread.documents.pdf.words import read_words
from closeread.errors import CloseReadWarning, InputError, require_extra
from closeread.limits import DOCUMENT_CHARS

# A page with a picture and fewer words than this is a scan with a stamp or a page number.
_FEWEST_WORDS = 5
_PDFIUM = threading.Lock()  # It must never be entered by two threads.


def read_pdf(content: bytes, source: str) -> Document:
    require_extra("files", f"{source}: reading PDF", "pypdf", "pypdfium2")
    try:
        pages = inspect_pages(content, source)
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


def _read_pages(content: bytes, source: str, pages: list[Page]) -> None:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(content)) as file:
        pages += [Page([], is_damaged=False) for _ in range(len(file) - len(pages))]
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


def _report_losses(pages: list[Page], source: str) -> None:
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
