"""The shipped model on the bundled examples and on one story in three formats, row by row."""

import json
from pathlib import Path

import pytest

from closeread import InputError, TemporalReader
from closeread.samples import SAMPLES

pytestmark = pytest.mark.shipped

TESTS = Path(__file__).parents[1]
SENTENCES = (TESTS / "timex/faults/sentences.jsonl").read_text(encoding="utf-8").splitlines()
# Each key row, as its `when` and words of its text. "~" stands for any guessed time.
ROWS = {
    "outage": """12 Mar 2024|disabled; 14 Mar 2024 morning|trouble started;
        14 Mar 2024 08:45|deployed; ~|leaked; 14 Mar 2024 09:15|ran out; ~|did not take over;
        14 Mar 2024 09:20|outage began; ~|answered; 14 Mar 2024 09:26|reported;
        14 Mar 2024 09:31|paged; ~|rolled back; 14 Mar 2024 10:05|recovered; ~|refunded;
        18–24 Mar 2024|will add""",
    "discharge": """29 Jan 2024|cough; ~|prescribed; ~|did not settle; 4 Feb 2024 evening|fainted;
        4 Feb 2024 evening|ambulance; 5 Feb 2024|admitted; ~|X-ray; ~|antibiotics; ~|rested;
        6 Feb 2024|a rash; ~|switched; ~|faded; 9 Feb 2024 morning|went home;
        12 Feb 2024|will visit; 22 Mar 2024|will repeat""",
    "claim": """Oct 2023|serviced; Nov 2023|renewed; ~|did not drain; ~|boiler failed; ~|left;
        ~|frozen; 14 Jan 2024|burst; 15 Jan 2024|collapsed; 15 Jan 2024|noticed; 16 Jan 2024|flew;
        17 Jan 2024|replaced; 18 Jan 2024|inspected; 29 Jan – 4 Feb 2024|will quote""",
}
TIMED = "13:40 13:55 14:02 14:05 14:09 14:14 14:21 14:30 14:38 14:44 14:49 14:52 15:20"


@pytest.fixture(scope="module")
def reader():
    return TemporalReader.load()


@pytest.fixture(scope="module")
def stories(reader):
    return [reader.read(path) for path in sorted(TESTS.rglob("postmortem.*"))]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_bundled_example_is_right_in_every_row(reader, sample):
    shown = [entry for entry in reader.read(sample.text).entries if entry.key]
    wanted = [row.strip().split("|") for row in ROWS[sample.name].split(";")]
    assert ["~" if entry.guessed else entry.when for entry in shown] == [row[0] for row in wanted]
    assert [words in entry.text for entry, (_, words) in zip(shown, wanted, strict=True)] == [
        True
    ] * len(shown)


def test_one_story_gives_one_chronology_in_any_format(stories):
    rows = [[(one.when, one.text, one.key, one.status) for one in case.entries] for case in stories]
    assert len(rows) == 3
    assert rows[0] == rows[1] == rows[2]
    assert [case.entries[0].mentions[0].page is not None for case in stories] == [
        False,
        True,
        False,
    ]


def test_the_story_has_each_timed_line_once_with_its_retellings(stories):
    case = stories[-1]
    timed = [
        one for one in case.entries if not one.guessed and one.when.startswith("12 Nov 2024 1")
    ]
    assert [one.begins.earliest for one in timed] == [
        f"2024-11-12T{time}:00+00:00" for time in TIMED.split()
    ]
    at = {one.begins.earliest[11:16]: one for one in timed}
    assert all(one.key for one in timed)
    assert any("restored the service" in quote.text for quote in at["14:44"].mentions)
    assert any("first node crashed" in quote.text for quote in at["14:02"].mentions)
    assert at["14:05"].ends.earliest[11:16] == "14:52"
    relations = case.chronology.relations(case.chronology.event(at["14:05"]))
    assert relations[case.chronology.event(at["14:44"])].relation == "during"
    assert relations[case.chronology.event(at["13:40"])].relation == "before"
    assert [one.status for one in case.entries if "falling back" in one.text] == ["negated"]


def test_the_short_sentences_have_their_times_and_statuses(reader):
    for case in map(json.loads, SENTENCES):
        start, expect = case["text"].index(case["event"]), case["expect"]
        events = reader.timeline(case["text"], case.get("date")).events
        (event,) = (one for one in events if one.start <= start < one.end)
        if "status" in expect or "time" in expect:
            assert {key: getattr(event, key) for key in expect} == expect, case["id"]
        else:
            assert all(getattr(event.time, k).startswith(v) for k, v in expect.items()), case["id"]


def test_a_folder_gives_one_chronology_and_names_the_file_that_it_cannot_read(cli, tmp_path):
    (tmp_path / "b.txt").write_text("Date: 4 May 2021\n\nThe pump failed yesterday.")
    (tmp_path / "a.txt").write_text("Date: 9 May 2021\n\nA fitter replaced the pump yesterday.")
    (tmp_path / "c.pdf").write_bytes(b"%PDF-1.4 cut short")
    status, printed, errors = cli("timeline", tmp_path, "--json")
    timeline = json.loads(printed)
    assert (status, "c.pdf" in errors) == (3, True)
    assert [(one["when"], one["mentions"][0]["source"]) for one in timeline["entries"]] == [
        ("3 May 2021", "b.txt"),
        ("8 May 2021", "a.txt"),
    ]
    assert timeline["documents"] == [
        {"source": "a.txt", "date": "2021-05-09"},
        {"source": "b.txt", "date": "2021-05-04"},
    ]


def test_a_bad_date_is_refused_before_any_file_is_opened(cli):
    status, _, errors = cli("timeline", "missing.txt", "--date", "3 May")
    assert (status, "'3 May'" in errors) == (2, True)


@pytest.mark.parametrize("given", [3, b"text", [], ["a.txt"], {"a": 1}, {}])
def test_what_is_no_document_is_refused(reader, given):
    with pytest.raises(InputError):
        reader.read(given)
