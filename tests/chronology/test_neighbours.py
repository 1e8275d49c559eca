import pytest
from chronology.marked_timelines import timeline_of

SUMMARY = (
    "It [recovered] on 9 May 2024, after we [reverted] it.\n\nThe disk [filled] on 2 May 2024."
)
FLASHBACK = (
    "The pipe [burst] on 14 January 2024.\n\n# The house\n\n"
    "They had [moved] in May 2019. They [painted] the hall."
)


def told(marked, *verdicts):
    return [event.text for event in timeline_of(marked, verdicts).events]


def test_only_a_sure_verdict_moves_an_event_from_the_time_that_it_is_tied_to():
    weak, sure = (("reverted", "before", "filled", score) for score in (0.8, 0.95))
    assert told(SUMMARY, weak) == ["filled", "reverted", "recovered"]
    assert told(SUMMARY, sure) == ["reverted", "filled", "recovered"]


def test_only_a_sure_verdict_takes_an_event_out_of_its_flashback():
    weak, sure = (("burst", "before", "painted", score) for score in (0.8, 0.95))
    assert told(FLASHBACK, weak) == ["moved", "painted", "burst"]
    assert told(FLASHBACK, sure) == ["moved", "burst", "painted"]


@pytest.mark.parametrize(
    "marked",
    ["Before they [left], they did not [lock] it.", "They did not [lock] it before they [left]."],
)
def test_what_was_not_done_before_an_event_is_listed_before_it(marked):
    assert told(marked, ("left", "before", "lock", 0.7)) == ["lock", "left"]
