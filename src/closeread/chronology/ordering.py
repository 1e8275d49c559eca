"""Claims of order: from connectives, and from the order of telling."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from closeread.chronology.claims import At, Claim, Order, Point, Source, end, start
from closeread.chronology.mentions import TIMELINE_ROWS, Mention, Statement
from closeread.chronology.sequence import steps
from closeread.chronology.verdicts import FIRM_VERDICT
from closeread.english import lexicon
from closeread.english.paraphrases import root
from closeread.english.phrases import noun_phrase
from closeread.text.patterns import lazy_regex
from closeread.text.words import stem
from closeread.timex.values import DAY, MINUTE

TELLING = "the order in which they are told"
_TOLD_IN_ONE_PARAGRAPH, _TOLD_APART = 0.95, 0.9
_EARLIER = lexicon.words("after following once since")
_LATER = lexicon.words("before prior whereupon")
_AROUND = lexicon.words("during throughout while whilst")
_SEQUEL = lazy_regex(
    r"(?:then|after\s+(?:that|this)|afterwards|subsequently|later|thereafter|next,|finally|eventually)\b",
    re.IGNORECASE,
)
_NOT_NEXT = lazy_regex(
    r"(?:previously|earlier|before|prior|meanwhile|while|during|throughout|in the meantime"
    r"|initially|originally|at first)\b",
    re.IGNORECASE,
)


def _order(earlier: Point, later: Point, source: Source, score: float, evidence: str) -> Order:
    return Order(earlier=earlier, later=later, source=source, score=score, evidence=evidence)


def _linked(link: str, event: Mention, other: Mention) -> Iterator[Order]:
    """What "`event` <link> `other`" says."""
    if link in _EARLIER:
        point = start(other) if link == "since" else end(other)
        yield _order(point, start(event), "inferred", 0.8, link)
    elif link in _LATER:
        yield _order(end(event), start(other), "inferred", 0.8, link)
    elif link in ("until", "till"):
        yield _order(start(event), start(other), "inferred", 0.8, link)
    elif link in _AROUND:
        yield _order(start(other), start(event), "inferred", 0.8, link)
        yield _order(start(event), end(other), "inferred", 0.8, link)
    elif link == "when":
        first, second = sorted((event, other), key=lambda one: one.span.start)
        yield _order(start(first), start(second), "inferred", 0.7, link)
    elif link == "because":
        yield _order(start(other), start(event), "inferred", 0.7, link)


def connective_claims(statements: Sequence[Statement]) -> Iterator[Order]:
    for number, statement in enumerate(statements):
        head, words = statement.head, statement.parse.words
        if statement.parent and statement.clause.role == "adverbial":
            link = (statement.sibling or statement).clause.link
            hosts = [
                statement.parent,
                *_coordinated(statement.parent, statements[number + 1 : number + 5]),
            ]
            for host in hosts:
                # What was not done before something has its place before it.
                is_placed = host.head.status != "negated" or link == "before"
                if is_placed and head.status != "negated":
                    yield from _linked(link, host.head, head)
        for mention in statement.mentions:
            if mention.is_noun and mention is not head and head.status != "negated":
                first = noun_phrase(words, mention.word).start
                before = [word.lower for word in words[max(0, first - 2) : first]]
                link = "prior" if before == ["prior", "to"] else before[-1] if before else ""
                yield from _linked(link, head, mention)
                if mention.word < head.word:  # "During the outage, we did this and they did that"
                    for other in _coordinated(statement, statements[number + 1 : number + 4]):
                        yield from _linked(link, other.head, mention)
    yield from _ending_claims(statements)


def aftermath_claims(statements: Sequence[Statement], orders: Sequence[Order]) -> Iterator[Order]:
    """Where the text never says when a long event ended, the rest of its day may lie within it.

    So what comes "after" it is listed below that day's last timed event. It is only a guess.
    """
    long = {root(one.later.mention.span.text) for one in orders if one.later.is_end}
    last_of_day: dict[tuple[object, int], tuple[int, Mention]] = {}
    days: dict[str, tuple[object, int]] = {}
    for statement in statements:
        for time in statement.times if statement.head.status == "happened" else ():
            nouns = {root(one.span.text) for one in statement.mentions if one.is_noun}
            if (
                time.until
                or time.relation == "until"
                or stem(statement.head.span.text) in lexicon.ENDING_VERBS
            ):
                long -= nouns
            elif (period := time.period) and period.end - period.start <= MINUTE:
                day = period.axis, period.start // DAY
                days.update(dict.fromkeys(nouns - days.keys(), day))
                if period.start >= last_of_day.get(day, (period.start,))[0]:
                    last_of_day[day] = period.start, statement.head
    for order in orders:
        word = root(order.earlier.mention.span.text)
        if order.earlier.is_end and order.earlier.mention.is_noun and word in long and word in days:
            last = last_of_day[days[word]][1]
            yield replace(_order(start(last), order.later, "inferred", 0.6, TELLING), firm=False)


def _coordinated(statement: Statement, following: Sequence[Statement]) -> Iterator[Statement]:
    for other in following:
        if other.sibling is statement and other.clause.link == "and":
            yield (statement := other)


def _ending_claims(statements: Sequence[Statement]) -> Iterator[Order]:
    """ "The strike ended" is the end of the strike."""
    ended: list[tuple[Mention, Mention]] = []
    for statement in statements:
        head = statement.head
        if stem(head.span.text) in lexicon.ENDING_VERBS and head.status != "negated":
            ended += [
                (one, head) for one in statement.mentions if one.is_noun and one.word < head.word
            ][:1]
    for event, ending in ended:
        yield _order(start(ending), end(event), "inferred", 0.75, ending.span.text)
        yield _order(end(event), end(ending), "inferred", 0.75, ending.span.text)


def telling_claims(statements: Sequence[Statement], verdicts: Iterable[Order]) -> Iterator[Order]:
    """A story is mostly told in order, and a list under "Timeline" always is.

    News often is not, so prose gives way where the network's `verdicts` are sure of the reverse.
    """

    sure = {
        (one.later.mention, one.earlier.mention) for one in verdicts if one.score >= FIRM_VERDICT
    }
    told = [one for one in statements if _moves_the_story(one)]
    flashbacks = _flashbacks(told)
    # Beside a timeline, prose sums up and explains, in any order.
    has_timeline = sum(one.opens_entry for one in statements) >= TIMELINE_ROWS
    yield from _earlier_claims(statements)
    for previous, statement in pairwise(told):
        head = statement.head
        earlier, later = start(previous.head), start(head)
        is_same_sentence = previous.head.sentence is head.sentence
        opening = (
            ""
            if is_same_sentence
            else head.document.prose[head.sentence.start : head.sentence.start + 30]
        )
        if _NOT_NEXT.match(opening):
            continue
        if sequel := _SEQUEL.match(opening):
            yield _order(end(previous.head), later, "inferred", 0.75, sequel.group())
        elif (
            previous.topic == statement.topic == "timeline"
            or previous.block.kind == statement.block.kind == "log"
        ):
            yield _order(earlier, later, "inferred", 0.7, TELLING)
        elif (previous.head, head) in sure:
            continue
        elif statement.block is previous.block:
            order = _order(earlier, later, "model", _TOLD_IN_ONE_PARAGRAPH, TELLING)
            yield replace(order, firm=not has_timeline or statement.is_stamped)
        elif previous.section == statement.section and statement.block.start not in flashbacks:
            order = _order(earlier, later, "model", _TOLD_APART, TELLING)
            yield replace(order, firm=not has_timeline)


def _earlier_claims(statements: Sequence[Statement]) -> Iterator[Order]:
    """What "had" happened lies before the event last told in its paragraph."""
    last = None
    for statement in statements:
        head = statement.head
        if statement.looks_back and head.status in ("happened", "negated"):
            if statement.sibling and not statement.times:
                yield _order(start(statement.sibling.head), start(head), "model", 0.85, TELLING)
            if last and last.block is statement.block:
                yield _order(start(head), start(last.head), "model", 0.85, TELLING)
        elif _moves_the_story(statement):
            last = statement


def _flashbacks(told: Sequence[Statement]) -> set[int]:
    """The starts of the paragraphs whose first date lies before the one last told."""
    found, last, seen = set(), None, set()
    for statement in told:
        for time in statement.times[:1]:
            period, block = time.period, statement.block.start
            if (
                period
                and last
                and block not in seen
                and period.axis == last.axis
                and period.end <= last.start
            ):
                found.add(block)
            last = period or last
            seen.add(block)
    return found


def _moves_the_story(statement: Statement) -> bool:
    if not statement.is_main or statement.block.kind == "heading":
        return False
    if statement.head.status not in ("happened", "negated"):
        return False
    if statement.is_stamped or statement.topic == "timeline":
        return True
    return statement.tense == "past" and (bool(statement.times) or not statement.looks_back)


def reading_claims(dates: Iterable[Claim]) -> Iterator[Order]:
    """03/04 precedes 09/04 whichever number is the month, though their bounds overlap."""
    unsettled = [
        (at.point, at.time.readings)
        for at in dates
        if isinstance(at, At)
        and at.time
        and at.time.readings
        and at.dated_by != "bounded"
        and not at.point.is_end
    ]
    for way in (0, 1):
        spans = [(readings[way].start, readings[way].end - 1) for _, readings in unsettled]
        for a, b in steps(spans)[0]:
            (earlier, ours), (later, theirs) = unsettled[a], unsettled[b]
            if ours[1 - way].end <= theirs[1 - way].start:
                yield _order(earlier, later, "inferred", 0.9, "either reading of their dates")
