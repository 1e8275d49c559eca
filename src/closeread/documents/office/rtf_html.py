"""From the text and control words of an RTF file to HTML."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from html import escape

_UNSEEN = ("v", "strike", "striked", "deleted")
_SWITCHES = ("b", "super", "up", *_UNSEEN)
_ENDS = ("par", "sect", "page", "cell", "row", "nestcell", "nestrow")
_OF_PARAGRAPHS = ("pard", "s", "intbl", "outlinelevel", "ls", "ilvl", "pnlvlblt", "pnlvlbody")
_OF_ROWS = ("trowd", "trhdr", "cellx")
CONTROL_WORDS = {*_SWITCHES, *_ENDS, *_OF_PARAGRAPHS, *_OF_ROWS}
CONTROL_WORDS |= {"plain", "nosupersub", "line", "footnote"}


@dataclass(frozen=True)
class _State:
    on: frozenset[str] = frozenset()
    in_table: bool = False
    heading: int = 0
    listed: bool = False
    depth: int = 0
    note: int = 0


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    edges: list[int]  # the right one of each cell
    is_header: bool


class Converter:
    def __init__(self, headings: dict[int, int]) -> None:
        self._headings = headings  # the level of each style that is one
        self._states = [_State()]
        self._body: list[str] = []
        self._notes: list[list[str]] = []
        self._runs: list[str] = []
        self._cells: list[str] = []
        self._cell: list[str] = []
        self._last = _State()  # of the paragraph's last text
        self._rows: list[_Row] = []
        self._edges: list[int] = []
        self._is_header = False

    def html(self, pieces: list[str]) -> str:
        """`pieces` are text and control words in turn."""
        for index, piece in enumerate(pieces):
            if index % 2:
                word, _, number = piece.partition(" ")
                self._control(word, int(number) if number.lstrip("-").isdecimal() else None)
            elif piece:
                self._text(escape(piece))
        self._end("sect")
        notes = "".join(f"<li>{''.join(note)}</li>" for note in self._notes)
        return f"{''.join(self._body)}<ol>{notes}</ol>"

    def _text(self, markup: str) -> None:
        state = self._states[-1]
        if state.on.intersection(_UNSEEN):
            return
        for switch, tag in (("super", "sup"), ("up", "sup"), ("b", "b")):
            markup = f"<{tag}>{markup}</{tag}>" if switch in state.on else markup
        if state.note:
            self._notes[state.note - 1].append(markup)
        else:
            self._runs.append(markup)
            self._last = state

    def _control(self, word: str, number: int | None) -> None:
        state = self._states[-1]
        if word == "open":
            self._states.append(state)
        elif word == "close":
            del self._states[max(len(self._states) - 1, 1) :]
        elif word in ("line", "nestcell", "nestrow") or (word in _ENDS and state.note):
            self._text("<br>")
        elif word in _ENDS:
            self._end(word)
        elif word == "trowd":
            self._is_header, self._edges = False, []
        elif word == "trhdr":
            self._is_header = True
        elif word == "cellx":
            self._edges.append(number or 0)
        elif word == "s":
            self._states[-1] = replace(state, heading=self._headings.get(number or 0, 0))
        elif word == "footnote":
            self._notes.append([])
            self._runs.append(f"[{len(self._notes)}]")
            self._states[-1] = _State(note=len(self._notes))
        else:
            self._states[-1] = _formatted(state, word, number)

    def _end(self, word: str) -> None:
        state, inner = self._last if self._runs else self._states[-1], "".join(self._runs)
        self._runs = []
        if word == "row":
            self._rows.append(_Row(self._cells, self._edges, self._is_header))
            self._cells = []
        elif word == "cell" or (state.in_table and word == "par"):
            self._cell.append(f"<p>{inner}</p>" if inner else "")
            if word == "cell":
                self._cells.append("".join(self._cell))
                self._cell = []
        else:
            # What a table left unfinished is still text.
            self._body += [_table(self._rows), *self._cells, *self._cell]
            self._body.append(_paragraph(inner, state))
            self._cells, self._cell, self._rows = [], [], []


def _formatted(state: _State, word: str, number: int | None) -> _State:
    if word in _SWITCHES:
        return replace(state, on=state.on - {word} if number == 0 else state.on | {word})
    if word in ("plain", "nosupersub"):
        return replace(state, on=frozenset() if word == "plain" else state.on - {"super"})
    if word == "pard":
        return _State(on=state.on, note=state.note)
    if word == "outlinelevel":
        return replace(state, heading=(number or 0) + 1)
    if word == "ilvl":
        return replace(state, depth=min(number or 0, 8))
    return replace(state, in_table=True) if word == "intbl" else replace(state, listed=True)


def _table(rows: list[_Row]) -> str:
    """A merged cell is only wider than others, so the fullest row's edges give the columns."""
    if not rows:
        return ""
    columns = sorted(max(rows, key=lambda row: len(row.edges)).edges)
    parts = []
    for row in rows:
        tag, column = "th" if row.is_header else "td", 0
        parts.append("<tr>")
        for number, cell in enumerate(row.cells):
            is_merged = number < len(row.edges) < len(columns)
            width = max(bisect_right(columns, row.edges[number]) - column, 1) if is_merged else 1
            parts.append(f"<{tag} colspan={width}>{cell}</{tag}>")
            column += width
    return f"<table>{''.join(parts)}</table>"


def _paragraph(inner: str, state: _State) -> str:
    if 1 <= state.heading <= 6:
        return f"<h{state.heading}>{inner}</h{state.heading}>"
    if state.listed:
        # <menu> nests like a list, and sets no blank line between items.
        return f"{'<menu>' * (state.depth + 1)}<li>{inner}</li>{'</menu>' * (state.depth + 1)}"
    return f"<p>{inner}</p>"
