import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.datasets.answers import find_answer
from closeread.errors import InputError
from closeread.text.spans import Span

TEXT = "It fell, rose and fell; prose cost 1,000 in 3-4 nai\u0308ve days."
ROSE, COST = Span("rose", 9, 13), Span("cost", 30, 34)


@pytest.mark.parametrize(
    "value",
    [
        "cost; Rose",
        "rose, cost,",
        "rose|cost",
        "rose\r\ncost",
        '["rose", "cost"]',
        "['rose', 'cost']",
        "9-13, cost",
        "(9,13), (30,34)",
        "9:13;30:34",
        [[9, 13], [30, 34]],
        [{"text": "rose", "start": 9, "end": 13}, {"text": "cost", "start": 30}],
        {"text": ["rose", "cost"], "answer_start": [9, 30]},
    ],
    ids=str,
)
def test_ways_to_write_an_answer(value):
    assert find_answer(value, TEXT) == (ROSE, COST)


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        ("", []),
        ("None", []),
        ("[]", []),
        ("fell; fell", ["fell", "fell"]),
        ("1,000", ["1,000"]),
        ("3-4", ["3-4"]),
        ("naïve", ["nai\u0308ve"]),
    ],
)
def test_special_answers(value, texts):
    assert [span.text for span in find_answer(value, TEXT)] == texts


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("fell", r"occurs 2 times.*3-7 or 18-22"),
        ("ros", "not in the passage"),
        ("9-12", "'ros', which is no whole word"),
        ("9-99", "no span"),
        ([{"text": "rose", "start": 10, "end": 14}], "not 'rose'"),
        ([[9, None]], "no offset"),
    ],
)
def test_doubtful_answers_are_refused(value, cause):
    with pytest.raises(InputError, match=cause):
        find_answer(value, TEXT)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text("aï\u0308😀 \u00a0\r\n\x07"), st.text("aï😀 \r\n"))
def test_words_and_offsets_agree_whatever_comes_before(before, after):
    text, start = f"{before} fell {after}", len(before) + 1
    expected = (Span("fell", start, start + 4),)
    assert find_answer("fell", text) == find_answer(f"{start}-{start + 4}", text) == expected


@pytest.mark.parametrize(
    "value", ["none", "None;", ["none"], "(none)", "nothing", "no answer", "-"]
)
def test_no_event_fits_whatever_the_passage_says(value):
    assert find_answer(value, "But none left - nothing moved, and no answer came.") == ()


def test_the_word_none_needs_its_offsets():
    assert find_answer("4-8", "But none left.") == (Span("none", 4, 8),)
    with pytest.raises(InputError, match="'none' means that no event fits"):
        find_answer("none; left", "But none left.")
