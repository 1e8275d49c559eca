"""Which day a bare time of day falls on, and when that is in doubt."""

import re
from importlib.resources import files

import pytest
from chronology.marked_timelines import event, in_order, timeline_of

OPENING = "Thursday, 14 March 2024\n\nThe site [failed] at 09:20. "


def last_time(marked):
    return max(timeline_of(marked).events, key=lambda e: e.id).time


@pytest.mark.parametrize(
    "aside",
    [
        "Bo had [warned] us on Tuesday.",
        "On Tuesday Bo had [warned] us at 17:00.",
        "He had [left] at 23:00.",
        "It [hung] because Bo [changed] it on Tuesday.",
        "It [hung] after a seal [broke] on 2 March at 10:00.",
        "The key, which [expired] on Monday, was [renewed].",
        "We [changed] it last week.",
        "We will [meet|future] on Friday at 14:00.",
        "Two days earlier a light [flashed].",
        "It has been [failing|ongoing] since Monday.",
    ],
)
def test_an_aside_leaves_the_day_alone(aside):
    time = last_time(f"{OPENING}{aside} Ana [called] at 13:30.")
    assert (time.earliest, time.ambiguous) == ("2024-03-14T13:30:00", False)


@pytest.mark.parametrize(
    ("text", "earliest"),
    [
        ("On Monday the vendor [shipped] it. We [ran] it at 10:00.", "03-11T10:00"),
        ("The vendor [shipped] it on Monday. We [ran] it at 15:00.", "03-11T15:00"),
        ("It was [serviced] on Monday. We [called] at 09:25.", "03-14T09:25"),
        ("After we [landed] on Tuesday, we [ate] at 19:00.", "03-12T19:00"),
        ("Police [said] that it [sank] on 9 March. We [dived] at 15:00.", "03-09T15:00"),
        ("Bo had [come] on Tuesday. He had [left] at 17:00.", "03-12T17:00"),
        ("Bo had [come] on Tuesday and [left] at 17:00.", "03-12T17:00"),
        ("Two days earlier, Bo [left] at 17:00.", "03-12T17:00"),
        ("We will [meet|future] on Friday. We will [eat|future] at 13:00.", "03-15T13:00"),
        ("The key, which [expired] on Monday, was [renewed] at 10:00.", "03-14T10:00"),
        ("A flag that we [added] on Friday [blocked] it at 10:00.", "03-14T10:00"),
        ("Bo had [warned] us on Tuesday. That evening we [fixed] it.", "03-14T17:00"),
        ("Bo had [warned] us on Monday. The next day he had [left].", "03-12T00:00"),
        ("It did not [recover] until 10:00.", "03-14T10:00"),
    ],
)
def test_when_the_day_moves_and_what_stays_within_an_aside(text, earliest):
    assert last_time(OPENING + text).earliest == f"2024-{earliest}:00"


@pytest.mark.parametrize(
    "text",
    [
        "On Monday it [hung].\n\nWe [called] at 15:00.",
        "We [paid] yesterday at 16:00. The bank [confirmed] at 08:30.",
    ],
)
def test_a_time_that_fits_two_days_is_ambiguous(text):
    assert last_time(OPENING + text).ambiguous


def test_the_sample_note_keeps_to_its_one_day():
    text = (files("closeread") / "samples" / "outage.txt").read_text(encoding="utf-8")
    order = "disabled deployed ran began reported paged recovered"
    timeline = timeline_of(re.sub(rf"\b(started|{order.replace(' ', '|')})\b", r"[\1]", text))
    assert in_order(timeline, order)
    assert event(timeline, "started").time.earliest.startswith("2024-03-14")
    assert not any(e.time.ambiguous for e in timeline.events if e.time)


def test_a_plan_does_not_date_the_planning_beside_it():
    assert last_time("Next week we will [add|future] it, and we [plan|ongoing] more.") is None


def test_unsettled_dates_are_ordered_where_both_readings_agree():
    timeline = timeline_of("It [fell] on 10/04/2024. It [rose] on 09/04/2024.")
    assert in_order(timeline, "rose fell")


def test_a_weekday_is_checked_against_the_documents_year():
    (conflict,) = timeline_of(OPENING + "We [met] on Tuesday 13 March.").conflicts
    assert conflict.reason == '"Tuesday 13 March" is a Wednesday, not a Tuesday'
