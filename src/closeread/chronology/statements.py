"""From a document's blocks and the network's event words to statements and their mentions."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence

from closeread.chronology.mentions import Linked, Mention, Statement, Topic
from closeread.chronology.status import settle_statuses
from closeread.datasets.examples import STATUSES
from closeread.documents.blocks import Block
from closeread.documents.document import Document
from closeread.english import lexicon
from closeread.english.clauses import Clause, Parse, parse
from closeread.english.negation import find_excluded
from closeread.english.verbs import is_adverb, is_noun, is_participle
from closeread.temporal.analysis import Analysis
from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span
from closeread.text.words import stem
from closeread.timex.values import DAY, DocumentTimes, Origin, Time

# Chosen on data/development. A missed event costs all of its pairs, so it is low.
EVENT_THRESHOLD = 0.25
_VERB_THRESHOLD = 0.1  # a word with a verb's form needs less to be taken for one
_SHORTEST_LEAD = 200  # characters
_TOPICS: dict[Topic, re.Pattern[str]] = {
    "timeline": lazy_regex(r"time\s?line|chronolog|sequence of events|event log", re.IGNORECASE),
    "advice": lazy_regex(
        r"""action(?:s|\ items?|ables)\b(?!\ taken)|lessons?\b|learnings?
          |went\ (?:well|wrong|poorly|badly)
          |got\ lucky|recommend|follow[-\ ]?ups?\b|next\ steps|prevent|improvement|take-?aways?
          |to-?dos?\b|future\ work|going\ forward|(?:could|can)\ (?:we|be|have)""",
        re.IGNORECASE | re.VERBOSE,
    ),
    "argument": lazy_regex(
        r"""relevant\ (?:\w+\ )*?(?:law|legal|legislation|practice|material)|^\W*the\ law\W*$
          |legal\ (?:framework|standard)|discussion|^[\W\w]{0,6}analysis\W*$|standard\ of\ review
          |references|bibliography|glossary|appendix""",
        re.IGNORECASE | re.VERBOSE,
    ),
}
_SALUTATION = lazy_regex(r"(?:Dear|Hi|Hello)\b[\w .'’-]{0,40}[,:]?")
_STATES = lexicon.words(
    "down offline unavailable unreachable unresponsive normal online operational"
)
# A subject of these is no event itself, so "the data showed that" only attributes.
_SOURCES = lexicon.stems(
    "data record review video recording information footage log statement report evidence file"
)


def find_statements(
    document: Document, analysis: Analysis, times: DocumentTimes
) -> list[Statement]:
    """In the order of the text."""
    finder = _Finder(document, analysis, times)
    return [
        statement
        for block, section, topic in _sections(document)
        for sentence in block.sentences
        for statement in finder.statements(block, section, topic, sentence)
    ]


def _sections(document: Document) -> Iterator[tuple[Block, int, Topic]]:
    above: list[tuple[int, Topic]] = []
    section, is_lead, named = 0, True, None
    for block in document.blocks:
        section += block.kind in ("heading", "message")
        if block.kind == "heading":
            title = " ".join(document.prose[block.start : block.end].split())
            above = [(level, topic) for level, topic in above if level < block.level]
            named = next((name for name, form in _TOPICS.items() if form.search(title)), None)
            above.append((block.level, named or (above[-1][1] if above else "other")))
        if block.tells_events and not (block.kind == "heading" and named):
            yield block, section, above[-1][1] if above else "other"
        # The first paragraph tends to sum up what the rest tells again.
        if is_lead and block.kind == "paragraph" and block.end - block.start > _SHORTEST_LEAD:
            section, is_lead = section + 1, False


class _Finder:
    def __init__(self, document: Document, analysis: Analysis, times: DocumentTimes) -> None:
        self.document, self.analysis, self.times = document, analysis, times
        self.numbers = {span.start: number for number, span in enumerate(analysis.events)}
        self.marked = {
            start for start, n in self.numbers.items() if analysis.scores[n] >= _VERB_THRESHOLD
        }
        self.heading = 0  # the start of the last one
        self.stamps: set[int] = set()  # the starts of those that have an entry
        self.time_starts = [time.span.start for time in times.times]

    def statements(
        self, block: Block, section: int, topic: Topic, sentence: Span
    ) -> list[Statement]:
        self.heading = block.start if block.kind == "heading" else self.heading
        first, stop = (bisect_left(self.time_starts, at) for at in (sentence.start, sentence.end))
        times, text = self.times.times[first:stop], self.document.prose
        if _SALUTATION.fullmatch(text, sentence.start, sentence.end):
            return []
        parsed = parse(text, sentence, self.marked, [time.span for time in times])
        excluded = find_excluded(text, sentence)
        setting = self.times.settings.get(sentence.start)
        if setting and setting.basis == "told" and setting.time.span.start < self.heading:
            setting = None  # A new section may go back in time.
        stamp = (
            setting.time.span.start if setting and setting.basis in ("stamp", "heading") else None
        )
        is_timed = (
            stamp is not None and stamp not in self.stamps and _is_content(block, sentence, stamp)
        )
        # A dated heading may head a diary's day or a whole letter; one with an hour is an entry's.
        if setting and setting.basis == "heading":
            is_timed &= setting.period.end - setting.period.start < DAY and block.kind != "heading"
        made: dict[Clause, Statement] = {}
        for clause in parsed.clauses:
            told = _told_in(parsed, clause, times)
            found = [
                index
                for index in clause.words
                if self._is_event(parsed.words[index].span, excluded)
            ]
            # A time such as "a week after the call" holds an event, though never its clause's own.
            words = [index for index in found if not parsed.words[index].in_time]
            needed = bool(told) or (is_timed and not made and clause is parsed.clauses[-1])
            # "Incident resolved", as notes under a time are written.
            needed |= (
                stamp is not None
                and len(parsed.words) <= 6
                and any(is_participle(word.lower) for word in parsed.words)
            )
            head = self._head(parsed, clause, words, excluded, needed=needed)
            if head is None:
                continue
            mentions = {
                i: self._mention(parsed, clause, i, sentence)
                for i in sorted({head, *words, *_origins_in(parsed, found, told)})
            }
            made[clause] = statement = Statement(
                block=block,
                section=section,
                topic=topic,
                parse=parsed,
                clause=clause,
                head=mentions[head],
                mentions=list(mentions.values()),
                setting=setting,
                times=told,
                opens_entry=is_timed,
            )
            for mention in statement.mentions:
                mention.statement = statement
        if made and is_timed and stamp is not None:
            self.stamps.add(stamp)
        for clause, statement in made.items():
            statement.parent = made.get(clause.parent) if clause.parent else None
            statement.sibling = made.get(clause.sibling) if clause.sibling else None
            if clause.role == "complement" and statement.parent and _attributes(statement.parent):
                statement.parent.attributes = True
        for statement in made.values():
            settle_statuses(statement, excluded)
        return list(made.values())

    def _is_event(self, span: Span, excluded: Container[int]) -> bool:
        return self._score(span) >= EVENT_THRESHOLD or span.start in excluded

    def _score(self, span: Span) -> float:
        number = self.numbers.get(span.start)
        return 0.0 if number is None else float(self.analysis.scores[number])

    def _head(
        self,
        parsed: Parse,
        clause: Clause,
        events: list[int],
        excluded: dict[int, bool],
        *,
        needed: bool,
    ) -> int | None:
        words = parsed.words
        if denied := [index for index in events if words[index].span.start in excluded]:
            return denied[0]
        if clause.verb:
            main = clause.verb.main
            is_copula = words[main].lower in lexicon.AUXILIARIES | lexicon.BE
            states = [i for i in clause.words if main < i <= main + 3 and words[i].lower in _STATES]
            if is_copula and states:
                return states[0]
            if events and is_copula and main not in events:  # "there was a fire"
                named = words[min(events[0] + 1, len(words) - 1)].lower in ("of", "dated")
                is_subject = events[0] < main and needed and not named  # "the X-ray was at 10:00"
                return next((i for i in events if i > main), events[0] if is_subject else main)
            acts = clause.verb.tense in ("past", "pluperfect") and not is_copula
            return main if events or needed or acts or words[main].marked else None
        if events:
            return events[0]
        plain = lexicon.PREPOSITIONS | lexicon.DETERMINERS
        content = [
            index
            for index in clause.words
            if not words[index].opaque
            and words[index].lower not in plain
            and not is_adverb(words[index].lower)
            and re.search(r"[^\W\d]{2}", words[index].lower)
        ]
        verbs = [index for index in content if is_participle(words[index].lower)]
        return (verbs or content)[0] if needed and content else None

    def _mention(self, parsed: Parse, clause: Clause, index: int, sentence: Span) -> Mention:
        span, number = parsed.words[index].span, self.numbers.get(parsed.words[index].span.start)
        status = 0 if number is None else int(self.analysis.statuses[number].argmax())
        is_verb = clause.verb is not None and clause.verb.first <= index <= clause.verb.main
        return Mention(
            document=self.document,
            span=Span.of(self.document.text, span.start, span.end),
            sentence=sentence,
            status=STATUSES[status],
            score=round(self._score(span), 3),
            is_noun=not is_verb and is_noun(parsed.words, index),
            word=index,
            linked=None if number is None else _linked(self.analysis, number),
        )


def _linked(analysis: Analysis, number: int) -> Linked | None:
    if analysis.keys is None or analysis.identities is None:
        return None
    return Linked(float(analysis.keys[number]), analysis.identities[number])


def _is_content(block: Block, sentence: Span, stamp: int) -> bool:
    """Of a row, only the longest cell tells what happened; the others say who, or where."""
    cells = [cell for cell in block.cells if not cell.start <= stamp < cell.end]
    return not cells or max(cells, key=lambda cell: len(cell.text)).overlaps(sentence)


def _origins_in(parsed: Parse, events: list[int], told: Sequence[Time]) -> list[int]:
    axes = [time.period.axis for time in told if time.period]
    named = " ".join(axis.words.lower() for axis in axes if isinstance(axis, Origin)).split()
    return [index for index in events if parsed.words[index].lower in named]


def _told_in(parsed: Parse, clause: Clause, times: Sequence[Time]) -> list[Time]:
    timed = [parsed.words[index].span for index in clause.words if parsed.words[index].in_time]
    return [
        time
        for time in times
        if time.role == "told"
        and any(
            word.start <= time.span.start < word.end
            or time.span.start <= word.start < time.span.end
            for word in timed
        )
    ]


def _attributes(statement: Statement) -> bool:
    if statement.times or stem(statement.head.span.text) not in lexicon.ATTRIBUTING_VERBS:
        return False
    subjects = [one for one in statement.mentions if one.word < statement.head.word and one.is_noun]
    speaks = statement.clause.verb and any(
        word.lower == "to" for word in statement.parse.words[statement.head.word + 1 :][:1]
    )
    return not speaks and all(stem(one.span.text) in _SOURCES for one in subjects)
