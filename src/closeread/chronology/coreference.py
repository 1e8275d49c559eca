"""Claims that two mentions tell of one event, within a document and across documents."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from closeread.chronology.claims import At, Same
from closeread.chronology.mentions import Mention, Statement
from closeread.chronology.tellings import Telling, tellings_of
from closeread.english import lexicon
from closeread.english.paraphrases import root
from closeread.text.words import stem
from closeread.timex.values import DAY, HOUR, MINUTE

_LIKE = 0.6  # the least likeness of two tellings of one event
_ACCIDENTS = frozenset(map(root, ["accident", "collision"]))
_CRASHING = _ACCIDENTS | frozenset(map(root, ["crashed", "impacted"]))
_MOST_CANDIDATES = 24  # for each key, the nearest in the text
_DISPUTE = 2 * DAY  # dates further apart than this belong to two events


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
        if statement.clause.link == "by" and statement.parent and not statement.times:
            yield Same(one=statement.parent.head, other=head, source="inferred", score=0.9)


@dataclass
class Index:
    """Tellings by their keys, in the order in which they were added."""

    by_key: dict[object, list[Telling]] = field(default_factory=dict)

    def add(self, telling: Telling) -> None:
        for key in _keys(telling):
            self.by_key.setdefault(key, []).append(telling)

    def near(self, telling: Telling) -> list[Telling]:
        found: dict[Telling, None] = {}
        for key in _keys(telling):
            listed = self.by_key.get(key, [])
            middle = bisect_left(listed, telling.place, key=lambda one: one.place)
            half = _MOST_CANDIDATES // 2
            found.update(dict.fromkeys(listed[max(0, middle - half) : middle + half]))
        return [
            one
            for one in found
            if one.mention.sentence != telling.mention.sentence
            or one.mention.document is not telling.mention.document
        ]


def _keys(telling: Telling) -> list[object]:
    keys: list[object] = [*sorted(telling.predicates | telling.also)]
    if telling.when and telling.when[0] == "calendar":
        day = telling.when[1] // DAY
        keys += [
            day,
            *(
                (key, near)
                for key in sorted(telling.predicates)
                for near in (day // 8, (day + 4) // 8)
            ),
        ]
    return keys


def same_claims(
    documents: Sequence[Sequence[Statement]], dates: Iterable[At], offsets: Mapping[str, int | None]
) -> list[Same]:
    """Within a document, what is claimed does not depend on the other documents."""
    own: dict[Mention, At] = {}
    for date in dates:
        if date.dated_by != "bounded" and not date.point.is_end and date.first and date.last:
            own.setdefault(date.point.mention, date)
    claims: list[Same] = []
    every, tellings = Index(), []
    for statements in documents:
        told = tellings_of(statements, own, offsets)
        index = Index()
        for telling in told:
            index.add(telling)
        claims += within_clauses(statements)
        claims += filter(None, (_best(one, index.near(one)) for one in told))
        tellings += told
    if len(documents) > 1:
        tellings.sort(key=lambda one: one.place)
        related = _Relations(documents, tellings)
        for telling in tellings:
            every.add(telling)
        for telling in tellings:
            by_source: dict[str, list[Telling]] = {}
            for other in every.near(telling):
                if related(telling.place[0], other.place[0]):
                    by_source.setdefault(other.place[0], []).append(other)
            claims += filter(None, (_best(telling, others) for others in by_source.values()))
    return claims


class _Relations:
    """Two documents are of one case if they share a name and, where both have dates, a month."""

    def __init__(
        self, documents: Sequence[Sequence[Statement]], tellings: Sequence[Telling]
    ) -> None:
        self.days: dict[str, set[int]] = {}
        for telling in tellings:
            if (
                telling.when
                and telling.when[0] == "calendar"
                and telling.when[2] - telling.when[1] <= DAY
            ):
                self.days.setdefault(telling.place[0], set()).add(telling.when[1] // DAY)
        self.names = {
            statements[0].head.document.source: set(_NAME.findall(statements[0].head.document.text))
            for statements in documents
            if statements
        }
        self.known: dict[tuple[str, str], bool] = {}

    def __call__(self, one: str, other: str) -> bool:
        if (one, other) not in self.known:
            ours, theirs = self.days.get(one), self.days.get(other)
            if ours and theirs:
                related = any(day + step in theirs for day in ours for step in (-1, 0, 1))
            else:
                related = len(self.names[one] & self.names[other]) >= 2
            self.known[one, other] = related and one != other
        return self.known[one, other]


_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}")


def _best(telling: Telling, candidates: Iterable[Telling]) -> Same | None:
    scored = sorted(
        (
            (likeness(telling, other), -abs(other.place[1] - telling.place[1]), other)
            for other in candidates
        ),
        key=lambda found: found[:2],
        reverse=True,
    )
    if not scored or scored[0][0] < _LIKE:
        return None
    score, _, best = scored[0]
    rivals = [one for like, _, one in scored[1:] if like > score - 0.05 and _apart(one, best)]
    if rivals:
        return None  # Either of two restarts.
    return Same(
        one=telling.mention,
        other=best.mention,
        source="inferred",
        score=round(min(score, 1) * 0.85, 3),
        despite_dates=_apart(telling, best),
    )


def _apart(one: Telling, other: Telling) -> bool:
    a, b = one.when, other.when
    return bool(a and b and a[0] == b[0] and (a[1] >= b[2] or b[1] >= a[2]))


def likeness(telling: Telling, other: Telling) -> float:
    """How surely `telling` tells again what `other` tells: 0 for not at all, 1 or more for sure."""
    if not _may_repeat(telling, other):
        return 0
    shared = telling.predicates & other.predicates
    if _is_the_crash(telling, other):
        return 0.8
    if any(not key.startswith("#") for key in shared):
        predicate = 1.0
    elif shared:
        predicate = 0.75
    elif telling.predicates & other.also or telling.also & other.predicates:
        predicate = 0.6
    else:
        predicate = 0.0
    overlap = _overlap(telling.arguments, other.arguments)
    if not (telling.arguments and other.arguments):
        overlap = 0.4 if telling.is_reference or telling.mention.is_noun else 0.2
    is_same_text = telling.place[0] == other.place[0]
    a, b = telling.when, other.when
    if not (a and b and a[0] == b[0]):
        return predicate * (0.4 + 0.6 * overlap)
    widest = max(a[2] - a[1], b[2] - b[1])
    if not _apart(telling, other):
        if widest <= MINUTE:
            return 0.45 + 0.35 * predicate + 0.6 * overlap
        if widest <= DAY:
            narrowest = min(a[2] - a[1], b[2] - b[1])
            agreement = 0.25 if narrowest > HOUR else 0.15
            if not is_same_text or telling.is_reference:
                agreement = 0.37
            return (
                agreement + max(predicate, 0.3) * (0.4 + 0.6 * overlap)
                if predicate or overlap
                else 0
            )
        return predicate * (0.45 + 0.6 * overlap)
    gap = max(a[1] - b[2], b[1] - a[2])
    near = gap < _DISPUTE if widest >= DAY else gap < HOUR / 4
    told_apart = (
        telling.place[0] != other.place[0] or telling.statement.section != other.statement.section
    )
    if not (near and told_apart) or (
        telling.statement.is_stamped
        and other.statement.is_stamped
        and telling.place[0] == other.place[0]
    ):
        return 0
    if is_same_text:
        return _LIKE if predicate == 1 and overlap >= 0.8 else 0
    # Less than any telling that agrees on the date, so that two restarts meet their own.
    return _LIKE if predicate == 1 or (predicate >= 0.75 and overlap > 0.2) else 0


def _is_the_crash(telling: Telling, other: Telling) -> bool:
    """A report is about one accident, which it tells in many words."""
    named = not other.predicates.isdisjoint(_ACCIDENTS) and other.when and not telling.when
    return (
        bool(named)
        and not telling.predicates.isdisjoint(_CRASHING)
        and telling.place[0] == other.place[0]
    )


def _may_repeat(telling: Telling, other: Telling) -> bool:
    mention, statement = telling.mention, telling.statement
    unreal = [
        one.mention.status if one.mention.status in ("negated", "future", "uncertain") else ""
        for one in (telling, other)
    ]
    if unreal[0] != unreal[1] and not (telling.is_reference and not unreal[0] and not unreal[1]):
        return False
    if telling.ordinal != other.ordinal and (telling.ordinal > 1 or other.ordinal > 1):
        both_dated = telling.when and other.when and not _apart(telling, other)
        if not both_dated and not (telling.is_reference and not telling.ordinal):
            return False
    if telling.labels and other.labels and telling.labels.isdisjoint(other.labels):
        return False
    if stem(mention.span.text) in lexicon.ARGUING_VERBS or statement.attributes:
        return False
    if other.is_reference and not other.when:
        return False
    if telling.place[0] != other.place[0]:
        return bool(telling.when or other.when)
    if telling.is_reference or not statement.is_main or statement.tense == "pluperfect":
        return not (other.statement.block.kind == "heading" and not other.statement.is_stamped)
    # A new main clause tells a new event, unless it stands in another part of the document.
    if (
        statement.is_stamped
        or not other.statement.is_main
        or other.statement.block.kind == "heading"
    ):
        return False
    same_time = telling.when and telling.when == other.when
    elsewhere = statement.section != other.statement.section
    return elsewhere or (
        bool(same_time)
        and statement.block is not other.statement.block
        and mention.span.start > other.mention.span.start
    )


def _overlap(ours: Mapping[str, float], theirs: Mapping[str, float]) -> float:
    """The share of the shorter telling's words that the other has too, rare words counting more."""
    if not ours or not theirs:
        return 0
    shared = sum(min(weight, theirs[key]) for key, weight in ours.items() if key in theirs)
    shorter, longer = sorted((sum(ours.values()), sum(theirs.values())))
    return min(1, shared / (min(shorter, 3) ** 0.75 * min(longer, 3) ** 0.25))
