"""Claims that two mentions tell of one event, within a document and across documents."""

import math
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator, Sequence

from closeread.chronology.claims import Same
from closeread.chronology.likeness import LIKE, apart, likeness
from closeread.chronology.mentions import Mention, Statement
from closeread.chronology.tellings import Telling
from closeread.english import lexicon
from closeread.text.patterns import lazy_regex
from closeread.text.words import stem
from closeread.timex.values import DAY

_NEAREST = 8  # candidates on each side, for each key
_CLEAR_LEAD = 0.3  # in log odds, over a rival with another date
_OCCURS = lazy_regex(r"occurred|happened|held|t(?:ook|aken)\s+place")
_NAME = lazy_regex(r"(?<=[a-z,] )[A-Z][a-z]{2,}")


def within_clauses(statements: Iterable[Statement]) -> Iterator[Same]:
    """ "The operation began" tells one event, and so does "we fixed it by reverting"."""
    for statement in statements:
        head = statement.head
        if stem(head.span.text) in lexicon.LIGHT_VERBS:
            others = [one for one in statement.mentions if one is not head]
            subjects = [one for one in others if one.word < head.word and one.is_noun]
            objects = [one for one in others if 0 < one.word - head.word <= 5]
            is_passive = statement.clause.verb and statement.clause.verb.first < head.word
            for other in (subjects if is_passive else objects or subjects)[:1]:
                yield Same(one=head, other=other, source="inferred", score=0.9)
        if (
            stem(head.span.text) == "last"
            and statement.sibling
            and not statement.clause.has_subject
        ):
            yield Same(one=statement.sibling.head, other=head, source="inferred", score=0.9)
        if statement.clause.role == "relative" and statement.parent and _only_occurs(head):
            before = (one for one in reversed(statement.parent.mentions) if one.word < head.word)
            if (noun := next(before, None)) and noun.is_noun:  # "the talk, which took place on"
                yield Same(one=noun, other=head, source="inferred", score=0.9)
        if statement.clause.link == "by" and statement.parent and not statement.times:
            yield Same(one=statement.parent.head, other=head, source="inferred", score=0.9)


def _only_occurs(verb: Mention) -> bool:
    return _OCCURS.match(verb.document.prose, verb.span.start) is not None


class Candidates:
    """Finds the tellings that share a word or a day with one, at a cost that does not grow."""

    def __init__(self, tellings: Iterable[Telling]) -> None:
        self._by_key: dict[Hashable, list[Telling]] = {}
        for telling in sorted(tellings, key=lambda one: one.place):
            for key in _keys(telling):
                self._by_key.setdefault(key, []).append(telling)

    def of(self, telling: Telling) -> list[Telling]:
        found: dict[Telling, None] = {}
        for key in _keys(telling):
            listed = self._by_key[key]
            middle = bisect_left(listed, telling.place, key=lambda one: one.place)
            found.update(dict.fromkeys(listed[max(0, middle - _NEAREST) : middle + _NEAREST]))
        return [one for one in found if one.statement.parse is not telling.statement.parse]


def _keys(telling: Telling) -> list[Hashable]:
    keys: list[Hashable] = [*sorted(telling.predicates | telling.also)]
    if telling.when and telling.when.axis == "calendar":
        day = telling.when.start // DAY
        # Two grids of weeks, so that days on each side of an edge meet in one of them.
        weeks = (("from 0", day // 8), ("from 4", (day + 4) // 8))
        keys += [day, *((key, week) for key in sorted(telling.predicates) for week in weeks)]
    return keys


def within_document(tellings: Sequence[Telling]) -> Iterator[Same]:
    candidates = Candidates(tellings)
    for telling in tellings:
        yield from _best(telling, candidates.of(telling))


def across_documents(documents: Sequence[Sequence[Telling]]) -> Iterator[Same]:
    """Each telling's best match in each other document of the same case."""
    documents = [tellings for tellings in documents if tellings]
    if len(documents) < 2:
        return
    days = {tellings[0].source: _days(tellings) for tellings in documents}
    names = {one[0].source: set(_NAME.findall(one[0].mention.document.text)) for one in documents}
    candidates = Candidates(telling for tellings in documents for telling in tellings)
    for tellings in documents:
        source = tellings[0].source
        near = {day + step for day in days[source] for step in (-1, 0, 1)}
        for telling in tellings:
            by_source: dict[str, list[Telling]] = {}
            for other in candidates.of(telling):
                by_source.setdefault(other.source, []).append(other)
            by_source.pop(source, None)
            for name, others in by_source.items():
                # Documents of one case share a day or, where one has no dates, some names.
                if (
                    near & days[name]
                    if near and days[name]
                    else len(names[source] & names[name]) > 1
                ):
                    yield from _best(telling, others)


def _days(tellings: Sequence[Telling]) -> set[int]:
    whens = (one.when for one in tellings if one.when and one.when.axis == "calendar")
    return {when.start // DAY for when in whens if when.end - when.start <= DAY}


def _best(telling: Telling, candidates: Iterable[Telling]) -> Iterator[Same]:
    scored = [
        (odds, one) for one in candidates if (odds := likeness(telling, one)) >= LIKE - _CLEAR_LEAD
    ]
    if not scored:
        return
    odds, best = max(scored, key=lambda pair: (pair[0], -abs(pair[1].place[1] - telling.place[1])))
    # What fits either of two restarts is taken for neither.
    is_clear = not any(rival > odds - _CLEAR_LEAD and apart(one, best) for rival, one in scored)
    if odds >= LIKE and is_clear:
        yield Same(
            one=telling.mention,
            other=best.mention,
            source="inferred",
            score=round(0.85 / (1 + math.exp(-odds)), 3),
            despite_dates=apart(telling, best),
        )
