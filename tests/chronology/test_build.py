import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from chronology.marked_timelines import analysis_of, event, in_order, timeline_of, unordered
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.datasets.marked import read_marked
from closeread.evaluation.order_metrics import OrderScore, score_order
from closeread.temporal.derive import relations

THREE = "It [rose]. It [shook]. It [fell]."


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("At 09:15 the gateway [restarted], which helped.", "the gateway restarted"),
        ("- 09:15 She [restarts] the gateway.", "She restarts the gateway"),
        ("He fell but never [lost] consciousness.", "never lost consciousness"),
        ("> The night shift\n> [packed] it on Monday.", "The night shift packed it"),
        ("The standby did not [take] over, because of a bug.", "The standby did not take over"),
        ("She [logged] in at 10:00.", "She logged in"),
        ("She [left] on Monday.", "She left"),
        ("It [ran] over the weekend.", "It ran over the weekend"),
        ("I [found] that the room was warm.", "I found that the room was warm"),
        ("| **[Rolled] back** `api` |", "Rolled back api"),
        (
            "It [bought] its much smaller rival Datavane.",
            "It bought its much smaller rival Datavane",
        ),
        ("2. The jury [retired].", "The jury retired"),
        (
            "He fell and never in all his many long working years [complained].",
            "never … his many long working years complained",
        ),
    ],
)
def test_phrases(text, phrase):
    assert timeline_of(text).events[0].phrase == phrase


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("He never [lost] consciousness.", "negated"),
        ("The job was not\n[copied].", "negated"),
        ("It didn’t actually [restart].", "negated"),
        ("No files were [lost].", "negated"),
        ("Nobody was [injured].", "negated"),
        ("He left without [speaking].", "negated"),
        ("There was no [bleeding].", "negated"),
        ("The alarm failed to [ring].", "negated"),
        ("They did not [reach] the village until Saturday.", "happened"),
        ("She not only [won] but set a record.", "happened"),
        ("It should not have [happened].", "happened"),
        ("He did not wait and [left].", "happened"),
        ("No fewer than ten were [hurt].", "happened"),
        ("He denied chest [pain].", "negated"),
        ("He had no fever or [cough].", "negated"),
        ("He denies nausea, [vomiting] or diarrhoea.", "negated"),
        ("Negative for [fracture].", "negated"),
        ("No leaks [found].", "negated"),
        ("It went without [incident].", "negated"),
        ("He denied the [attack].", "happened"),
        ("He denied [reports] of a sale.", "happened"),
        ("He had no fever or rash and [went] home.", "happened"),
        ("A man with no licence [crashed].", "happened"),
        ("It will [rain|future].", "future"),
    ],
)
def test_a_plain_negation_overrules_the_model(text, status):
    assert timeline_of(text).events[0].status == status


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("He [ordered] an [inquiry].", "an inquiry"),
        ("He never [had] a [fit].", "never had a fit"),
        ("It [grew]. The [release] [leaked] connections.", "The release"),
        ("He [developed] acute [delirium] at home.", "acute delirium"),
        ("He [denied] chest [pain].", "denied chest pain"),
        ("It [ended]. [Talks] [resumed].", "Talks"),
        ("They [threatened] to [manage] it.", "to manage it"),
    ],
)
def test_the_second_event_of_a_clause_has_a_phrase_of_its_own(text, phrase):
    assert timeline_of(text).events[1].phrase == phrase


def test_the_weakest_verdict_of_a_cycle_gives_way():
    verdicts = [("rose", "before", "shook", 0.8), ("shook", "before", "fell", 0.95)]
    timeline = timeline_of(THREE, [*verdicts, ("fell", "before", "rose", 0.9)])
    assert [e.text for e in timeline.events] == ["shook", "fell", "rose"]
    assert [(e.score, e.basis) for e in timeline.before] == [(0.95, "model"), (0.9, "model")]


def test_a_doubtful_pair_stays_unordered():
    assert unordered(timeline_of(THREE, [("rose", "before", "fell", 0.4)]), "rose", "fell")


def test_stated_times_outrank_the_model_directly_and_through_a_chain():
    verdicts = [("rose", "before", "fell", 1.0), ("rose", "before", "shook", 1.0)]
    timeline = timeline_of(
        "It [rose] at 11:00. It [shook]. It [fell] at 10:00.",
        [*verdicts, ("shook", "before", "fell", 0.99)],
    )
    assert in_order(timeline, "fell rose shook")
    assert [edge.basis for edge in timeline.before] == ["model", "stated_times"]


def test_an_overlap_is_kept_unless_the_graph_orders_the_pair():
    overlap = ("rose", "during", "fell", 0.9)
    assert [(o.a, o.b, o.score) for o in timeline_of(THREE, [overlap]).overlaps] == [(0, 2, 0.9)]
    chain = [("fell", "before", "shook", 0.95), ("shook", "before", "rose", 0.95)]
    assert timeline_of(THREE, [overlap, *chain]).overlaps == []


def test_an_unlikely_event_is_left_out_and_ids_close_up():
    analysis = analysis_of(THREE, [("fell", "before", "rose", 0.9)])
    timeline = build_timeline(replace(analysis, scores=np.array([0.9, 0.01, 0.9], np.float32)))
    assert [(e.id, e.text) for e in timeline.events] == [(1, "fell"), (0, "rose")]


def test_a_text_without_events():
    assert timeline_of("Monday, 3 May 2021").to_dict()["events"] == []


def test_a_long_log_needs_one_edge_a_line():
    lines = [f"2024-03-14 {n // 60:02}:{n % 60:02} It [failed]" for n in reversed(range(300))]
    timeline = timeline_of("\n".join(lines))
    assert [(e.earlier, e.later) for e in timeline.before] == [(n + 1, n) for n in range(299)]


def test_crowded_days_are_linked_sparsely_and_say_so():
    timeline = timeline_of("It [fell] on 3 May. It [rose] on 4 May. " * 100)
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
    assert total.wrong <= 0.02 * total.right
