"""Documents: a file of any supported kind, read into the text that offsets refer to."""

import io
import os
import re
import sys
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePath
from typing import BinaryIO

from closeread.documents.decoding import check_encoding, decode, reading
from closeread.documents.document import Document
from closeread.documents.folders import files_in, name_within, printable, regular, unused_name
from closeread.documents.html import decode_html, html_text, is_html
from closeread.documents.mail import is_mail, mail_text
from closeread.documents.pdf import pdf_text
from closeread.documents.word import word_text
from closeread.errors import CloseReadError, CloseReadWarning, InputError
from closeread.limits import FILE_BYTES, check_document, check_file_size

_ZIP = b"PK\x03\x04"


def read_documents(
    paths: Iterable[str | Path], *, encoding: str | None = None
) -> tuple[list[Document], list[str]]:
    """Read files, folders and "-" for standard input.

    Returns the documents, each with a source of its own, and a message for each file that could
    not be read. A file that is named twice is read once.
    """
    check_encoding(encoding)
    paths = [paths] if isinstance(paths, str | Path) else list(paths)
    files: dict[str, tuple[str | Path, str | None]] = {}  # real path: path, name in its folder
    failures: list[str] = []
    for path in paths:
        if _is_standard_input(path):
            files.setdefault("-", (path, None))
        elif not os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            files.setdefault(os.path.realpath(path), (path, None))
        else:
            try:
                for file in files_in(Path(path)):
                    files.setdefault(os.path.realpath(file), (file, name_within(file, Path(path))))
            except InputError as error:
                failures.append(printable(str(error)))

    documents: dict[str, Document] = {}
    taken = {_source_of(path) for path, name in files.values() if name is None}
    for path, name in files.values():
        # Two folders may each hold a "notes.txt". The second goes by its whole path.
        source = _source_of(path) if name is None or name in taken else name
        taken.add(source)
        try:
            content = _content_of(path if name is None else regular(Path(path)))
            for document in documents_from_bytes(content, source, encoding):
                unique = unused_name(document.source, documents)
                documents[unique] = replace(document, source=unique)
        except CloseReadError as error:
            failures.append(printable(str(error)))
    return list(documents.values()), failures


def read_document(path: str | Path, *, encoding: str | None = None) -> Document:
    """Read a file, or standard input for "-"."""
    return document_from_bytes(_content_of(path), _source_of(path), encoding)


def read_bytes(path: Path) -> bytes:
    with reading(path):
        if path.is_dir():
            raise InputError(f"{path} is a folder; name a file, or give the folder to `predict`")
        check_file_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            return _read_within_limit(file)


def documents_from_bytes(
    content: bytes, source: str, encoding: str | None = None
) -> list[Document]:
    """The file's own document, then those attached to it."""
    return [document_from_bytes(content, source, encoding)]


def document_from_bytes(content: bytes, source: str, encoding: str | None = None) -> Document:
    """The content decides the kind. The name in `source` helps where the content could be text."""
    check_encoding(encoding)
    check_file_size(len(content), source)
    text = _extract(content, source, encoding)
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


def _is_standard_input(path: str | Path) -> bool:
    return str(path) == "-"


def _source_of(path: str | Path) -> str:
    return "standard input" if _is_standard_input(path) else printable(str(path))


def _content_of(path: str | Path) -> bytes:
    if _is_standard_input(path):
        return _read_within_limit(sys.stdin.buffer)
    return read_bytes(Path(path))


def _read_within_limit(file: BinaryIO) -> bytes:
    """A pipe has no size to check beforehand, so stop just past the limit."""
    content = bytearray()
    while len(content) <= FILE_BYTES.value and (block := file.read(1 << 20)):
        content += block
    return bytes(content)


def _extract(content: bytes, source: str, encoding: str | None) -> str:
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
    return decode(content, source, encoding)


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
