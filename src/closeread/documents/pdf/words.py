"""The words of a page and where they stand, from PDFium."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

_LINE_END_HYPHEN = "\x02"  # as PDFium marks it
_WORD = re.compile(r"[^\s\x02]+\x02?|\x02")
_AS_SEEN: dict[int, str] = {
    **dict.fromkeys((*range(0x20), 0xFFFE, 0xFFFF), ""),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **dict.fromkeys(map(ord, f"{_LINE_END_HYPHEN}\u2010\u2011"), "-"),
    **dict.fromkeys((0xF0A7, 0xF0B7, 0xF0D8, 0xF0FC), "•"),  # Word's bullets, in symbol fonts
}


@dataclass(slots=True)
class Piece:
    """A word, or words in a row. Lengths are in points, and `y`, the baseline, grows downwards."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool = False
    hang: float = 0.0  # how far a list mark stands out to the left of the words
    heads_column: bool = False


def read_words(text_page: Any) -> dict[int, list[Piece]]:
    """In the order of drawing, by the angle at which they are written, each turned upright."""
    from pypdfium2 import raw

    page = text_page.raw
    codes = (raw.FPDFText_GetUnicode(page, index) for index in range(text_page.count_chars()))
    text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
    matrix, box, font = raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.create_string_buffer(256)
    x, y = ctypes.c_double(), ctypes.c_double()

    def origin(index: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        return upright(x.value, y.value, angle)

    def runs(start: int, end: int) -> Iterator[tuple[int, int]]:
        """A raised digit, such as a footnote's, is a word of its own."""
        if any(map(str.isdigit, text[start:end])):
            level = origin(start)[1]
            for index in range(start + 1, end):
                if abs((here := origin(index)[1]) - level) > 1:
                    yield start, index
                    start, level = index, here
        yield start, end

    words: defaultdict[int, list[Piece]] = defaultdict(list)
    for word in _WORD.finditer(text):
        raw.FPDFText_GetMatrix(page, word.start(), matrix)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360
        for start, end in runs(*word.span()):
            if not (seen := _as_seen(text[start:end])):
                continue
            raw.FPDFText_GetMatrix(page, start, matrix)
            size = abs(raw.FPDFText_GetFontSize(page, start)) * math.hypot(matrix.c, matrix.d)
            left, baseline = origin(start)
            raw.FPDFText_GetLooseCharBox(page, end - 1, box)
            corners = upright(box.left, box.top, angle), upright(box.right, box.bottom, angle)
            right = max(left, corners[0][0], corners[1][0])
            if size < 2:  # A Type 3 font has a scale of its own.
                size = max(abs(corners[0][1] - corners[1][1]), 2 * (right - left) / len(seen), 1)
            font.value = b""
            raw.FPDFText_GetFontInfo(page, start, font, len(font), None)
            bold = b"bold" in font.value.lower()
            words[angle].append(Piece(seen, left, right, baseline, size, bold))
    return words


def upright(x: float, y: float, angle: int) -> tuple[float, float]:
    """How far a point of the page lies along text written at `angle`, and how far down."""
    if not angle:
        return x, -y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos


def _as_seen(word: str) -> str:
    word = word.translate(_AS_SEEN)
    if word.isascii():
        return word
    word = re.sub("\u00ad$", "-", word).replace("\u00ad", "")
    # PDFium gives surrogate pairs in halves, and a faulty font may give only one of them.
    return word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
