import json
import os

import pytest

from closeread.datasets.examples import ChoiceItem, DocumentItem
from closeread.datasets.loading import load_examples, open_dataset
from closeread.datasets.wikihop import wikihop_question
from closeread.errors import InputError
from closeread.text.spans import Span

RECAM = {"article": "It fell.", "question": "It @placeholder ."} | {
    f"option_{number}": word for number, word in enumerate(["rose", "2", "fell", "ran", "sat"])
}
RACE = {"article": "It fell.", "questions": ["A?", "B?"], "options": [["x", "y"]] * 2}


def write(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_recam_counts_from_zero_and_may_have_no_labels(tmp_path):
    rows = [RECAM | {"label": 2}, RECAM | {"id": 17}, RECAM | {"label": 5}]
    dataset = open_dataset(path := write(tmp_path / "r", *rows))
    labelled, unlabelled, bad = dataset
    assert (dataset.format, dataset.kind, dataset.files) == ("recam", "choice", [path])
    assert [(labelled.id, labelled.label), (unlabelled.id, unlabelled.label)] == [
        ("0", 2),
        ("17", None),
    ]
    assert "line 3: the label 5 is out of range for 5 options" in bad.error


def test_a_recam_label_is_a_number_even_if_an_option_has_that_text(tmp_path):
    assert load_examples(write(tmp_path / "r", RECAM | {"label": 2}))[0].label == 2


def test_a_race_tree_with_a_damaged_file(tmp_path):
    write(tmp_path / "high/1.txt", RACE | {"id": "high1.txt", "answers": ["B", "E"]})
    (tmp_path / "high/2.txt").write_text('{"article": ')
    write(tmp_path / "middle/1.txt", RACE)
    dataset = open_dataset(tmp_path)
    first, bad_answer, bad_file, *unlabelled = dataset
    assert (dataset.format, len(dataset.files)) == ("race", 3)
    assert first == ChoiceItem(
        id="high1.txt:0", passages=("It fell.",), question="A?", options=("x", "y"), label=1
    )
    assert "question 2: the answer 'E'" in bad_answer.error
    assert bad_file.keys == {"id": "high/2.txt"}
    assert [(item.id, item.label) for item in unlabelled] == [
        ("middle/1.txt:0", None),
        ("middle/1.txt:1", None),
    ]
    assert len(load_examples(tmp_path / "middle/1.txt")) == 2


def test_wikihop(tmp_path):
    row = {"id": "w", "query": "country old town", "supports": ["A.", "B."], "answer": "1"}
    assert load_examples(write(tmp_path / "w", [row | {"candidates": ["1", "peru"]}])) == [
        ChoiceItem(
            id="w",
            passages=("A.", "B."),
            question="The country of old town is @placeholder.",
            options=("1", "peru"),
            label=0,
        )
    ]
    assert wikihop_question("part_of the wall") == "The wall is part of @placeholder."
    assert wikihop_question("subclass_of oak") == "Oak is a kind of @placeholder."


def test_a_fact_is_a_passage(tmp_path):
    row = {"fact": "It fell.", "question": "It @placeholder.", "options": ["x", "y"], "label": 0}
    assert load_examples(write(tmp_path / "n", row))[0].passages == ("It fell.",)


def test_document_lines(tmp_path):
    fell, rose = Span("fell", 3, 7), Span("rose", 9, 13)
    row = {"id": "a", "text": "It fell, rose.", "date": "2024-03-14", "title": "T"}
    rows = [row | {"order": [[vars(fell), vars(rose)]]}, {"text": "Hi"}, {"id": "c", "text": " "}]
    dataset = open_dataset(write(tmp_path / "d", *rows))
    first, second, bad = dataset
    assert dataset.kind == "documents"
    assert first == DocumentItem(id="a", text=row["text"], date="2024-03-14", order=((fell, rose),))
    assert (second, bad.keys) == (DocumentItem(id="1", text="Hi"), {"id": "c"})


def test_a_column_of_order_numbers_is_no_order_of_events(tmp_path):
    rows = [{"id": "a", "text": "Late.", "order": 1042}, {"text": "Hi", "order": "[[1, 2"}]
    ticket, bad = open_dataset(write(tmp_path / "d", *rows))
    assert ticket == DocumentItem(id="a", text="Late.")
    assert "'order' should be a list" in bad.error


def test_broken_json_is_not_read_as_csv(tmp_path):
    rows = [{"query": "country old town", "supports": ["A."], "candidates": ["x", "y"]}]
    (path := tmp_path / "w.json").write_text("// by hand\n" + json.dumps(rows, indent=1))
    with pytest.raises(InputError, match="not valid JSON: Expecting value at line 1"):
        open_dataset(path)


def test_a_folder_of_documents(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b/note.md").write_text("# Notes\nSee [[a|b]].")
    (tmp_path / "b/up").symlink_to(tmp_path)
    (tmp_path / "a.txt").write_bytes("Café".encode("utf-16"))
    (tmp_path / "c.png").write_bytes(b"\x89PNG")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    os.mkfifo(tmp_path / "d")
    first, second, image, pipe = open_dataset(tmp_path)
    assert (first, second.id) == (DocumentItem(id="a.txt", text="Café"), "b/note.md")
    assert [image.keys, pipe.keys] == [{"id": "c.png"}, {"id": "d"}]
    assert "an image" in image.error
    assert load_examples(tmp_path / "a.txt") == [first]


def test_marked_text_and_the_format_override(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(f"# {name}\nIt [fell|h|1].")
    assert [(p.id, p.text) for p in load_examples(tmp_path)] == [
        ("a", "It fell."),
        ("b", "It fell."),
    ]
    assert open_dataset(tmp_path / "a.txt").format == "marked"
    assert load_examples(tmp_path, format="documents")[0].text == "# a\nIt [fell|h|1]."


def test_what_is_no_data_set(tmp_path):
    with pytest.raises(InputError, match="holds no files"):
        open_dataset(tmp_path)
    path = write(tmp_path / "r.jsonl", RECAM, RECAM)
    for target, format, cause in [
        (tmp_path, None, "one file at a time"),
        (tmp_path / "gone", None, "no such file"),
        ("-", None, "not a pipe"),
        (path, "squad", "choose from torque"),
        (path, "wikihop", "not the wikihop format"),
        (path, "marked", "must start with"),
    ]:
        with pytest.raises(InputError, match=cause):
            load_examples(target, format=format)


FORM = "It had asked for name, date, text, and a signature.\nWe fixed it, tested it, and left.\n"


@pytest.mark.parametrize("format", [None, "documents"])
@pytest.mark.parametrize(
    "text",
    [
        f"The form failed on Monday.\n{FORM}",
        FORM,
        "The form failed.\nIt asked for name, date, text, and a\nsignature.",
        "It failed.\nEach row had an id, passage, question, and answer.\nWe left, and so, on.",
        "Incident\n\n| Date | Event | Text |\n|---|---|---|\n| 2024-03-14 | outage | It failed. |",
        "Date|Text\r\n:--|--\r\n2024-03-14|It failed.\r\n\r\nThen we left.",
        "The pipe burst.\n\nDate\tText\n2024-03-14\tIt failed.\n\nThen we left.",
    ],
)
def test_prose_with_column_names_is_one_document(tmp_path, text, format):
    (path := tmp_path / "note.txt").write_bytes(text.encode())
    assert load_examples(path, format=format) == [DocumentItem(id="note.txt", text=text)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("09:00\tThe deploy began.\n09:15\tIt failed.", "no header row"),
        ("Incidents\nid,text\na,It failed.", "line 2 could be"),
        ("It asked for name, date, text, and a\nsignature.", "line 1 could be"),
        ("We asked.\n| Passage | Question |\n|---|---|\n| It fell. | Why? |", "line 2 could be"),
    ],
)
def test_what_may_be_a_table_or_a_text_needs_the_format(tmp_path, text, cause):
    (path := tmp_path / "note.txt").write_text(text)
    with pytest.raises(InputError, match=f"{cause}.*--format documents"):
        open_dataset(path)
    assert load_examples(path, format="documents") == [DocumentItem(id="note.txt", text=text)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "id\ttext\tseen by\na\tIt fell.\tAl"),
        ("t.txt", "sep=;\n;\nid;text\na;It fell."),
        ("t.txt", "id, text, author\na, It fell., Al"),
        ("t.txt", "Fill in each row.\npassage,question\nIt fell.,Why?"),
        ("t.txt", "| Passage | Question|\n|---|---|\n| It fell.| Why?|"),
        ("t.csv", "As of Monday.\nid, text, seen by\na, It fell., Al"),
        ("t.csv", "Quiz, text, and more\npassage, question, seen by\nIt fell., Why?, Al"),
        ("t.tsv", "id\ttext\tnote\na\tIt fell.\tIt had a title, passage, question, and more."),
    ],
)
def test_tables_that_resemble_prose(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    assert [item.text for item in load_examples(path)] == ["It fell."]
