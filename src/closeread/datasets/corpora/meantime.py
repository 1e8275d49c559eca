"""The English part of NewsReader's MEANTIME corpus (Minard et al. 2016)."""

from xml.etree.ElementTree import Element

from closeread.datasets.corpora.annotation import WRITING, Annotation
from closeread.datasets.corpora.cat import CatFile, anchors, ends, parse_cat, relate
from closeread.datasets.corpora.heads import Heads
from closeread.datasets.corpora.ordering import Relation
from closeread.datasets.corpora.periods import day_in, day_of, period_of
from closeread.datasets.examples import Direction, Status, TemporalPassage
from closeread.errors import InputError
from closeread.text.spans import Span

_BODY = range(2, 6)  # after the title and the date line; later sentences have few labels
_RELATIONS: dict[str, Relation] = {
    "BEFORE": "before",
    "IBEFORE": "before",
    "AFTER": "after",
    "IAFTER": "after",
    "IS_INCLUDED": "within",
    "INCLUDES": "contains",
    "SIMULTANEOUS": "simultaneous",
    "IDENTITY": "simultaneous",
    "BEGINS": "overlaps",
    "BEGUN_BY": "overlaps",
    "ENDS": "overlaps",
    "ENDED_BY": "overlaps",
}


def read_meantime(name: str, content: str) -> TemporalPassage:
    file = parse_cat(content)
    if not any(markable.tag in ("EVENT_MENTION", "TIMEX3") for markable in file.markables.values()):
        raise InputError("this is not MEANTIME, which has <EVENT_MENTION> and <TIMEX3> elements")
    title, date_line = file.sentences.get(0, []), file.sentences.get(1, [])
    body = [token for number in _BODY for token in file.sentences.get(number, [])]
    text, spans = file.written([title, date_line, body])
    annotation = Annotation(events=_events(file, text, spans))
    annotation.same = [[event] for event in annotation.events] + _coreferent(file, annotation)

    date = day_in(file.written([date_line])[0])
    date_lines = set()
    for key, time in file.markables.items():
        if time.tag != "TIMEX3":
            continue
        if period := period_of(time.get("value", "")):
            annotation.periods[key] = period
        if time.get("functionInDocument") == "CREATION_TIME":
            date = date or day_of(time.get("value", ""))
            date_lines.add(key)
            annotation.relations.append((WRITING, "within", key))
        elif key in spans and time.get("type") in ("DATE", "TIME"):
            annotation.times[key] = spans[key]

    for source, label, target, _ in file.time_links():
        relation = _RELATIONS.get(label)
        if relation == "simultaneous" and (source in annotation.events) != (
            target in annotation.events
        ):  # An event "at" a time need not fill it.
            relation = "within" if source in annotation.events else "contains"
        if relation:
            relate(annotation, source, relation, target, date_lines)
        if relation not in (None, "before", "after"):
            annotation.dated.append((source, target))
    ordering = annotation.ordering()
    for event in annotation.events:
        if status := _status(file.markables[event], ordering.direction(event, WRITING)):
            annotation.statuses[event] = status
    events = tuple(sorted(set(annotation.events.values()), key=lambda span: span.start))
    return TemporalPassage(
        id=name, text=text, events=events, links=annotation.links(ordering), date=date
    )


def _events(file: CatFile, text: str, spans: dict[str, Span]) -> dict[str, Span]:
    mentions = {
        key: set(anchors(markable))
        for key, markable in file.markables.items()
        if markable.tag == "EVENT_MENTION" and key in spans
    }
    heads = Heads(text)
    events = {}
    for key, tokens in mentions.items():
        # "Rise and fall" is marked as a whole beside its parts.
        if len(tokens) > 1 and any(other < tokens for other in mentions.values()):
            continue
        verbal = {"VERB": True, "NOUN": False}.get(file.markables[key].get("pos", ""))
        if head := heads.of(spans[key].start, spans[key].end, verbal=verbal):
            events[key] = head
    return events


def _coreferent(file: CatFile, annotation: Annotation) -> list[list[str]]:
    """Mentions with their instance. Pronouns stay in, since links pass through them."""
    groups = []
    for link in file.relations:
        members = ends(link, "source") + ends(link, "target")
        identical = link.tag == "REFERS_TO" or link.get("reltype") == "IDENTITY"
        if identical and any(member in annotation.events for member in members):
            known = [file.markables[member] for member in members if member in file.markables]
            groups.append(members + [i for m in known if (i := m.get("instance_id"))])
    return groups


def _status(mention: Element, to_writing: Direction | None) -> Status | None:
    certainty, polarity, time = (mention.get(key) for key in ("certainty", "polarity", "time"))
    special, tense, aspect = (mention.get(key, "") for key in ("special_cases", "tense", "aspect"))
    if polarity == "NEG":
        return "negated" if certainty == "CERTAIN" else None
    if certainty == "POSSIBLE" or special.startswith("COND"):
        return "uncertain"
    if polarity != "POS" or special == "GEN":
        return None
    if time == "FUTURE":  # It is future to its source, which may have spoken long ago.
        return "future" if certainty in ("CERTAIN", "PROBABLE") and to_writing != "before" else None
    if time != "NON_FUTURE" or certainty != "CERTAIN" or to_writing == "after":
        return None
    if tense == "PRESENT" and "PROGRESSIVE" in aspect:
        return "ongoing"
    return "happened" if tense == "PAST" or to_writing == "before" else None
