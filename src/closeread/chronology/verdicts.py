"""Claims from the network's verdicts on pairs of events."""

from collections.abc import Sequence

import numpy as np

from closeread.chronology.claims import Order, end, start
from closeread.chronology.mentions import Mention
from closeread.temporal.analysis import Analysis

ORDER_THRESHOLD = 0.5  # likelier than the reverse and overlap together
_OVERLAP_THRESHOLD = 0.6
# On real documents the network is to be trusted with dates only within a sentence.
FIRM_VERDICT = 0.9


def model_claims(
    mentions: Sequence[Mention], analysis: Analysis
) -> tuple[list[Order], list[tuple[Mention, Mention, float]]]:
    """The network's verdicts on the pairs that shared a window: orders, and overlaps."""
    by_start = {mention.span.start: mention for mention in mentions}
    named = [by_start.get(span.start) for span in analysis.events]
    known = np.array([mention is not None for mention in named], bool)
    pairs = analysis.pairs.reshape(-1, 2)
    both = known[pairs].all(axis=1)
    pairs, order = pairs[both], analysis.order.reshape(-1, 3)[both]
    found = [mention for mention in named if mention]
    pairs = (np.cumsum(known) - 1)[pairs]
    scores = order[:, :2].max(axis=1)
    directed = np.where(order[:, :1] >= order[:, 1:2], pairs, pairs[:, ::-1])
    ordered, overlapping = scores >= ORDER_THRESHOLD, order[:, 2] >= _OVERLAP_THRESHOLD
    starts, ends = [start(one) for one in found], [end(one) for one in found]
    orders = [
        Order(
            earlier=ends[a],
            later=starts[b],
            source="model",
            score=round(score, 3),
            firm=score >= FIRM_VERDICT and found[a].sentence is found[b].sentence,
        )
        for (a, b), score in zip(directed[ordered].tolist(), scores[ordered].tolist(), strict=True)
    ]
    overlaps = [
        (found[a], found[b], round(score, 3))
        for (a, b), score in zip(
            pairs[overlapping].tolist(), order[overlapping, 2].tolist(), strict=True
        )
    ]
    return orders, overlaps
