import csv
import json

from batch import fakes

from closeread.batch.job import run_batch
from closeread.datasets.examples import BadRow, DocumentItem

DOCUMENTS = [
    DocumentItem(id="=1+1", text="It rained and flooded. DOUBT"),
    DocumentItem(id="quiet", text="A tax."),
    BadRow(keys={"id": "scan"}, error="no text,\nonly pictures"),
]


def table(tmp_path, columns, **settings):
    out = tmp_path / "out.CSV"
    run_batch(fakes.Examples("documents", DOCUMENTS), fakes.job(**settings), out)
    with out.open(encoding="utf-8-sig", newline="") as file:
        return [[row[name] for name in columns.split()] for row in csv.DictReader(file)]


def test_answers_as_csv(tmp_path):
    assert table(tmp_path, "id question events offsets warnings error", questions=("A?",)) == [
        ["'=1+1", "A?", "rained; flooded", "[[3, 9], [14, 21]]", "not English", ""],
        ["quiet", "A?", "", "[]", "", ""],
        ["scan", "A?", "", "", "", "no text,\nonly pictures"],
    ]


def test_choices_as_csv(tmp_path):
    settings = {"questions": ("Why?",), "options": ("rain", "tax")}
    assert table(tmp_path, "index answer score scores evidence start end", **settings)[:2] == [
        ["0", "rain", "1.0", "[1.0, 0.0]", "rain", "3", "7"],
        ["1", "tax", "1.0", "[0.0, 1.0]", "tax", "2", "5"],
    ]


def test_timelines_as_csv_have_a_line_an_event(tmp_path):
    assert table(tmp_path, "id event text earliest before error", date="2024-03-14") == [
        ["'=1+1", "0", "rained", "2024-03-14", "[1]", ""],
        ["'=1+1", "1", "flooded", "2024-03-14", "[]", ""],
        ["quiet", "", "", "", "", ""],
        ["scan", "", "", "", "", "no text,\nonly pictures"],
    ]


def test_any_text_stays_one_valid_json_line(tmp_path):
    name, out = "naïve\u2028\x85\udce9\r\n", tmp_path / "new" / "out.jsonl"
    run_batch(fakes.Examples("documents", [DocumentItem(id=name, text="A.")]), fakes.job(), out)
    assert [json.loads(line)["id"] for line in out.read_text("utf-8").splitlines()] == [name]
