"""A case's corrections as labels. What the user left alone is the model's output, and no label."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from closeread.case import Case
from closeread.chronology.corrections.dates import period_of
from closeread.chronology.corrections.places import Location, PlaceFinder
from closeread.chronology.corrections.records import Correction
from closeread.chronology.corrections.targets import Targets
from closeread.chronology.results import Entry
from closeread.datasets.corpora import periods
from closeread.datasets.corpora.annotation import Annotation, joined
from closeread.datasets.corpora.heads import Heads
from closeread.datasets.examples import Links, TemporalPassage
from closeread.documents.document import Document
from closeread.english.clauses import parse
from closeread.text.spans import Span
from closeread.timex.gregorian import civil
from closeread.timex.periods import iso_at
from closeread.timex.values import DAY, DocumentTimes, Period, Time


@dataclass(frozen=True)
class _Word:
    """The event word in a correction's quote, and its entry in the corrected chronology."""

    document: Document
    span: Span
    entry: Entry

    @property
    def name(self) -> str:
        return f"{self.span.start} {self.document.source}"


_Applied = list[tuple[Correction, list[_Word]]]


def reviewed_passages(case: Case) -> list[TemporalPassage]:
    """A passage for each document of which the case's corrections teach something."""
    applied = list(_applied(case))
    times = case.chronology.evidence.times
    annotation = Annotation(same=_identities(applied))
    key: dict[str, bool] = {}
    for correction, (word, *others) in applied:
        if correction.kind in ("key", "not_key", "hide", "add"):
            key[word.name] = word.entry.key
        elif correction.kind == "before":
            annotation.relations.append((word.name, "before", others[0].name))
        elif correction.kind == "clear_date":
            annotation.undated.add(word.name)
        elif correction.begins:
            begins = period_of(correction.begins)
            annotation.periods[word.name] = _extent(begins, correction.ends)
            if time := _expression_for(begins, word, times[word.document.source]):
                annotation.times[name := f"time of {word.name}"] = time
                annotation.dated.append((word.name, name))

    words = {word.name: word for _, some in applied for word in some}
    # Over the whole case, since an order may pass through another document.
    ordering = replace(annotation, events={n: word.span for n, word in words.items()}).ordering()
    passages = []
    for document in case.documents:
        events = {name: word.span for name, word in words.items() if word.document is document}
        links = replace(annotation, events=events).links(ordering)
        links = replace(links, key=tuple((events[n], key[n]) for n in events if n in key))
        if links != Links():
            written = times[document.source].written
            day = iso_at(written.start)[:10] if written and written.axis == "calendar" else None
            passages.append(
                TemporalPassage(id=document.source, text=document.prose, links=links, date=day)
            )
    return passages


def _applied(case: Case) -> Iterator[tuple[Correction, list[_Word]]]:
    """The corrections that hold, each with its one or two words."""
    documents = {document.source: document for document in case.documents}
    finder = PlaceFinder({source: document.text for source, document in documents.items()})
    targets = Targets(case.with_corrections(None).chronology)
    entries = {entry.id: entry for entry in case.entries}
    for correction, outcome in zip(case.corrections, case.outcomes, strict=True):
        if outcome.problem or outcome.replaced or correction.kind == "reword":
            continue
        places = [finder.find(place) for place in (correction.at, correction.other) if place]
        words = []
        for place, entry in zip(places, (outcome.entries[0], outcome.entries[-1]), strict=False):
            document, mention = documents[place.source], targets.find(place)
            if span := mention.span if mention else _event_word(document, place):
                span = Span.of(document.prose, span.start, span.end)
                words.append(_Word(document, span, entries[entry]))
        if len(words) == len(places):
            yield correction, words


def _event_word(document: Document, place: Location) -> Span | None:
    """Of words in which the model found no event: the main verb, or else the head noun."""
    quote = Span.of(document.prose, place.start, place.end)
    parsed = parse(document.prose, quote, (), ())
    for clause in sorted(parsed.clauses, key=lambda clause: clause.role != "main"):
        if clause.verb:
            return parsed.words[clause.verb.main].span
    return Heads(document.prose).of(quote.start, quote.end, verbal=False)


def _identities(applied: _Applied) -> list[list[str]]:
    """Merged words together, and those that were split, ordered or added each alone."""
    told = [(one.kind, words) for one, words in applied]
    told = [(kind, words) for kind, words in told if kind in ("merge", "split", "before", "add")]
    entry_of = {word.name: word.entry.id for _, words in told for word in words}
    merged = ([word.name for word in words] for kind, words in told if kind == "merge")
    groups = sorted(map(sorted, joined([*([name] for name in entry_of), *merged])), key=len)
    # Only the model says that two groups in one entry are one event, so the smaller is left out.
    return list({entry_of[group[0]]: group for group in groups}.values())


def _extent(begins: Period, ends: str | None) -> periods.Period:
    last = period_of(ends) if ends else begins
    if begins.offset is None or last.offset is None:
        return periods.Period(begins.start, last.end)
    return periods.Period(begins.start - begins.offset, last.end - last.offset, utc=True)


def _expression_for(date: Period, word: _Word, times: DocumentTimes) -> Span | None:
    """The expression that gives the date: in the word's sentence, or else the last before it."""
    giving = [
        Span.of(word.document.prose, time.span.start, time.span.end)
        for time in times.times
        if _gives(time, date)
    ]
    sentences = (one for block in word.document.blocks for one in block.sentences)
    sentence = next((one for one in sentences if one.overlaps(word.span)), word.span)
    near = [span for span in giving if span.overlaps(sentence)]
    near = near or [span for span in giving if span.start < word.span.start]
    return min(near, key=lambda span: abs(span.start - word.span.start), default=None)


def _gives(time: Time, date: Period) -> bool:
    """Whether it says all of the date, or all but the year or the day that the text leaves out."""
    told = time.period
    if (
        told is None
        or time.role in ("reference", "written")
        or time.relation in ("before", "after")
    ):
        return False
    if any((one.start, one.end) == (date.start, date.end) for one in time.readings):
        return True
    shift = 0 if told.offset is None or date.offset is None else date.offset - told.offset
    start, length = told.start + shift, told.end - told.start
    if length != date.end - date.start:
        return False
    if told.axis == "calendar":
        return start == date.start
    same_clock = start % DAY == date.start % DAY
    if told.axis == "yearless":
        return same_clock and civil(start // DAY)[1:] == civil(date.start // DAY)[1:]
    return same_clock and length < DAY and told.axis in ("clock", "today", "week")
