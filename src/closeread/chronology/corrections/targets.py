"""From a correction's words to the mention that they tell of."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from closeread.chronology.attaching import claims_of
from closeread.chronology.chronology import Chronology
from closeread.chronology.claims import At
from closeread.chronology.corrections.places import Location
from closeread.chronology.grouping import Passage
from closeread.chronology.mentions import Mention
from closeread.chronology.quotes import quote_of
from closeread.documents.document import LONGEST_QUOTE
from closeread.text.spans import Span

_CLOSE_FIT = 0.5  # shared over joint length, from which added words are an entry that is there


class Targets:
    """Finds the mentions of an uncorrected chronology, and makes new ones for words without any."""

    def __init__(self, chronology: Chronology) -> None:
        self._evidence = chronology.evidence
        self._documents = {document.source: document for document in self._evidence.documents}
        self._passages = {
            passage.mention: passage
            for group in chronology.groups.values()
            for passage in group.passages
        }
        self._mentions: dict[str, list[Mention]] = {source: [] for source in self._documents}
        for mention in self._evidence.mentions:
            self._mentions[mention.document.source].append(mention)
        self._made: dict[Location, Mention] = {}

    def find(self, location: Location, *, closely: bool = False) -> Mention | None:
        """The mention whose quote fits best, of those with their event word in the location.

        Another model may cut the clause elsewhere. `closely` asks for an entry's own quote.
        """
        if location in self._made:
            return self._made[location]
        fits = [
            (fit, mention in self._passages, -mention.span.start, mention)
            for mention in self._within(location)
            for fit in [max(_fit(span, location) for span in self._spans(mention))]
            if not closely or (fit >= _CLOSE_FIT and mention in self._passages)
        ]
        return max(fits, key=lambda fit: fit[:3])[3] if fits else None

    def has_passage(self, mention: Mention) -> bool:
        return mention in self._passages

    def make(self, location: Location) -> Mention:
        document = self._documents[location.source]
        span = Span.of(document.text, location.start, location.end)
        sentences = (one for block in document.blocks for one in block.sentences)
        sentence = next((one for one in sentences if one.overlaps(span)), span)
        mention = Mention(
            document=document, span=span, sentence=sentence, status="happened", score=1.0
        )
        return self._made.setdefault(location, mention)

    def dates(self, mention: Mention) -> list[At]:
        """Of a new mention: the time in its words, its sentence's only time, or its stamp."""
        times = self._evidence.times[mention.document.source]
        told = [
            time
            for time in times.times
            if time.period and time.role != "reference" and time.span.overlaps(mention.sentence)
        ]
        own = [time for time in times.times if time.period and time.span.overlaps(mention.span)]
        if own or len(told) == 1:
            time = (own or told)[0]
            return list(claims_of(mention, time, "stated", "counted" if time.counted else "stated"))
        setting = times.settings.get(mention.sentence.start)
        if setting and setting.basis in ("stamp", "heading"):
            return list(claims_of(mention, setting.time, "inferred", "context", 0.85))
        return []

    def _within(self, location: Location) -> Iterator[Mention]:
        mentions = self._mentions[location.source]
        first = bisect_left(mentions, location.start, key=lambda one: one.span.start)
        stop = bisect_right(mentions, location.end - 1, key=lambda one: one.span.start)
        # A quote leaves out a clause's opening words, and may leave out its event word with them.
        near = bisect_left(mentions, location.start - LONGEST_QUOTE, key=lambda one: one.span.start)
        far = bisect_left(mentions, location.end + LONGEST_QUOTE, key=lambda one: one.span.start)
        yield from mentions[first:stop]
        for mention in mentions[near:first] + mentions[stop:far]:
            if mention in self._passages and _fit(self._spans(mention)[0], location) == 1:
                yield mention

    def _spans(self, mention: Mention) -> list[tuple[int, int]]:
        """How it is quoted now, and how it would be once a correction gives it a row."""
        statement = mention.statement
        passages = [self._passages[mention]] if mention in self._passages else []
        passages.append(Passage(mention))
        if statement and statement.head is mention:
            passages.append(Passage(mention, [statement]))
        return [(quote.start, quote.end) for quote in map(quote_of, passages)]


def _fit(span: tuple[int, int], location: Location) -> float:
    shared = min(span[1], location.end) - max(span[0], location.start)
    return shared / (max(span[1], location.end) - min(span[0], location.start))
