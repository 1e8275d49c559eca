"""From bytes to text: UTF-8, UTF-16, UTF-32 and Windows-1252, told apart without guesswork.

Statistical detectors name some encoding for any input, so they turn a damaged UTF-8 file into
plausible nonsense. Here, what is not clearly one of these encodings is refused.
"""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from closeread.errors import InputError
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
    "an old or password-protected Office file; save it as plain .docx, .xlsx or .eml": (
        b"\xd0\xcf\x11\xe0",
    ),
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# How UTF-8 starts accented letters, punctuation and emoji. Windows-1252 text has no "Ã©" or "â€".
_TYPICAL_UTF8 = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\x84]|\xf0\x9f")
# In Windows-1252, a word's accented last letter and the mark after it can form valid UTF-8: "É”"
# is "ɔ". These would be a small or foreign letter after capitals, or another script on the end of
# a Latin word, so they are no evidence of UTF-8. "Ł", "Š", "İ", "Δ" and the like are not here.
_MARK = rb"[\x85\x91-\x94\x96\x97\x99\xa0\xab\xae\xbb]"  # quotes, dashes, "…", "™", "®", no-break
_WORD_END = re.compile(
    rb"(?<=[A-Z]{2})(?!\xca\xbb)[\xc8-\xcc]%b"  # "CAFÉ”", but not the Hawaiian okina
    rb"|(?<=[A-Z]{2})[\xc4\xc5](?:\x92s|\x94)(?![A-Za-z])"  # "UMEÅ”"
    rb"|(?<=[A-Z])[\xcd\xd2-\xd6\xd8-\xdd]%b"  # "MALMÖ”"
    rb"|(?<=[A-Za-z])(?!\xe1\xbb)[\xdf-\xe1\xe3-\xed\xf1-\xf3]%b+(?![\x80-\xbf])"  # not "Nguyễn"
    % (_MARK, _MARK, _MARK)
)
# Whole words of another script, or the quotes and accents of Mac Roman and DOS ("itÕs", "cafŽ").
_OTHER_CODE_PAGE = re.compile(rb"[\xc0-\xff]{6}|[a-z][\x82\x8e\xd2-\xd5]")


def check_encoding(encoding: str | None) -> None:
    try:
        if encoding is not None:
            "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"there is no encoding {encoding!r}; some are cp1250, cp1251, mac-roman and shift-jis"
        ) from error


def decode(content: bytes, source: str, encoding: str | None = None) -> str:
    """The text without its byte-order mark, line ends as they were."""
    encoding = encoding or detect_encoding(io.BytesIO(content), source)
    text = content.decode(encoding, _MARK_DAMAGE).lstrip("\ufeff")
    if (at := text.find(DAMAGE)) >= 0:
        line = len(re.findall(r"\r\n?|\n", text[:at])) + 1
        raise InputError(
            f"{source}, line {line}: bytes that are not valid {encoding.upper()} after "
            f"{text[max(0, at - 20) : at]!r}; the file is damaged or mixes encodings"
        )
    return text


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


def detect_encoding(file: BinaryIO, source: str) -> str:
    """Read `file` through in blocks. Damaged UTF-8 is still called UTF-8."""
    head = file.read(_BLOCK)
    for kind, signatures in _BINARY_KINDS.items():
        if head.startswith(signatures):
            raise InputError(f"{source} is not text but {kind}")
    encoding = _evident_encoding(head)
    controls = len(_CONTROL.findall(head.decode(encoding or "latin-1", "replace")))
    if controls > len(head) / 10 + 2:
        raise InputError(f"{source} is a binary file, not text")
    if encoding:
        return encoding

    valid = invalid = word_ends = 0
    typical = other_code_page = False
    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    block, tail, before = head, b"", b""
    while True:
        text = decoder.decode(block, final=not block)
        if not text.isascii():
            decodable = text.encode("utf-8", "ignore").decode("utf-8")
            invalid += len(text) - len(decodable)
            valid += len(decodable) - len(decodable.encode("ascii", "ignore"))
            word_ends += len(_WORD_END.findall(before + decodable.encode(), len(before)))
            typical = typical or _TYPICAL_UTF8.search(tail + block) is not None
            other_code_page = other_code_page or _OTHER_CODE_PAGE.search(block) is not None
        if not block:
            break
        before = text[-2:].encode("ascii", "replace")
        block, tail = file.read(_BLOCK), block[-3:]

    if invalid and controls > len(head) / 50:
        raise InputError(f"{source} is a binary file, not text")
    evidence = valid - word_ends
    if typical or (evidence >= invalid and (evidence or not word_ends)):
        return "utf-8"
    if other_code_page:
        raise InputError(f"{source} is not in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return "cp1252"


def _evident_encoding(head: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    # In UTF-16, every second byte of Latin text is zero.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 6, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
