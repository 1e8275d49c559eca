"""A first look at each page with pypdf, since PDFium hides damage and unpacks without a limit."""

import io
import logging
import re
from collections import Counter
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from closeread.documents.pdf.forms import Entry, read_entries
from closeread.errors import InputError
from closeread.limits import PDF_PAGE_BYTES, check_file_size

# A picture, a comment, or a string with the operator that follows it.
_STRING = re.compile(
    rb"ID(?<=\sID)\s.*?(?:\sEI\b|\Z)|%[^\r\n]*+"
    rb"|\((?:[^()\\]++|\\.|\((?:[^()\\]++|\\.)*+\))*+\)[\s\]]*+(?P<operator>[A-Za-z]++)?",
    re.DOTALL,
)
_DRAWS_OBJECT = re.compile(rb"(/[^\s/]++)\s++Do\b")
_losses: ContextVar[list[str]] = ContextVar("losses")


class _LossHandler(logging.Handler):
    """pypdf skips content that it can't unpack or find, and says so only in its log."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.name in ("pypdf.filters", "pypdf._page") or "not defined" in str(record.msg):
            _losses.get([]).append(record.name)


# pypdf also logs every flaw that it repairs. Without a handler, Python would print them all.
logging.getLogger("pypdf").addHandler(_LossHandler(logging.WARNING))


@dataclass
class Page:
    entries: list[Entry]
    is_damaged: bool
    is_scan: bool = False
    text: str = ""


def inspect_pages(content: bytes, source: str) -> list[Page]:
    from pypdf import PdfReader
    from pypdf.errors import LimitReachedError

    reader = PdfReader(io.BytesIO(content))
    # A PDF that only forbids printing or editing opens with the empty password.
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError(f"{source} is an encrypted PDF; save a copy without the password")
    pages, unpacked = [], 0
    sizes: dict[int, int] = {}
    for number, page in enumerate(reader.pages, start=1):
        subject = f"{source}, page {number},"
        losses: list[str] = []
        token = _losses.set(losses)
        try:
            commands = _commands(page, subject)
            size = _size(commands, _lookup(page, "/Resources"), sizes)
        except LimitReachedError as error:
            raise PDF_PAGE_BYTES.error(subject) from error
        finally:
            _losses.reset(token)
        PDF_PAGE_BYTES.check(size, subject)
        check_file_size(unpacked := unpacked + size, f"{source}, unpacked,")
        # A stray byte beside an operator makes it unknown, and its text is passed over.
        operators = {found["operator"] for found in _STRING.finditer(commands)}
        is_damaged = bool(losses or operators - {None, b"Tj", b"TJ"})
        pages.append(Page(list(read_entries(page)), is_damaged))
    return pages


def _commands(page: Any, subject: str) -> bytes:
    contents = _lookup(page, "/Contents")
    streams, length = [], 0
    for stream in (c.get_object() for c in contents) if isinstance(contents, list) else [contents]:
        if hasattr(stream, "get_data"):
            streams.append(stream.get_data())
            PDF_PAGE_BYTES.check(length := length + len(streams[-1]), subject)
    return b"\n".join(streams)


def _size(commands: bytes, resources: Any, sizes: dict[int, int]) -> int:
    """With the stored drawings that they call up, as often as they do."""
    size = len(commands)
    for name, times in Counter(_DRAWS_OBJECT.findall(commands)).items():
        drawing = _lookup(_lookup(resources, "/XObject"), name.decode("latin-1"))
        if _lookup(drawing, "/Subtype") == "/Form" and hasattr(drawing, "get_data"):
            if id(drawing) not in sizes:  # The reader keeps it, so its id stays its own.
                sizes[id(drawing)] = 0  # It may call itself.
                own = _lookup(drawing, "/Resources") or resources
                sizes[id(drawing)] = _size(drawing.get_data(), own, sizes)
            size += times * sizes[id(drawing)]
        if size > PDF_PAGE_BYTES.value:
            break
    return size


def _lookup(dictionary: Any, key: str) -> Any:
    found = dictionary.get(key) if isinstance(dictionary, dict) else None
    return None if found is None else found.get_object()
