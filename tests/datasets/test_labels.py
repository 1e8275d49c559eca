import json

import pytest

from closeread.datasets.loading import load_examples
from closeread.errors import InputError


@pytest.fixture
def labels(tmp_path):
    def read(given, options=("rain", "snow", "hail"), **settings):
        rows = [
            {"text": "It fell.", "question": "What?", "options": options, "label": label}
            for label in given
        ]
        (path := tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return [item.label for item in load_examples(path, **settings)]

    return read


def test_letters_and_texts(labels):
    given = ["B", "b)", "(B)", "Option B", "B. snow", " Snow ", ["snow"], "", None]
    assert labels(given) == [1] * 7 + [None] * 2


def test_the_whole_file_settles_the_base(labels):
    assert labels([1, "2.0", 0]) == [1, 2, 0]
    assert labels([1, "2.00E+00", 3]) == [0, 1, 2]
    assert labels([1, 2], label_base=0) == [1, 2]
    assert labels([1, 2], label_base=1) == [0, 1]


def test_the_other_rows_show_whether_a_label_is_text(labels):
    assert labels(["2", "30"], options=("2", "1", "30")) == [0, 2]
    assert labels(["2", "0"], options=("2", "1", "30")) == [2, 0]
    assert labels(["A", "C"], options=("the", "a", "an")) == [0, 2]
    assert labels(["a", "the"], options=("the", "a", "an")) == [1, 0]


def test_a_label_may_be_the_key_of_its_option(labels):
    assert labels(["2"], options={"1": "rain", "2": "snow", "3": "hail"}) == [1]


@pytest.mark.parametrize(
    ("given", "settings", "cause"),
    [
        ([1, 2], {}, "line 1: the label 1 could count from 0 or from 1.*--label-base 0 or 1"),
        ([0, 3], {}, "line 2: the label 3 is out of range.*line 1.*--label-base 0 or 1"),
        ([0, 7], {}, "line 2: the label 7 is out of range for 3 options"),
        ([-1], {}, "out of range"),
        ([0], {"label_base": 1}, "out of range"),
        (["D"], {}, "not the letter, number or text"),
        (["A. snow"], {}, "not the letter, number or text"),
        (["a"], {"options": ("the", "a")}, "could also be a letter"),
        (["1"], {"options": ("1", "2")}, "could also be a number"),
    ],
)
def test_doubtful_labels_are_refused(labels, given, settings, cause):
    with pytest.raises(InputError, match=cause):
        labels(given, **settings)


@pytest.mark.parametrize(("passage", "count"), [("passage", 3), ("article", 5)])
def test_columns_from_zero_do_not_make_a_label_a_number(tmp_path, passage, count):
    def read(*answers, **settings):
        options = {f"option_{n}": text for n, text in enumerate(["2", "1", "0", "8", "9"][:count])}
        row = {passage: "Two died.", "question": "___ died."} | options
        path = tmp_path / "t.jsonl"
        path.write_text("\n".join(json.dumps(row | {"answer": answer}) for answer in answers))
        return [item.label for item in load_examples(path, **settings)]

    with pytest.raises(InputError, match="item 1: the label '2' is the text of an option but"):
        read(2)
    assert read(2, label_base=0) == [2]
    assert read(1) == [1]  # Both readings agree.
    if count == 5:
        assert read(2, 9) == [0, 4]
        assert read(2, 3) == [2, 3]
