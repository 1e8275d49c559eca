import csv
import io
import json
import zipfile
from dataclasses import asdict, replace
from pathlib import Path

import docx
import openpyxl
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from openpyxl.utils.escape import unescape

from closeread.chronology.results import Bounds, Entry
from closeread.documents.document import Quote
from closeread.errors import InputError
from closeread.exports import FORMATS, export_entries

HEADINGS = ["No.", "When", "What", "Status", "Source"]


def quote(source, line, page=None):
    return Quote(source=source, text="its words", start=line, end=line + 9, page=page, line=line)


def entry(text, when="", **changes):
    plain = Entry(
        id=f"e{len(text)}",
        text=text,
        key=True,
        status="happened",
        begins=None,
        ends=None,
        when=when,
        dated_by="stated" if when else None,
        disputed=False,
        mentions=[quote("notes.txt", 3)],
        events=[0],
    )
    return replace(plain, **changes)


DAY = Bounds("2024-03-14T00:00:00", "2024-03-14T23:59:59")
PLACES = [quote("claim.pdf", 40, 2), quote("mail.eml", 7), quote("claim.pdf", 9, 1)]
ENTRIES = [
    entry("The pipe burst in Łódź", "14 Mar 2024", begins=DAY, ends=DAY, mentions=PLACES),
    entry("A plumber came", "after 14 Mar 2024", dated_by="bounded", guessed=True),
    entry("The insurer paid", "2 Apr 2024", disputed=True, why="2 April or 3 April"),
    entry("Nobody tested it", guessed=True, status="negated", corrected=["reword", "reword"]),
    entry("Work starts", "4 May 2024", status="future", dated_by="counted"),
]
EXPECTED = [
    ["1", "14 Mar 2024", "The pipe burst in Łódź", "Happened", "claim.pdf, p. 1, line 9"],
    ["2", "~ after 14 Mar 2024", "A plumber came", "Happened", "notes.txt, line 3"],
    ["3", "2 Apr 2024", "The insurer paid", "Happened; Disputed", "notes.txt, line 3"],
    [
        "4",
        "~ Undated",
        "Nobody tested it",
        "Did not happen; Corrected: wording",
        "notes.txt, line 3",
    ],
    ["5", "4 May 2024", "Work starts", "Planned or expected", "notes.txt, line 3"],
]
EXPECTED[0][4] += "; claim.pdf, p. 2, line 40; mail.eml, line 7"


def read_markdown(content):
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(content.decode())
    page = BeautifulSoup(html, "html.parser")
    allowed = {"h1", "p", "table", "thead", "tbody", "tr", "th", "td", "em", "strong"}
    assert {tag.name for tag in page.find_all()} <= allowed
    rows = [[cell.text for cell in row.find_all(["th", "td"])] for row in page.find_all("tr")]
    return [tag.text for tag in page.find_all(["h1", "p"])], rows


def read_csv(content):
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    return [rows[-1][-1]], [row[:5] for row in rows]


def read_xlsx(content):
    sheet = openpyxl.load_workbook(io.BytesIO(content))["Chronology"]
    assert {cell.data_type for row in sheet for cell in row} <= {"s", "n"}
    rows = [[unescape(str(v or "")).replace("\n", "; ") for v in row[:5]] for row in sheet.values]
    header = rows.index(HEADINGS)
    return [row[0] for row in rows[:header]], rows[header:]


def read_word(content):
    document = docx.Document(io.BytesIO(content))
    rows = [[cell.text.replace("\n", "; ") for cell in r.cells] for r in document.tables[0].rows]
    return [paragraph.text for paragraph in document.paragraphs], rows


READERS = {"md": read_markdown, "csv": read_csv, "xlsx": read_xlsx, "docx": read_word}


@pytest.mark.parametrize("format", READERS)
def test_a_table_reads_back_as_the_entries(format):
    content = export_entries(ENTRIES, format, title="Claim 12", note="Only those with 'pipe'")
    around, rows = READERS[format](content)
    expected = [list(row) for row in EXPECTED]
    if remark := {"md": "{} ({})", "docx": "{}; {}"}.get(format):
        expected[2][2] = remark.format(expected[2][2], "2 April or 3 April")
        expected[4][1] += "\xa0‡"
        assert "‡ Counted from another date." in around
    assert rows == [HEADINGS, *expected]
    assert "Only those with 'pipe'" in around
    if format != "csv":
        assert around[0] == "Claim 12"
        assert any(line.startswith("~ ") and "guess" in line for line in around)


def test_json_reads_back_as_the_entries():
    odd = entry("a\x00b", mentions=[quote("caf\udce9.txt", 1)])
    content = json.loads(export_entries([*ENTRIES, odd], "json", title="T", note="N"))
    assert content["entries"] == [asdict(each) for each in [*ENTRIES, odd]]
    assert (content["title"], content["note"]) == ("T", "N")


def test_json_keeps_what_its_first_version_held():
    frozen = json.loads((Path(__file__).parent / "entries-1.json").read_text(encoding="utf-8"))
    content = json.loads(export_entries(ENTRIES, "json", title="Claim 12"))
    for old, new in zip(frozen.pop("entries"), content.pop("entries"), strict=True):
        assert old.items() <= new.items()
    assert frozen.items() <= content.items()


def test_spreadsheets_hold_bounds_and_excel_every_mention():
    content = export_entries(ENTRIES, "csv", title="T").decode("utf-8-sig")
    first, _, third, *_ = csv.DictReader(io.StringIO(content))
    assert (first["Begins earliest"], first["Ends latest"]) == (DAY.earliest, DAY.latest)
    assert (third["Why"], third["Id"]) == ("2 April or 3 April", ENTRIES[2].id)
    book = openpyxl.load_workbook(io.BytesIO(export_entries(ENTRIES, "xlsx", title="T")))
    assert list(book["Mentions"].values)[1:] == [
        (number, each.source, each.page, each.line, each.text)
        for number, one in enumerate(ENTRIES, start=1)
        for each in one.mentions
    ]


MARKS = ["=1+1", "@a", "-", "+", "|", "\\", "*", "_", "`", "<b>", "[a](b)", "&amp;", "~~", "#"]
MARKS += ["_x0041_", "#N/A", '"', ",", "1.", "![a](b)", "<http://a.example>", " ", "é", "a"]
marked_up = st.lists(st.sampled_from(MARKS), min_size=1, max_size=8).map("".join)


@pytest.mark.parametrize("format", READERS)
@settings(max_examples=15, deadline=None, derandomize=True)
@given(texts=st.lists(marked_up.filter(str.strip), min_size=5, max_size=12))
def test_text_stays_text(format, texts):
    texts = [" ".join(text.split()) for text in texts]
    entries = [entry(text, text, mentions=[quote(text, 1)]) for text in texts]
    around, rows = READERS[format](export_entries(entries, format, title=texts[0], note=texts[1]))
    for text, row in zip(texts, rows[1:], strict=True):
        shown = f"'{text}" if format == "csv" and text[0] in "=+-@" else text
        assert [row[1], row[2], row[4]] == [shown, shown, f"{shown}, line 1"]
    assert format == "csv" or around[:2] == texts[:2]


@pytest.mark.parametrize("format", READERS)
def test_control_characters_show_as_such(format):
    text = "a\x00b\x1b[0m\u202ec\udce9\r\nd"
    _, rows = READERS[format](export_entries([entry(text)], format, title=text, note=text))
    assert rows[1][2] == "a�b�[0m�c� d"


@pytest.mark.parametrize("format", READERS)
def test_no_entries_give_the_headings_alone(format):
    assert READERS[format](export_entries([], format, title="T"))[1] == [HEADINGS]


def test_the_word_table_is_ready_to_print():
    content = export_entries(ENTRIES, "docx", title="T")
    document = docx.Document(io.BytesIO(content))
    page = document.sections[0]
    assert page.page_width > page.page_height
    room = page.page_width - page.left_margin - page.right_margin
    assert sum(cell.width for cell in document.tables[0].rows[1].cells) == pytest.approx(room, 0.01)
    with zipfile.ZipFile(io.BytesIO(content)) as parts:
        assert parts.read("word/document.xml").count(b"<w:tblHeader") == 1
        assert b">NUMPAGES<" in parts.read("word/footer1.xml")


def test_what_cannot_be_written_is_refused():
    with pytest.raises(InputError, match=", ".join(FORMATS)):
        export_entries(ENTRIES, "pdf", title="T")
    with pytest.raises(InputError, match="32,767"):
        export_entries([entry("x" * 40_000)], "xlsx", title="T")
