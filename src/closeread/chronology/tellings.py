"""What two mentions are compared by: the kind of event, who and what took part, and when."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from closeread.chronology.claims import At, Claim
from closeread.chronology.mentions import Mention, Statement
from closeread.english import lexicon
from closeread.english.paraphrases import event_root, kinds, root
from closeread.english.phrases import is_definite, noun_phrase, subject_words
from closeread.english.verbs import Word, is_adverb
from closeread.text.patterns import lazy_regex
from closeread.text.words import stem

_FUNCTION_WORDS = lexicon.DETERMINERS | lexicon.PREPOSITIONS | lexicon.PRONOUNS | lexicon.BE
_FUNCTION_WORDS |= lexicon.AUXILIARIES | lexicon.words(
    "and or but s him them us me up out back new"
)
_SUPPORTING = lexicon.stems("take make give have receive suffer")  # "took delivery"
_ONCE_ONLY = lexicon.stems("began ended died born founded")
_ORDINALS = {
    "first": 1,
    "initial": 1,
    "second": 2,
    "again": 2,
    "another": 2,
    "further": 2,
    "third": 3,
}
_LABEL = lazy_regex(r"\d+(?:\.\d+)+|[A-Za-z]+-?\d+")


class When(NamedTuple):
    axis: Hashable
    start: int  # in UTC, on the calendar
    end: int


@dataclass(eq=False, kw_only=True)
class Telling:
    mention: Mention
    statement: Statement
    place: tuple[str, int]  # source and offset
    is_reference: bool  # a noun that points at an event told elsewhere: "the rollback"
    predicates: set[str]  # its roots and kinds
    also: set[str]  # those of the other events in its clause
    arguments: dict[str, float]  # roots of its other words, each weighted by its rarity
    labels: set[str]  # versions and the like, which two tellings of one event share
    ordinal: int  # 2 for "again" and "the second", 0 if it doesn't say
    once_only: bool  # A service may restart twice, but "the outage" begins once.
    frequency: int  # how often the document uses its word
    when: When | None
    bracket: When | None = None  # of an undated step in a story: the dates told on each side

    @property
    def source(self) -> str:
        return self.place[0]


def tellings_of(
    statements: Sequence[Statement], claims: Iterable[Claim], usual_offset: int | None
) -> list[Telling]:
    """Of one document, in the order of its text. Their dates are taken from `claims`."""
    dates: dict[Mention, When] = {}
    for at in claims:
        if isinstance(at, At) and at.dated_by != "bounded" and (when := _when(at, usual_offset)):
            held = dates.setdefault(at.point.mention, when)
            dates[at.point.mention] = min(held, when, key=lambda one: one.end - one.start)
    counts = Counter(
        key
        for statement in statements
        for key in {root(statement.parse.words[index].lower) for index in statement.clause.words}
    )
    tellings = []
    for statement in statements:
        words = statement.parse.words
        for mention in statement.mentions:
            is_head = mention is statement.head
            is_reference = mention.is_noun and (not is_head or statement.block.kind == "heading")
            if is_reference and (is_head or is_definite(words, mention.word)):
                own = list(noun_phrase(words, mention.word))
            elif is_head:
                own = sorted(
                    {*statement.clause.words, *subject_words(statement.parse, statement.clause)}
                )
            else:
                continue
            others = (
                [] if is_reference else [one for one in statement.mentions if one is not mention]
            )
            is_light = stem(mention.span.text) in lexicon.LIGHT_VERBS | _SUPPORTING and others
            naming = others[:2] if is_light else [mention]
            named = {one.word for one in (*naming, mention)}
            predicates = _predicates(naming)
            if not others and stem(mention.span.text) in _SUPPORTING:
                objects = [word for word in words[mention.word + 1 :][:2] if _is_content(word)]
                predicates = {
                    key
                    for word in objects[:1]
                    for key in (root(word.lower), *kinds(root(word.lower)))
                } or predicates
            content = [
                words[index] for index in own if index not in named and _is_content(words[index])
            ]
            keys = [root(word.lower) for word in content]
            lead = mention.document.prose[words[own[0]].span.start : words[own[-1]].span.end]
            tellings.append(
                Telling(
                    mention=mention,
                    statement=statement,
                    place=(mention.document.source, mention.span.start),
                    is_reference=is_reference,
                    predicates=predicates,
                    also=_predicates(others)
                    | (
                        {kind for key in keys for kind in kinds(key)}
                        if not statement.clause.verb
                        else set()
                    ),
                    arguments={key: max(counts[key], 2) ** -0.35 * 1.27 for key in keys},
                    labels=set(_LABEL.findall(lead)),
                    ordinal=max((_ORDINALS.get(words[index].lower, 0) for index in own), default=0),
                    once_only=stem(mention.span.text) in _ONCE_ONLY
                    and words[own[0]].lower == "the",
                    frequency=max(counts[root(mention.span.text)], 1),
                    when=dates.get(mention),
                )
            )
    tellings.sort(key=lambda telling: telling.place)
    _bracket(tellings)
    return tellings


def _bracket(tellings: Sequence[Telling]) -> None:
    steps = (
        one
        for one in tellings
        if not one.is_reference and one.statement.is_main and one.statement.tense == "past"
    )
    for _, paragraph in groupby(steps, lambda one: one.statement.block.start):
        last: When | None = None
        undated: list[Telling] = []
        for step in paragraph:
            if step.when is None:
                undated.append(step)
                continue
            if last and last.axis == step.when.axis and last.start < step.when.end:
                for one in undated:
                    one.bracket = When(last.axis, last.start, step.when.end)
            last, undated = step.when, []


def _is_content(word: Word) -> bool:
    return not (
        word.in_time
        or word.lower in _FUNCTION_WORDS
        or is_adverb(word.lower)
        or word.lower in _ORDINALS
    )


def _predicates(mentions: Iterable[Mention]) -> set[str]:
    found: set[str] = set()
    for mention in mentions:
        words = mention.statement.parse.words if mention.statement else []
        following = tuple(word.lower for word in words[mention.word + 1 : mention.word + 4])
        if mention.span.text.lower() not in lexicon.AUXILIARIES | lexicon.BE:
            key = event_root(mention.span.text, following)
            found |= {key, *kinds(key)}
    return found


def _when(date: At, usual_offset: int | None) -> When | None:
    if date.point.is_end or date.first is None or date.last is None:
        return None
    source, first = date.point.mention.document.source, date.first
    shift = first.offset if first.offset is not None else usual_offset or 0
    axis = first.axis if first.axis == "calendar" else (source, first.axis)
    return When(axis, first.start - shift, date.last.end - shift)
