"""Events in a passage, given as words or as offsets."""

import re
import unicodedata
from collections import Counter

from closeread.datasets.cells import unpacked
from closeread.datasets.rows import as_text, brief
from closeread.errors import InputError
from closeread.text.spans import Span

_LETTER = r"[\w\u0300-\u036f\u00ad]"
_INSIDE_WORD = re.compile(rf"(?<={_LETTER}){_LETTER}")
_OFFSETS = re.compile(r"(\d{1,9})\s*[-–:]\s*(\d{1,9})|[(\[]\s*(\d{1,9})\s*,\s*(\d{1,9})\s*[)\]]")
_ITEM = re.compile(r"\s*+((?:[(\[]\s*\d+\s*,\s*\d+\s*[)\]]|(?<=\d),(?=\d{3}\b)|[^,;|\r\n])+)")
_NOTHING = ("none", "(none)", "nothing", "no answer", "-", "–", "—")


def find_answer(value: object, passage: str) -> tuple[Span, ...]:
    """The events that a cell names, in the order of the passage."""
    spans: set[Span] = set()
    words: list[str] = []
    for item in _items(unpacked(value)):
        if isinstance(item, dict | list | tuple):
            spans.add(given_span(item, passage))
        elif (text := as_text(item, "an answer").strip()) == "":
            continue
        elif (offsets := _OFFSETS.fullmatch(text)) and not _occurrences(text, passage):
            spans.add(given_span([number for number in offsets.groups() if number], passage))
        else:
            words.append(text)
    if len(words) == 1 and not spans and words[0].lower() in _NOTHING:
        return ()
    for word, times in Counter(word.lower() for word in words).items():
        if word in _NOTHING:
            raise InputError(
                f"the answer {brief(word)} means that no event fits, so it must stand alone; "
                "for a word of the passage, give its offsets"
            )
        found = _occurrences(word, passage)
        if not found:
            raise InputError(
                f"the answer {brief(word)} is not in the passage; separate several with ; or ,"
            )
        if len(found) > times:
            places = " or ".join(f"{span.start}-{span.end}" for span in found[:4])
            raise InputError(
                f"the answer {brief(word)} occurs {len(found)} times in the passage; "
                f"give its offsets instead ({places})"
            )
        spans.update(found)
    return tuple(sorted(spans, key=lambda span: (span.start, span.end)))


def given_span(value: object, passage: str) -> Span:
    """From `[start, end]`, or from an object with "start" and one or both of "end" and "text"."""
    text = None
    if isinstance(value, dict) and "start" in value and value.keys() & {"end", "text"}:
        start = _offset(value["start"])
        text = as_text(value["text"], "an event's text") if "text" in value else None
        end = _offset(value["end"]) if "end" in value else start + len(text or "")
    elif isinstance(value, list | tuple) and len(value) == 2:
        start, end = _offset(value[0]), _offset(value[1])
    else:
        raise InputError(f'expected [start, end] or {{"text", "start", "end"}}, not {brief(value)}')
    if not start < end <= len(passage):
        raise InputError(f"{start}-{end} is no span in a text of {len(passage)} characters")
    span = Span.of(passage, start, end)
    rule = "offsets count characters from 0, and the end is exclusive"
    if text is not None and text != span.text:
        raise InputError(f"{start}-{end} is {brief(span.text)}, not {brief(text)}; {rule}")
    # Without the words to compare, this is what shows an inclusive end or a shifted text.
    cuts_word = _INSIDE_WORD.match(passage, start) or _INSIDE_WORD.match(passage, end)
    if text is None and (cuts_word or span.text != span.text.strip()):
        raise InputError(f"{start}-{end} is {brief(span.text)}, which is no whole word; {rule}")
    return span


def _items(value: object) -> list[object]:
    if isinstance(value, dict):
        texts, starts = value.get("text"), value.get("answer_start")
        if isinstance(texts, list) and isinstance(starts, list) and len(texts) == len(starts):
            return [{"text": t, "start": s} for t, s in zip(texts, starts, strict=True)]  # SQuAD
        return list(value["indices"]) if isinstance(value.get("indices"), list) else [value]
    if isinstance(value, list | tuple):
        one_pair = len(value) == 2 and all(isinstance(number, int) for number in value)
        return [value] if one_pair else list(value)
    return list(_ITEM.findall(as_text(value, "the answer").strip()))


def _offset(value: object) -> int:
    if match := re.fullmatch(r"\s*(\d{1,9})(?:\.0+)?\s*", str(value)):
        return int(match[1])
    raise InputError(f"{brief(value)} is no offset")


def _occurrences(words: str, passage: str) -> list[Span]:
    """Whole words, in any case, with accents composed or not and apostrophes curly or not."""
    forms = {unicodedata.normalize("NFC", words), unicodedata.normalize("NFD", words)}
    pattern = "|".join(r"\s+".join(map(re.escape, form.split())) for form in sorted(forms))
    pattern = re.sub("['’]", "['’]", pattern)
    found = re.finditer(rf"(?<!{_LETTER})(?:{pattern})(?!{_LETTER})", passage, re.IGNORECASE)
    return [Span(match.group(), *match.span()) for match in found]
