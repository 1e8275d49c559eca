import json
import re
from pathlib import Path

import pytest

from closeread.errors import InputError
from closeread.limits import check_document, check_json_depth, check_options, check_question


def test_a_book_passes_and_the_limit_can_be_raised(monkeypatch):
    check_document("chronicle " * 200_000)
    too_long = "x" * 5_000_001
    with pytest.raises(InputError, match=r"big.txt .* 5,000,000 .* CLOSEREAD_MAX_DOCUMENT_CHARS"):
        check_document(too_long, "big.txt")
    monkeypatch.setenv("CLOSEREAD_MAX_DOCUMENT_CHARS", "5000001")
    check_document(too_long)


def test_a_mistyped_limit_is_named(monkeypatch):
    monkeypatch.setenv("CLOSEREAD_MAX_QUESTION_CHARS", "lots")
    with pytest.raises(InputError, match="CLOSEREAD_MAX_QUESTION_CHARS must be a whole number"):
        check_question("Why?")


@pytest.mark.parametrize(
    ("check", "value", "message"),
    [
        (check_document, " \r\n\u00a0\u200b", "the document is empty"),
        (check_document, b"bytes", "must be text, not bytes"),
        (check_document, "cut \ud83d", "broken character at offset 4"),
        (check_question, "", "the question is empty"),
        (check_question, "x" * 2001, "CLOSEREAD_MAX_QUESTION_CHARS"),
        (check_options, ["one"], "at least two"),
        (check_options, "ab", "not one text"),
        (check_options, ["one", " "], "option 2 of 2 is empty"),
        (check_options, ["x"] * 201, "CLOSEREAD_MAX_OPTIONS "),
        (check_options, ["x", "y" * 1001], "CLOSEREAD_MAX_OPTION_CHARS"),
    ],
    ids=range(10),
)
def test_refusals(check, value, message):
    with pytest.raises(InputError, match=message):
        check(value)


def test_json_depth_counts_nesting_and_not_brackets():
    check_json_depth("[" * 64 + "]" * 64, "a.json")
    check_json_depth(json.dumps([['"[{' * 100]] * 100), "a.json")
    with pytest.raises(InputError, match="CLOSEREAD_MAX_JSON_DEPTH"):
        check_json_depth("[" * 65 + "]" * 65, "a.json")


def test_the_manual_lists_every_limit_with_its_default():
    root = Path(__file__).parents[1]
    rows = (root / "docs/formats.md").read_text(encoding="utf-8").splitlines()
    source = "".join(path.read_text(encoding="utf-8") for path in root.glob("src/**/*.py"))
    limits = re.findall(r'Limit\(\s*"(\w+)",\s*([\d_]+)', source)
    assert limits
    for variable, default in limits:
        listed = [row for row in rows if f"`{variable}`" in row and f"| {int(default):,} " in row]
        assert listed, variable
