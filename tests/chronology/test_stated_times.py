import datetime

import pytest
from chronology.marked_timelines import event, in_order, timeline_of, unordered

from closeread.errors import InputError

THURSDAY = "2024-03-14"


def bounds(marked, **options):
    time = min(timeline_of(marked, **options).events, key=lambda e: -e.id).time
    return time and (time.earliest, time.latest)


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("on 3 March 2021", "2021-03-03", "2021-03-03"),
        ("on March 3rd, 2021", "2021-03-03", "2021-03-03"),
        ("on Sept. 3, 2021", "2021-09-03", "2021-09-03"),
        ("on 2021-03-03", "2021-03-03", "2021-03-03"),
        ("on 03-Mar-2021", "2021-03-03", "2021-03-03"),
        ("on 25/12/21", "2021-12-25", "2021-12-25"),
        ("on 03.04.2021", "2021-04-03", "2021-04-03"),
        ("on 20 December", "2023-12-20", "2023-12-20"),
        ("on 29 February", "2024-02-29", "2024-02-29"),
        ("on the 20th", "2024-02-20", "2024-02-20"),
        ("in 2019", "2019-01-01", "2019-12-31"),
        ("in the 1990s", "1990-01-01", "1999-12-31"),
        ("in May", "2023-05-01", "2023-05-31"),
        ("in February 2020", "2020-02-01", "2020-02-29"),
        ("in January of last year", "2023-01-01", "2023-01-31"),
        ("last March", "2023-03-01", "2023-03-31"),
        ("yesterday", "2024-03-13", "2024-03-13"),
        ("the day before yesterday", "2024-03-12", "2024-03-12"),
        ("on Monday", "2024-03-11", "2024-03-11"),
        ("on Thursday", "2024-03-14", "2024-03-14"),
        ("last Thursday", "2024-03-07", "2024-03-07"),
        ("last Friday", "2024-03-08", "2024-03-08"),
        ("last week", "2024-03-04", "2024-03-10"),
        ("on Tuesday last week", "2024-03-05", "2024-03-05"),
        ("last month", "2024-02-01", "2024-02-29"),
        ("twenty-one days ago", "2024-02-22", "2024-02-22"),
        ("on 3-5 March", "2024-03-03", "2024-03-05"),
        ("from 28 December to 2 January 2023", "2022-12-28", "2023-01-02"),
        ("between 2001 and 2003", "2001-01-01", "2003-12-31"),
    ],
)
def test_days(words, first, last):
    expected = f"{first}T00:00:00", f"{last}T23:59:59"
    assert bounds(f"The pump [failed] {words}.", date=THURSDAY) == expected


@pytest.mark.parametrize(
    ("words", "earliest"),
    [
        ("at 09:15", "2024-03-14T09:15:00"),
        ("at 2:10 p.m. on Monday", "2024-03-11T14:10:00"),
        ("at 12 am on 3 March", "2024-03-03T00:00:00"),
        ("at noon yesterday", "2024-03-13T12:00:00"),
        ("at 11.20 pm on 1 March", "2024-03-01T23:20:00"),
        ("at 9 o'clock last night", "2024-03-13T21:00:00"),
        ("at 1:30 last night", "2024-03-14T01:30:00"),
        ("at 14:05:09 CET", "2024-03-14T14:05:09+01:00"),
        ("at 3:30 p.m. local time (1230 UTC) on Monday", "2024-03-11T15:30:00"),
        ("at 2024-01-02 03:04:05,250", "2024-01-02T03:04:05.250000"),
        ("at 1340 UTC", "2024-03-14T13:40:00+00:00"),
        ("at 09:00 UTC+5:30", "2024-03-14T09:00:00+05:30"),
        ("at 9 am ET on 5 January", "2024-01-05T09:00:00-05:00"),
        ("at 2024-01-02T03:04:05Z", "2024-01-02T03:04:05+00:00"),
        ("at 2024-01-02T03:04:05-07:00", "2024-01-02T03:04:05-07:00"),
        ("at Tue, 2 Jan 2024 03:04:05 -0700", "2024-01-02T03:04:05-07:00"),
    ],
)
def test_times_of_day(words, earliest):
    assert bounds(f"The pump [failed] {words}.", date=THURSDAY)[0] == earliest


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("from 23:30 to 01:15", ("2024-03-14T23:30:00", "2024-03-15T01:15:59")),
        ("09:00-10:30", ("2024-03-14T09:00:00", "2024-03-14T10:30:59")),
        ("until Monday", (None, "2024-03-11T23:59:59")),
        ("since 2019", ("2019-01-01T00:00:00", None)),
    ],
)
def test_ranges_and_open_ends(words, expected):
    assert bounds(f"The pump [ran] {words}.", date=THURSDAY) == expected


@pytest.mark.parametrize(
    "words",
    [
        "by 2000 votes",
        "Theresa May",
        "the Sunday Times",
        "version 1.2.2019.4",
        "for $1999",
        "in two hours",
        "the 3rd race",
        "John 3:16",
    ],
)
def test_what_only_looks_like_a_time(words):
    assert bounds(f"He [beat] {words}.", date=THURSDAY) is None


def test_a_weekday_follows_the_tense():
    assert bounds("We will [ship|future] on Monday.", date=THURSDAY)[0].startswith("2024-03-18")


def test_the_date_at_the_head_serves_unless_one_is_given():
    text = "Pump fails\n\nFriday, May 13, 2011\n\nThe pump [failed] yesterday."
    assert bounds(text)[0].startswith("2011-05-12")
    assert bounds(text, date=datetime.date(2020, 1, 2))[0].startswith("2020-01-01")


def test_a_date_in_a_title_is_not_the_date_of_writing():
    assert bounds("Outage of 3 May 2021\n\nWe [met] yesterday.") == (None, None)


@pytest.mark.parametrize("date", ["14/03/2024", "2024-02-30", "", "soon"])
def test_a_bad_date_is_refused(date):
    with pytest.raises(InputError, match="2024-03-14"):
        timeline_of("It [fell].", date=date)


def test_a_later_date_gives_its_year_to_an_earlier_one():
    timeline = timeline_of("It [rose] on 30 December. It [fell] on 2 January 2024.")
    assert event(timeline, "rose").time.earliest.startswith("2023-12-30")


def test_counting_from_the_time_last_told():
    text = "She [fell] on 10 March 2024. Two days earlier she had [fainted]."
    assert bounds(text)[0].startswith("2024-03-08")
    edge = timeline_of(text).before[0]
    assert (edge.earlier, edge.later, edge.basis) == (1, 0, "inferred")


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("It [fell] on 5 May. It [rose] on 3 May.", "rose fell"),
        ("It [fell] on 2 January. It [rose] on 30 December.", "rose fell"),
        ("It [fell] today. It [rose] last week. It [shook] yesterday.", "rose shook fell"),
        ("It [fell] on Monday. It [rose] on Sunday.", "rose fell"),
        ("It [fell] today. It [rose] last Friday.", "rose fell"),
        ("On 5 May, after a vote, it [fell]. In a note on 3 May, he [resigned].", "resigned fell"),
        ("The [crash] [occurred] on 5 May. It [rose] on 3 May.", "rose crash"),
        ("10:00 It [rose]. It [shook].\n09:00 It [fell]", "fell shook"),
        ("It [fell] on day 4. It [rose] on day 2.", "rose fell"),
        ("It [fell]. Two days earlier it had [risen].", "risen fell"),
        ("It [fell] at 10:30. It [rose] at 09:00.", "rose fell"),
        ("It [fell] at 11:40. It [rose] at 1:15.", "fell rose"),
        ("It [fell] at 23:50. It [rose] at 00:20.", "fell rose"),
        ("He was [found] at 06:15. He had [left] at 21:00.", "left found"),
        ("It [fell] at 09:00 EST. It [rose] at 13:00 UTC.", "rose fell"),
        ("- 23:40 It [fell]\n- 23:55 It [shook]\n- 00:10 It [rose]", "fell shook rose"),
        ("00:40 It [rose]\n00:05 It [shook]\n23:30 It [fell]", "fell shook rose"),
        ("| 10:05 | It [rose] |\n| 09:05 | It [fell] |", "fell rose"),
        ("## 5 May\n- It [rose].\n\n## 3 May\n- It [fell].", "fell rose"),
        ("4 May\n08:00 It [rose]\n\n3 May\n17:00 It [fell]", "fell rose"),
    ],
)
def test_order_without_a_document_date(text, order):
    timeline = timeline_of(text)
    assert in_order(timeline, order)
    assert all(e.time is None or e.time.earliest is None for e in timeline.events)


def test_a_newest_first_log_steps_back_over_midnight():
    text = "All times are CET.\n\n2024-03-15 00:40 It [rose]\n00:05 It [shook]\n23:30 It [fell]"
    assert bounds(text)[0] == "2024-03-14T23:30:00+01:00"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_quoted_reply_has_its_own_today(line_end):
    thread = """Date: 8 June 2023

We [shipped] it yesterday.

On Tue, 6 Jun 2023 at 15:42, Renske wrote:
> I [uploaded] all of the photos yesterday, and we [ordered] on 3
> April.
>
> On 3 June 2023, Dario wrote:
>> It [broke] yesterday.
>
> I [called] today.

We [paid] today.""".replace("\n", line_end)
    timeline = timeline_of(thread)
    assert {e.text: e.time.earliest[5:10] for e in timeline.events} == {
        **{"shipped": "06-07", "uploaded": "06-05", "ordered": "04-03"},
        **{"broke": "06-02", "called": "06-06", "paid": "06-08"},
    }
    time = event(timeline, "ordered").time
    assert timeline.document[time.start : time.end] == time.text == f"3{line_end}> April"


def test_a_time_does_not_date_every_event_of_its_sentence():
    text = "On Monday the mayor, who [resigned] after a [scandal], [said] that he had [lied]."
    assert [e.text for e in timeline_of(text).events if e.time] == ["said"]


def test_two_times_in_a_sentence_each_find_their_event():
    timeline = timeline_of("Police [said] on Tuesday that Monday's [fire] was [set] in 2019.")
    times = {e.text: e.time.text for e in timeline.events}
    assert times == {"said": "Tuesday", "fire": "Monday", "set": "2019"}


@pytest.mark.parametrize(
    ("text", "dated"),
    [
        ("It [restarted] for routine [patching] at 09:50.", ["restarted"]),
        ("He was [jailed] for [stealing] in 2003.", []),
        ("Divers are [expected] to [reach|future] the wreck on Thursday.", ["reach"]),
        ("The talk is [scheduled] for Friday.", ["scheduled"]),
        ("We [thanked] him for Friday.", []),
    ],
)
def test_which_of_two_verbs_a_time_dates(text, dated):
    assert [e.text for e in timeline_of(text).events if e.time] == dated


def test_a_day_and_a_time_within_it_stay_unordered():
    assert unordered(
        timeline_of("It [fell] on 3 May. It [rose] at 09:00 on 3 May."), "fell", "rose"
    )


def test_an_unsettled_date_is_reported_and_orders_only_what_both_readings_do():
    timeline = timeline_of(
        "It [fell] on 03/04/2024. It [rose] on 20 March 2024. It [shook] on 1 May 2024."
    )
    time = event(timeline, "fell").time
    assert time.ambiguous
    assert (time.earliest[:10], time.latest[:10]) == ("2024-03-04", "2024-04-03")
    assert "03/04/2024" in timeline.warnings[0]
    assert unordered(timeline, "fell", "rose")
    assert in_order(timeline, "fell shook")


@pytest.mark.parametrize(
    ("text", "day_first", "day"),
    [
        ("It [fell] on 03/04/2024.", True, "2024-04-03"),
        ("It [fell] on 03/04/2024.", False, "2024-03-04"),
        ("It [rose] on 25/03/2024. It [fell] on 03/04/2024.", None, "2024-04-03"),
        ("It [rose] on 03/25/2024. It [fell] on 03/04/2024.", None, "2024-03-04"),
        ("It [fell] on Wednesday 03/04/2024.", None, "2024-04-03"),
    ],
)
def test_day_and_month_are_settled(text, day_first, day):
    timeline = timeline_of(text, day_first=day_first)
    time = event(timeline, "fell").time
    assert (time.earliest[:10], time.latest[:10], time.ambiguous) == (day, day, False)
    assert not timeline.warnings


@pytest.mark.parametrize(
    ("text", "events", "words"),
    [
        ("It [fell] at 10:00, after it [rose] at 11:00.", [0, 1], '"after"'),
        ("After it [rose] on 5 May, it [fell] on 3 May.", [0, 1], '"after"'),
        ("It [rose] at 11:00. Then it [fell] at 10:00.", [0, 1], '"Then"'),
        ("The outage [began] at 09:00. The outage [began] at 10:00.", [0, 1], "two times"),
        ("It [fell] on Monday 14 March 2024.", [0], "Thursday"),
        ("It [fell] on 31 February 2024.", [0], "not on the calendar"),
        ("It [ran] from 5 May 2024 to 3 May 2024.", [0], "ends before"),
        ("It [rose] on 3 May 2024. Two days later, on 9 May, it [fell].", [1], "add up"),
    ],
)
def test_contradictions_are_reported(text, events, words):
    (conflict,) = timeline_of(text).conflicts
    assert conflict.events == events
    assert words in conflict.reason


@pytest.mark.parametrize(
    "text",
    [
        "It [fell] at 11:00, after it [rose] at 10:00.",
        "It [fell] at 00:10, after it [rose] at 23:50.",
        "The gateway [restarted] at 09:00. The gateway [restarted] at 10:00.",
        "It [rose] on 3 May 2024. Two days later, on 5 May, it [fell].",
    ],
)
def test_times_that_agree_are_no_conflict(text):
    assert timeline_of(text).conflicts == []
