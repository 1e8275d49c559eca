"""The zip archives that Word and OpenDocument files are."""

import io
import zipfile
from typing import Literal

from closeread.errors import InputError
from closeread.limits import UNPACK_RATIO, check_file_size

ZIP = b"PK\x03\x04"
# So little XML may be packed however tightly.
_FEW_BYTES, _FEW_TAGS = 20_000_000, 50_000
ODT = b"application/vnd.oasis.opendocument.text"


def document_kind(archive: zipfile.ZipFile) -> Literal["docx", "odt"] | None:
    names = archive.namelist()
    if any(name.startswith("word/") for name in names):
        return "docx"
    if "mimetype" in names:
        with archive.open("mimetype") as declared:
            return "odt" if declared.read(len(ODT)) == ODT else None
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
    unpacked = sum(member.file_size for member in members if _is_xml(member.filename))
    if unpacked > UNPACK_RATIO.value * len(content) and (
        unpacked > _FEW_BYTES
        or sum(xml.count(b"<") for xml in xml_parts(content, source).values()) > _FEW_TAGS
    ):
        raise UNPACK_RATIO.error(f"{source}, unpacked,")
    return kind


def xml_parts(content: bytes, source: str) -> dict[str, bytes]:
    """All that the text needs. Pictures are never unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {name: archive.read(name) for name in archive.namelist() if _is_xml(name)}
    except Exception as error:
        raise InputError(f"{source} is a damaged Word or ODT file ({error})") from error


def archive_of(parts: dict[str, bytes]) -> io.BytesIO:
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    out.seek(0)
    return out


def _is_xml(name: str) -> bool:
    return name.lower().endswith((".xml", ".rels"))
