"""Data sets as spreadsheets, pandas and the Hugging Face hub write them."""

import csv
import datetime
import json

import numpy as np
import pytest

from closeread.datasets.examples import BadRow, ChoiceItem
from closeread.datasets.loading import load_examples, open_dataset
from closeread.errors import InputError

ARTICLE = "Ann's shop closed."
RACE = [
    {"example_id": name, "article": ARTICLE, "answer": answer, "question": "Why?", "options": o}
    for name, answer, o in [
        ("high1.txt", "B", ["B", "it's tax"]),
        ("high1.txt", "A", ["rain " * 30 + "fell", 'a "leak"']),
        ("middle2.txt", "A", ["1", "2"]),
    ]
]
WIKIHOP = {
    "id": "WH_dev_0",
    "question": "country sms braunschweig",
    "answer": "german empire",
    "candidates": ["france", "german empire"],
    "supports": ["It was a ship.", "Germany's navy had it."],
    "annotations": [],
}


def export(path, records):
    if path.suffix == ".parquet":
        parquet = pytest.importorskip("pyarrow.parquet")
        parquet.write_table(pytest.importorskip("pyarrow").Table.from_pylist(records), path)
    elif path.suffix == ".jsonl":
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
    else:  # `Dataset.to_csv` goes through pandas, which prints each list as NumPy does.
        with path.open("w", newline="") as file:
            csv.writer(file).writerow(records[0])
            for record in records:
                cells = [np.array(v, object) if isinstance(v, list) else v for v in record.values()]
                csv.writer(file).writerow(cells)
    return path


@pytest.mark.parametrize("name", ["a.parquet", "a.jsonl", "a.csv"])
def test_race_from_the_hub_has_races_own_ids(tmp_path, name):
    dataset = open_dataset(export(tmp_path / name, RACE))
    assert dataset.format == "race"
    assert [(item.id, item.label, list(item.options)) for item in dataset] == [
        ("high1.txt:0", 1, RACE[0]["options"]),
        ("high1.txt:1", 0, RACE[1]["options"]),
        ("middle2.txt:0", 0, RACE[2]["options"]),
    ]


@pytest.mark.parametrize("name", ["a.parquet", "a.jsonl", "a.csv"])
def test_wikihop_from_the_hub_has_its_query_put_in_words(tmp_path, name):
    assert load_examples(export(tmp_path / name, [WIKIHOP])) == [
        ChoiceItem(
            id="WH_dev_0",
            passages=tuple(WIKIHOP["supports"]),
            question="The country of sms braunschweig is @placeholder.",
            options=("france", "german empire"),
            label=1,
        )
    ]


def test_a_table_that_only_shares_their_columns_stays_a_table(tmp_path):
    asked = WIKIHOP | {"id": "q1", "question": "Whose ship was it?"}
    assert load_examples(export(tmp_path / "a.jsonl", [asked]))[0].question == "Whose ship was it?"
    assert open_dataset(export(tmp_path / "b.csv", [RACE[1] | {"example_id": 7}])).format == "table"


def test_parquet_is_told_by_its_content_and_a_bad_row_keeps_its_place(tmp_path):
    day = datetime.date(2024, 3, 14)
    records = [{"id": 1, "text": "It fell.", "date": day}, {"id": 2, "text": None, "date": None}]
    path = export(tmp_path / "a.parquet", records).rename(tmp_path / "download")
    good, bad = open_dataset(path)
    assert (good.id, good.text, good.date) == ("1", "It fell.", "2024-03-14")
    assert bad == BadRow(keys={"id": "2"}, error=f"{path}, row 2: the text is missing")
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="damaged or incomplete Parquet"):
        open_dataset(path)


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [(0.15, "0%", "15%"), (15, '0"%"', "15%"), (15, r"0\%", "15%"), (15, "0_%", "15")],
)
def test_only_excels_own_percent_sign_multiplies(tmp_path, value, number_format, shown):
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.append(["passage", "question", "option_a", "option_b"])
    book.active.append(["It rose.", "By?", value, "none"])
    book.active["C2"].number_format = number_format
    book.save(tmp_path / "a.xlsx")
    assert load_examples(tmp_path / "a.xlsx")[0].options == (shown, "none")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,text\n1,Łódź fell.\n"),
        ("a.json", '[{"id": 1, "text": "Łódź fell."}]'),
        ("a.jsonl", '{"id": 1, "text": "Łódź fell."}\n' * 2),
        ("a.md", "Łódź fell."),
        ("folder/a.txt", "Łódź fell."),
        ("marked.txt", "# a\nŁódź [fell|h|1].\n"),
    ],
)
def test_every_kind_of_data_takes_an_encoding(tmp_path, name, content):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(content.encode("cp1250"))
    assert (
        load_examples(tmp_path / name.partition("/")[0], encoding="cp1250")[0].text == "Łódź fell."
    )


def test_a_document_in_a_folder_keeps_its_blocks(tmp_path):
    pytest.importorskip("selectolax")
    (tmp_path / "a.html").write_text("<nav>Home</nav><p>It fell.")
    (item,) = load_examples(tmp_path)
    assert (item.document.source, item.document.text) == (item.id, item.text)
    assert [block.kind for block in item.document.marked] == ["furniture", "paragraph"]
