"""Undated events that the wording puts next to a dated one, where a weak verdict leaves them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from closeread.chronology.claims import At, Claim, Order
from closeread.chronology.mentions import Mention, Statement
from closeread.chronology.solver import dates_it
from closeread.chronology.verdicts import FIRM_VERDICT


def without_drift(
    verdicts: Sequence[Order],
    statements: Sequence[Statement],
    connectives: Sequence[Order],
    dates: Sequence[Claim],
) -> list[Order]:
    """In "it recovered at 10:05, after the rollback", the rollback is just before 10:05."""
    dated = {one.point.mention for one in dates if isinstance(one, At) and dates_it(one)}
    pairs = [(one.earlier.mention, one.later.mention) for one in connectives]
    just_before = {first for first, second in pairs if second in dated} - dated
    just_after = {second for first, second in pairs if first in dated} - dated
    just_after.update(_in_flashbacks(statements, dated))
    return [
        one
        for one in verdicts
        if one.score >= FIRM_VERDICT
        or one.earlier.mention.sentence is one.later.mention.sentence
        or not (one.earlier.mention in just_before or one.later.mention in just_after)
    ]


def _in_flashbacks(statements: Sequence[Statement], dated: set[Mention]) -> Iterator[Mention]:
    """A paragraph that opens "She had moved in 2019. She found work" goes on from 2019."""
    for _, paragraph in groupby(statements, lambda one: one.block.start):
        sentences = (list(some) for _, some in groupby(paragraph, lambda one: id(one.parse)))
        for opening, following in list(pairwise(sentences))[:1]:
            looks_back = all(one.looks_back and one.head in dated for one in opening)
            if looks_back and not any(one.times for one in following):
                yield from (mention for one in following for mention in one.mentions)
