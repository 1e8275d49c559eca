"""Bullets that are drawn as shapes, as browsers print them. Only they show where an item starts."""

from bisect import bisect_left
from dataclasses import replace
from typing import Any

from closeread.documents.pdf.words import Piece

_MOST_OBJECTS = 20_000  # A page with more is a map or a chart.
_NEAREST = 8  # dots, that are tried for one line


def read_dots(page: Any) -> list[tuple[float, float]]:
    """The middle of each small round or square shape: how far down it is, then how far along."""
    from pypdfium2 import raw

    if raw.FPDFPage_CountObjects(page.raw) > _MOST_OBJECTS:
        return []
    shapes = page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH], max_depth=1)
    return sorted(
        (-(bottom + top) / 2, (left + right) / 2)
        for left, bottom, right, top in (shape.get_bounds() for shape in shapes)
        if 2 < right - left < 8 and abs((right - left) - (top - bottom)) < 0.5
    )


def with_bullets(words: list[Piece], dots: list[tuple[float, float]]) -> list[Piece]:
    marked: list[Piece] = []
    for word in words:
        if not marked or abs(word.y - marked[-1].y) > word.size / 2:
            first = bisect_left(dots, (word.y - 0.7 * word.size, 0))
            for y, x in dots[first : first + _NEAREST]:
                if y < word.y and 0.3 * word.size < word.left - x < 2 * word.size:
                    marked.append(replace(word, text="•", left=x, right=word.left - word.size / 4))
                    break
        marked.append(word)
    return marked
