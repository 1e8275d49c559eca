"""The corrections file is written whole, and a damaged one is refused with the cause."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from closeread.chronology.corrections.dates import period_of
from closeread.chronology.corrections.file import Corrections
from closeread.chronology.corrections.places import Place
from closeread.chronology.corrections.records import KINDS, Correction
from closeread.errors import InputError
from closeread.timex.values import DAY, Period

AT = {"source": "note.txt", "words": "The café opened"}


def file_with(*records, **changes):
    return Corrections().to_dict() | {"corrections": list(records)} | changes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_as_it_was_saved_even_from_an_editor(tmp_path, encoding):
    twin = Place(source="b.txt", words="It shut", prefix="🔥 ", copies=3, occurrence=(2, 3))
    corrections = Corrections((Correction(kind="before", at=Place(**AT), other=twin),))
    path = tmp_path / "corrections.json"
    corrections.save(path)
    text = path.read_text(encoding="utf-8")
    assert '"words": "The café opened"' in text
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert Corrections.load(path) == corrections


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"entries": []}, "is not a corrections file"),
        (file_with(format_version=2), "needs a newer closeread"),
        (file_with({"kind": "hide", "at": AT}, {"kind": "hid", "at": AT}), "correction 2: 'hid'"),
        (file_with({"kind": "date", "at": AT}), "needs 'begins'"),
        (file_with({"kind": "date", "at": AT, "begin": "2024"}), "'begin' is not one of"),
        (file_with({"kind": "date", "at": AT, "begins": 2024}), "'begins' must be text"),
        (file_with({"kind": "date", "at": AT, "begins": "03/04/24"}), "is not a date such as"),
        (file_with({"kind": "date", "at": AT, "begins": "2023-02-29"}), "is in no calendar"),
        (file_with({"kind": "date", "at": AT, "begins": "2024", "ends": "2023"}), "can't end"),
        (file_with({"kind": "hide", "at": AT, "text": "x"}), "takes no 'text'"),
        (file_with({"kind": "reword", "at": AT, "text": " "}), "wording is empty"),
        (file_with({"kind": "merge", "at": AT, "other": AT}), "two different entries"),
        (file_with({"kind": "hide", "at": AT | {"occurrence": [3, 2]}}), "'occurrence' must"),
    ],
)
def test_a_damaged_file_is_refused_by_name(tmp_path, content, cause):
    path = tmp_path / "fixes.json"
    path.write_text(json.dumps(content))
    with pytest.raises(InputError, match=f"fixes.json.*{cause}"):
        Corrections.load(path)


def test_a_cut_file_is_refused_with_its_line(tmp_path):
    (tmp_path / "fixes.json").write_text('{\n"format": ')
    with pytest.raises(InputError, match="line 2"):
        Corrections.load(tmp_path / "fixes.json")


VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=4) | st.sampled_from([*KINDS, "2024-03", AT]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                ["kind", "at", "other", "begins", "ends", "words", "source", "occurrence"]
            ),
            inner,
        )
    ),
)


@given(VALUES)
def test_any_record_is_read_or_refused(record):
    try:
        corrections = Corrections.from_dict(file_with(record))
    except InputError:
        return
    assert Corrections.from_dict(corrections.to_dict()) == corrections


def test_a_date_covers_all_that_it_leaves_open():
    assert period_of("1970") == Period("calendar", 0, 365 * DAY, "year")
    assert period_of("1970-02") == Period("calendar", 31 * DAY, 59 * DAY, "month")
    assert period_of("1970-01-01T00:01-03:30") == Period("calendar", 60, 120, "minute", -12600)
