"""What was typed into a PDF form, which is stored apart from the page's text."""

from collections.abc import Iterator
from typing import Any

from closeread.documents.pdf.words import Piece, upright

_HIDDEN, _NOT_SHOWN = 2, 32  # flags of an annotation
_PASSWORD, _PUSH_BUTTON = 1 << 13, 1 << 16  # flags of a field
_SIZE = 10.0  # assumed for a value with no label near it
_DEEPEST_FIELD = 20

Entry = tuple[str, tuple[float, ...]]  # its text and its rectangle


def read_entries(page: Any) -> Iterator[Entry]:
    """The values of a pypdf page's fields, and text typed onto the page."""
    for reference in page.annotations or ():
        annotation = reference.get_object()
        if not hasattr(annotation, "get") or "/Rect" not in annotation:
            continue
        if not int(_inherited(annotation, "/F") or 0) & (_HIDDEN | _NOT_SHOWN):
            text = " ".join(_value(annotation).split())
            if text:
                yield text, tuple(float(each.get_object()) for each in annotation["/Rect"])


def _value(annotation: Any) -> str:
    if annotation.get("/Subtype") == "/FreeText":
        return _as_text(_inherited(annotation, "/Contents"))
    kind, flags = _inherited(annotation, "/FT"), int(_inherited(annotation, "/Ff") or 0)
    if annotation.get("/Subtype") != "/Widget" or flags & (_PASSWORD | _PUSH_BUTTON):
        return ""
    value = _inherited(annotation, "/V")
    if kind == "/Btn":
        return "☐" if annotation.get("/AS", value) in (None, "/Off", "") else "☒"
    if kind not in ("/Tx", "/Ch"):
        return ""
    options = (each.get_object() for each in _inherited(annotation, "/Opt") or ())
    shown = {_as_text(each[0]): _as_text(each[-1]) for each in options if isinstance(each, list)}
    values = map(_as_text, value if isinstance(value, list) else [value])
    return ", ".join(shown.get(each, each) for each in values)


def _inherited(field: Any, key: str) -> Any:
    for _ in range(_DEEPEST_FIELD):
        if key in field:
            return field[key]
        if "/Parent" not in field:
            break
        field = field["/Parent"]
    return None


def _as_text(value: Any) -> str:
    from pypdf.generic import create_string_object

    value = value.get_object() if hasattr(value, "get_object") else value
    if hasattr(value, "get_data"):  # A long value is a stream.
        value = create_string_object(value.get_data())
    return value if isinstance(value, str) else ""


def with_entries(words: list[Piece], entries: list[Entry], angle: int) -> list[Piece]:
    """Put each entry after its label: the words on its left, else those above it."""
    after: dict[int, list[Piece]] = {}
    blanks: set[int] = set()
    for text, rectangle in entries:
        (x0, y0), (x1, y1) = (upright(rectangle[i], rectangle[i + 1], angle) for i in (0, 2))
        left, right, top, bottom = min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1)
        level = [i for i, word in enumerate(words) if top < word.y < min(bottom + 3, top + 22)]
        inside = [i for i in level if words[i].right > left + 2 and words[i].left < right]
        if text in " ".join(words[index].text for index in inside):
            continue  # The page draws it too.
        blanks.update(index for index in inside if not words[index].text.strip("_."))
        index, beside = _label(words, [i for i in level if i not in blanks], left, right, top)
        label = words[index] if index >= 0 else Piece("", left, left, top + _SIZE, _SIZE)
        y = label.y if beside else top + label.size
        width = min(right - left, len(text) * label.size / 2)
        after.setdefault(index, []).append(Piece(text, left, left + width, y, label.size))
    filled = after.get(-1, [])
    for index, word in enumerate(words):
        filled += [] if index in blanks else [word]
        filled += sorted(after.get(index, ()), key=lambda piece: (round(piece.y), piece.left))
    return filled


def _label(
    words: list[Piece], level: list[int], left: float, right: float, top: float
) -> tuple[int, bool]:
    """The word that the entry follows, or -1; and whether the entry is on that word's line."""
    if on_left := [index for index in level if words[index].left < left]:
        return max(on_left, key=lambda index: words[index].left), True
    if level and right - left < 30:  # A box to tick stands before its label.
        return min(level, key=lambda index: words[index].left) - 1, False
    above = [index for index, word in enumerate(words) if word.y < top + 1]
    over = [i for i in above if words[i].right > left and words[i].left < right] or above
    return max(
        over, key=lambda index: (round(words[index].y), words[index].left), default=-1
    ), False
