"""Reading order.

Most programs draw a page in the order in which it is read, so that order stands. It is mended
where it is known to go wrong: margins drawn before the body, and columns drawn line by line.
"""

from collections.abc import Iterator
from itertools import pairwise

from closeread.documents.pdf.lines import ends_sentence, level_with
from closeread.documents.pdf.words import Piece

_MARGIN_LINES = 3
_FEWEST_NUMBERED_LINES = 10


def split_margins(pieces: list[Piece]) -> tuple[list[Piece], list[Piece], list[Piece]]:
    """The lines that stand apart above all else, the body, and those apart below it."""
    bands: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if bands and level_with(bands[-1][0], piece):
            bands[-1].append(piece)
        else:
            bands.append([piece])
    place = {id(piece): index for index, piece in enumerate(pieces)}
    top = _margin(bands, place, 1)
    bottom = _margin(bands[len(top) :][::-1], place, -1)[::-1]
    head, foot = (
        [piece for band in margin for piece in sorted(band, key=lambda piece: piece.left)]
        for margin in (top, bottom)
    )
    taken = {id(piece) for piece in head + foot}
    return head, [piece for piece in pieces if id(piece) not in taken], foot


def _margin(bands: list[list[Piece]], place: dict[int, int], way: int) -> list[list[Piece]]:
    """The outermost lines, if a gap sets them off and they were drawn out of their turn."""
    for count in range(min(_MARGIN_LINES, len(bands) - 1), 0, -1):
        edge, body = bands[count - 1][0], bands[count][0]
        if abs(edge.y - body.y) < 1.8 * max(edge.size, body.size):
            continue
        drawn = [place[id(piece)] for band in bands[:count] for piece in band]
        rest = [place[id(piece)] for band in bands[count:] for piece in band]
        middle = sorted(rest)[len(rest) // 2]
        lines = [[place[id(piece)] for piece in band] for band in bands[:count]]
        together = all(max(line) - min(line) < len(drawn) + 2 for line in lines)
        first, last = min(rest), max(rest)
        outside = all(not first + 6 < index < last - 6 for index in drawn)
        if together and outside and any((index - middle) * way > 0 for index in drawn):
            return bands[:count]
    return []


def without_line_numbers(pieces: list[Piece]) -> list[Piece]:
    """Pleadings and transcripts number each line, which would put a number into every sentence."""
    words = [piece for piece in pieces if not piece.text.isdecimal()]
    edge = sorted(piece.left for piece in words)[len(words) // 10] if words else 0
    numbers = [p for p in pieces if p.text.isdecimal() and len(p.text) < 5 and p.right < edge]
    numbers.sort(key=lambda piece: piece.y)
    counts_up = all(int(b.text) == int(a.text) + 1 for a, b in pairwise(numbers))
    wrapped = sum(b.text[0].islower() and not ends_sentence(a) for a, b in pairwise(words))
    if not any(map(_holds_sentence, words)):
        return pieces
    # A table with numbered rows has more lines than numbers, or no lines that run on.
    if not (counts_up and _FEWEST_NUMBERED_LINES <= len(numbers) <= 8 * wrapped):
        return pieces
    beside = sum(any(level_with(n, p) for n in numbers[:100]) for p in words if p.text[0].islower())
    steps = [b.y - a.y for a, b in pairwise(numbers)]
    if beside < wrapped / 2 and max(steps) > 1.1 * min(steps):
        return pieces
    taken = set(map(id, numbers))
    return [piece for piece in pieces if id(piece) not in taken]


def columns_in_turn(pieces: list[Piece], depth: int = 3) -> list[Piece]:
    """Where lines of running text were drawn side by side, read down the left ones first."""
    ordered: list[Piece] = []
    for run, gutter in _runs(pieces):
        left = [piece for piece in run if piece.left < gutter]
        right = [piece for piece in run if piece.left >= gutter]
        if depth and _flows(left) and _flows(right):
            right[0].heads_column = True
            run = left + columns_in_turn(right, depth - 1)
        ordered += run
    return ordered


def _runs(pieces: list[Piece]) -> Iterator[tuple[list[Piece], float]]:
    """Stretches that go down the page, each with the right edge of a gutter that none crosses."""
    start = 0
    while start < len(pieces):
        end, gutter = start + 1, 0.0
        first = pieces[start]
        if end < len(pieces) and _side_by_side(first, pieces[end]):
            low, gutter = first.right, pieces[end].left
            for end in range(start + 2, len(pieces) + 1):
                if end == len(pieces):
                    break
                piece, before = pieces[end], pieces[end - 1]
                if not -piece.size < piece.y - before.y < 3 * piece.size:
                    break
                if piece.right < gutter - piece.size / 2:
                    low = max(low, piece.right)
                elif piece.left > low + piece.size / 2:
                    gutter = min(gutter, piece.left)
                else:
                    break
        yield pieces[start:end], gutter
        start = end


def _side_by_side(one: Piece, other: Piece) -> bool:
    return other.left > one.right and abs(other.y - one.y) < one.size


def _flows(lines: list[Piece]) -> bool:
    """Whether these are lines of sentences, rather than the cells of a column."""
    words = sum(len(line.text.split()) for line in lines)
    wrapped = sum(not ends_sentence(a) and b.text[0].islower() for a, b in pairwise(lines))
    has_sentence = any(map(_holds_sentence, lines))
    return has_sentence and words >= 3 * len(lines) and wrapped >= max(len(lines) - 1, 2) / 3


def _holds_sentence(line: Piece) -> bool:
    return ". " in line.text or line.text.endswith(".")
