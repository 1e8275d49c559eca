"""Random dates, printed in each form and read back; and text that is no language at all."""

import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from timex.reading_times import THURSDAY, bounds, read, shown

from closeread.timex.asked import read_asked

MOMENTS = st.datetimes(datetime.datetime(1970, 1, 1), datetime.datetime(2059, 12, 31))
DAY_FORMS = [
    *("{t:%Y-%m-%d}", "{t:%Y/%m/%d}", "{t:%d.%m.%Y}", "{t:%d/%m/%Y}", "{t:%d/%m/%y}"),
    *(
        "{t.day} {t:%B %Y}",
        "the {nth} of {t:%B %Y}",
        "{t:%B} {t.day}, {t:%Y}",
        "{t:%B} {nth} {t:%Y}",
    ),
    *(
        "{t:%b}. {t.day}, {t:%Y}",
        "{t:%d-%b-%y}",
        "{t:%d%b%Y}",
        "{t:%b-%d-%Y}",
        "{t.day} {t:%b '%y}",
    ),
    *("{t:%A}, {t.day} {t:%B %Y}", "{t:%a, %d %b %Y}"),
]
CLOCK_FORMS = [
    "{t:%H:%M}",
    "{t:%I:%M %p}",
    "{hour}:{t:%M} {half}.m.",
    "{t:%H%M} hrs",
    "{t:%H}h{t:%M}",
]
STAMP_FORMS = [
    *("{t:%Y-%m-%dT%H:%M:%S}", "{t:%Y-%m-%d %H:%M:%S}", "{t:%Y%m%dT%H%M%S}"),
    *("{t:%d/%b/%Y:%H:%M:%S}", "{t:%a %b %d %H:%M:%S %Y}", "{t:%a, %d %b %Y %H:%M:%S}"),
]
WORDS = """on at in the of to and from between after before ago later day days week month next last
    first end early 3 12 31 0 1999 0930 14:00 9pm 5th May Friday UTC ET BC POD 03/04/24 2/29 noon
    night yesterday half a few , . - ( ) : | # \\n \\n\\n 2024-02-30 February 29 will had""".split()  # noqa: SIM905


def printed(form, t):
    ending = "th" if t.day // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(t.day % 10, "th")
    form = form.replace("}.", "}") if t.month == 5 and "%b}." in form else form
    return form.format(
        t=t, nth=f"{t.day}{ending}", hour=(t.hour - 1) % 12 + 1, half="ap"[t.hour > 11]
    )


def only(text):
    (time,) = read(text, day_first=True).times
    assert time.fault == ""
    return bounds(time)[0]


@pytest.mark.parametrize("form", DAY_FORMS)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(MOMENTS)
def test_days(form, t):
    assert only(f"It fell on {printed(form, t)} in Oslo.") == f"{t:%Y-%m-%d}T00:00:00"


@pytest.mark.parametrize("order", ["on {day} at {clock}", "at {clock} on {day}"])
@settings(max_examples=150, deadline=None, derandomize=True)
@given(MOMENTS, st.sampled_from(DAY_FORMS), st.sampled_from(CLOCK_FORMS))
def test_days_with_times(order, t, day, clock):
    words = order.format(day=printed(day, t), clock=printed(clock, t))
    assert only(f"It fell {words} in Oslo.") == f"{t:%Y-%m-%dT%H:%M}:00"


@pytest.mark.parametrize("form", STAMP_FORMS)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(MOMENTS)
def test_stamps(form, t):
    assert only(f"{printed(form, t)} worker crashed") == f"{t:%Y-%m-%dT%H:%M:%S}"


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from(WORDS), max_size=14), st.sampled_from([None, THURSDAY, "0001-01-01"])
)
def test_any_run_of_time_words_gives_exact_spans_in_order(words, date):
    text = " ".join(words).replace("\\n", "\n")
    found = read(text, date=date)
    edges = [at for time in found.times for at in (time.span.start, time.span.end)]
    assert edges == sorted(edges)
    for time in (*found.times, *read_asked(text, found)):
        assert time.span.text == text[time.span.start : time.span.end] != ""
        assert time.period is None or (time.period.start < time.period.end and shown(time))
