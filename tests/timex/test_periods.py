"""Calendar arithmetic, and periods as they are shown."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from timex.reading_times import last

from closeread.timex.gregorian import civil, day_number, weekday_of
from closeread.timex.holidays import holiday
from closeread.timex.periods import counted_from, describe, iso


@given(st.dates())
def test_day_numbers_agree_with_the_standard_library(date):
    number = day_number(date.year, date.month, date.day)
    assert number == (date - datetime.date(1970, 1, 1)).days
    assert (civil(number), weekday_of(number)) == (date.timetuple()[:3], date.weekday())


@given(st.integers(-5_000_000, 5_000_000))
def test_day_numbers_reach_beyond_it(number):
    assert day_number(*civil(number)) == number


@pytest.mark.parametrize(
    "date", [(1954, 4, 18), (1981, 4, 19), (2008, 3, 23), (2024, 3, 31), (2038, 4, 25)]
)
def test_easter(date):
    assert civil(holiday("easter", date[0])) == date


def test_years_before_christ_are_isos():
    assert iso(last("It fell in 1900 BC.").period) == (
        "-1899-01-01T00:00:00",
        "-1899-12-31T23:59:59",
    )


@pytest.mark.parametrize(
    ("offset", "origin", "value"),
    [
        ("on POD 2", "at 23:00 on 3 May 2021", "5 May 2021"),
        ("at 14:00 on POD 2", "on 3 May 2021", "5 May 2021 14:00"),
        ("on POD 2", "in May 2021", "3 May – 2 Jun 2021"),
        ("three weeks before admission", "on 3 May 2021", "12 Apr 2021"),
        ("two hours after the call", "at 23:00 UTC on 3 May 2021", "4 May 2021 01:00 UTC"),
        ("a month after the call", "on 31 January 2021", "Feb 2021"),
        ("18 months before the call", "in March 2021", "Sep 2019"),
        ("two years after the call", "on 29 February 2020", "2022"),
        ("three months after the call", "in 2020", "Apr 2020 – Mar 2021"),
        ("the day after the call", "on Friday night, 7 May 2021", "8 May 2021"),
        ("two days after the scan", "on POD 2", "4 days after the operation"),
        ("a month after the scan", "two months after the call", "3 months after the call"),
    ],
)
def test_counting_from_an_events_time(offset, origin, value):
    periods = (last(f"It fell {words}.").period for words in (offset, origin))
    assert describe(counted_from(*periods)) == value
