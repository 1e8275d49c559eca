import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from exports.test_exports import READERS, entry

from closeread import TemporalReader
from closeread.chronology.results import DocumentRead, Timeline

ENTRIES = [entry("It burst"), entry("Pipes age", key=False), entry("A secret", hidden=True)]


@pytest.fixture(autouse=True)
def loads(tmp_path, monkeypatch):
    """Each time that the model is loaded."""
    monkeypatch.chdir(tmp_path)
    Path("case").mkdir()
    Path("case/notes.md").write_text("It burst.")
    timeline = Timeline(
        events=[],
        before=[],
        overlaps=[],
        conflicts=[],
        entries=ENTRIES,
        documents=[DocumentRead(source="notes.md", date=None)],
    )
    reader = SimpleNamespace(read=lambda *_, **__: SimpleNamespace(timeline=timeline))
    loads = []
    monkeypatch.setattr(TemporalReader, "load", lambda *_, **__: loads.append(1) or reader)
    return loads


@pytest.mark.parametrize("format", READERS)
def test_the_suffix_names_the_format(cli, format):
    out = Path(f"out.{format.upper()}")
    assert cli("timeline", "case", "--out", out)[0] == 0
    around, rows = READERS[format](out.read_bytes())
    assert [row[2] for row in rows] == ["What", "It burst"]
    assert "Key entries: 1 of 2, from 1 document." in around


def test_all_adds_the_others_but_never_hidden_ones(cli):
    cli("timeline", "case", "--all", "--out", "out.json")
    content = json.loads(Path("out.json").read_text())
    assert [each["text"] for each in content["entries"]] == ["It burst", "Pipes age"]
    assert content["title"] == "Chronology: case"
    cli("timeline", "case", "--all", "--out", "out.html")
    page = Path("out.html").read_text(encoding="utf-8")
    assert "Pipes age" in page and "A secret" not in page


@pytest.mark.parametrize(
    ("path", "out", "message"),
    [
        ("case", "out.pdf", "has none of .md, .csv"),
        ("case", "-", "has none of .md, .csv"),
        ("case", "missing/out.md", "there is no folder"),
        ("case", "case/notes.md", "would be overwritten"),
        ("case/notes.md", "case/notes.md", "is also read"),
    ],
)
def test_a_bad_place_is_refused_before_any_reading(cli, loads, path, out, message):
    status, _, errors = cli("timeline", path, "--out", out)
    assert (status, loads) == (2, []) and message in errors
    assert Path("case/notes.md").read_text() == "It burst."


def test_a_new_file_among_the_documents_is_written_with_a_warning(cli):
    status, _, errors = cli("timeline", "case", "--out", "case/out.md")
    assert status == 0 and "will be read as a document" in errors
