"""From words to lines, each cut where a wide gap shows a column or a cell."""

import re
from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise
from statistics import median

from closeread.documents.pdf.words import Piece
from closeread.documents.superscripts import superscript

LIST_MARK = re.compile(r"[•◦▪■●○‣·☐☒*–-]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)]|\[\d{1,3}\]")
_SECTION = re.compile(r"\d{1,2}(?:\.(?:\d|[1-9]\d))*\.?")
_SENTENCE_END = re.compile(r"[.!?:;][\"'”’)]*(?:\[\d+\])?$")
# Gaps, as multiples of the font's size.
_TOUCHING, _WIDER_THAN_A_SPACE, _WIDER_THAN_JUSTIFIED = 0.12, 0.8, 2.5
_NEAR_LINES, _LONGEST_WORD = 12, 200


def ends_sentence(piece: Piece) -> bool:
    return _SENTENCE_END.search(piece.text[-12:]) is not None


def level_with(one: Piece, other: Piece) -> bool:
    return abs(one.y - other.y) < 0.55 * max(one.size, other.size)


def join_words(words: list[Piece]) -> list[Piece]:
    lines = [_without_false_spaces(line) for line in _lines(words)]
    cuts = [_wide_gaps(line) for line in lines]
    prose = [
        line if len(line) > 3 and not cut else [] for line, cut in zip(lines, cuts, strict=True)
    ]
    for number, line in enumerate(lines):
        if cuts[number] and _is_stretched(line, prose[max(number - 3, 0) : number + 4]):
            cuts[number] = []
    starts = [[line[index].left for index in cut] for line, cut in zip(lines, cuts, strict=True)]
    for number, (before, line) in enumerate(pairwise(lines), start=1):
        if line[0].left > before[-1].right:
            starts[number].append(line[0].left)
    pieces = []
    for number, (line, cut) in enumerate(zip(lines, cuts, strict=True)):
        # The longest cell of a column may leave a narrow gap. The rows around it show the column.
        near = starts[max(number - _NEAR_LINES, 0) : number + _NEAR_LINES]
        edges = sorted(left for lefts in near for left in lefts)
        bounds = [0, *sorted({*cut, *_aligned_gaps(line, edges)}), len(line)]
        pieces += _with_list_marks([_joined(line[start:end]) for start, end in pairwise(bounds)])
    return pieces


def _lines(words: list[Piece]) -> list[list[Piece]]:
    lines: list[list[Piece]] = []
    for word in words:
        line = lines[-1] if lines else []
        if not line or not level_with(line[-1], word):
            lines.append([word])
        elif word.right >= line[-1].left:
            line.append(word)
        elif at := bisect_left(line, word.left, key=lambda each: each.left):
            line.insert(at, word)  # LibreOffice draws a glyph from another font after its line.
        else:
            lines.append([word])
    return lines


def _without_false_spaces(line: list[Piece]) -> list[Piece]:
    """Join a raised or lowered part to its word, and the punctuation after it to both."""
    words = line[:1]
    for word in line[1:]:
        last = words[-1]
        touches = word.left - last.right < _TOUCHING * last.size and len(last.text) < _LONGEST_WORD
        if touches and (abs(word.y - last.y) > 1 or not word.text[0].isalnum()):
            words[-1] = _touching(last, word)
        else:
            words.append(word)
    return words


def _touching(last: Piece, word: Piece) -> Piece:
    is_raised = word.y < last.y - 1 and word.size < last.size
    text = last.text + (superscript(last.text, word.text) if is_raised else word.text)
    if word.size > last.size and word.y > last.y and last.text.isdigit():  # a footnote's own number
        text = f"[{last.text}] {word.text}"
    return replace(
        max(last, word, key=lambda p: p.size), text=text, left=last.left, right=word.right
    )


def _gaps(line: list[Piece]) -> list[float]:
    return [(b.left - a.right) / max(a.size, b.size) for a, b in pairwise(line)]


def _wide_gaps(line: list[Piece]) -> list[int]:
    """Justified and typewritten lines have wide spaces, but then all their spaces are wide."""
    gaps = _gaps(line)
    usual = sorted(gaps)[len(gaps) // 3] if len(gaps) > 2 else 0.3
    wide = min(max(_WIDER_THAN_A_SPACE, 3.2 * usual), _WIDER_THAN_JUSTIFIED)
    return [
        index
        for index, gap in enumerate(gaps, start=1)
        if gap > (_WIDER_THAN_JUSTIFIED if ends_sentence(line[index - 1]) else wide)
    ]


def _is_stretched(line: list[Piece], prose: list[list[Piece]]) -> bool:
    """Whether a few words are spread evenly to end where the justified lines around them do."""
    gaps = _gaps(line)
    flush = any(other and abs(other[-1].right - line[-1].right) < 1 for other in prose)
    return flush and max(gaps) < 1.1 * min(gaps)


def _aligned_gaps(line: list[Piece], edges: list[float]) -> list[int]:
    gaps = _gaps(line)
    space = median(gaps) if len(gaps) > 2 and min(gaps) < 0.65 else 0
    return [
        index
        for index, gap in enumerate(gaps, start=1)
        if abs(gap - space) > 0.2 * space
        and (at := bisect_left(edges, line[index].left - 0.2)) < len(edges)
        and edges[at] < line[index].left + 0.2
    ]


def _joined(words: list[Piece]) -> Piece:
    main = sorted(words, key=lambda word: (word.size, len(word.text)))[len(words) // 2]
    is_item = len(words) > 1 and LIST_MARK.fullmatch(words[0].text)
    return Piece(
        text=" ".join(word.text for word in words),
        left=words[0].left,
        right=words[-1].right,
        y=main.y,
        size=main.size,
        bold=all(word.bold for word in words),
        hang=words[1].left - words[0].left if is_item else 0,
    )


def _with_list_marks(line: list[Piece]) -> list[Piece]:
    """A bullet, or the number of a paragraph or section, is no cell of a table."""
    if len(line) != 2:
        return line
    mark, words = line
    numbers_section = _SECTION.fullmatch(mark.text) and (words.bold or "." in mark.text)
    if LIST_MARK.fullmatch(mark.text) or (numbers_section and words.text[0].isupper()):
        return [replace(_joined(line), hang=words.left - mark.left)]
    return line
