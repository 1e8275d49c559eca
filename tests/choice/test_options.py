from itertools import count

import pytest

from closeread import InputError
from closeread.choice.options import listed, without_labels


@pytest.mark.parametrize(
    "labels",
    [
        ("A. ", "B. "),
        ("b. ", "a. "),
        ("1) ", "2) "),
        ("1. ", "2. "),
        ("(a) ", "(c) "),
        ("A)", "B)"),
        ("[1] ", "[2] "),
        ("i. ", "ii. "),
        ("A: ", "B: "),
        ("A - ", "B - "),
        ("- ", "- "),
        (" • ", " • "),
        ("- A. ", "- B. "),
    ],
)
def test_labels_are_set_aside(labels):
    options = ["morphine", "5 mg"]
    assert without_labels([a + b for a, b in zip(labels, options, strict=True)]) == options


@pytest.mark.parametrize(
    "options",
    [
        ["C. difficile", "E. coli"],
        ["A. Smith", "the nurse"],
        ["1.5 mg", "2.5 mg"],
        ["-5", "-10"],
        ["1 - 3 days", "2 - 4 weeks"],
        ["1:30", "2:30"],
        ["A.", "B."],
        ["A cat", "B cells"],
    ],
)
def test_what_only_looks_like_a_label_stays(options):
    assert without_labels(options) == options


def test_any_iterable_will_do():
    assert listed(word for word in ("Union", "union")) == ["Union", "union"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["tax", "fire", " tax"], "options 1 and 3 are the same: 'tax'"),
        (["A. tax", "B. tax"], "options 1 and 2 are the same"),
        ("tax", "not one text"),
        (None, "not NoneType"),
        (b"tax", "not bytes"),
        ({"A": "tax", "B": "fire"}, "not dict"),
        (["tax", 5], "option 2 of 2 must be text, not int"),
        (map(str, count()), "over the limit"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        listed(options)
