"""MACCROBAT's clinical case reports (Caufield et al. 2019), in brat's standoff format."""

import re
from collections import Counter
from dataclasses import dataclass, field

from closeread.datasets.corpora.annotation import Annotation, joined
from closeread.datasets.corpora.heads import Heads
from closeread.datasets.examples import Status, TemporalPassage
from closeread.errors import InputError
from closeread.text.spans import Span
from closeread.text.words import stem

_TEXT_BOUND = re.compile(r"(T\d+)\t(\S+) (\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)\t(.*)")
_TIMES = ("Date", "Time")
_NOT_EVENTS = (*_TIMES, "Duration", "Lab_value")  # though brat has them as events
_VERBAL = ("Clinical_event", "Activity", "Outcome")  # the other kinds are noun phrases
_POLARITIES: dict[str, Status] = {
    "NEG": "negated",
    "UNCERTAIN": "uncertain",
    "MAYBE_POS": "uncertain",
    "MAYBE_NEG": "uncertain",
}


@dataclass
class _Standoff:
    mentions: dict[str, tuple[str, Span]] = field(default_factory=dict)  # kind and place
    events: list[str] = field(default_factory=list)
    relations: list[tuple[str, list[str]]] = field(default_factory=list)
    polarities: dict[str, str] = field(default_factory=dict)


def read_maccrobat(name: str, text: str, labels: str) -> TemporalPassage:
    standoff = _parse(text, labels)
    heads = Heads(text)
    annotation = Annotation()
    for key in standoff.events:
        kind, span = standoff.mentions[key]
        if kind not in _NOT_EVENTS:
            if head := heads.of(span.start, span.end, verbal=None if kind in _VERBAL else False):
                annotation.events[key] = head
            if status := _POLARITIES.get(standoff.polarities.get(key, "")):
                annotation.statuses[key] = status
    annotation.times = {k: span for k, (kind, span) in standoff.mentions.items() if kind in _TIMES}

    # OVERLAP sets are the steps of the case, and BEFORE joins one member of each to the next.
    for step in joined(members for label, members in standoff.relations if label == "OVERLAP"):
        first, *others = sorted(step)
        annotation.relations += [(first, "simultaneous", other) for other in others]
        annotation.dated += [(e, t) for t in sorted(step & annotation.times.keys()) for e in step]
    identical = []
    for label, (first, second, *_) in standoff.relations:
        if label in ("BEFORE", "AFTER"):
            annotation.relations.append((first, "before" if label == "BEFORE" else "after", second))
        elif label == "SUB_PROCEDURE":
            annotation.relations.append((first, "within", second))
        elif label == "MODIFY":
            annotation.dated.append((first, second))
        elif label == "IDENTICAL":
            identical.append([first, second])
    annotation.same = _surely_distinct(joined(identical), annotation.events)
    return TemporalPassage(id=name, text=text, links=annotation.links())


def _surely_distinct(groups: list[set[str]], events: dict[str, Span]) -> list[list[str]]:
    """Coreference is labelled only here and there, so groups with a word in common may be one."""
    kept = [
        sorted(group) for group in groups if len({events[k] for k in group & events.keys()}) > 1
    ]
    words = [{stem(events[key].text) for key in group if key in events} for group in kept]
    uses = Counter(word for own in words for word in own)
    return [g for g, own in zip(kept, words, strict=True) if all(uses[w] == 1 for w in own)]


def _parse(text: str, labels: str) -> _Standoff:
    standoff = _Standoff()
    lines = [(n, line) for n, line in enumerate(re.split(r"\r\n?|\n", labels), 1) if line.strip()]
    # A line may name an id that a later one defines.
    for number, line in sorted(lines, key=lambda item: {"T": 0, "E": 1}.get(item[1][0], 2)):
        try:
            _add(standoff, text, line)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error
    return standoff


def _add(standoff: _Standoff, text: str, line: str) -> None:
    key, *fields = line.split()
    if found := _TEXT_BOUND.fullmatch(line):
        parts = [Span.of(text, *map(int, part.split())) for part in found[3].split(";")]
        if (there := " ".join(part.text for part in parts)).split() != found[4].split():
            raise InputError(
                f"the text has {there[:60]!r} at {found[3]}, not {found[4][:60]!r}; "
                "the .txt file or its line ends have changed since it was labelled"
            )
        start, end = min(part.start for part in parts), max(part.end for part in parts)
        standoff.mentions[key] = found[2], Span.of(text, start, end)
    elif key[0] == "E" and fields:
        standoff.mentions[key] = standoff.mentions[_known(standoff, fields[0])]
        standoff.events.append(key)
    elif key[0] in "R*" and len(fields) > 2:
        standoff.relations.append((fields[0], [_known(standoff, each) for each in fields[1:]]))
    elif key[0] in "AM" and len(fields) > 1:
        if fields[0] == "POLARITY":
            standoff.polarities[_known(standoff, fields[1])] = fields[-1]
    elif key[0] not in "#N":
        raise InputError("this is no line of brat's standoff format")


def _known(standoff: _Standoff, argument: str) -> str:
    key = argument.rpartition(":")[2]
    if key not in standoff.mentions:
        raise InputError(f"no line defines {key}")
    return key
