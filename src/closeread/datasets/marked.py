"""Marked text: passages with their events marked, as in `[fell|h|3]`, and perhaps questions."""

import re
from collections.abc import Iterator, Sequence

from closeread.datasets.examples import (
    STATUSES,
    BadRow,
    MarkedEvent,
    TemporalPassage,
    TemporalQuestion,
)
from closeread.datasets.rows import brief, strictly
from closeread.errors import InputError
from closeread.text.spans import Span

_HEADER = re.compile(r"^# +(\S+)[ \t]*$", re.MULTILINE)
_NEAR_HEADER = re.compile(r"^[ \t]*#(?:[ \t].*|[^#\s]+[ \t]*)$", re.MULTILINE)
_MARK = re.compile(r"\[([^\[\]|]*\|[^\[\]]*)\]")
_BARE_MARK = re.compile(r"\[([^\[\]|\s]+)\]")
_QUESTION = re.compile(r"^[ \t]*\?(.*)\n?", re.MULTILINE)
_ANSWER = re.compile(r"(.*?)(?:#(\d{1,6}))?")
_TIME = re.compile(r"(~?)(\d+(?:\.\d+)?)(?:-(\d+(?:\.\d+)?))?")
_STATUS_BY_LETTER = {status[0]: status for status in STATUSES}


def is_marked(text: str) -> bool:
    """Markdown has "# Title" and "[[page|link]]" too, so look for a whole mark."""
    text = re.sub(r"\r\n?", "\n", text.lstrip())
    return _HEADER.match(text) is not None and (
        any(re.search(r"\| *[a-z] *\|", mark) for mark in _MARK.findall(text))
        or bool(_BARE_MARK.search(text) and any("->" in one for one in _QUESTION.findall(text)))
    )


def read_marked(text: str, source: str) -> Iterator[TemporalPassage]:
    return strictly(scan_marked(text, source))


def scan_marked(text: str, source: str) -> Iterator[TemporalPassage | BadRow]:
    text = re.sub(r"\r\n?", "\n", text)
    headers = list(_HEADER.finditer(text))
    if not headers or text[: headers[0].start()].strip():
        raise InputError(f"{source}: marked text must start with a '# <id>' line")
    ends = [header.start() for header in headers[1:]] + [len(text)]
    for header, end in zip(headers, ends, strict=True):
        body = text[header.end() : end].strip()
        try:
            yield _passage(header.group(1), body, f"{source}: passage {header.group(1)}")
        except InputError as error:
            yield BadRow(keys={"passage_id": header.group(1)}, error=str(error))


def _passage(passage_id: str, body: str, place: str) -> TemporalPassage:
    if near := _NEAR_HEADER.search(body):  # It would join two passages into one.
        raise InputError(
            f"{place}: {brief(near.group())} is no '# <id>' line: an id has no spaces, "
            "and a heading within a passage starts with ##"
        )
    asked, body = _QUESTION.findall(body), _QUESTION.sub("", body).strip()
    bare = bool(asked) and not _MARK.search(body)
    plain, position = "", 0
    spans, events = [], []
    for mark in (_BARE_MARK if bare else _MARK).finditer(body):
        plain += body[position : mark.start()]
        if bare:
            spans.append(Span(mark[1], len(plain), len(plain) + len(mark[1])))
        else:
            events.append(_event(mark[1], len(plain), f"{place}: {mark[0]}"))
            spans.append(events[-1].span)
        plain += spans[-1].text
        position = mark.end()
    plain += body[position:]
    if not plain:
        raise InputError(f"{place}: there is no text")
    if broken := re.search(r"\S*\|[hofnu]\|\S*", plain):
        raise InputError(f"{place}: {broken.group()}: a square bracket is missing")
    return TemporalPassage(
        id=passage_id,
        text=plain,
        questions=tuple(_question(line, spans, f"{place}: {brief(line)}") for line in asked),
        events=tuple(spans),
        marked=tuple(events),
    )


def _question(line: str, events: Sequence[Span], place: str) -> TemporalQuestion:
    text, arrow, listed = (part.strip() for part in line.rpartition("->"))
    if not (text and arrow):
        raise InputError(f"{place}: expected '? question -> word, word', with no word for none")
    answer = {_answer(name.strip(), events, place) for name in listed.split(",") if name.strip()}
    return TemporalQuestion(text=text, answers=(tuple(sorted(answer, key=lambda s: s.start)),))


def _answer(name: str, events: Sequence[Span], place: str) -> Span:
    match = _ANSWER.fullmatch(name)
    assert match is not None
    word, number = match.groups()
    found = [event for event in events if event.text.lower() == word.lower()]
    if not found:
        raise InputError(f"{place}: {brief(word)} is no marked word")
    if not (1 <= int(number) <= len(found) if number else len(found) == 1):
        choices = " or ".join(f"{word}#{n}" for n in range(1, len(found) + 1))
        raise InputError(f"{place}: write {choices}, not {name}")
    return found[int(number or 1) - 1]


def _event(mark: str, start: int, place: str) -> MarkedEvent:
    fields = [field.strip() for field in mark.split("|")]
    if len(fields) not in (3, 4) or not fields[0]:
        raise InputError(f"{place}: expected [word|status|time] or [word|status|time|names]")
    word, letter, time = fields[:3]
    if letter not in _STATUS_BY_LETTER:
        raise InputError(f"{place}: the status must be one of {', '.join(_STATUS_BY_LETTER)}")
    match = _TIME.fullmatch(time)
    bounds = (float(match[2]), float(match[3] or match[2])) if match else None
    if time != "?" and (bounds is None or bounds[0] > bounds[1]):
        raise InputError(f"{place}: the time must look like 3, 2-5, ~2-5 or ?")
    names = fields[3].split(";") if len(fields) == 4 else []
    return MarkedEvent(
        span=Span(word, start, start + len(word)),
        status=_STATUS_BY_LETTER[letter],
        time=bounds,
        vague=time.startswith("~"),
        names=tuple(name.strip() for name in names if name.strip()),
    )
