"""The EventStoryLine corpus (Caselli and Vossen 2017)."""

import re
from datetime import timedelta

from closeread.datasets.corpora.annotation import WRITING, Annotation
from closeread.datasets.corpora.cat import CatFile, parse_cat, relate
from closeread.datasets.corpora.heads import Heads
from closeread.datasets.corpora.ordering import Relation
from closeread.datasets.corpora.periods import day_of, period_of
from closeread.datasets.examples import TemporalPassage
from closeread.errors import InputError
from closeread.text.spans import Span

# The source is nearly always a time. PLOT_LINKs tell what explains what, in either order.
_RELATIONS: dict[str, Relation] = {
    "BEFORE": "before",
    "AFTER": "after",
    "CONTAINS": "contains",
    "SIMULTANEOUS": "contains",
    "OVERLAP": "overlaps",
    "BEGUN_ON": "overlaps",
    "BEGINS_ON": "overlaps",
    "ENDED_ON": "overlaps",
    "ENDS_ON": "overlaps",
}
_NOT_DATING = ("BEFORE", "AFTER", "OVERLAP")
_SENTENCE_END = re.compile(r"[.!?][\"'”’)\]]*$")


def read_storyline(name: str, content: str) -> TemporalPassage:
    file = parse_cat(content)
    if any(markable.tag in ("EVENT_MENTION", "TIMEX3") for markable in file.markables.values()):
        raise InputError("this is not EventStoryLine but MEANTIME, by its elements")
    text, spans = file.written(_paragraphs(file), split_words=True)
    heads = Heads(text)
    annotation = Annotation()
    date, date_lines = None, set()
    for key, markable in file.markables.items():
        if "ACTION" in markable.tag and key in spans:
            if head := heads.of(spans[key].start, spans[key].end):
                annotation.events[key] = head
        elif markable.tag in ("TIME_DATE", "TIME_OF_THE_DAY"):
            if period := period_of(markable.get("value", "")):
                annotation.periods[key] = period
            if markable.get("DCT") == "TRUE":
                date = date or _local_day(markable.get("value", ""), text, spans.get(key))
                date_lines.add(key)
                annotation.relations.append((WRITING, "within", key))
            elif key in spans:
                annotation.times[key] = spans[key]

    anchored, unreal = set(), set()
    for source, label, target, link in file.time_links():
        if label not in _RELATIONS or link.get("comment", "").endswith(": del"):
            continue
        relate(annotation, source, _RELATIONS[label], target, date_lines)
        if label not in _NOT_DATING:
            annotation.dated.append((source, target))
        if source in date_lines and label in _NOT_DATING:
            annotation.undated.add(target)
        else:
            anchored.add(target)
        if link.get("contextualModality") in ("GEN", "HYP", "UNC"):
            unreal.add(target)
    annotation.undated -= anchored
    ordering = annotation.ordering()
    for event in annotation.events:
        if file.markables[event].tag.startswith("NEG_"):
            annotation.statuses[event] = "negated"
        elif event not in unreal and ordering.direction(event, WRITING) == "before":
            annotation.statuses[event] = "happened"
    return TemporalPassage(id=name, text=text, links=annotation.links(ordering), date=date)


def _local_day(value: str, text: str, date_line: Span | None) -> str | None:
    """A value in UTC may fall a day off the one that the date line gives."""
    period = period_of(value)
    if period and period.utc and date_line and 1 < period.first_day.year < 9999:
        line = text[: date_line.start].rpartition("\n")[2] + text[date_line.start :].split("\n")[0]
        numbers = {int(number) for number in re.findall(r"(?<![\d:])\d\d?(?![\d:])", line)}
        for day in (period.first_day + timedelta(days=shift) for shift in (0, -1, 1)):
            if day.day in numbers:
                return day.isoformat()
    return day_of(value)


def _paragraphs(file: CatFile) -> list[list[str]]:
    """Without the page's address. Titles and date lines are told by having no full stop."""
    paragraphs: list[list[str]] = []
    in_prose = False
    for number, tokens in file.sentences.items():
        written = "".join(file.tokens[token] for token in tokens)
        if number == 0 and written.startswith(("http", "www.")):
            continue
        prose = bool(paragraphs and _SENTENCE_END.search(written))
        prose = prose and not (number < 4 and written.endswith(".m.") and len(written) < 80)
        if not (prose and in_prose):
            paragraphs.append([])
        paragraphs[-1] += tokens
        in_prose = prose
    return paragraphs
