import csv
import io
import re

import pytest
from timeline.marked_timelines import timeline_of

from closeread.timeline.tables import timeline_csv, timeline_text

TEXT = "Checkout [recovered] at 10:11. The disk [filled] at 09:00. We never [paged] Ilse."


def test_the_table_gives_only_the_order_that_the_graph_has():
    table = timeline_text(timeline_of(TEXT, date="2024-03-14"), width=80, colour=False)
    assert table.splitlines()[:4] == [
        "#  when              event                                 after",
        "1  2024-03-14 09:00  The disk filled",
        "2  2024-03-14 10:11  Checkout recovered                    1",
        "3                    We never paged Ilse [did not happen]",
    ]


@pytest.mark.parametrize("width", [40, 60])
def test_lines_wrap_to_the_width_and_lose_nothing(width):
    table = timeline_text(timeline_of(TEXT, date="2024-03-14"), width=width, colour=False)
    assert max(map(len, table.splitlines())) <= width
    assert {"Ilse", "recovered", "10:11"} <= set(table.split())


def test_colour_changes_nothing_else():
    plain, painted = (timeline_text(timeline_of(TEXT), width=80, colour=c) for c in (False, True))
    assert plain != painted
    assert re.sub(r"\x1b\[\d+m", "", painted) == plain


def test_control_characters_do_not_reach_the_terminal():
    text = "It\x1bc\x07 [fell]\x9b\u202e at 10:00, after it\x08 [rose] at 11:00."
    table = timeline_text(timeline_of(text), width=80, colour=False)
    assert "Conflict" in table
    assert all(line.isprintable() for line in table.split("\n"))


def test_events_that_share_a_phrase_are_told_apart_and_overlaps_shown():
    timeline = timeline_of("They [started] [singing].", [("started", "during", "singing", 0.9)])
    row = timeline_text(timeline, width=80, colour=False).splitlines()[2]
    assert row.endswith("They started singing (singing)  (during 1)")


def test_no_events():
    assert timeline_text(timeline_of("Hello."), width=80, colour=False) == "No events were found."


def test_csv_rows():
    timeline = timeline_of(TEXT + "\n\n=A1 [changed].", date="2024-03-14")
    rows = list(csv.DictReader(io.StringIO(timeline_csv(timeline))))
    assert [(row["id"], row["after"], row["earliest"]) for row in rows[:3]] == [
        ("1", "", "2024-03-14T09:00:00"),
        ("0", "1", "2024-03-14T10:11:00"),
        ("2", "", ""),
    ]
    assert rows[3]["phrase"] == "'=A1 changed"
