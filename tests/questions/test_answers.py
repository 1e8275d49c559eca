"""Answers from a chronology, with rules in place of both networks."""

import json

import pytest
from rule_scanner import rule_reader
from silent_reader import SilentReader

from closeread import InputError, ModelError

LOG = """Incident of 14 March 2024

- 09:07 The monitor paged Ilse.
- 09:20 The gateway crashed.
- 10:00 She restarted the gateway.
- 10:11 Checkout recovered.
- 11:30 She restarted the gateway again.
"""
HISTORY = (
    "She joined the firm in 2018. She married on 3 March 2019. She moved in June 2019. "
    "She studied from 2017 to 2020. She resigned on 5 March 2021."
)


def read(documents, **options):
    reader = rule_reader()
    reader.extractive = SilentReader()
    return reader.read(documents, **options)


def words(answer):
    assert all(answer.texts[e.source][e.start : e.end] == e.text for e in answer.events)
    return " ".join(event.text for event in answer.events)


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("before 10:00", "paged crashed"),
        ("after 10:00", "recovered restarted"),
        ("after 10 a.m.", "recovered restarted"),
        ("at 10:00", "restarted"),
        ("from 09:00 to 10:05", "paged crashed restarted"),
        ("between 9 and 10 am", "paged crashed restarted"),
        ("before 08:00", ""),
        ("before the recovery", "paged crashed restarted"),
        ("right after the crash", "restarted"),
        ("between the crash and the recovery", "restarted"),
        ("between the recovery and the crash", "restarted"),
        ("between the crash and 10:11", "restarted recovered"),
        ("between the first and the second restart", "recovered"),
        ("first", "paged"),
    ],
)
def test_what_happened_in_a_log(asked, expected):
    answer = read(LOG).ask(f"What happened {asked}?")
    assert (words(answer), answer.outcome) == (expected, "answered" if expected else "none")


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("in 2019", "married moved studied"),
        ("before 2019", "joined"),
        ("after 3 March 2019", "moved resigned"),
        ("after april 2019", "moved resigned"),
    ],
)
def test_what_happened_by_date(asked, expected):
    assert words(read(HISTORY).ask(f"What happened {asked}?")) == expected


@pytest.mark.parametrize(
    ("text", "asked", "expected"),
    [
        ("23:40 It dropped\n23:55 It rattled\n00:10 It climbed", "after 23:45", "rattled climbed"),
        ("23:40 It dropped\n23:55 It rattled\n00:10 It climbed", "after 00:05", "climbed"),
        ("It dropped on 2 May. It climbed on 9 May.", "after 5 May", "climbed"),
        ("It dropped on Monday. It climbed on Wednesday.", "before Tuesday", "dropped"),
    ],
)
def test_times_that_are_off_the_calendar(text, asked, expected):
    assert words(read(text).ask(f"What happened {asked}?")) == expected


def test_a_time_that_nothing_can_be_compared_with_is_unknown():
    assert read("It dropped yesterday.").ask("What happened after 2019?").outcome == "unknown"


def test_a_time_of_day_says_which_day_it_was_taken_on():
    case = read("It dropped at 09:00 on 2 May 2020. It climbed at 11:00 on 9 May 2020.")
    answer = case.ask("What happened before 11:00?")
    assert answer.warnings == ["'11:00' was taken as 9 May 2020 11:00"]
    assert (words(answer), answer.anchor.text[:5]) == ("dropped", "11:00")


def test_entries_come_earliest_first_and_events_in_the_order_of_the_text():
    answer = read(HISTORY).ask("What happened in 2019?")
    assert [quote.text.split()[1] for quote in answer.answer.evidence] == [
        "studied",
        "married",
        "moved",
    ]
    assert [entry.quote for entry in answer.entries] == answer.answer.evidence


def test_when():
    shown = json.loads(json.dumps(read(LOG).ask("When did the gateway crash?").to_dict()))
    assert (shown["kind"], shown["answer"]["text"]) == ("when", "14 Mar 2024 09:20")
    assert shown["answer"]["earliest"] == "2024-03-14T09:20:00"
    assert shown["anchor"]["text"] == "crashed"
    assert read(HISTORY).ask("When did her studies end?").answer.text == "2020"


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        (LOG, "Did the gateway crash before checkout recovered?", True),
        (LOG, "Was Ilse paged after the crash?", False),
        (LOG, "Did checkout recover before 10:00?", False),
        (LOG, "Was the gateway restarted after 11:00?", True),
        (LOG, "Was Ilse paged on the same day as the crash?", True),
        (LOG, "Did the gateway crash?", True),
        (LOG, "Was checkout recovered when Ilse was paged?", False),
        (HISTORY, "Did she marry while she studied?", True),
        ("The bank never approved the loan.", "Did the bank approve the loan?", False),
        ("The bank rejected the loan.", "Did the bank approve the loan?", False),
        ("It crashed. There was no fire in the hold.", "Was there a fire in the hold?", False),
    ],
)
def test_whether(text, question, verdict):
    answer = read(text).ask(question)
    assert (answer.kind, answer.outcome, answer.answer.verdict) == ("whether", "answered", verdict)


def test_which_came_first_quotes_the_earlier_event_first():
    for word, named in [("first", "The crash"), ("last", "The recovery")]:
        reply = read(LOG).ask(f"Which came {word}, the recovery or the crash?").answer
        assert reply.text.startswith(named)
        assert "crashed" in reply.evidence[0].text


def test_an_order_that_the_text_leaves_open_is_unknown():
    case = read({"a": "The roof leaked in 2019.", "b": "The boiler exploded in 2019."})
    for question in [
        "Which came first, the leak or the explosion?",
        "Did the roof leak before the boiler exploded?",
        "How long after the leak did the boiler explode?",
        "What happened after the leak?",
    ]:
        assert case.ask(question).outcome == "unknown", question


@pytest.mark.parametrize(
    ("text", "question", "seconds", "said"),
    [
        (LOG, "How long after the crash did checkout recover?", 3060, "51 minutes: from 14 Mar"),
        (LOG, "How long was the gateway down?", 3060, "51 minutes"),
        (HISTORY, "How long after she married did she resign?", 733 * 86400, "2 years: from 3 Mar"),
        (
            "She died 24 hours after the operation.",
            "How long after the surgery did she die?",
            86400,
            "after the operation",
        ),
        ("They argued for two hours.", "How long did they argue?", 7200, "two hours"),
    ],
)
def test_how_long(text, question, seconds, said):
    reply = read(text).ask(question).answer
    assert reply.seconds == seconds
    assert said in reply.text


@pytest.mark.parametrize(
    "question",
    [
        "When was the wedding?",
        "Did Ilse resign?",
        "What happened after the wedding?",
        "What happened between the crash and the wedding?",
        "Which came first, the crash or the wedding?",
        "How long after the crash was the wedding?",
        "When was the gateway restarted the fourth time?",
    ],
)
def test_an_event_that_is_not_there(question):
    answer = read(LOG).ask(question)
    assert (answer.outcome, answer.answer, answer.events) == ("anchor_not_found", None, [])
    assert answer.taken[-1].entry is None


def test_another_of_several_like_events_can_be_picked():
    case, question = read(LOG), "When was the gateway restarted?"
    first = case.ask(question)
    (rival,) = first.taken[0].rivals
    assert (first.answer.text[-5:], rival.when[-5:]) == ("10:00", "11:30")
    assert case.ask(question, entry=rival.id).answer.text == rival.when
    assert case.ask(question, anchor_at=first.other_anchors[0].start).answer.text == rival.when
    gap = case.ask("How long after the crash was the gateway restarted?", entry=rival.id)
    assert gap.answer.seconds == 7800


def test_a_date_in_the_question_picks_among_like_events():
    case = read("On 3 May 2020 the court sat. It ruled. On 9 June 2020 it sat again. It ruled.")
    assert case.ask("When was the June ruling?").answer.earliest.startswith("2020-06-09")


def test_asking_reads_nothing_again_and_takes_any_iterable():
    reader = rule_reader()
    reader.extractive = SilentReader()
    case, questions = reader.read(LOG), ["When did it crash?", "What happened first?"]
    assert case.ask_many(iter(questions)) == [case.ask(question) for question in questions]
    assert (case.ask_many([]), reader.scanner.read) == ([], 1)


def test_what_happened_is_answered_where_the_extractive_readers_base_cannot_be_had(monkeypatch):
    def offline(*_):
        raise ModelError("could not download it")

    monkeypatch.setattr(SilentReader, "embed", offline)
    answer = read(LOG).ask("What happened before the crash?")
    assert (words(answer), "could not download it" in answer.warnings[0]) == ("paged", True)
    with pytest.raises(ModelError):
        read(LOG).ask("Who restarted the gateway?")


def test_answers_follow_a_correction():
    case = read(LOG)
    crash = next(entry for entry in case.entries if "crashed" in entry.text)
    moved = case.correct("date", crash, begins="2024-03-14T08:00")
    assert moved.ask("Did the gateway crash before Ilse was paged?").answer.verdict is True
    assert case.ask("Did the gateway crash before Ilse was paged?").answer.verdict is False


@pytest.mark.parametrize(
    ("questions", "options", "message"),
    [
        (7, {}, "list of texts, not int"),
        ("When?", {}, "list of questions"),
        ([7], {}, "must be text"),
        (["When did it crash?"], {"entry": "nothing"}, "no entry 'nothing'"),
        (["When did it crash?"], {"entry": 3}, "no entry 3"),
        (["When did it crash?"], {"anchor_at": "3"}, "must be an offset"),
        (["When did it crash?"], {"anchor_at": 10**6}, "no word at offset"),
    ],
)
def test_bad_input(questions, options, message):
    with pytest.raises(InputError, match=message):
        read(LOG).ask_many(questions, **options)


@pytest.mark.parametrize("text", ["... !!!", "A blue door."])
def test_a_text_without_events_answers_nothing(text):
    asked = ["When did it fail?", "Who left?", "What happened?", "Did it?", "How long was it?"]
    assert "answered" not in {answer.outcome for answer in read(text).ask_many(asked)}
