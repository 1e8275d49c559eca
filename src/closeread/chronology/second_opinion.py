"""The link heads' second opinion on which entries are key."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from closeread.arrays import Floats
from closeread.chronology.grouping import Group
from closeread.temporal.analysis import affinity

# Chosen on the development cases: the key head's weight, and the log odds of one event.
_WEIGHT, _RETOLD = 0.5, -1.0


def reconsidered(listed: Sequence[Group], margins: Mapping[Group, float]) -> set[Group]:
    """The key groups: those `listed`, and those whose cues' margin holds with the key head's."""
    key, rising = list(listed), {}
    for group, margin in margins.items():
        odds = max((one.linked.key for one in group.covered if one.linked), default=0)
        if (both := margin + _WEIGHT * odds) >= 0:
            if margin >= 0:
                key.append(group)
            else:
                rising[group] = both
    vectors: dict[str, list[Floats]] = defaultdict(list)
    for group in key:
        vectors[_source(group)] += _identities(group)
    shown = defaultdict(list, {name: [np.array(some)] for name, some in vectors.items() if some})
    # The key head likes every telling of an event, so one that is shown already adds no row.
    for group in sorted(rising, key=rising.__getitem__, reverse=True):
        own, others = np.array(_identities(group)), shown[_source(group)]
        if all(affinity(own, other).max() < _RETOLD for other in others):
            key.append(group)
            others.append(own)
    return set(key)


def _source(group: Group) -> str:
    return group.passages[0].mention.document.source


def _identities(group: Group) -> list[Floats]:
    return [one.linked.identity for one in group.covered if one.linked]
