import math

import numpy as np
from chronology.marked_timelines import chronology_of

from closeread.chronology.mentions import Linked
from closeread.chronology.second_opinion import reconsidered

TEXT = "It [failed]. We [called]. They [left]."


def groups_of(*heard, marked=TEXT):
    """Each of `heard` is a key head's log odds, and the number of the event that is told."""
    groups = list(chronology_of(marked).groups.values())
    for group, (odds, event) in zip(groups, heard, strict=False):
        group.covered[0].linked = Linked(odds, 8 * np.eye(4, dtype=np.float32)[event])
    return groups


def test_without_link_heads_the_cues_decide():
    listed, likely, unlikely = groups_of()
    assert reconsidered([listed], {likely: 0, unlikely: -0.1}) == {listed, likely}


def test_the_key_head_overturns_a_close_call_either_way():
    close, clear, rising = groups_of((-2, 0), (-2, 1), (2, 2))
    assert reconsidered([], {close: 0.5, clear: 2, rising: -0.5}) == {clear, rising}


def test_the_key_head_hides_nothing_that_a_rule_lists():
    listed, in_a_short_note, _ = groups_of((-9, 0), (-9, 1))
    assert reconsidered([listed], {in_a_short_note: math.inf}) == {listed, in_a_short_note}


def test_a_retelling_does_not_rise():
    first, second, third = groups_of((2, 0), (3, 0), (2, 1))
    assert reconsidered([first], {second: -0.5, third: -0.5}) == {first, third}
    assert reconsidered([], {first: -0.5, second: -0.5}) == {second}


def test_another_document_keeps_nothing_from_rising():
    first, second = groups_of((2, 0), (2, 0), marked={"a": "It [failed].", "b": "We [called]."})
    assert reconsidered([first], {second: -0.5}) == {first, second}
