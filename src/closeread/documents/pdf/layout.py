"""From lines in reading order to paragraphs and the rows of tables."""

import re
from collections import defaultdict
from itertools import groupby, pairwise
from statistics import median

from closeread.documents.pdf.lines import LIST_MARK, ends_sentence, join_words, level_with
from closeread.documents.pdf.order import columns_in_turn, split_margins, without_line_numbers
from closeread.documents.pdf.words import Piece

Cell = list[Piece]  # lines under each other. A paragraph is a row of one cell.
Row = list[Cell]

WRAP = "\v"  # where a cell's text goes on in its next line, until hyphens are mended
_USUAL_LEADING = 1.3  # from baseline to baseline, in font sizes
_OPEN_END = re.compile(
    r"(?:,|\b(?:a|an|and|at|by|for|from|in|of|on|or|that|the|to|was|were|with))$"
)
_NOTE = re.compile(r"(?:\[\d+\]|\d{1,3}\.?|[*†‡]) ?[A-Z“\"]")
_MOST_NOTES = 20
_WIDEST_TABLE = 100  # columns that are lined up


def page_text(words: list[Piece]) -> str:
    """A blank line between paragraphs, and a line for each row with a tab for each column."""
    head, body, foot = split_margins(without_line_numbers(join_words(words)))
    parts = (_rows(head), _notes_first(_rows(columns_in_turn(body))), _rows(foot))
    return "\n\n".join(filter(None, map(_text, parts)))


def _notes_first(rows: list[Row]) -> list[Row]:
    """Footnotes go above a paragraph that runs on to the next page, or they would cut it."""
    for index in range(1, len(rows))[-_MOST_NOTES:]:
        last, note = rows[index - 1][-1][-1], rows[index][0][0]
        is_note = note.size < 0.92 * last.size and note.y > last.y and _NOTE.match(note.text)
        if is_note and not ends_sentence(last) and _is_body(last, rows[:index]):
            end = index + 1
            while end < len(rows) and _follows_closely(rows[end - 1][-1][-1], rows[end][0][0]):
                end += 1
            if end >= len(rows) - 2:  # Only a footer may be left.
                return [*rows[: index - 1], *rows[index:end], rows[index - 1], *rows[end:]]
    return rows


def _is_body(line: Piece, rows: list[Row]) -> bool:
    """Rather than a heading, which is larger than the numbered paragraphs under it."""
    alike = [_same_size(line, other) for row in rows for other in row[0]]
    return len(line.text) > 25 and not line.bold and sum(alike) > max(2, len(alike) / 2)


def _follows_closely(last: Piece, line: Piece) -> bool:
    return _same_size(last, line) and 0 < line.y - last.y < 2.4 * last.size


def _rows(pieces: list[Piece]) -> list[Row]:
    leading = _leadings(pieces)
    rows: list[Row] = []
    above = bottom = float("-inf")  # the lowest baselines of the row before, and of this one
    for piece in pieces:
        row = rows[-1] if rows and not piece.heads_column else []
        if row and above < piece.y < bottom + 0.6 * piece.size and piece.left > row[-1][-1].right:
            # The lines above may only have seemed to be part of the cell on the left.
            cell, kept = row[-1], _lines_above_row(row[-1], piece, is_first=len(row) == 1)
            if kept:
                rows.append(row := [cell[kept:]])
                del cell[kept:]
                above = cell[-1].y
            row.append([piece])
        elif (index := _cell_continued(row, piece, leading)) is not None:
            row[index].append(piece)
        else:
            rows.append([[piece]])
            above = bottom if piece.y > bottom else float("-inf")
            bottom = piece.y
        bottom = max(bottom, piece.y)
    return [part for row in rows for part in ([[c] for c in row] if _are_columns(row) else [row])]


def _leadings(pieces: list[Piece]) -> dict[int, float]:
    """By font size, the distance between lines where a sentence plainly runs on."""
    found = defaultdict(list)
    for a, b in pairwise(pieces):
        wrapped = b.text[0].islower() and not ends_sentence(a) and b.left < a.right
        if wrapped and _same_size(a, b) and 0.8 * a.size < b.y - a.y < 2.7 * a.size:
            found[round(a.size)].append(b.y - a.y)
    return {size: median(distances) for size, distances in found.items()}


def _lines_above_row(cell: Cell, piece: Piece, *, is_first: bool) -> int:
    runs_on = cell[-1].text[0].islower() or (cell[-1].bold and not is_first)  # as in a header
    if level_with(cell[-1], piece) and not runs_on:
        return len(cell) - 1
    crossing = [index for index, line in enumerate(cell, start=1) if line.right > piece.left]
    return crossing[-1] if crossing and is_first else 0


def _cell_continued(row: Row, piece: Piece, leading: dict[int, float]) -> int | None:
    for index in range(max(len(row) - _WIDEST_TABLE, 0), len(row))[::-1]:
        last = row[index][-1]
        is_under = piece.y > last.y + last.size / 2 and last.left < piece.right
        if not is_under or piece.left > last.right:
            continue
        if index and piece.left < row[index - 1][-1].right:
            continue
        most = 1.2 * leading.get(round(last.size), _USUAL_LEADING * last.size)
        runs_on = piece.text[0].islower() and not ends_sentence(last)
        if index < len(row) - 1:  # Some programs draw a table line by line, not cell by cell.
            return index if index and runs_on and piece.y - last.y < most else None
        if index:
            return index if piece.y - last.y < max(most, 2.8 * last.size) else None
        is_indented = piece.left > last.left + last.hang + 0.8 * last.size
        starts_anew = (is_indented and ends_sentence(last)) or piece.bold != last.bold
        close = piece.y - last.y < most and _same_size(last, piece)
        return 0 if close and (runs_on or not starts_anew) else None
    return None


def _are_columns(row: Row) -> bool:
    """Columns of one paragraph each look like a row of tall cells."""
    widths = [max(line.right - line.left for line in cell) for cell in row]
    if len(row) < 2 or min(widths) < max(0.7 * max(widths), 9 * row[0][0].size):
        return False
    shortest = min(map(len, row[:-1]))
    runs_on = not ends_sentence(row[0][-1]) and row[1][0].text[0].islower()
    lines = [line for cell in row for line in cell]
    is_apart = all(b[0].left > a[0].right for a, b in pairwise(row))
    return is_apart and len(lines) > 4 and (shortest >= 10 or (shortest >= 3 and runs_on))


def _same_size(one: Piece, other: Piece) -> bool:
    return abs(one.size - other.size) < 0.09 * one.size


def _text(rows: list[Row]) -> str:
    parts: list[str] = []
    for is_table, group in groupby(rows, key=lambda row: len(row) > 1):
        if is_table:
            parts += ["\n\n", "\n".join(_table(list(group)))]
            continue
        last = None
        for (lines,) in group:
            joint = "\n" if last and _runs_on(last, lines[0]) else "\n\n"
            parts += [joint, "\n".join(line.text for line in lines)]
            last = lines[-1]
    return "".join(parts[1:])


def _runs_on(last: Piece, line: Piece) -> bool:
    """Whether a sentence goes on in the next column, or across a double space."""
    is_item = LIST_MARK.fullmatch(line.text.partition(" ")[0])
    if ends_sentence(last) or is_item or not _same_size(last, line) or last.bold != line.bold:
        return False
    if line.y < last.y and line.left > last.right:
        return line.text[0].islower() or (len(last.text) > 25 and last.text[-1].islower())
    is_near = 0 < line.y - last.y < 2.7 * last.size and len(last.text) > 25
    return is_near and (line.text[0].islower() or _OPEN_END.search(last.text[-8:]) is not None)


def _table(rows: list[Row]) -> list[str]:
    """The fullest rows give the columns, so that an empty cell shifts nothing."""
    width = max(map(len, rows))
    columns = [
        (median(cell[0].left for cell in cells), median(cell[0].right for cell in cells))
        for cells in zip(*(row[:_WIDEST_TABLE] for row in rows if len(row) == width), strict=True)
    ]
    lines = []
    for row in rows:
        cells: list[str] = []
        for number, cell in enumerate(row):
            room = range(len(cells), len(columns) - (len(row) - number) + 1)
            column = min(room, key=lambda at: _distance(cell[0], *columns[at]), default=0)
            cells += [""] * (column - len(cells)) + [WRAP.join(line.text for line in cell)]
        lines.append("\t".join(cells))
    return lines


def _distance(line: Piece, left: float, right: float) -> float:
    """A cell lines up with its column on the left, in the middle or on the right."""
    shifts = (line.left - left, line.right - right)
    return min(abs(shifts[0]), abs(shifts[1]), abs(sum(shifts)) / 2)
