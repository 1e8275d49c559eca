import json
import re
from pathlib import Path

import pytest

from closeread.datasets.columns import _NAMES, plain_name
from closeread.datasets.examples import DocumentItem
from closeread.datasets.loading import load_examples
from closeread.errors import InputError

TEXT = "The pipe burst."
TEMPORAL = {"passage": TEXT, "question": "What happened?"}
CHOICE = TEMPORAL | {"option_a": "rain", "option_b": "frost"}


@pytest.fixture(params=["csv", "jsonl"])
def read(request, tmp_path):
    def read(row, **settings):
        path = tmp_path / f"t.{request.param}"
        as_csv = f"{','.join(row)}\n{','.join(row.values())}\n"
        path.write_text(as_csv if request.param == "csv" else json.dumps(row))
        return load_examples(path, **settings)

    return read


@pytest.mark.parametrize("format", [None, "documents"])
@pytest.mark.parametrize("other", ["article", "context", "passage", "story", "document"])
def test_text_is_the_document(read, other, format):
    row = {"id": "a", other: "A-1042", "text": TEXT}
    assert read(row, format=format) == [DocumentItem(id="a", text=TEXT)]


def test_a_document_under_another_name(read):
    assert read({"id": "a", "article": TEXT}) == [DocumentItem(id="a", text=TEXT)]
    with pytest.raises(InputError, match="both 'article' and 'body' could be the text"):
        read({"id": "a", "article": "A-1042", "body": TEXT})


@pytest.mark.parametrize(
    ("first", "second"), [("article", "text"), ("context", "text"), ("story", "body")]
)
def test_two_columns_that_could_be_the_passage(read, first, second):
    with pytest.raises(InputError, match=f"both '{first}' and '{second}' could be the passage"):
        read({first: "A-1042", second: TEXT, "question": "What happened?"})


@pytest.mark.parametrize(("sure", "other"), [("passage", "text"), ("text", "document")])
def test_a_sure_name_for_the_passage_wins(read, sure, other):
    assert read({other: "A-1042", sure: TEXT, "question": "What happened?"}) == read(TEMPORAL)


def test_a_later_row_with_two_passages_is_refused(tmp_path):
    row = {"text": TEXT, "questions": ["What happened?"]}
    (path := tmp_path / "t.jsonl").write_text(
        "\n".join(map(json.dumps, [row, {"article": "A-1042"} | row]))
    )
    with pytest.raises(InputError, match="line 2: both 'article' and 'text'"):
        load_examples(path)


@pytest.mark.parametrize("row", [TEMPORAL, CHOICE], ids=["temporal", "choice"])
@pytest.mark.parametrize(
    "name", ["event", "key", "solution", "target", "expected", "start", "end", "spans", "indices"]
)
def test_other_columns_are_ignored(read, row, name):
    assert read(row | {name: "burst"}) == read(row)


def test_names_that_count_only_in_some_tables(read):
    labelled = read(TEMPORAL | {"answer": "burst"})
    assert read(TEMPORAL | {"events": "burst"}) == labelled
    assert read(CHOICE | {"events": "burst"}) == read(CHOICE)
    assert read({"text": TEXT, "Q": "What happened?", "A": "burst"}) == labelled
    assert read(TEMPORAL | {"A": "burst"}) == read(TEMPORAL)
    assert read(TEMPORAL | {"label": "burst", "answers": "3"}) == labelled


def test_every_name_is_documented():
    page = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    documented = {plain_name(name) for name in re.findall(r"`(\w+)`", page)}
    known = {name for groups in _NAMES.values() for group in groups for name in group.split()}
    assert known <= documented
