"""Headings, stamps, datelines and mail threads."""

import datetime

import pytest
from timex.reading_times import bounds, last, read, setting_at, values


@pytest.mark.parametrize(
    ("text", "basis", "value"),
    [
        ("## Log\n\n### 2022-01-27 11:00\n\nIt rose. It fell.", "heading", "27 Jan 2022 11:00"),
        (
            "## Log\n\n### 2022-01-27 11:00\n\nIt rose.\n\n### 5:43 PM\n\nIt fell.",
            "heading",
            "27 Jan 2022 17:43",
        ),
        (
            "# Outage of 3 May 2021\n\n## Timeline\n\n- 09:10 It rose. It fell.",
            "stamp",
            "3 May 2021 09:10",
        ),
        ("# Outage of 3 May 2021\n\n## Summary\n\nIt fell.", "told", "3 May 2021"),
        ("## 5 May\n- It rose.\n\n## 3 May\n- It fell.", "heading", "3 May"),
        ("## 5 May\n- It rose.\n\n## Lessons\n- It fell.\n\n## 6 May\n- It shook.", None, None),
        ("4 May\n08:00 It rose\n\n3 May\n17:00 It fell", "stamp", "3 May 17:00"),
        (
            "| What | Day | Time |\n|---|---|---|\n| It fell | 2021-05-03 | 09:10 |",
            "stamp",
            "3 May 2021 09:10",
        ),
        ("- 2021-05-03 09:10: It rose\n  - It fell\n- It shook", "stamp", "3 May 2021 09:10"),
        ("- 2021-05-03 09:10: It rose\n- It fell", None, None),
        (
            "[3/14/2024 11:58 AM] Ana Ruiz\nIt fell\n[3/15/2024 1:05 PM] Bo Li\nIt rose",
            "stamp",
            "14 Mar 2024 11:58",
        ),
        (
            'level=error msg="it fell" time=2024-03-14T09:10:02Z',
            "stamp",
            "14 Mar 2024 09:10:02 UTC",
        ),
        ("\x1b[32m2024-03-14 09:00:00\x1b[0m it fell", "stamp", "14 Mar 2024 09:00:00"),
        (
            "commit 0123abc\nDate: Thu Mar 14 09:00:00 2024 +0100\n\n    It fell",
            "stamp",
            "14 Mar 2024 09:00:00 UTC+01:00",
        ),
        ("# War\n\n## The east, 1861-1863\n\nIt fell.", "heading", "1861–1863"),
        (
            "Court of Appeals\n\nNo. 09-2630\n\nDecember 9, 2010\n\nIt fell.",
            "written",
            "9 Dec 2010",
        ),
        ("## Log\n\n### 19. April, 11:00\n\nIt fell.", "heading", "19 Apr 11:00"),
        ("Yesterday I rose.\n\nIt fell.", None, None),
    ],
)
def test_what_dates_a_sentence(text, basis, value):
    assert setting_at(text, "fell") == (basis and (basis, value))


@pytest.mark.parametrize(
    "head",
    [
        "Pump fails\n\nFriday, May 13, 2011",
        "---\ntitle: Notes\ndate: 2011-05-13\n---",
        "Case note, 13 May 2011",
        "Hamburg, 13.05.2011",
        "# Minutes\n\n2011-05-13, 14:00 UTC. Present: Ana and Bo.",
        "# The pump (written 13 May 2011)",
        "LONDON, May 13, 2011 (Reuters) - It rained.",
    ],
)
def test_the_date_at_the_head_serves_unless_one_is_given(head):
    text = f"{head}\n\nThe pump failed yesterday."
    assert read(text).times[0].role == "written"
    assert values(text)[-1] == "12 May 2011"
    assert values(text, date=datetime.date(2020, 1, 2))[-1] == "1 Jan 2020"


def test_a_date_in_a_title_is_not_the_date_of_writing():
    times = read("Outage of 3 May 2021\n\nWe met yesterday.")
    assert times.written is None
    assert bounds(times.times[-1]) == (None, None)


def test_in_a_chat_each_stamp_is_its_own_today():
    text = "14/03/2024, 11:58 - Ana: It ran\n15/03/2024, 13:05 - Bo: It crashed yesterday"
    assert values(text)[-1] == "14 Mar 2024"


def test_a_newest_first_log_steps_back_over_midnight():
    text = "All times are CET.\n\n2024-03-15 00:40 It rose\n00:05 It shook\n23:30 It fell"
    assert bounds(last(text))[0] == "2024-03-14T23:30:00+01:00"


def test_a_second_log_starts_the_day_again():
    text = "# Outage, 3 May 2021\n## Log\n- 13:26 a\n- 23:55 b\n- 07:00 c\n\n## Chat\n\n- 13:30 d"
    assert values(text)[-2:] == ["4 May 2021 07:00", "3 May 2021 13:30"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_quoted_reply_has_its_own_today(line_end):
    thread = """Date: 8 June 2023

We shipped it yesterday.

On Tue, 6 Jun 2023 at 15:42, Renske wrote:
> I uploaded all of the photos yesterday, and we ordered on 3
> April.
>
> On 3 June 2023, Dario wrote:
>> It broke yesterday.
>
> I called today.

We paid today.""".replace("\n", line_end)
    told = [time for time in read(thread).times if time.role == "told"]
    assert [bounds(time)[0][5:10] for time in told] == [
        *("06-07", "06-05", "04-03", "06-02", "06-06", "06-08")
    ]
    assert told[2].span.text == f"3{line_end}> April"


def test_a_subject_line_dates_nothing():
    mail = "From: a@example.org\nDate: 8 June 2023 10:00\nSubject: visit of 3 May\n\nIt fell."
    assert [time.role for time in read(mail).times] == ["written", "reference"]


def test_a_letter_that_is_signed_with_its_date_has_it_from_the_start():
    letter = "Dear Sir,\n\nThe goods left yesterday.\n\nJ. Park\n\nDated: 5 March 2024"
    assert values(letter)[0] == "4 Mar 2024"


def test_within_a_stamped_item_a_count_skips_the_date_that_names_a_thing():
    text = "- 7 October 1993: He appealed the September 22 order, having warned us a day earlier."
    assert values(text)[-1] == "6 Oct 1993"
