"""The zip archives that Word and OpenDocument files are."""

import io
import zipfile
from typing import Literal

from closeread.errors import InputError
from closeread.limits import UNPACK_RATIO, check_file_size

ZIP = b"PK\x03\x04"
_ANY_RATIO = 4_000_000  # bytes of XML that may be packed however tightly
_ODT = b"application/vnd.oasis.opendocument.text"


def document_kind(archive: zipfile.ZipFile) -> Literal["docx", "odt"] | None:
    names = archive.namelist()
    if any(name.startswith("word/") for name in names):
        return "docx"
    if "mimetype" in names:
        with archive.open("mimetype") as declared:
            return "odt" if declared.read(len(_ODT)) == _ODT else None
    return None


def check_archive(content: bytes, source: str) -> Literal["docx", "odt"]:
    """Say which it is, or refuse it before anything large is unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members, kind = archive.infolist(), document_kind(archive)
    except Exception as error:  # Zip, zlib and password errors all mean the same to the user.
        raise InputError(f"{source} is a damaged or incomplete Word or zip file") from error
    if kind is None:
        is_workbook = any(member.filename.startswith("xl/") for member in members)
        found = "a spreadsheet, which `predict` reads" if is_workbook else "a zip archive"
        raise InputError(f"{source} is {found}, not a text, PDF, DOCX, ODT, RTF, HTML or mail file")
    check_file_size(sum(member.file_size for member in members), f"{source}, unpacked,")
    unpacked = sum(member.file_size for member in members if is_xml(member.filename))
    if unpacked > _ANY_RATIO:
        UNPACK_RATIO.check(unpacked // len(content), f"{source}, unpacked,")
    return kind


def is_xml(name: str) -> bool:
    return name.lower().endswith((".xml", ".rels"))
