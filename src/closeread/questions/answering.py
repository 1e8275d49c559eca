"""From a question to its answer, over a chronology that is already there."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from closeread.chronology.chronology import Chronology
from closeread.chronology.mentions import Mention
from closeread.chronology.results import Entry
from closeread.documents.document import Quote
from closeread.errors import InputError, ModelError
from closeread.extractive.reader import ExtractiveReader
from closeread.questions import comparing, facts, lengths, listing, timing
from closeread.questions.finding import Finder, Found
from closeread.questions.index import Index
from closeread.questions.matching import Match, Matcher
from closeread.questions.outcomes import Result, label, quote_of
from closeread.questions.queries import (
    Between,
    Fact,
    HowLong,
    Query,
    Related,
    When,
    Whether,
    WhichFirst,
)
from closeread.questions.times import AskedTime
from closeread.temporal.results import Answer, Cited, Event, Kind, Taken
from closeread.text.spans import Span
from closeread.text.words import find_words

_KINDS: dict[type, Kind] = {
    Related: "events",
    Between: "events",
    When: "when",
    Whether: "whether",
    WhichFirst: "which_first",
    HowLong: "how_long",
    Fact: "fact",
}


class Answerer:
    """It indexes the documents once. The temporal network is never run."""

    def __init__(self, chronology: Chronology, reader: ExtractiveReader) -> None:
        self.chronology = chronology
        index = Index(chronology.evidence.documents, reader.embed)
        self.matcher = Matcher(chronology, index, reader)

    @cached_property
    def _by_wording(self) -> Matcher:
        index = Index(self.chronology.evidence.documents, None)
        return Matcher(self.chronology, index, self.matcher.reader, weighs=False)

    def picked(self, entry: str | Iterable[str], offset: int | None) -> list[Mention]:
        """A mention for each entry id, and for the event at `offset` in the first document."""
        groups = self.chronology.groups
        entries = [entry] if isinstance(entry, str) or not isinstance(entry, Iterable) else [*entry]
        if offset is not None and not isinstance(offset, int | np.integer):
            raise InputError(f"anchor_at must be an offset, not {type(offset).__name__}")
        for name in entries:
            if not isinstance(name, str) or name not in groups:
                raise InputError(f"there is no entry {name!r}: 'timeline --json' lists their ids")
        mentions = [groups[name].passages[0].mention for name in entries]
        return mentions if offset is None else [*mentions, self._mention_at(offset)]

    def answer(self, question: str, query: Query, picked: Sequence[Mention] = ()) -> Answer:
        try:
            result = self._result(query, Finder(self.matcher, picked))
        except ModelError as error:
            # A temporal model on another base is enough, offline, to say what happened.
            if not isinstance(query, Related | Between):
                raise
            result = self._result(query, Finder(self._by_wording, picked))
            result.warnings.append(f"events were found by their wording alone: {error}")
        documents = self.chronology.evidence.documents
        first = result.found[0] if result.found else None
        anchor = first.best.mention.span if first and first.best else result.time
        connective = getattr(query, "connective", None)
        events = [event for pair in result.related for event in self._events(*pair)]
        sources = {document.source: number for number, document in enumerate(documents)}
        return Answer(
            question=question,
            events=sorted(events, key=lambda event: (sources[event.source], event.start)),
            anchor=Span(anchor.text, anchor.start, anchor.end) if anchor else None,
            relation=connective.text if connective else "",
            outcome=result.outcome,
            event_words=[word for span in _named(query) for word in _words(span)],
            relation_words=_words(connective) if connective else [],
            other_anchors=[rival.mention.span for rival in first.rivals] if first else [],
            warnings=[*result.warnings, *_doubts(result.found)],
            kind=_KINDS[type(query)],
            answer=result.reply,
            taken=list(map(_taken, result.found)),
            entries=[_cited(entry, entry.mentions[0]) for entry, _ in result.listed],
            document=documents[0].text,
            texts={document.source: document.text for document in documents},
        )

    def _result(self, query: Query, finder: Finder) -> Result:
        match query:
            case Related():
                return listing.related(query, finder)
            case Between():
                return listing.between(query, finder)
            case When():
                return timing.when(query, finder)
            case Whether():
                if query.other is None:
                    return comparing.happened(query.event, finder)
                if time := AskedTime.read(query.other.text, self.chronology):
                    return comparing.whether_then(query, time, finder)
                return comparing.whether(query, finder)
            case WhichFirst():
                return comparing.which_first(query, finder)
            case HowLong():
                return lengths.how_long(query, finder)
            case Fact():
                return facts.fact(query.asked.text, self.matcher)

    def _events(self, entry: Entry, score: float) -> Iterator[Event]:
        """Its event words, but for those like "fever" in "he recovered without fever"."""
        for mention in (self.chronology.mentions[number] for number in entry.events):
            if {mention.status, entry.status} <= {"happened", "ongoing"} or (
                mention.status == entry.status
            ):
                span, sure = mention.span, round(score * mention.score, 4)
                yield Event(span.text, span.start, span.end, sure, mention.document.source)

    def _mention_at(self, offset: int) -> Mention:
        """The event word there, or the nearest in its sentence."""
        document = self.chronology.evidence.documents[0]
        near = [
            mention
            for mention in self.chronology.entry_of
            if mention.document is document
            and mention.sentence.start <= offset < mention.sentence.end
        ]
        if not near or not document.text[offset].isalnum():
            raise InputError(f"there is no word at offset {offset} to take as the question's event")
        return min(near, key=lambda one: max(one.span.start - offset, offset - one.span.end))


def _doubts(found: Sequence[Found]) -> list[str]:
    return [
        f"{one.phrase.text!r} fits the entry taken only loosely: {label(one.best.entry)}"
        for one in found
        if one.is_loose and one.best
    ]


def _named(query: Query) -> list[Span]:
    match query:
        case Related():
            phrases = [query.anchor]
        case Between():
            phrases = list(query.ends)
        case WhichFirst():
            phrases = list(query.options)
        case When():
            phrases = [query.event]
        case Whether() | HowLong():
            phrases = [query.event, query.other]
        case Fact():
            phrases = []
    return sorted((phrase.span for phrase in phrases if phrase), key=lambda span: span.start)


def _words(span: Span) -> list[Span]:
    return [
        replace(word, start=span.start + word.start, end=span.start + word.end)
        for word in find_words(span.text)
    ]


def _cited(entry: Entry, quote: Quote) -> Cited:
    return Cited(id=entry.id, text=entry.text, when=entry.when, status=entry.status, quote=quote)


def _taken(found: Found) -> Taken:
    def cited(match: Match) -> Cited:
        return _cited(match.entry, quote_of(match))

    best = cited(found.best) if found.best else None
    return Taken(words=found.phrase.span, entry=best, rivals=list(map(cited, found.rivals)))
