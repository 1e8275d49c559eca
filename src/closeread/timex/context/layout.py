"""What a time's place on the page says of it: a heading, a stamp, the date of writing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from closeread.documents.blocks import Block
from closeread.timex.context.references import reference
from closeread.timex.grammar.finding import find_expressions
from closeread.timex.grammar.forms import Date, Expression, Offset, innermost, names_date
from closeread.timex.grammar.rules import Style
from closeread.timex.grammar.vocabulary import FLAGS

# "title": the day that the whole document is about. "dateline": the day on which it was written.
# "message": when the mail below was. "turn": a stamp on the line above what it dates.
Place = Literal["prose", "stamp", "turn", "heading", "title", "dateline", "message", "reference"]

_LEADS = re.compile(r"[\W_]*+(?:(?:approx\.?|about|around|ca?\.|from|between)\s+)?~?", FLAGS)
_OPENS_ITEM = re.compile(r"[\W_]*+(?:(?:on|at|by|around|about|approx\.?)\s+){1,2}~?", FLAGS)
_MARK = re.compile(r"[ *_`]*+(?:[-–—:|\])\t>]|\s*$)|\s+(?=[A-Z\[@<])|\s\s")
_WRITTEN_LABEL = re.compile(
    r"""\W*+(?:(?:dated?|published|posted|written|updated|modified|issued|filed|decided|sent|created
    |report|note|letter|statement|publication|of|on|at|last|publish)[\W_]+)+""",
    FLAGS,
)
_SUBJECT_LABEL = re.compile(
    r"""\W*+(?:(?:date|time|day|and|of|the|start)[\W_]+)*(?:incident|outage|accident|event|loss|occurrence)
    [\W_]+(?:(?:date|time|day|and|start)[\W_]+)*""",
    FLAGS,
)
_ABOUT_A_DAY = re.compile(r"\b(?:incident|outage|post-?\s?mortem|accident|failure|downtime)", FLAGS)
_A_WRITING = re.compile(
    r"\b(?:notes?|letter|memo\w*|minutes|statement|written|dated|updated?|published|report)\b",
    FLAGS,
)
_TOPIC = re.compile(r"\b(?:of|on|in|for|from|by|at|to|until|since|the)\s+$", FLAGS)
_AGENCY = re.compile(r"\W*[A-Z][A-Z .]+,[\w ,.]*")
_MAIL_DATE = re.compile(r"\W*(?:date|sent)\W*:", FLAGS)
_MAIL_FIELD = re.compile(r"\W*[\w-]+:", FLAGS)
_LONGEST_HEADING = 80
_BLOCKS_OF_THE_HEAD = 8


@dataclass
class Sentence:
    start: int
    end: int
    block: Block
    paragraph: int  # the number of its block
    times: list[Expression]
    places: list[Place] = field(default_factory=list)  # of each time


def read_layout(text: str, blocks: Sequence[Block], style: Style) -> list[Sentence]:
    """Each sentence with its expressions, and the place of each."""
    sentences: list[Sentence] = []
    for number, block in enumerate(blocks):
        if block.kind in ("furniture", "code", "signature"):
            continue
        spans = [(one.start, one.end) for one in block.sentences]
        if block.kind == "stamp" or not spans:
            spans = [(block.start, block.end)]
        elif block.kind == "log" and text[block.start : spans[0][0]].strip():
            spans.insert(0, (block.start, spans[0][0]))
        own = [
            Sentence(*span, block, number, find_expressions(text, *span, style)) for span in spans
        ]
        for sentence in own:
            sentence.places = [
                "reference" if reference(text, t) else "prose" for t in sentence.times
            ]
        _place(text, block, own)
        sentences += own
    _find_dateline(text, sentences)
    return sentences


def _place(text: str, block: Block, sentences: list[Sentence]) -> None:
    timed = [
        (sentence, index, time)
        for sentence in sentences
        for index, time in enumerate(sentence.times)
        if sentence.places[index] == "prose"
    ]
    if not timed:
        return
    sentence, index, time = timed[0]
    if block.kind == "message":
        found = False
        for sentence, index, _ in timed:
            line = text[sentence.start : sentence.end]
            dates = not found and (_MAIL_DATE.match(line) or not _MAIL_FIELD.match(line))
            sentence.places[index] = "message" if dates else "reference"
            found = found or bool(dates)
    elif block.kind == "stamp":
        sentence.places[index] = "turn"
    elif block.kind == "log":
        opens = _LEADS.fullmatch(text, block.start, time.start)
        sentence, index, _ = timed[0] if opens else next((t for t in timed if t[2].clock), timed[0])
        sentence.places[index] = "stamp"
    elif block.kind == "row":
        _place_in_row(text, block, timed)
    elif block.kind == "heading":
        if not isinstance(time.days, Offset) or _fills(text, sentence.start, sentence.end, time):
            sentence.places[index] = "heading"
    else:
        for sentence, index, time in timed:
            if index == 0:
                sentence.places[0] = _place_in_text(text, sentence, time)


def _fills(text: str, start: int, end: int, time: Expression) -> bool:
    """Whether the time is all that the stretch says."""
    leads = _LEADS.fullmatch(text, start, time.start) or _OPENS_ITEM.fullmatch(
        text, start, time.start
    )
    return leads is not None and not re.search(r"\w", text[time.end : min(end, time.end + 400)])


def _place_in_row(text: str, block: Block, timed: list[tuple[Sentence, int, Expression]]) -> None:
    """A row's stamp is the first cell that holds a time alone, or one with a day and one with a clock."""
    has_day = has_clock = False
    for sentence, index, time in timed:
        cell = next((c for c in block.cells if c.start <= time.start < c.end), sentence)
        opens = cell.start == (block.cells or [cell])[0].start and cell.end - time.end < 24
        if not (
            _fills(text, cell.start, cell.end, time)
            or (opens and _LEADS.fullmatch(text, cell.start, time.start))
        ):
            continue
        label = text[block.start : time.start]
        if len(block.cells) == 2 and time.days and (place := _labelled(label)):
            sentence.places[index] = place
        elif not (has_day and time.days) and not (has_clock and time.clock):
            sentence.places[index] = "stamp"
            has_day, has_clock = has_day or bool(time.days), has_clock or bool(time.clock)


def _labelled(label: str) -> Place | None:
    if len(label) > _LONGEST_HEADING:
        return None
    if _SUBJECT_LABEL.fullmatch(label):
        return "title"
    return "dateline" if _WRITTEN_LABEL.fullmatch(label) else None


def _place_in_text(text: str, sentence: Sentence, time: Expression) -> Place:
    block = sentence.block
    gap = text[max(block.start, sentence.start - _LONGEST_HEADING) : sentence.start]
    if sentence.start != block.sentences[0].start and not re.search(r"[\r\n]\W*$", gap):
        return "prose"
    if time.start - sentence.start > _LONGEST_HEADING:
        return "prose"
    before, after = text[sentence.start : time.start], text[time.end : time.end + _LONGEST_HEADING]
    rest = after[: sentence.end - time.end]
    alone = not re.search(r"\w", rest)
    if names_date(time.days) and (alone or block.kind == "field") and (place := _labelled(before)):
        return place
    if _AGENCY.fullmatch(before) and names_date(time.days) and re.match(r"\s*[(–—_-]", after):
        return "dateline"
    leads = _LEADS.fullmatch(before) is not None
    if alone and (leads or (_OPENS_ITEM.fullmatch(before) and ":" in rest)):
        if isinstance(time.days, Offset) and rest.strip() == ".":
            return "prose"
        return "heading" if len(block.sentences) == 1 and block.kind != "item" else "stamp"
    is_year = isinstance(time.days, Date) and time.days.month is None
    if leads and not re.search(r"[a-z]", before, FLAGS) and not rest.startswith((",", "'", "’")):
        listed = block.kind == "item" and names_date(time.days)
        if (
            (_MARK.match(rest) and not (is_year and rest[:2].strip().isalpha()))
            or listed
            or time.clock
        ):
            return "stamp"
    if (leads or _OPENS_ITEM.fullmatch(before)) and re.match(r"\s*(?::|[-–—]\s)", rest):
        return "stamp"
    is_short = sentence.end - sentence.start <= _LONGEST_HEADING and len(block.sentences) == 1
    if alone and is_short and "." not in rest and block.kind == "paragraph":
        return "heading" if re.search(r"[,(–—-]\s*$", before) and names_date(time.days) else "prose"
    return "prose"


def _find_dateline(text: str, sentences: list[Sentence]) -> None:
    """A dated line at the top is the document's own date, unless it is the first of a series."""
    dated = [s for s in sentences if s.places[:1] == ["heading"] and s.times[0].days]
    if not dated:
        return
    first, words = dated[0], 0
    for sentence in sentences[: sentences.index(first)]:
        line = text[sentence.start : sentence.end]
        words += len(line.split()) * (line.endswith(".") and sentence.block.kind == "paragraph")
    if first.block.quoted or (first.paragraph >= _BLOCKS_OF_THE_HEAD and words > 60):
        return
    time = first.times[0]
    before = text[first.start : time.start]
    rest = f"{before} {text[time.end : first.end]}"
    peers = [
        s
        for s in dated[1:]
        if (s.block.kind, s.block.level) == (first.block.kind, first.block.level)
    ]
    is_title = first.block.kind == "heading" and not any(
        s.block.kind == "heading" for s in sentences[: sentences.index(first)]
    )
    if not re.search(r"\w", rest):
        if not peers and names_date(time.days) and (is_title or first.block.kind != "heading"):
            first.places[0] = "dateline"
    elif re.search(r"\b(?:written|dated|updated|published)\W+(?:on\s+)?$", before, FLAGS):
        first.places[0] = "dateline"
    elif _ABOUT_A_DAY.search(rest) or _TOPIC.search(before):
        first.places[0] = "title" if is_title else "heading"
    elif (
        not peers
        and names_date(time.days)
        and (_A_WRITING.search(rest) or before.rstrip().endswith(","))
    ):
        first.places[0] = "dateline"
    elif is_title and not peers and isinstance(innermost(time.days), Date) == bool(time.days):
        first.places[0] = "title"
