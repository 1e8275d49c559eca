"""Whatever the network says, the output keeps to the stated times."""

from datetime import datetime, timedelta
from itertools import combinations

from chronology.marked_timelines import chronology_of, entry, timeline_of
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.chronology.claims import Order
from closeread.chronology.graph import reachable

WORDS = ["failed", "called", "sailed", "burned", "voted", "landed", "signed", "cracked"]
START = datetime(2021, 5, 3)


@st.composite
def stories(draw):
    """A marked text, the bounds that it states by word, and verdicts drawn at random."""
    words = draw(st.permutations(WORDS))[: draw(st.integers(2, len(WORDS)))]
    text, stated = "", {}
    for word in words:
        moment = START + timedelta(hours=draw(st.integers(0, 96)))
        form = draw(st.sampled_from(["", "day", "minute", "stretch"]))
        said = f" on {moment.day} May 2021" if form else ""
        if form == "day":
            stated[word] = f"{moment:%Y-%m-%d}T00:00:00", f"{moment:%Y-%m-%d}T23:59:59"
        elif form:
            said += (
                f" at {moment:%H:%M}"
                if form == "minute"
                else f" from {moment:%H}:00 to {moment:%H}:40"
            )
            stated[word] = moment.isoformat(), f"{moment:%Y-%m-%dT%H:%M}:59"
        lead = draw(st.sampled_from(["They", "Then they"]))
        text += f"{lead} [{word}]{said}." + draw(st.sampled_from([" ", "\n\n"]))
    pairs = draw(st.lists(st.sampled_from(list(combinations(words, 2))), unique=True))
    verdicts = [
        (a, "before", b, draw(st.floats(0.5, 1)))
        for pair in pairs
        for a, b in [draw(st.permutations(pair))]
    ]
    return text, stated, verdicts


@settings(max_examples=200)
@given(stories())
def test_no_output_contradicts_a_stated_time(story):
    text, stated, verdicts = story
    timeline = timeline_of(text, verdicts)
    for word, bounds in stated.items():
        begins = entry(timeline, word).begins
        assert (begins.earliest, begins.latest) == bounds
    dated = [one.begins for one in timeline.entries if one.begins]
    for above, below in combinations(dated, 2):
        assert (above.earliest or "") <= (below.latest or "9")
    for bounds in dated + [one.ends for one in timeline.entries if one.ends]:
        assert (bounds.earliest or "") <= (bounds.latest or "9")
    words = {one.id: one.text for one in timeline.events}
    for number, word in words.items():
        for later in reachable(timeline.before, {number: 1}, forward=True):
            if word in stated and words[later] in stated:
                assert stated[word][0] <= stated[words[later]][1]


@settings(max_examples=60)
@given(stories(), stories(), st.sampled_from(["a.txt", "z.txt"]))
def test_entries_survive_adding_an_unrelated_document(story, other, name):
    alone = timeline_of({"m.txt": story[0]}).entries
    both = timeline_of({"m.txt": story[0], name: other[0].replace("2021", "1987")}).entries
    own = [one for one in both if one.mentions[0].source == "m.txt"]
    assert {(one.id, one.text, one.key, one.when) for one in own} == {
        (one.id, one.text, one.key, one.when) for one in alone
    }
    assert len({one.id for one in both}) == len(both)


def test_a_rejected_claim_is_kept_with_its_reason():
    text = "It [rose] at 11:00 on 3 May 2021.\n\nIt [fell] at 10:00 on 3 May 2021."
    rejected = chronology_of(text, [("rose", "before", "fell", 0.7)]).rejected
    (verdict,) = (
        one for one in rejected if isinstance(one.claim, Order) and not one.claim.evidence
    )
    assert verdict.reason == "the dates say otherwise"
    assert "11:00" in verdict.against.evidence


def test_a_long_event_within_a_short_one_does_not_hang():
    text = (
        "The [call] [began] at 09:00 on 3 May 2021 and [lasted] five minutes. "
        "During the [call] the pump [ran] for three hours before the [call] [ended]."
    )
    assert entry(timeline_of(text), "began").begins.earliest == "2021-05-03T09:00:00"
