"""Documents: a file of any supported kind, read into the text that offsets refer to."""

import io
import re
import sys
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import BinaryIO

from closeread.documents.decoding import decode, reading
from closeread.documents.document import Document
from closeread.documents.html import decode_html, html_text, is_html
from closeread.documents.mail import is_mail, mail_text
from closeread.documents.pdf import pdf_text
from closeread.documents.word import word_text
from closeread.errors import CloseReadWarning, InputError
from closeread.limits import FILE_BYTES, check_document, check_file_size

_ZIP = b"PK\x03\x04"


def read_document(path: str | Path) -> Document:
    """Read a file, or standard input for "-"."""
    if path == "-" or path == Path("-"):
        return document_from_bytes(_read_within_limit(sys.stdin.buffer), "standard input")
    return document_from_bytes(read_bytes(Path(path)), str(path))


def read_bytes(path: Path) -> bytes:
    with reading(path):
        if path.is_dir():
            raise InputError(f"{path} is a folder; name a file, or give the folder to `predict`")
        check_file_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            return _read_within_limit(file)


def document_from_bytes(content: bytes, source: str) -> Document:
    """The content decides the kind. The name in `source` helps where the content could be text."""
    check_file_size(len(content), source)
    text = _extract(content, source)
    check_document(text, source)
    return Document(source, text)


@contextmanager
def collected_doubts() -> Iterator[list[str]]:
    """What reading left out, such as a scanned page. The list is filled as the block ends."""
    doubts: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CloseReadWarning)
        yield doubts
    doubts += [str(each.message) for each in caught if each.category is CloseReadWarning]


def _read_within_limit(file: BinaryIO) -> bytes:
    """A pipe has no size to check beforehand, so stop just past the limit."""
    content = bytearray()
    while len(content) <= FILE_BYTES.value and (block := file.read(1 << 20)):
        content += block
    return bytes(content)


def _extract(content: bytes, source: str) -> str:
    suffix = PurePath(source).suffix.lower()
    head = content[:1024]
    if re.match(rb"(\xef\xbb\xbf)?\s*%PDF-\d", head) or (suffix == ".pdf" and b"%PDF-" in head):
        return pdf_text(content, source)
    if content.startswith(_ZIP):
        _check_word_archive(content, source)
        return word_text(content, source)
    if content.startswith(b"{\\rtf"):
        raise InputError(f"{source} is an RTF file; save it as .docx or as plain text")
    if is_mail(content, suffix):
        return mail_text(content, source)
    if is_html(content, suffix):
        return html_text(decode_html(content, source), source)
    return decode(content, source)


def _check_word_archive(content: bytes, source: str) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(f"{source} is a damaged or incomplete Word or zip file") from error
    folders = {member.filename.partition("/")[0] for member in members}
    if "word" not in folders:
        kind = "a spreadsheet, which `predict` reads" if "xl" in folders else "a zip archive"
        raise InputError(f"{source} is {kind}, not a text, PDF, DOCX, HTML or .eml document")
    check_file_size(sum(member.file_size for member in members), f"{source}, unpacked,")
