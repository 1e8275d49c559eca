import csv
import errno
import io
import json
import tracemalloc
import zipfile
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.datasets.examples import BadRow, ChoiceItem
from closeread.datasets.loading import load_examples, open_dataset
from closeread.errors import InputError
from closeread.text.spans import Span

PASSAGE = 'The café "closed"; then,\r\nit reopened.'
HEADER = ["passage", "question", "option_a", "option_b", "option_c", "label"]
ROWS = [[PASSAGE, "Why?", "rain", "tax", "", "B"], ["It fell.", "When?", 1990, 1991, 1992, "C"]]
ITEMS = [
    ChoiceItem(id="0", passages=(PASSAGE,), question="Why?", options=("rain", "tax"), label=1),
    ChoiceItem(
        id="1", passages=("It fell.",), question="When?", options=("1990", "1991", "1992"), label=2
    ),
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def table(rows, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


def workbook(*sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.fixture
def save(tmp_path):
    def write(content, name="data"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


SAVINGS = {
    "csv": table([HEADER, *ROWS]),
    "semicolons": "sep=;\n" + table([HEADER, *ROWS], delimiter=";"),
    "unicode-text": table([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "windows-1252": table([HEADER, *ROWS]).encode("cp1252"),
    "title-and-gaps": table([["Text"], ["[Draft] quiz"], [], HEADER, ROWS[0], [""] * 6, ROWS[1]]),
    "names": table([[" Context", "QUESTION ", "A", "B", "C", "Correct answer"], *ROWS]),
    "wrapped-names": table([["Passage\n(a, b)", "question", "Option\nA", *HEADER[3:]], *ROWS]),
    "wrapped-title": '"Draft\n' + table([["Quiz\none"], HEADER, *ROWS]),
    "reversed": table([row[::-1] for row in [HEADER, *ROWS]]),
    "index-column": table([["", *HEADER], [7, *ROWS[0]], [8, *ROWS[1]]]),
    "joined": "\ufeff" + table([HEADER, ROWS[0]]) + "\ufeff" + table([HEADER, ROWS[1]]),
    "json": json.dumps(RECORDS, indent=2),
    "wrapped": json.dumps({"version": 1, "data": RECORDS}),
    "keyed": json.dumps(dict(enumerate(RECORDS))),
    "jq": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "lines": "\r\n\r\n".join(map(json.dumps, RECORDS)).encode("utf-16-le"),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_saving_gives_the_same_items(save, saving):
    dataset = open_dataset(save(SAVINGS[saving]))
    assert (dataset.format, dataset.kind) == ("table", "choice")
    assert list(dataset) == list(dataset) == ITEMS


def test_xlsx_with_notes_on_another_sheet(save):
    first = [PASSAGE.replace("\r", "_x000D_"), *ROWS[0][1:]]
    content = workbook([["Read me"]], [["Quiz"], [], HEADER, first, [], ROWS[1]])
    assert load_examples(save(content)) == ITEMS
    with pytest.raises(InputError, match="both hold a table"):
        open_dataset(save(workbook([HEADER, *ROWS], [HEADER, *ROWS])))
    with pytest.raises(InputError, match="damaged"):
        open_dataset(save(content[:500]))


def test_xlsx_with_text_stored_as_excel_stores_it(save):
    """In one shared list, with formatted runs and pronunciation guides. openpyxl writes neither."""
    original = zipfile.ZipFile(io.BytesIO(workbook([["passage", "question"], [1, 0]])))
    strings = (
        '<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        "<si><t>Où?</t></si><si><r><t>It </t></r><r><t>fell.</t></r><rPh><t>x</t></rPh></si></sst>"
    )
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/texts.xml" ContentType="{kind}"/><Override'.encode()
    with zipfile.ZipFile(out := io.BytesIO(), "w") as edited:
        edited.writestr("xl/texts.xml", strings)
        for name in original.namelist():
            xml = original.read(name).replace(b't="n"', b't="s"')
            edited.writestr(name, xml.replace(b"<Override", listed, 1))
    [passage] = load_examples(save(out.getvalue()))
    assert (passage.text, passage.questions[0].text) == ("It fell.", "Où?")


def test_xlsx_formulas_need_their_saved_values(save):
    rows = [["It fell.", "What?", cell] for cell in ("=B9", "=B8", "#NAME?")]
    original = zipfile.ZipFile(io.BytesIO(workbook([["passage", "question", "answer"], *rows])))
    with zipfile.ZipFile(out := io.BytesIO(), "w") as edited:
        for name in original.namelist():
            xml = original.read(name).replace(b"<v />", b"<v/>").replace(b"<v></v>", b"<v/>")
            edited.writestr(name, xml.replace(b"><f>B9</f><v/>", b' t="str"><f>B9</f><v>fell</v>'))
    good, unsaved, failed = open_dataset(save(out.getvalue()))
    assert good.questions[0].answers == ((Span("fell", 3, 7),),)
    assert "row 3: 'answer' is a formula with no value" in unsaved.error
    assert "row 4: 'answer' holds the error #NAME?" in failed.error


@pytest.mark.parametrize("cell", ["a, b|c", "a, b; c", "a, b\nc", '["a, b","c"]', "['a, b', 'c']"])
def test_options_in_one_cell(save, cell):
    [item] = load_examples(save(table([["text", "question", "choices"], ["T", "Q\u00a0R", cell]])))
    assert (item.question, item.options, item.label) == ("Q R", ("a, b", "c"), None)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    passages=st.lists(st.text('aé😀 ,;|"\\\t\r\n\u2028').map("{}.".format), min_size=1, max_size=4),
    delimiter=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_passage_survives_csv(tmp_path_factory, passages, delimiter, encoding):
    rows = [[passage, *ROWS[0][1:]] for passage in passages]
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(table([HEADER, *rows], delimiter=delimiter).encode(encoding))
    assert [item.passages[0] for item in load_examples(path)] == passages


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | st.sampled_from(["", "fell", "[", "3-7", "A"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["text", "start", "end", "label", "question"]), inner)
    ),
    max_leaves=6,
)


@pytest.mark.parametrize(
    "good",
    [
        {"passage": "It fell.", "question": "Q", "options": ["a", "b"], "label": 0},
        {"passage": "It fell.", "question": "Q", "answer": "fell", "offsets": "3-7", "start": ""},
        {"passage": "It fell.", "questions": ["Q"], "answers": ["fell"]},
        {"article": "It fell.", "questions": ["Q"], "options": [["a", "b"]], "answers": ["A"]},
        {"id": "d", "text": "It fell.", "date": None, "order": []},
    ],
    ids=["choice", "temporal", "lists", "race", "documents"],
)
@settings(derandomize=True, max_examples=50, deadline=None)
@given(data=st.data())
def test_any_value_in_any_field_spoils_at_most_its_row(tmp_path_factory, good, data):
    odd = {**good, data.draw(st.sampled_from(list(good))): data.draw(JSON_VALUES)}
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    path.write_text("\n".join(map(json.dumps, [good, odd, good])))
    read = list(open_dataset(path, label_base=0))
    assert not isinstance(read[0], BadRow) and not isinstance(read[-1], BadRow)


def test_bad_csv_rows_keep_their_place(save):
    lines = ['"Never closed,Q,a,b', "Fine é,Q,a,b", "One, two,Q,a,b", "Gap,Q,,b", "Bad @,Q,a,b"]
    content = "\n".join(["passage,question,a,b", *lines, '"Last",Q,a,b']).encode()
    rows = list(open_dataset(save(content.replace(b"@", b"\xff"))))
    assert [rows[1].passages, rows[5].passages, rows[5].id] == [("Fine é",), ("Last",), "5"]
    causes = {0: "a quote", 2: "5 cells", 3: "option 1 of 2 is empty", 4: "'passage' has damaged"}
    for index, cause in causes.items():
        assert rows[index].keys == {"id": str(index)}
        assert f"line {index + 2}: {cause}" in rows[index].error


def test_a_full_disk_is_not_called_a_damaged_workbook(save, monkeypatch):
    path = save(workbook([HEADER, *ROWS]))
    monkeypatch.setattr("tempfile.TemporaryFile", Mock(side_effect=OSError(errno.ENOSPC, "full")))
    with pytest.raises(InputError, match="no space left in"):
        open_dataset(path)


def test_bad_json_lines_keep_their_place(save):
    good = json.dumps(RECORDS[0])
    lines = ['{"passage": "cut', good, good, "[" * 5000, "7", '{"label": 1, "label": 2}']
    rows = list(open_dataset(save("\n".join(lines))))
    assert [row.id for row in rows[1:3]] == ["1", "2"]
    causes = {0: "not valid JSON", 3: "CLOSEREAD_MAX_JSON_DEPTH", 4: "an object", 5: "twice"}
    assert all(cause in rows[index].error for index, cause in causes.items())


def test_tsv_without_quoting_and_a_long_cell(save):
    passages = ['"Stop," he said.', "word " * 40_000]
    content = "passage\tquestion\n" + "".join(f"{passage}\tQ\n" for passage in passages)
    assert [passage.text for passage in load_examples(save(content))] == passages


def test_lines_are_counted_under_a_header_with_line_breaks(save):
    header = ["passage", "question", "Answer\n(words, or offsets)"]
    good, bad = open_dataset(save(table([header, [" It fell.", "A?", "4-8"], ["Up.", "B?", "x"]])))
    assert (good.id, good.questions[0].answers) == ("0", ((Span("fell", 4, 8),),))
    assert "line 4: the answer 'x'" in bad.error


@pytest.mark.parametrize("separator", ["\t", "|"])
@pytest.mark.parametrize(
    ("lines", "last"),
    [
        (["passage,question", '"We left at noon.,Q1', 'Then it burned.",Q2'], 3),
        (["passage,question", '"We left.,Q1', "", "It rose.,Q2", 'It burned.",Q3'], 5),
        (["passage,question,notes", '"We left.,Q1', 'It burned.",Q2,seen'], 3),
        (["passage,question,notes", '"We left.,Who left",seen'], 2),
    ],
)
def test_stray_quotes_do_not_join_unquoted_cells(save, separator, lines, last):
    content = "\n".join([*lines, "It rained.,Q"]).replace(",", separator)
    bad, good = open_dataset(save(content))
    assert f"line 2: a quote that closes on line {last} could" in bad.error
    assert good.text == "It rained."


def test_quoted_tsv_cells_keep_their_tabs_and_line_breaks(save):
    texts = ["It fell.\nIt rose.", "Time\tWho\tWhat\n09:00\tAl\tleft", "It\tfell."]
    rows = [["id", "text", "date"], *(["a", text, ""] for text in texts)]
    assert [item.text for item in load_examples(save(table(rows, delimiter="\t")))] == texts


def test_temporal_rows_join_and_an_empty_answer_is_a_label(save):
    rows = [["It fell.", "A?", "fell"], ["It fell.", "B?", ""], ["It rose.", "C?", "3-7"]]
    header = ["passage", "question", "answer"]
    fell, rose = load_examples(save(table([header, *rows])))
    assert [q.answers for q in fell.questions] == [((Span("fell", 3, 7),),), ((),)]
    assert (fell.id, rose.id, rose.questions[0].answers) == ("0", "2", ((Span("rose", 3, 7),),))
    fell, _ = load_examples(save(table([row[:2] for row in [header, *rows]])))
    assert [q.answers for q in fell.questions] == [(), ()]


def test_a_bad_temporal_row_stays_between_its_neighbours(save):
    text = "It fell and fell."
    rows = [["p", text, "A?", "fell", 12], ["p", text, "B?", "fell", ""], ["p", text, "C?", "", ""]]
    header = ["passage_id", "passage", "question", "answer", "answer_start"]
    first, bad, last = open_dataset(save(table([header, *rows])))
    assert first.questions[0].answers == ((Span("fell", 12, 16),),)
    assert (first.id, bad.keys, last.id) == ("p", {"passage_id": "p", "question": "B?"}, "p")
    assert "line 3: the answer 'fell' occurs 2 times" in bad.error


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("passage,context,question\na,b,c", "both 'passage' and 'context'"),
        ("passage,question,question\na,b,c", "two columns are named 'question'"),
        ("passage,question,a,b,d\np,q,x,y,z", "skip or repeat"),
        ("passage,Frage\na,b", "no column named question"),
        ("Absatz,question\na,b", "no column named passage"),
        ("It fell.,What?,fell", "no header row"),
        ("passage,question\n", "no rows"),
        ("\n", "is empty"),
    ],
)
def test_tables_that_cannot_be_read(save, content, cause):
    with pytest.raises(InputError, match=cause):
        load_examples(save(content, "t.csv"))


@pytest.mark.parametrize("kind", ["csv", "jsonl", "xlsx"])
def test_rows_are_not_held_in_memory(save, kind):
    rows = [[f"{number} " + "word " * 2000, *ROWS[0][1:]] for number in range(400)]
    if kind == "jsonl":
        path = save("\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in rows))
    else:
        path = save((table if kind == "csv" else workbook)([HEADER, *rows]))
    dataset = open_dataset(path)
    tracemalloc.start()
    try:
        assert sum(isinstance(item, ChoiceItem) for item in dataset) == 400
        assert tracemalloc.get_traced_memory()[1] < 1_500_000  # of 4,000,000 characters
    finally:
        tracemalloc.stop()
