"""The time that a question names."""

import pytest
from timex.reading_times import read, shown

from closeread.timex.asked import read_asked

NOTE = """Case note, 12 March 2024

He fell at 07:30 on 11 March. He had fainted on 6 March. This morning he walked at 09:00."""


@pytest.mark.parametrize(
    ("phrase", "readings"),
    [
        ("on 11 March", ["11 Mar 2024"]),
        ("on Monday", ["11 Mar 2024"]),
        ("11/3", ["11 Mar 2024"]),
        ("march", ["Mar 2024"]),
        ("2019", ["2019"]),
        ("on 1 April", ["1 Apr 2024"]),
        ("yesterday", ["11 Mar 2024"]),
        ("this morning", ["12 Mar 2024 morning"]),
        ("in the afternoon", ["11 Mar 2024 afternoon", "12 Mar 2024 afternoon"]),
        (
            "between 09:00 and 11:00",
            ["11 Mar 2024 09:00 to 11 Mar 2024 11:00", "12 Mar 2024 09:00 to 12 Mar 2024 11:00"],
        ),
        ("on 11 March at 2:30", ["11 Mar 2024 02:30", "11 Mar 2024 14:30"]),
        ("the march", []),
        ("the 10:00 meeting", []),
        ("the operation", []),
        ("the next day", []),
        ("", []),
    ],
)
def test_readings(phrase, readings):
    assert [shown(time) for time in read_asked(phrase, read(NOTE))] == readings


def test_the_preposition_gives_the_relation():
    assert {time.relation for time in read_asked("before 10:00", read(NOTE))} == {"before"}


def test_a_date_without_a_year_has_each_year_in_which_it_is_told():
    times = read("It rose on 3 May 1941. It fell on 9 June 1942. It shook on 3 May 1943.")
    assert [shown(time) for time in read_asked("3 May", times)] == ["3 May 1941", "3 May 1943"]


@pytest.mark.parametrize(
    "phrase", ["on POD 3", "day 3", "three days after surgery", "the next day"]
)
def test_a_count_shares_the_documents_origin(phrase):
    times = read("On POD 2 he bled. The next day he left.")
    assert [time.period for time in read_asked(phrase, times)] == [times.times[1].period]
