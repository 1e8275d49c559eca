import pytest
from timeline.marked_timelines import event, timeline_of

from closeread.text.spans import Span
from closeread.timeline.answering import events_by_time, is_time_phrase, related_events

LOG = """The certificate [expired] unnoticed.

- 09:07 The monitor [paged] Ilse.
- 10:00 She [restarted] the gateway.
- 10:11 Checkout [recovered].

Customers [cheered] and we [watched]."""
VERDICTS = [
    ("expired", "before", "paged", 0.8),
    ("recovered", "before", "cheered", 0.9),
    ("cheered", "during", "watched", 0.7),
]
HISTORY = (
    "She [joined] in 2018. She [married] on 3 March 2019. She [moved] in June 2019. "
    "She [studied] from 2017 to 2020. She [left] on 5 March 2021."
)


def words(scored):
    return " ".join(event.text for event, _ in scored)


def span(timeline, word):
    found = event(timeline, word)
    return Span(found.text, found.start, found.end)


def test_related_events_follow_the_graph():
    timeline = timeline_of(LOG, VERDICTS)
    before = related_events(timeline, span(timeline, "restarted"), "before")
    assert [(e.text, score) for e, score in before] == [("expired", 0.8), ("paged", 0.98)]
    assert (
        words(related_events(timeline, span(timeline, "restarted"), "after")) == "recovered cheered"
    )
    assert words(related_events(timeline, span(timeline, "watched"), "during")) == "cheered"
    assert related_events(timeline, Span("The", 0, 3), "after") == []


@pytest.mark.parametrize("date", [None, "2024-03-14"])
@pytest.mark.parametrize(
    ("direction", "phrase", "expected", "anchor"),
    [
        ("before", "10:00", "expired paged", "10:00"),
        ("after", "10:00", "recovered cheered", "10:00"),
        ("after", "10 a.m.", "recovered cheered", "10:00"),
        ("during", "10:00", "restarted", "10:00"),
        ("after", "09:30", "restarted recovered cheered", None),
        ("during", "09:00 to 10:05", "paged restarted", None),
        ("during", "the morning", "paged restarted recovered", None),
        ("before", "08:00", "", None),
    ],
)
def test_a_time_of_day(direction, phrase, expected, anchor, date):
    answer = events_by_time(timeline_of(LOG, VERDICTS, date=date), phrase, direction, date=date)
    assert words(answer.events) == expected
    assert (answer.anchor and answer.anchor.text) == anchor
    assert answer.comparable


@pytest.mark.parametrize(
    ("direction", "phrase", "expected"),
    [
        ("during", "2019", "married moved studied"),
        ("before", "2019", "joined"),
        ("after", "3 March", "moved left"),
        ("after", "april 2019", "moved left"),
        ("before", "June", "joined married"),
    ],
)
def test_a_date(direction, phrase, expected):
    assert words(events_by_time(timeline_of(HISTORY), phrase, direction).events) == expected


@pytest.mark.parametrize(
    ("direction", "phrase", "expected"),
    [
        ("before", "midnight", "fell shook"),
        ("after", "23:45", "shook rose"),
        ("after", "00:05", "rose"),
    ],
)
def test_a_log_that_passes_midnight(direction, phrase, expected):
    timeline = timeline_of("23:40 It [fell]\n23:55 It [shook]\n00:10 It [rose]")
    assert words(events_by_time(timeline, phrase, direction).events) == expected


def test_days_without_a_year_or_a_date():
    timeline = timeline_of("It [fell] on 2 May. It [rose] on 9 May.")
    assert words(events_by_time(timeline, "5 May", "after").events) == "rose"
    timeline = timeline_of("It [fell] on Monday. It [rose] on Wednesday.")
    assert words(events_by_time(timeline, "Tuesday", "before").events) == "fell"


def test_a_document_without_such_times_is_not_comparable():
    answer = events_by_time(timeline_of("It [fell] yesterday."), "2019", "after")
    assert (answer.events, answer.comparable) == ([], False)


@pytest.mark.parametrize("phrase", ["10:00", "3 March", "2019", "last Friday", "noon", "May"])
def test_time_phrases(phrase):
    assert is_time_phrase(phrase)


@pytest.mark.parametrize(
    "phrase", ["", "the outage", "the 10:00 meeting", "he left on Monday", "the march"]
)
def test_other_phrases(phrase):
    assert not is_time_phrase(phrase)
    assert events_by_time(timeline_of(LOG), phrase, "before") is None
