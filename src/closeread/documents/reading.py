"""Documents: a file of any supported kind, read into the text that offsets refer to."""

import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePath
from typing import BinaryIO

from closeread.documents.decoding import check_encoding, decode, reading
from closeread.documents.document import Document
from closeread.documents.folders import Names, files_in, name_within, printable, regular
from closeread.documents.html.reading import is_html, read_html
from closeread.documents.mail.mime import Mail, is_mail, read_mail
from closeread.documents.mail.outlook import is_outlook, read_outlook
from closeread.documents.office.archives import ZIP, check_archive
from closeread.documents.office.odt import read_odt
from closeread.documents.office.rtf import is_rtf, read_rtf
from closeread.documents.office.word import read_word
from closeread.documents.pdf.reading import read_pdf
from closeread.errors import CloseReadError, CloseReadWarning, InputError
from closeread.limits import FILE_BYTES, MAIL_DEPTH, check_document, check_file_size

Attachments = list[tuple[str, bytes]]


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

    documents, sources = [], Names()
    taken = {_source_of(path) for path, name in files.values() if name is None}
    for path, name in files.values():
        # Two folders may each hold a "notes.txt". The second goes by its whole path.
        source = _source_of(path) if name is None or name in taken else name
        taken.add(source)
        try:
            content = _content_of(path if name is None else regular(Path(path)))
            for document in documents_from_bytes(content, source, encoding):
                documents.append(replace(document, source=sources.unused(document.source)))
        except CloseReadError as error:
            failures.append(printable(str(error)))
    return documents, failures


def read_document(path: str | Path, *, encoding: str | None = None) -> Document:
    """Read a file, or standard input for "-", and return its text with its blocks and pages.

    `encoding` names that of text without a byte-order mark. A bad file raises `InputError`.
    """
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
    return _with_attachments(content, source, encoding, 0)


def document_from_bytes(content: bytes, source: str, encoding: str | None = None) -> Document:
    """The content decides the kind. The name in `source` helps where the content could be text."""
    document, attachments = _read(content, source, encoding)
    for name, _ in attachments:
        message = f"{source}: the attachment {name!r} was not read"
        warnings.warn(message, CloseReadWarning, stacklevel=2)
    return document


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


def _read(content: bytes, source: str, encoding: str | None) -> tuple[Document, Attachments]:
    check_encoding(encoding)
    check_file_size(len(content), source)
    found = _extract(content, source, encoding)
    check_document(found.text, source)
    if isinstance(found, Mail):
        return Document(source, found.text), found.attachments
    return found, []


def _with_attachments(
    content: bytes, source: str, encoding: str | None, depth: int
) -> list[Document]:
    MAIL_DEPTH.check(depth, source)
    document, attachments = _read(content, source, encoding)
    documents, names = [document], Names()
    first_names: dict[bytes, str] = {}
    for name, attached in attachments:  # A thread carries the same file again and again.
        first_names.setdefault(attached, name.replace("\\", "/").rpartition("/")[2])
    for attached, name in first_names.items():
        inner = f"{source}/{names.unused(name)}"
        try:
            documents += _with_attachments(attached, inner, encoding, depth + 1)
        except CloseReadError as error:
            warnings.warn(f"an attachment was not read: {error}", CloseReadWarning, stacklevel=2)
    return documents


def _extract(content: bytes, source: str, encoding: str | None) -> Document | Mail:
    suffix = PurePath(source).suffix.lower()
    head = content[:1024]
    if re.match(rb"(\xef\xbb\xbf)?\s*%PDF-\d", head) or (suffix == ".pdf" and b"%PDF-" in head):
        return read_pdf(content, source)
    if content.startswith(ZIP):
        return (read_word if check_archive(content, source) == "docx" else read_odt)(
            content, source
        )
    if is_rtf(content):
        return read_rtf(content, source)
    if is_outlook(content):
        return read_outlook(content, source)
    if is_mail(content, suffix):
        return read_mail(content, source, encoding)
    if is_html(content, suffix):
        return read_html(content, source, encoding)
    return Document(source, decode(content, source, encoding))
