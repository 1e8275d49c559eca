"""What the network finds in a document before any question is asked."""

from dataclasses import dataclass
from typing import Any

from closeread.arrays import Floats, Ints
from closeread.text.spans import Span

_AFFINITY_SCALE, _AFFINITY_OFFSET = 0.125, -4.0


def affinity(vectors: Any, others: Any) -> Any:
    """[vectors, others]: the log odds that two of the link heads' vectors are of one event."""
    return vectors @ others.swapaxes(-1, -2) * _AFFINITY_SCALE + _AFFINITY_OFFSET


@dataclass(frozen=True, kw_only=True)
class Analysis:
    text: str
    sentences: list[Span]
    events: list[Span]  # every word that may be an event, in the order of the text
    scores: Floats  # [events]: the probability that it is one
    statuses: Floats  # [events, STATUSES]: probabilities
    pairs: Ints  # [pairs, 2]: i < j, each pair of events that share a window, once
    order: Floats  # [pairs, 3]: the probability that i is before, after or during j
    # From the link heads, where the model has them.
    keys: Floats | None = None  # [events]: the log odds that a chronology should show it
    identities: Floats | None = None  # [events, size]: for `affinity`
    time_words: Ints | None = None  # [events, few]: the offsets of words that may date it
    time_scores: Floats | None = None  # [events, few]: the probability of each
