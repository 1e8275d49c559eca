"""The events that times such as "POD 2" and "a week after the call" count from."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from closeread.chronology.claims import CountsFrom
from closeread.chronology.mentions import Statement
from closeread.english.paraphrases import kinds, root
from closeread.text.words import WORD
from closeread.timex.values import Origin


def origin_claims(
    statements: Sequence[Statement], origins: Iterable[Origin]
) -> Iterator[CountsFrom]:
    """The event that each axis counts from: the nearest that its words name, or the last told."""
    mentions = sorted(
        (one for s in statements for one in s.mentions), key=lambda one: one.span.start
    )
    starts = [one.span.start for one in mentions]
    for origin in origins:
        here = bisect_left(starts, origin.at)
        nearby = [*reversed(mentions[max(0, here - 300) : here]), *mentions[here : here + 300]]
        nearby = [
            one
            for one in nearby
            if one.status in ("happened", "ongoing")
            and one.statement
            and not _counts_from(one.statement, origin)
        ]
        if origin.words:
            roots = {root(word) for word in WORD.findall(origin.words)}
            alike = {kind for one in roots for kind in kinds(one)}
            named = [one for one in nearby if root(one.span.text) in roots]
            named += [one for one in nearby if kinds(root(one.span.text)) & alike]
        else:
            named = [
                one
                for one in nearby
                if one.span.start < origin.at
                and one.statement
                and one is one.statement.head
                and one.statement.is_main
            ]
        if named:
            yield CountsFrom(origin=origin, mention=named[0], source="inferred", score=0.85)


def _counts_from(statement: Statement, origin: Origin) -> bool:
    return any(time.period and time.period.axis == origin for time in statement.times)
