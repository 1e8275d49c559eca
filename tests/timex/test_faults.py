"""Files and sentences of kinds that date readers get wrong."""

import json
from pathlib import Path

import pytest
from timex.reading_times import bounds, read, setting_at, values

FAULTS = Path(__file__).parent / "faults"
SENTENCES = [json.loads(line) for line in (FAULTS / "sentences.jsonl").read_bytes().splitlines()]
DATING = [case for case in SENTENCES if "status" not in case["expect"]]


def text_of(name):
    return (FAULTS / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "words", "stamp"),
    [
        ("ansi.log", "crashed", "14 Mar 2024 09:00:00"),
        ("ansi.log", "failed", "18 Mar 2024 07:00:00"),
        ("apache.log", "restarted", "14 Mar 2024 09:17:02 UTC+01:00"),
        ("logfmt.log", "restarted", "14 Mar 2024 09:15:02 UTC"),
        ("events.txt", "paged", "14 Mar 2024 09:15"),
        ("teams.txt", "crashed", "14 Mar 2024 11:58"),
        ("teams.txt", "restarted", "15 Mar 2024 13:05"),
        ("chat.txt", "deployed", "14 Mar 2024 11:58"),
    ],
)
def test_each_line_has_its_stamp(name, words, stamp):
    assert setting_at(text_of(name), words) == ("stamp", stamp)


@pytest.mark.parametrize(
    ("name", "last_ones"),
    [
        ("chat.txt", ["13 Mar 2024"]),
        ("front-matter.md", ["13 Mar 2024"]),
        ("reply-header-iso.eml", ["3 Mar 2024"]),
        ("bc-years.txt", ["1700 BC", "1900 BC"]),
    ],
)
def test_times_in_the_text(name, last_ones):
    assert values(text_of(name))[-len(last_ones) :] == last_ones


def test_a_url_dates_nothing():
    assert values(text_of("link.md")) == ["14 Mar 2024"]


@pytest.mark.parametrize("case", DATING, ids=[case["id"] for case in DATING])
def test_sentences(case):
    times = [time for time in read(case["text"], date=case["date"]).times if time.role != "written"]
    if "time" in case["expect"]:
        assert times == []
    else:
        earliest, latest = bounds(times[-1])
        assert earliest.startswith(case["expect"]["earliest"])
        assert latest.startswith(case["expect"]["latest"])


def test_an_endless_chain_of_counts_is_read_from_its_end():
    assert values("It fell " + "a day after " * 2000 + "3 May 2021.")[-1].endswith("May 2021")
