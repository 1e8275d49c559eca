"""Which day and year the story has reached, and when that is in doubt."""

import pytest
from timex.reading_times import THURSDAY, bounds, last, read, setting_at, values

from closeread.timex.values import Origin

OPENING = "Thursday, 14 March 2024\n\nThe site failed at 09:20. "


@pytest.mark.parametrize(
    "aside",
    [
        "Bo had warned us on Tuesday.",
        "On Tuesday Bo had warned us at 17:00.",
        "He had left at 23:00.",
        "It hung because Bo changed it on Tuesday.",
        "It hung after a seal broke on 2 March at 10:00.",
        "The key, which expired on Monday, was renewed.",
        "We changed it last week.",
        "We will meet on Friday at 14:00.",
        "Two days earlier a light flashed.",
        "It has been failing since Monday.",
        "We obeyed the 2 March order.",
        "We read a letter dated 2 March.",
    ],
)
def test_an_aside_leaves_the_day_alone(aside):
    time = last(f"{OPENING}{aside} Ana called at 13:30.")
    assert (bounds(time)[0], time.ambiguous) == ("2024-03-14T13:30:00", False)


@pytest.mark.parametrize(
    ("text", "earliest"),
    [
        ("On Monday the vendor shipped it. We ran it at 10:00.", "03-11T10:00"),
        ("The vendor shipped it on Monday. We ran it at 15:00.", "03-11T15:00"),
        ("It was serviced on Monday. We called at 09:25.", "03-14T09:25"),
        ("After we landed on Tuesday, we ate at 19:00.", "03-12T19:00"),
        ("Police said that it sank on 9 March. We dived at 15:00.", "03-09T15:00"),
        ("Bo had come on Tuesday. He had left at 17:00.", "03-12T17:00"),
        ("Bo had come on Tuesday and left at 17:00.", "03-12T17:00"),
        ("Two days earlier, Bo left at 17:00.", "03-12T17:00"),
        ("We will meet on Friday. We will eat at 13:00.", "03-15T13:00"),
        ("The key, which expired on Monday, was renewed at 10:00.", "03-14T10:00"),
        ("A flag that we added on Friday blocked it at 10:00.", "03-14T10:00"),
        ("Bo had warned us on Tuesday. That evening we fixed it.", "03-14T17:00"),
        ("Bo had warned us on Monday. The next day he had left.", "03-12T00:00"),
        ("It did not recover until 10:00.", "03-14T10:00"),
    ],
)
def test_when_the_day_moves_and_what_stays_within_an_aside(text, earliest):
    assert bounds(last(OPENING + text))[0] == f"2024-{earliest}:00"


@pytest.mark.parametrize(
    "text",
    [
        "On Monday it hung.\n\nWe called at 15:00.",
        "We paid yesterday at 16:00. The bank confirmed at 08:30.",
    ],
)
def test_a_time_that_fits_two_days_is_ambiguous(text):
    assert last(OPENING + text).ambiguous


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("It fell on 5 May. It rose on 3 May.", [1, 0]),
        ("It fell on 2 January. It rose on 30 December.", [1, 0]),
        ("It fell today. It rose last week. It shook yesterday.", [1, 2, 0]),
        ("It fell on Monday. It rose on Sunday.", [1, 0]),
        ("It fell today. It rose last Friday.", [1, 0]),
        ("It fell on day 4. It rose on day 2.", [1, 0]),
        ("It fell at 10:30. It rose at 09:00.", [1, 0]),
        ("It fell at 11:40. It rose at 1:15.", [0, 1]),
        ("It fell at 23:50. It rose at 00:20.", [0, 1]),
        ("He was found at 06:15. He had left at 21:00.", [1, 0]),
        ("It fell at 09:00 EST. It rose at 13:00 UTC.", [1, 0]),
        ("- 23:40 It fell\n- 23:55 It shook\n- 00:10 It rose", [0, 1, 2]),
        ("00:40 It rose\n00:05 It shook\n23:30 It fell", [2, 1, 0]),
        ("| 10:05 | It rose |\n| 09:05 | It fell |", [1, 0]),
        ("Dec 31 23:59:30 web1 kernel: Killed 1999\nJan  1 00:00:04 web1 init: Stopped", [0, 1]),
    ],
)
def test_order_without_a_date(text, order):
    times = read(text).times
    periods = [times[index].period for index in order]
    assert len(times) == len(order)
    assert len({period.axis for period in periods}) == 1
    assert bounds(times[0]) == (None, None)
    edges = [at - (p.offset or 0) for p in periods for at in (p.start, p.end)]
    assert edges == sorted(edges)


def test_the_callers_tense_comes_before_the_words():
    assert values("We ship on Monday.", date=THURSDAY, tense_at=lambda _: 1) == ["18 Mar 2024"]
    assert values("We ship on Monday.", date=THURSDAY, tense_at=lambda _: -1) == ["11 Mar 2024"]


def test_a_date_told_in_passing_leaves_the_year_alone():
    text = (
        "The army crossed on 20 March 2003. The port fell in April 2003, and a report in November "
        "2008 counted the losses. Few were named. Fewer were found. On 15 May the fighting ended."
    )
    assert values(text, date="2009-12-19")[-1] == "15 May 2003"


def test_news_returns_to_the_year_of_writing():
    text = "He was jailed in 1990.\n\nPolice said on Monday that he fled in December."
    assert values(text, date=THURSDAY)[-1] == "Dec 2023"


def test_a_citation_gives_no_year():
    text = "The sale was set on 2 May 1992. See 9 U.S. 4 (1821). On May 15 he sued."
    assert values(text)[-1] == "15 May 1992"


def test_the_story_runs_on_from_an_event():
    first, second, third, fourth = read(
        "On POD 2 he bled. The next day he was scanned. He left at 14:00. "
        "Two weeks after the surgery he was well."
    ).times
    assert first.period.axis == second.period.axis == third.period.axis == fourth.period.axis
    assert first.period.axis == Origin("operation", 3)
    assert third.period.start == 3 * 86400 + 14 * 3600
    assert third.trace.counted_from.text == "The next day"


def test_a_count_from_afar_is_left_to_the_event_last_told():
    text = "He came on 3 May 2021. " + "He was seen. " * 6 + "Two days later he left."
    assert last(text).period.axis == Origin("", text.index("Two"))


def test_a_few_minutes_leave_the_day_to_count_from():
    text = "On 3 May 2021 he fell. Twenty minutes later help came. The next morning he left."
    assert values(text)[1:] == ["20 minutes later", "4 May 2021 morning"]


def test_a_gloss_does_not_move_the_story():
    text = "On 30 April 2001, the day of the assault, he came. At 5:30 that morning they struck."
    assert values(text)[-1] == "30 Apr 2001 05:30"


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        ("On 3 May 2021 at 09:00 he fell. He bled.", ("told", "3 May 2021")),
        ("In 1941 it began. He bled.", ("told", "1941")),
        ("On 3 May 2021 he fell. He had slipped on 1 May. He bled.", ("told", "3 May 2021")),
        ("On 3 May 2021 he fell.\n\nHe bled.", None),
        ("On 3 May 2021 he fell. Later he bled.", None),
        ("He worked until 2019. He bled.", None),
        ("On May 3, 2021, about 0905, he fell.\n\nHe rose.\n\nHe bled.", ("told", "3 May 2021")),
        ("On May 3, 2021, about 0905, he fell.\n\n## History\n\nHe bled.", None),
        ("Date: 14 March 2024\n\nHe bled.", ("written", "14 Mar 2024")),
    ],
)
def test_how_long_the_time_being_told_holds(text, setting):
    assert setting_at(text, "bled") == setting


@pytest.mark.parametrize(
    ("words", "relation"),
    [
        ("until Monday", "until"),
        ("since 2019", "since"),
        ("by Friday", "by"),
        ("prior to 1991", "before"),
        ("after 14:00", "after"),
        ("shortly after 14:00", "at"),
        ("between 2001 and 2003", "between"),
        ("from 09:00 to 09:45", "throughout"),
        ("for two days before the fall", "since"),
    ],
)
def test_relations(words, relation):
    assert last(f"The pump ran {words}.", date=THURSDAY).relation == relation
