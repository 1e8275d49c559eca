import pytest

from closeread.temporal.questions import parse_question, relation_words
from closeread.text.words import find_words


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What began happening after the victory?", "began happening after"),
        ("What didn't occur while talks failed?", "didn t occur while failed"),
        ("What won't have taken place?", "won t have taken place"),
        ("What happened before she won?", "happened before"),
    ],
)
def test_the_dictionary_matches_inflected_and_contracted_forms(question, expected):
    words = find_words(question)
    found = zip(words, relation_words(question, words), strict=True)
    assert " ".join(word.text for word, is_relation in found if is_relation) == expected


@pytest.mark.parametrize(
    ("question", "direction", "phrase", "kind"),
    [
        ("What happened before the outage?", "before", "the outage", "before"),
        ("After the outage, what happened?", "after", "the outage", "after"),
        ("What led up to the fall", "before", "the fall", "before"),
        ("What happened after it did not start?", "after", "it did not start", "after"),
        ("What could have happened while he spoke but didn't?", "during", "he spoke", "negated"),
        ("What might happen following the vote?", "after", "the vote", "uncertain"),
        ("Could you list what happened before the outage?", "before", "the outage", "before"),
        ("What did Will do in May after the outage?", "after", "the outage", "after"),
        ("What failed not long before the outage?", "before", "the outage", "before"),
        ("Which of the following happened before the outage?", "before", "the outage", "before"),
        ("What happened as soon as the alarm rang?", "after", "the alarm rang", "after"),
        ("When it crashed, what happened next?", "after", "it crashed", "after"),
        ("Right after the outage, what happened?", "after", "the outage", "after"),
        (
            "List the events before the man who fell left",
            "before",
            "the man who fell left",
            "before",
        ),
        ("Did anything happen before the outage?", "before", "the outage", "before"),
        ("What was followed by the outage?", "before", "the outage", "before"),
        ("What was the outage followed by?", "after", "the outage", "after"),
        ("What did the outage lead to?", "after", "the outage", "after"),
        ("What happened on 14 March?", "during", "14 March", "during"),
        ("What will happen in the future?", None, None, "warm-up"),
        ("What happened before 10:00?", "before", "10:00", "before"),
        ("What events have begun but has not finished?", None, None, "warm-up"),
        ("What event has already finished?", None, None, "warm-up"),
    ],
)
def test_parsing(question, direction, phrase, kind):
    parsed = parse_question(question)
    assert (parsed.direction, parsed.kind) == (direction, kind)
    assert (parsed.event_phrase and parsed.event_phrase.text) == phrase
    assert parsed.is_temporal


@pytest.mark.parametrize(
    "question",
    [
        "Who fixed it?",
        "Who was paged after the outage?",
        "When did it start?",
        "Why did the plant close?",
        "What colour is the plant?",
        "After the outage, who fixed it?",
        "Did it fail before noon?",
    ],
)
def test_questions_that_events_do_not_answer(question):
    assert not parse_question(question).is_temporal
