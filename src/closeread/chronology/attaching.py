"""Claims from stated times: which events each time governs, and how."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from closeread.chronology.claims import At, Claim, Lasts, Point, Source, end, start
from closeread.chronology.governing import governed
from closeread.chronology.lengths import length_claims
from closeread.chronology.mentions import Mention, Statement
from closeread.chronology.results import DatedBy
from closeread.english import lexicon
from closeread.english.negation import has_negation
from closeread.text.patterns import lazy_regex
from closeread.text.words import stem
from closeread.timex.values import DAY, Duration, Period, Setting, Time

_SAME_TIME = ("when", "where", "while", "whilst", "as", "by", "upon", "without", "instead")
_THEN_WHEN = lazy_regex(r",?\s+when\b")
_SEQUEL = lexicon.words(
    "then later subsequently afterwards thereafter eventually finally ultimately"
)
_INCEPTIVE = lexicon.stems("begin start commence continue remain stay become")


def time_claims(statements: Sequence[Statement], durations: Sequence[Duration]) -> list[Claim]:
    claims: list[Claim] = []
    dated_block = None
    starts = [duration.span.start for duration in durations]
    for sentence, group in groupby(statements, lambda statement: statement.head.sentence):
        together = list(group)
        own: dict[Statement, list[At]] = {}
        for statement in together:
            found = list(_own_claims(statement))
            claims += found
            own[statement] = [one for one in found if one.point.mention is statement.head]
        claims += _shared_claims(together, own)
        for statement in together:
            if own[statement] and statement.is_main and statement.tense == "past":
                dated_block = statement.block
            # After a date in its own paragraph, the order of telling says more.
            if (
                statement.setting
                and statement.setting.basis == "told"
                and statement.block is dated_block
                and statement.is_main
            ):
                continue
            if all(_leaves_open(claim, statement.setting) for claim in own[statement]):
                claims += _setting_claims(statement)
        first, stop = bisect_left(starts, sentence.start), bisect_left(starts, sentence.end)
        claims += length_claims(together, durations[first:stop])
    lasting = {claim.mention for claim in claims if isinstance(claim, Lasts)}
    return claims + [
        replace(
            claim,
            point=end(claim.point.mention),
            first=None,
            dated_by="bounded",
            source="inferred",
            score=0.5,
        )
        for claim in claims
        if isinstance(claim, At) and _is_over_by_then(claim) and claim.point.mention not in lasting
    ]


def _leaves_open(claim: At, setting: Setting | None) -> bool:
    """Whether a line's stamp says more than a time within the line, as it does beside "today"."""
    if setting is None or setting.basis != "stamp" or claim.time is None:
        return False
    return claim.time.relation == "at" and _holds(claim.time, setting.time)


def _is_over_by_then(claim: At) -> bool:
    """ "It failed on Monday" ends on Monday too; "it began on Monday" need not."""
    mention = claim.point.mention
    if claim.point.is_end or not (claim.first and claim.last) or mention.status == "ongoing":
        return False
    point_in_time = claim.time is None or claim.time.relation in ("at", "between")
    return point_in_time and not mention.is_noun and stem(mention.span.text) not in _INCEPTIVE


def _own_claims(statement: Statement) -> Iterator[At]:
    head_times: list[Time] = []
    for time in statement.times:
        # In "this morning she came at 09:00" the second time only narrows the first.
        narrows = any(_holds(other, time) or _holds(time, other) for other in head_times)
        ends_it = time.relation == "until" and head_times and head_times[0].relation == "since"
        mention = governed(statement, time, bool(head_times) and not (narrows or ends_it))
        if mention is not None:
            head_times += [time] if mention is statement.head else []
            yield from claims_of(mention, time, "stated", "counted" if time.counted else "stated")


def _holds(outer: Time, inner: Time) -> bool:
    a, b = outer.period, inner.period
    return bool(a and b and a.axis == b.axis and a.start <= b.start and b.end <= a.end and a != b)


def claims_of(
    mention: Mention, time: Time, source: Source, dated_by: DatedBy, score: float = 1.0
) -> Iterator[At]:
    """What a time says of the event that it governs."""
    period, until = time.period, time.until or time.period
    if period is None or until is None:
        return

    def at(point: Point, first: Period | None, last: Period | None) -> At:
        return At(
            point=point, first=first, last=last, dated_by=dated_by, time=time, source=source,
            score=score, evidence=time.span.text,
        )  # fmt: skip

    relation = time.relation
    text = mention.document.prose
    if (
        relation == "until"
        and mention.status != "negated"
        and has_negation(text, mention.span, mention.sentence)
    ):
        relation = "at"  # "did not recover until 10:00"
    if relation == "throughout":
        yield at(start(mention), period, period)
        yield at(end(mention), until, until)
    elif relation == "until":
        yield at(end(mention), until, until)
    elif relation in ("by", "before"):
        last = (
            until if relation == "by" else replace(period, start=period.start - 1, end=period.start)
        )
        yield at(start(mention), None, last)
    elif relation == "after":
        # Something "after Monday" is after all of it; something "after 2019" may be said loosely.
        yield at(start(mention), replace(period, start=period.end, end=period.end + 1), None)
    else:
        yield at(start(mention), period, until)


def _shared_claims(together: list[Statement], own: dict[Statement, list[At]]) -> list[At]:
    """A time reaches the clauses that "and", "when" or a participle joins to its own."""
    shared: list[At] = []
    for _ in range(2):  # The second round serves what the first has reached.
        for statement in together:
            if own[statement]:
                continue
            for other in _joined(statement, together):
                given = [
                    one
                    for one in own[other]
                    if one.time and (not one.point.is_end or _just_after(statement, one.time))
                ]
                if given and (claim := _reaching(statement, other, given[0])):
                    own[statement] = [claim]
                    shared.append(claim)
                    break
    return shared


def _just_after(statement: Statement, time: Time) -> bool:
    """As in "until 2008, when she left"."""
    return (
        _THEN_WHEN.match(statement.head.document.prose, time.span.end) is not None
        and statement.clause.link == "when"
    )


def _joined(statement: Statement, together: list[Statement]) -> Iterator[Statement]:
    def simultaneous(clause: Statement) -> bool:
        return clause.clause.role == "participle" or clause.clause.link in _SAME_TIME

    if statement.sibling:
        yield statement.sibling
    parent = statement.parent
    if parent and (simultaneous(statement) or parent.attributes):
        yield parent
    for other in together:
        if other.parent is statement and simultaneous(other) and other.clause.role == "adverbial":
            yield other
        # In "he fell and broke his hip on Monday" the time at the end is that of both.
        elif other.sibling is statement and not other.clause.has_subject:
            trails = all(time.span.start > other.head.span.start for time in other.times)
            if trails and other.clause.link == "and" and not _is_sequel(other):
                yield other


def _is_sequel(statement: Statement) -> bool:
    words = statement.parse.words
    leading = range(max(0, statement.clause.words[0] - 1), statement.head.word)
    return any(words[index].lower in _SEQUEL and not words[index].in_time for index in leading)


def _reaching(statement: Statement, other: Statement, given: At) -> At | None:
    head, time = statement.head, given.time
    if time is None or (statement.tense == "pluperfect") != (other.tense == "pluperfect"):
        return None
    if (head.status == "future") != (other.head.status == "future"):
        return None
    claim = replace(given, point=start(head), source="inferred", score=0.9)
    if statement.sibling is other:
        fronted = time.span.start < given.point.mention.span.start or given.source == "inferred"
        is_brief = given.period.end - given.period.start < DAY
        new_subject = statement.clause.has_subject and (is_brief or not fronted)
        if _is_sequel(statement) or (new_subject and not fronted):
            return None  # Its order is claimed from the telling.
    if other.sibling is statement and given.period.end - given.period.start < DAY:
        return replace(claim, first=None, dated_by="bounded") if given.last else None
    return claim


def _setting_claims(statement: Statement) -> Iterator[At]:
    setting, head = statement.setting, statement.head
    if setting is None or (statement.block.kind == "heading" and setting.basis != "stamp"):
        return

    def at(first: bool, last: bool, source: Source, score: float, evidence: str) -> At:
        return At(
            point=start(head),
            first=setting.period if first else None,
            last=setting.period if last else None,
            dated_by="context" if first and last else "bounded",
            time=setting.time,
            source=source,
            score=score,
            evidence=evidence,
        )

    words = setting.time.span.text
    looks_back = statement.looks_back or (
        not statement.is_main
        and statement.clause.role != "participle"
        and statement.clause.link not in _SAME_TIME
        and not statement.attributes
    )
    if setting.basis == "told":
        if head.status == "happened" and statement.tense == "past" and not looks_back:
            yield at(True, False, "model", 0.9, words)
    elif head.status in ("future", "uncertain") and not (
        statement.is_stamped and statement.is_main and setting.basis == "stamp"
    ):
        if head.status == "future":
            yield at(True, False, "inferred", 0.6, words)
    elif setting.basis == "written":
        is_now = statement.tense == "present" and _is_speaker(statement)
        if is_now:
            yield at(True, True, "inferred", 0.6, words)
        elif head.status == "happened" and statement.tense in ("past", "pluperfect", "perfect"):
            yield at(False, True, "model", 0.7, words)
    elif looks_back:
        yield at(False, True, "inferred", 0.6, words)
    elif setting.basis == "stamp" and setting.time.relation == "throughout":
        yield from claims_of(head, setting.time, "inferred", "context", 0.95)
    else:
        yield at(True, True, "inferred", 0.95 if setting.basis == "stamp" else 0.85, words)


def _is_speaker(statement: Statement) -> bool:
    """ "We offer", "I am turning it down": it happens as it is written."""
    words, verb = statement.parse.words, statement.clause.verb
    if verb is None or not verb.first or not statement.is_main:
        return False
    acts = (
        stem(statement.head.span.text) not in lexicon.STATIVE_VERBS and not statement.head.is_noun
    )
    return acts and words[verb.first - 1].lower in ("i", "we")
