"""Day or month first, zones, faults and the date that a user gives."""

import pytest
from timex.reading_times import THURSDAY, bounds, last, read, shown, values

from closeread.errors import InputError
from closeread.timex.periods import describe
from closeread.timex.reading import document_date


def test_an_unsettled_date_spans_both_readings_and_so_does_what_counts_from_it():
    times = read("It fell on 03/04/2024. The next day it rose. It shook on 20 March 2024.")
    fell, rose, shook = times.times
    assert [bound[:10] for bound in bounds(fell)] == ["2024-03-04", "2024-04-03"]
    assert [describe(reading) for reading in rose.readings] == ["5 Mar 2024", "4 Apr 2024"]
    assert (fell.ambiguous, rose.ambiguous, shook.ambiguous) == (True, True, False)
    assert "03/04/2024" in times.warnings[0]


@pytest.mark.parametrize(
    ("text", "day_first", "day"),
    [
        ("It fell on 03/04/2024.", True, "3 Apr 2024"),
        ("It fell on 03/04/2024.", False, "4 Mar 2024"),
        ("It rose on 25/03/2024. It fell on 03/04/2024.", None, "3 Apr 2024"),
        ("It rose on 03/25/2024. It fell on 03/04/2024.", None, "4 Mar 2024"),
        ("It fell on Wednesday 03/04/2024.", None, "3 Apr 2024"),
        ("We met on 3 April. It fell on 03/04/2024.", None, "3 Apr 2024"),
        ("It rose on 01/04/2024 and 02/04/2024. It fell on 03/04/2024.", None, "3 Apr 2024"),
    ],
)
def test_day_and_month_are_settled(text, day_first, day):
    times = read(text, day_first=day_first)
    assert (shown(times.times[-1]), times.times[-1].ambiguous, times.warnings) == (day, False, [])


@pytest.mark.parametrize(
    ("words", "hours"),
    [
        ("9 am ET on 5 January", -5),
        ("10:00 ET on 5 July", -4),
        ("10:00 Pacific Time on 5 July", -7),
        ("1000 eastern standard time on 5 July", -5),
        ("10:00 Central European Summer Time", 2),
        ("10:00 Japan Standard Time", 9),
        ("10:00 Europe/Oslo on 5 July", 2),
        ("10:00 America/Argentina/Buenos_Aires", -3),
        ("10:00 Zurich time on 5 January", 1),
        ("10:00 GMT+02:00", 2),
        ("10:00 (NZDT)", 13),
    ],
)
@pytest.mark.parametrize("date", [THURSDAY, None])
def test_zones(words, hours, date):
    assert last(f"It fell at {words}.", date=date).period.offset == hours * 3600


def test_a_date_without_a_year_has_todays_daylight_rules():
    assert last("It fell at 10:00 ET on 20 March.").period.offset == -4 * 3600


@pytest.mark.parametrize(
    ("head", "offset"),
    [
        ("All times are in UTC.", 0),
        ("Timeline (CET)", 3600),
        ("Times are listed in PST.", -8 * 3600),
        ("The screenshots show UTC+2.", None),
        ("The screenshots include timestamps in UTC+2.", None),
    ],
)
def test_only_a_declaration_sets_the_zone(head, offset):
    times = read(f"{head}\n\nIt fell at 10:00.", date=THURSDAY)
    assert times.times[-1].period.offset == times.usual_offset == offset


@pytest.mark.parametrize("zone", ["XYZT", "Europe/Atlantis"])
def test_an_unknown_zone_is_reported(zone):
    times = read(f"It fell at 10:00 {zone}.", date=THURSDAY)
    assert (shown(times.times[0]), times.times[0].fault) == (
        "14 Mar 2024 10:00",
        "has an unknown zone",
    )
    assert zone in times.warnings[0]


@pytest.mark.parametrize(
    "words", ["GET /health", "CT scan done", "POST failed", "Recovery time rose"]
)
def test_a_word_after_a_stamp_is_no_zone(words):
    time = last(f"10:00 {words}")
    assert (time.span.text, time.period.offset, time.fault) == ("10:00", None, "")


def test_fractions_of_a_second_are_kept():
    assert bounds(last("It fell at 2024-01-02 03:04:05,250."))[0] == "2024-01-02T03:04:05.250000"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("It fell on Monday 14 March 2024.", "is a Thursday, not a Monday"),
        ("14 March 2024\n\nWe met on Tuesday 13 March.", "is a Wednesday, not a Tuesday"),
        ("It leaked, and was found Sat.\n5 Mar 2024 - the plumber came", ""),
        ("It fell on 31 February 2024.", "is not on the calendar"),
        ("It ran from 5 May 2024 to 3 May 2024.", "ends before it starts"),
        (
            "It rose on 3 May 2024. Two days later, on 9 May, it fell.",
            "does not add up: the count is 4 day(s) out",
        ),
        ("It rose on 3 May 2024. Two days later, on 5 May, it fell.", ""),
    ],
)
def test_faults(text, fault):
    assert last(text).fault == fault


@pytest.mark.parametrize("date", ["14/03/2024", "2024-02-30", "", "soon", 5])
def test_a_bad_date_is_refused(date):
    with pytest.raises(InputError, match="2024-03-14"):
        document_date(date)


def test_a_move_is_no_range():
    assert values("It was moved from 3 May 2021 to 9 May 2021.") == ["3 May 2021", "9 May 2021"]
