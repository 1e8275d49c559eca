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
    turns = {id(piece): index for index, piece in enumerate(pieces)}
    top = _margin(bands, turns, 1)
    bottom = _margin(bands[len(top) :][::-1], turns, -1)[::-1]
    head, foot = (
        [piece for band in margin for piece in sorted(band, key=lambda piece: piece.left)]
        for margin in (top, bottom)
    )
    taken = {id(piece) for piece in head + foot}
    return head, [piece for piece in pieces if id(piece) not in taken], foot


def _margin(bands: list[list[Piece]], turns: dict[int, int], way: int) -> list[list[Piece]]:
    """The outermost lines, if a gap sets them off and they were drawn at the page's other end."""
    for count in range(min(_MARGIN_LINES, len(bands) - 1), 0, -1):
        edge, body = bands[count - 1], bands[count][0]
        if abs(edge[0].y - body.y) < 1.8 * max(edge[0].size, body.size):
            continue
        rest = sorted(way * turns[id(piece)] for band in bands[count:] for piece in band)
        # The opposite margin may be drawn at that end too.
        late = rest[max(len(rest) - 2 * _MARGIN_LINES, len(rest) // 2)]
        if all(way * turns[id(piece)] > late for piece in edge):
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
    run: list[Piece] = []
    low = high = 0.0  # the gutter's edges
    for piece in pieces:
        goes_down = len(run) > 1 and -piece.size < piece.y - run[-1].y < 3 * piece.size
        if len(run) == 1 and _side_by_side(run[0], piece):
            low, high = run[0].right, piece.left
        elif goes_down and piece.right < high - piece.size / 2:
            low = max(low, piece.right)
        elif goes_down and piece.left > low + piece.size / 2:
            high = min(high, piece.left)
        else:
            yield run, high
            run = []
        run.append(piece)
    yield run, high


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
