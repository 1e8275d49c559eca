"""Every rule reads its examples, and has some."""

import pytest
from timex import corpus
from timex.reading_times import THURSDAY, read, shown

from closeread.timex.rules import RULE_NAMES

TABLES = (corpus.WORDING, corpus.CONTEXT, corpus.UNDATED, corpus.REFERENCES, corpus.DURATIONS)


def examples(*tables):
    return [(rule, *example) for table in tables for rule in table for example in table[rule]]


def marked_one(marked, kind="times", date=THURSDAY):
    start, end = marked.index("«"), marked.index("»") - 1
    found = getattr(read(marked.replace("«", "").replace("»", ""), date=date), kind)
    assert all(set(one.trace.rules) <= set(RULE_NAMES) and one.trace.reason for one in found)
    by_span = {(one.span.start, one.span.end): one for one in found}
    assert (start, end) in by_span, [one.span.text for one in found]
    return by_span[start, end]


def test_each_rule_has_one_name_and_an_example():
    assert len(set(RULE_NAMES)) == len(RULE_NAMES)
    assert {rule for rule, _, _ in examples(*TABLES)} == set(RULE_NAMES)


@pytest.mark.parametrize(("rule", "marked", "value"), examples(corpus.WORDING, corpus.CONTEXT))
def test_with_a_day_of_writing(rule, marked, value):
    time = marked_one(marked)
    assert (shown(time), time.role, time.fault) == (value, "told", "")
    assert rule in time.trace.rules


@pytest.mark.parametrize(("rule", "marked", "value"), examples(corpus.UNDATED))
def test_without_one(rule, marked, value):
    time = marked_one(marked, date=None)
    assert shown(time) == value
    assert rule in time.trace.rules


@pytest.mark.parametrize(("rule", "marked", "value"), examples(corpus.REFERENCES))
def test_references(rule, marked, value):
    time = marked_one(marked)
    assert (shown(time), time.role) == (value, "reference")
    assert rule in time.trace.rules


@pytest.mark.parametrize(("rule", "marked", "minutes"), examples(corpus.DURATIONS))
def test_durations(rule, marked, minutes):
    duration = marked_one(marked, "durations")
    assert duration.least <= duration.seconds == 60 * minutes <= duration.most
    assert duration.trace.rules == (rule,)


@pytest.mark.parametrize(
    "text",
    [
        "He won by 2000 votes.",
        "He beat Theresa May.",
        "He read the Sunday Times.",
        "It broke in version 1.2.2019.4.",
        "We shipped 4.17.3 and then 1.2.19.",
        "It sold for $1999.",
        "He built it in two hours.",
        "He won the 3rd race.",
        "He quoted John 3:16.",
        "We spoke to June about it.",
        "It stands on Friday Street.",
        "They may march on the town.",
        "It listens on port 2022.",
        "The serum was diluted 1:40.",
        "The titre rose to 1:32.",
        "It was docketed as No. 93-1970.",
        "He sued under Law no. 4/2001.",
        "It applied 12 U.S.C. 1823(e) and 28 U.S.C. § 1332.",
        "See 807 F.2d 1540, 1542 (11th Cir.).",
        "The airplane flew at 1500 ft on a heading of 0930.",
        "The airplane levelled off at an altitude of about 1200.",
        "He had 1500 hours of flight time.",
        "The traffic was at his 2 o'clock.",
        "His pain was 7/10 and his pressure 120/80.",
        "It runs 24/7.",
        "He was given 1200 mg every 6 hours.",
        "She was 14 years old.",
        "We meet every Monday.",
        "He flew at night.",
        "See https://wiki.example/2025-01-02/notes for more.",
        "It is trust 2006-AF1.",
        "He had a fall.",
        "Thus, he lost.",
        "Mrs Sunday sat in the sun.",
        "The share closed at 12.45.",
    ],
)
def test_what_only_looks_like_a_time(text):
    assert [time.span.text for time in read(text, date=THURSDAY).times] == []


@pytest.mark.parametrize(
    "text",
    ["A 54-year-old man came.", "She was at 37 weeks of gestation.", "He left a week later."],
)
def test_what_only_looks_like_a_duration(text):
    assert read(text).durations == []
