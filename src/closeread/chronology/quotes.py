"""The words that an entry stands for, and its quotes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from closeread.chronology.grouping import Group, Passage
from closeread.chronology.mentions import Mention
from closeread.documents.document import LONGEST_QUOTE, Quote
from closeread.english import lexicon
from closeread.english.clauses import Clause, Parse
from closeread.english.phrases import core_words, noun_phrase
from closeread.text.patterns import lazy_regex

_MOST_WORDS_AFTER = 12  # a verb that heads no clause
_RELATING = lexicon.words("after before during following since throughout until upon despite")
_OPENING = lazy_regex(r"[(\[\"“‘'$£€#@+<>~-]*\Z")
_CLOSING = lazy_regex(r"[)\]\"”’'%°+]*")


def words_of(passage: Passage) -> list[int]:
    """Indices into the parse of its sentence."""
    mention = passage.mention
    if mention.statement is None:
        return []
    parse = mention.statement.parse
    if not passage.statements:
        back = 0 if mention.is_noun else 1 + (parse.words[mention.word - 1].lower == "to")
        phrase = noun_phrase(parse.words, max(0, mention.word - back))
        stop = phrase.stop if mention.is_noun else mention.word + _MOST_WORDS_AFTER
        return [index for index in mention.statement.clause.words if phrase.start <= index < stop]
    clauses = sorted((one.clause for one in passage.statements), key=lambda one: one.words[0])
    chosen = set(core_words(parse, clauses[0]))
    # The connectives between the clauses belong to none of them.
    for clause in clauses[1:]:
        chosen.update(with_link(parse, clause))
    if clauses[0] is not passage.statements[0].clause and clauses[0].role == "adverbial":
        chosen.update(with_link(parse, clauses[0]))
    return sorted(chosen)


def with_link(parse: Parse, clause: Clause) -> list[int]:
    """A connective belongs to neither of the clauses that it joins."""
    first = clause.words[0]
    earlier = (index for other in parse.clauses for index in other.words if index < first)
    return [*range(max(earlier, default=-1) + 1, first), *clause.words]


def quote_of(passage: Passage) -> Quote:
    mention, indices = passage.mention, words_of(passage)
    if mention.statement is None or not indices:
        return mention.document.quote(
            mention.span.start, min(mention.span.end, mention.span.start + LONGEST_QUOTE)
        )
    words = mention.statement.parse.words
    whole = next((run for run in runs(indices) if mention.word in run), indices)
    heads = {mention.word, *(statement.head.word for statement in passage.statements)}
    kept = [
        run for run in runs(sorted(set(whole) - _beside(passage))) if heads.intersection(run)
    ] or [whole]
    spans = [word.span for word in words[kept[0][0] : kept[-1][-1] + 1]]
    while spans[1:] and spans[-1].end - spans[0].start > LONGEST_QUOTE - 8:
        far_left = mention.span.start - spans[0].start > spans[-1].end - mention.span.end
        spans.pop(0 if far_left else -1)
    start, end = with_marks(mention.document.text, spans[0].start, spans[-1].end)
    return mention.document.quote(start, min(end, start + LONGEST_QUOTE))


def quotes_of(group: Group) -> list[Quote]:
    """A noun that only refers to the event, within another entry's clause, tells nothing of it."""
    told = [one for one in group.passages if one.statements or _stands_apart(one.mention)]
    best, *retold = told or group.passages
    own = set(group.event.mentions)
    # Of a retelling, only the clauses that tell this very event.
    retold = [
        replace(one, statements=[s for s in one.statements if s.head in own] or one.statements)
        for one in retold
    ]
    return list(dict.fromkeys(map(quote_of, [best, *retold])))


def _stands_apart(noun: Mention) -> bool:
    if noun.statement is None:
        return True
    host = Passage(noun.statement.head, [noun.statement])
    return noun.word not in words_of(host) or noun.word in _beside(host)


def _beside(passage: Passage) -> set[int]:
    """The words that tell of another event: "after the fall", "since it failed"."""
    found: set[int] = set()
    for statement in passage.statements:
        words = statement.parse.words
        if statement.clause.link in _RELATING | {"because"} and statement.clause.has_subject:
            found.update(
                with_link(statement.parse, statement.clause)
                if statement is not passage.statements[0]
                else ()
            )
        for mention in statement.mentions:
            phrase = noun_phrase(words, mention.word)
            before = words[phrase.start - 1].lower if phrase.start else ""
            is_denied = mention.status == "negated" != statement.head.status and mention.is_noun
            trails = (is_denied or mention in passage.others) and mention.word > statement.head.word
            if trails and not mention.is_noun:
                found.update(range(mention.word - (before == "to"), len(words)))
            elif mention.is_noun and (
                before in _RELATING or (trails and before in lexicon.PREPOSITIONS)
            ):
                found.update(range(phrase.start - 1, phrase.stop))
    return set() if passage.mention.word in found else found


def runs(indices: Sequence[int]) -> list[list[int]]:
    return [
        [index for _, index in run]
        for _, run in groupby(enumerate(indices), lambda pair: pair[1] - pair[0])
    ]


def with_marks(text: str, start: int, end: int) -> tuple[int, int]:
    """With the signs and brackets that touch its first and last words."""
    opening = _OPENING.search(text, max(0, start - 3), start)
    closing = _CLOSING.match(text, end, end + 3)
    return opening.start() if opening else start, closing.end() if closing else end
