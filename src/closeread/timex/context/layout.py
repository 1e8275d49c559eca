"""What a time's place on the page says of it: a heading, a stamp, the date of writing."""

import re
from collections.abc import Sequence

from closeread.documents.blocks import Block
from closeread.text.patterns import lazy_regex
from closeread.timex.context.datelines import find_datelines, labelled
from closeread.timex.context.references import reference
from closeread.timex.context.sentences import Place, Sentence
from closeread.timex.grammar.finding import find_expressions
from closeread.timex.grammar.forms import Expression, Offset, names_date
from closeread.timex.grammar.rules import Style
from closeread.timex.grammar.vocabulary import FLAGS

_LEADS = lazy_regex(r"[\W_]*+(?:\d\d?[.)]\s*+)?(?:(?:approx\.?|ca?\.)\s++)?~?", FLAGS)
_OPENS = lazy_regex(
    r"[\W_]*+(?:(?:on|at|by|from|between|around|about|approx\.?)\s++){1,2}~?", FLAGS
)
_SPEAKER = lazy_regex(r"[\W_]*+(?:[\w.@-]{1,24}+\s){1,3}\[", FLAGS)
_DIGIT = lazy_regex(r"\d")
_MARK = lazy_regex(r"[ *_`]*+(?:[-–—:|\])\t>]|\s*$)")
_ENDS_WRITTEN = lazy_regex(r"[,(–—-]\s*(?:written|dated|updated)\s+(?:on\s+)?$", FLAGS)
_AGENCY = lazy_regex(r"\W*[A-Z][A-Z .]+,[\w ,.]*")
_MAIL_DATE = lazy_regex(r"\W*(?:date|sent)\W*:", FLAGS)
_MAIL_FIELD = lazy_regex(r"\W*[a-z-]+:", FLAGS)
_LONGEST_LABEL = 80

Placed = tuple[Sentence, int, Expression]


def read_layout(text: str, blocks: Sequence[Block], style: Style) -> list[Sentence]:
    """Each sentence with its expressions, and the place of each."""
    sentences: list[Sentence] = []
    section = 0
    for paragraph, block in enumerate(blocks):
        if block.kind in ("furniture", "code", "signature"):
            continue
        first = len(sentences)
        for start, end in _spans(text, block):
            times = find_expressions(text, start, end, style)
            section += block.kind == "heading" and not times
            sentences.append(
                Sentence(
                    start=start,
                    end=end,
                    number=len(sentences),
                    block=block,
                    paragraph=paragraph,
                    section=section,
                    times=times,
                    places=["reference" if reference(text, time) else "prose" for time in times],
                )
            )
        _place(text, block, sentences[first:])
    find_datelines(text, sentences)
    return sentences


def _spans(text: str, block: Block) -> list[tuple[int, int]]:
    spans = [(one.start, one.end) for one in block.sentences]
    if block.kind == "stamp" or not spans:
        return [(block.start, block.end)]
    number = _DIGIT.search(text, block.start, spans[0][0])
    if block.kind == "heading" and number:  # It may be no number at all: "19. April, 11:00".
        return [(number.start(), spans[0][1]), *spans[1:]]
    if block.kind == "log" and text[block.start : spans[0][0]].strip():
        return [(block.start, spans[0][0]), *spans]
    return spans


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
        _place_in_message(text, timed)
    elif block.kind == "stamp":
        sentence.places[index] = "turn" if time.clock else "heading"
    elif block.kind == "log":
        if not _LEADS.fullmatch(text, block.start, time.start):
            sentence, index, _ = next((each for each in timed if each[2].clock), timed[0])
        sentence.places[index] = "stamp"
    elif block.kind == "row":
        _place_in_row(text, block, timed)
    elif block.kind == "heading":
        if not isinstance(time.days, Offset) or _opens(text, sentence.start, time):
            sentence.places[index] = "heading"
    else:
        for sentence, index, time in timed:
            if index == 0 and _starts_line(text, sentence):
                sentence.places[0] = _place_in_text(text, sentence, time)


def _place_in_message(text: str, timed: list[Placed]) -> None:
    found = False
    for sentence, index, _ in timed:
        field = _MAIL_FIELD.match(text, sentence.start, sentence.end)
        dates = not found and (not field or _MAIL_DATE.match(field[0]) is not None)
        sentence.places[index] = "message" if dates else "reference"
        found = found or dates


def _opens(text: str, start: int, time: Expression) -> bool:
    return any(pattern.fullmatch(text, start, time.start) for pattern in (_LEADS, _OPENS))


def _place_in_row(text: str, block: Block, timed: list[Placed]) -> None:
    """A row's stamp is its first cell that holds a time alone, or a day's and a clock's."""
    has_day = has_clock = False
    for sentence, index, time in timed:
        cell = next((c for c in block.cells if c.start <= time.start < c.end), sentence)
        is_first = cell.start == (block.cells or [cell])[0].start
        rest = text[time.end : min(cell.end, time.end + _LONGEST_LABEL)]
        fills = len(rest) < 24 if is_first else not re.search(r"\w", rest)
        if not (fills and _opens(text, cell.start, time)):
            continue
        if len(block.cells) == 2 and (place := labelled(text[block.start : time.start], time)):
            sentence.places[index] = place
        elif not (has_day and time.days) and not (has_clock and time.clock):
            sentence.places[index] = "stamp"
            has_day, has_clock = has_day or bool(time.days), has_clock or bool(time.clock)


def _starts_line(text: str, sentence: Sentence) -> bool:
    block = sentence.block
    gap = text[max(block.start, sentence.start - _LONGEST_LABEL) : sentence.start]
    return (
        not re.search(r"\w", gap)
        or re.search(r"[\r\n][\W\d]*$", gap) is not None
        or (sentence.start == block.sentences[0].start)
    )


def _place_in_text(text: str, sentence: Sentence, time: Expression) -> Place:
    block = sentence.block
    if time.start - sentence.start > _LONGEST_LABEL:
        return "prose"
    before, after = text[sentence.start : time.start], text[time.end : time.end + _LONGEST_LABEL]
    rest = after[: sentence.end - time.end]
    alone, is_date = not re.search(r"\w", rest), names_date(time.days)
    if (alone or block.kind == "field") and (place := labelled(before, time)):
        return place
    if is_date and alone and sentence.number == 0 and _ENDS_WRITTEN.search(before):
        return "dateline"
    if is_date and _AGENCY.fullmatch(before) and re.match(r"\s*[(–—_-]", after):
        return "dateline"
    if time.clock and _SPEAKER.fullmatch(before) and rest.startswith("]"):
        return "stamp"
    is_line = len(block.sentences) == 1 and block.kind != "item"
    if _LEADS.fullmatch(before) and not rest.startswith((",", "'", "’")):
        if alone:
            is_reply = isinstance(time.days, Offset) and rest.strip() == "."
            return "prose" if is_reply else "heading" if is_line else "stamp"
        sets_off = is_date and (block.kind == "item" or re.match(r"\s\s|\s[A-Z\[@<]", rest))
        return "stamp" if time.clock or sets_off or _MARK.match(rest) else "prose"
    if _OPENS.fullmatch(before) and re.match(r"\s*(?::|[-–—]\s)", rest):
        return "heading" if alone and is_line else "stamp"
    is_short = is_line and alone and "." not in rest and block.kind == "paragraph"
    return "heading" if is_short and is_date and re.search(r"[,(–—-]\s*$", before) else "prose"
