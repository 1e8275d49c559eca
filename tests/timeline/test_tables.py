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
        "#  when              event                                 order",
        "1  2024-03-14 09:00  The disk filled",
        "2  2024-03-14 10:11  Checkout recovered                    after 1",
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


def rows(marked, verdicts=()):
    table = timeline_text(timeline_of(marked, verdicts), width=100, colour=False)
    return [re.split(r"\s{2,}", line)[1:] for line in table.split("\n\n")[0].splitlines()[1:]]


def test_an_overlap_is_shown():
    overlap = ("started", "during", "singing", 0.9)
    assert rows("They [started] [singing].", [overlap])[1] == ["singing", "during 1"]


def test_a_noun_and_its_further_mentions_fold_into_the_verbs_row_but_stay_events():
    text = "The [outage] [began]. After the [outage], we [met]. A second [outage], too."
    assert rows(text) == [["The outage began"], ["we met"], ["A second outage"]]
    assert len(timeline_of(text).events) == 5


def test_a_noun_with_a_time_or_a_status_of_its_own_keeps_its_row():
    assert ["Monday", "Monday's fire"] in rows("We [studied] Monday's [fire].")
    assert rows("We [ordered] an [inquiry|future].")[1] == ["an inquiry [future]"]


def test_a_row_does_not_take_on_the_order_of_what_is_folded_into_it():
    text = "It [rained]. The [release] [leaked]. We [met]."
    verdicts = [("rained", "before", "release", 0.9), ("release", "before", "met", 0.9)]
    assert rows(text, verdicts) == [["It rained"], ["The release leaked"], ["We met", "after 1"]]


def test_only_the_nearest_earlier_row_is_named():
    verdicts = [("rose", "before", "fell", 0.9), ("shook", "before", "fell", 0.9)]
    assert rows("It [rose]. It [shook]. It [fell].", verdicts)[2] == ["It fell", "after 2"]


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
