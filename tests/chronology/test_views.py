"""The pinned view: event words, and the edges between them."""

import json
from pathlib import Path

import pytest
from chronology.marked_timelines import (
    chronology_of,
    entry,
    event,
    in_order,
    timeline_of,
    unordered,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.chronology.chronology import Verdict
from closeread.chronology.event_table import timeline_csv
from closeread.datasets.marked import read_marked
from closeread.evaluation.order_metrics import OrderScore, score_order
from closeread.temporal.derive import relations

THREE = "A [rise].\n\nA [shake].\n\nA [fall]."


def test_the_weakest_verdict_of_a_cycle_gives_way():
    verdicts = [("rise", "before", "shake", 0.8), ("shake", "before", "fall", 0.95)]
    timeline = timeline_of(THREE, [*verdicts, ("fall", "before", "rise", 0.9)])
    assert [e.text for e in timeline.events] == ["shake", "fall", "rise"]
    assert [(e.score, e.basis) for e in timeline.before] == [(0.95, "model"), (0.9, "model")]


def test_neither_a_doubtful_verdict_nor_the_order_of_telling_makes_an_edge():
    timeline = timeline_of("It [rose]. It [fell].", [("rose", "before", "fell", 0.4)])
    assert unordered(timeline, "rose", "fell")


def test_a_verdict_that_is_likelier_than_not_makes_an_edge_with_its_own_score():
    verdicts = [("fall", "before", "rise", 0.55)]
    assert [edge.score for edge in timeline_of(THREE, verdicts).before] == [0.55]


@pytest.mark.parametrize(("claimed", "shown"), [(0.55, 0.7), (0.8, 0.8), (0.99, 0.95)])
def test_the_score_of_which_entry_starts_first_is_clamped(claimed, shown):
    chronology = chronology_of(THREE, [("fall", "before", "rise", claimed)])
    rise, fall = (chronology.event(entry(chronology, word)) for word in ("rise", "fall"))
    assert chronology.relations(rise)[fall] == Verdict("before", shown)


def test_stated_times_outrank_the_model_directly_and_through_a_chain():
    verdicts = [("rose", "before", "fell", 1.0), ("rose", "before", "shook", 1.0)]
    timeline = timeline_of(
        "It [rose] at 11:00. It [shook]. It [fell] at 10:00.",
        [*verdicts, ("shook", "before", "fell", 0.99)],
    )
    assert in_order(timeline, "fell rose shook")
    assert [edge.basis for edge in timeline.before] == ["model", "stated_times"]


def test_an_overlap_is_kept_unless_the_graph_orders_the_pair():
    overlap = ("rise", "during", "fall", 0.9)
    assert [(o.a, o.b, o.score) for o in timeline_of(THREE, [overlap]).overlaps] == [(0, 2, 0.9)]
    chain = [("fall", "before", "shake", 0.95), ("shake", "before", "rise", 0.95)]
    assert timeline_of(THREE, [overlap, *chain]).overlaps == []


def test_the_csv_has_a_row_for_each_event_and_names_sources_only_where_there_are_several():
    one = timeline_csv(timeline_of("It [fell] on 3 May 2021. =SUM(A1) [rose].")).splitlines()
    assert len(one) == 3
    assert "2021-05-03T00:00:00" in one[1]
    assert ",=SUM" not in one[2]
    two = timeline_csv(timeline_of({"a.txt": "It [fell].", "b.txt": "We [left]."})).splitlines()
    assert two[0] == one[0] + ",source"
    assert [line.rpartition(",")[2] for line in two[1:]] == ["a.txt", "b.txt"]


def test_a_text_without_events():
    assert timeline_of("Monday, 3 May 2021").to_dict()["events"] == []


def test_a_long_log_needs_one_edge_a_line():
    lines = [f"2024-03-14 {n // 60:02}:{n % 60:02} It [failed]" for n in reversed(range(300))]
    timeline = timeline_of("\n".join(lines))
    assert [(e.earlier, e.later) for e in timeline.before] == [(n + 1, n) for n in range(299)]


def test_crowded_days_are_linked_sparsely_and_say_so():
    timeline = timeline_of(
        "".join(f"Pump P{n} [fell] on 3 May. Pump P{n} [rose] on 4 May. " for n in range(100))
    )
    assert len(timeline.before) == 100 * 32
    assert "32" in timeline.warnings[0]
    assert event(timeline, "rose").time.text == "4 May"


_PIECES = """[fell] [rise|future] [runs|ongoing] on at from to until since and , . ( ) - > # \n \n\n
    03/04/2024 31/02/2024 0000-01-01 9999-12-31 29 February 2023 May Monday last next 23:59 24:00
    9pm midnight UTC ET Europe/Nowhere +14:00 yesterday night 9999 years days ago later the 31st
    day 3 week wrote: Date: late 1990s summer ٣ İ ſept"""


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from(_PIECES.split(" ")), max_size=30),
    st.sampled_from([None, "2024-02-29", "0001-01-01", "9999-12-30"]),
)
def test_any_jumble_of_times_gives_a_sound_timeline(pieces, date):
    timeline = timeline_of(" ".join(pieces), date=date)
    json.dumps(timeline.to_dict())
    row = {e.id: index for index, e in enumerate(timeline.events)}
    assert all(row[edge.earlier] < row[edge.later] for edge in timeline.before)
    for time in (e.time for e in timeline.events if e.time):
        assert timeline.document[time.start : time.end] == time.text
        assert not (time.earliest and time.latest) or time.earliest <= time.latest
    for quote in (quote for one in timeline.entries for quote in one.mentions):
        assert timeline.document[quote.start : quote.end] == quote.text
    assert sorted(number for one in timeline.entries for number in one.events) == sorted(row)


def test_stated_times_alone_seldom_reverse_the_marked_documents():
    total = OrderScore()
    for path in (Path(__file__).parents[2] / "data" / "development").glob("*.txt"):
        for passage in read_marked(path.read_text(encoding="utf-8"), path.name):
            text, marked = passage.text, passage.marked
            for e in reversed(marked):
                text = f"{text[: e.span.start]}[{e.span.text}|{e.status}]{text[e.span.end :]}"
            gold = [
                (a.span, b.span) for a in marked for b in marked if relations(a, b) == {"before"}
            ]
            total += score_order(timeline_of(text), gold)
    assert total.right > 200
    assert total.wrong <= 0.05 * total.right
