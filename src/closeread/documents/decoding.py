"""From bytes to text: by the byte-order mark, else as UTF-8, else as Windows-1252.

Statistical detectors misread short valid UTF-8, so any other encoding has to be named.
"""

import codecs
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

import webencodings

from closeread.errors import CloseReadWarning, InputError
from closeread.limits import FILE_BYTES

# Stands for bytes that can't be decoded. A lone surrogate, so no valid file holds it.
DAMAGE = "\udcff"
_MARK_DAMAGE = "closeread.mark"
codecs.register_error(_MARK_DAMAGE, lambda error: (DAMAGE, getattr(error, "end", 0)))

_BLOCK = 1 << 16
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BINARY_KINDS = {
    "an image; run OCR on it first": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"),
    "a compressed file; unpack it first": (b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf", b"PK\x03\x04"),
    "an old or password-protected Office file; save it as plain .docx or .xlsx": (
        b"\xd0\xcf\x11\xe0",
    ),
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def check_encoding(encoding: str | None) -> None:
    try:
        if encoding is not None:
            b"a".decode(encoding, _MARK_DAMAGE)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"there is no encoding {encoding!r}; some are cp1250, cp1251, mac-roman and shift-jis"
        ) from error


def decode(
    content: bytes, source: str, encoding: str | None = None, *, label: str | None = None
) -> str:
    """The text without its byte-order mark, line ends as they were.

    `encoding` is the user's choice. `label` is the charset that the file declares, which yields
    to valid UTF-8, since a page that is saved again keeps its old declaration.
    """
    declared = _codec_of(label) if label else None
    if declared and content.isascii() and not encoding:
        encoding = declared  # ISO-2022-JP and UTF-7 are written in ASCII's bytes.
    encoding = find_encoding(io.BytesIO(content), source, encoding, declared)
    text = content.decode(encoding, _MARK_DAMAGE).lstrip("\ufeff")
    if (at := text.find(DAMAGE)) >= 0:
        line = len(re.findall(r"\r\n?|\n", text[:at])) + 1
        raise InputError(
            f"{source}, line {line}: bytes that are not valid {encoding.upper()} after "
            f"{text[max(0, at - 20) : at]!r}; the file is damaged or mixes encodings, "
            "or needs --encoding"
        )
    return text


def find_encoding(
    file: BinaryIO, source: str, given: str | None = None, declared: str | None = None
) -> str:
    """Raises for a file that is not text. Damaged UTF-8 is still called UTF-8."""
    head = file.read(_BLOCK)
    for kind, signatures in _BINARY_KINDS.items():
        if head.startswith(signatures):
            raise InputError(f"{source} is not text but {kind}")
    encoding = unicode_form(head)
    if encoding is None:
        file.seek(0)
        valid, invalid = _count_utf_8(file)
        if given and valid and not invalid and not codecs.lookup(given).name.startswith("utf-8"):
            message = f"{source} was read as {given}, though it is valid UTF-8"
            warnings.warn(message, CloseReadWarning, stacklevel=2)
        other = declared or ("cp1252" if invalid > valid else "utf-8")
        encoding = given or (other if invalid else "utf-8")
    if len(_CONTROL.findall(head.decode(encoding, "replace"))) > len(head) / 20 + 2:
        raise InputError(f"{source} is a binary file, not text")
    return encoding


def unicode_form(head: bytes) -> str | None:
    """The encoding that a byte-order mark gives, or the zeros in UTF-16 that lacks one."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 6, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    """Lines with their ends. Bad bytes become `DAMAGE`, so that they spoil only their own row."""
    limit = FILE_BYTES.value
    with reading(path), path.open(encoding=encoding, errors=_MARK_DAMAGE, newline="") as file:
        while line := file.readline(limit + 1):
            if len(line) > limit:
                raise FILE_BYTES.error(f"a line of {path}")
            # Files joined with `cat` have a byte-order mark at each joint; DOS adds a Ctrl-Z.
            if line != "\x1a":
                yield line.lstrip("\ufeff")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn the system's errors about `path` into messages."""
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(f"{path}: there is no such file") from error
    except OSError as error:
        raise InputError(f"{path}: can't be read: {error.strerror or error}") from error


def _count_utf_8(file: BinaryIO) -> tuple[int, int]:
    """How many characters outside ASCII are valid, and how many bytes are not."""
    valid = invalid = 0
    for text in codecs.iterdecode(iter(partial(file.read, _BLOCK), b""), "utf-8", _MARK_DAMAGE):
        damaged = text.count(DAMAGE)
        valid += len(text) - len(text.encode("ascii", "ignore")) - damaged
        invalid += damaged
    return valid, invalid


def _codec_of(label: str) -> str | None:
    """What a charset label means by the WHATWG standard; None where the bytes tell it better."""
    found = webencodings.lookup(label)
    if found is None or found.name in ("replacement", "x-user-defined"):
        with suppress(InputError):  # Mail has a few more, such as UTF-7 and IBM850.
            check_encoding(label)
            name = codecs.lookup(label).name
            return None if name.startswith(("utf-8", "utf-16", "utf-32", "ascii")) else name
        return None
    if found.name.startswith("utf-") or found.name == "windows-1252":
        return None
    return "gb18030" if found.name == "gbk" else str(found.codec_info.name)
