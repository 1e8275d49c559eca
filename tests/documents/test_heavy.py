"""Small files that would hang or swell are read, or refused by a limit, under a cap."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from documents.files import at, docx, odt, pdf, run

pytest.importorskip("resource")
pytest.importorskip("selectolax")
HEAVY = Path(__file__).with_name("faults") / "heavy"
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
resource.setrlimit(resource.RLIMIT_DATA, (500_000_000, 500_000_000))
from closeread.datasets.loading import load_examples
from closeread.errors import InputError
try:
    print([example.text[:300] for example in load_examples(sys.argv[1])])
except InputError as error:
    print(error)
"""


def capped(path):
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", CAPPED, path]
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("big.docx", "set CLOSEREAD_MAX_UNPACK_RATIO"),
        ("subj20000.eml", "Subject header is over the limit"),
        ("li20000.html", "set CLOSEREAD_MAX_HTML_DEPTH"),
        ("ops50.pdf", "The pipe burst and the shop closed."),
        ("wide.xlsx", "['It fell.']"),
        ("far.xlsx", "['It fell.']"),
    ],
)
def test_known_files(name, outcome):
    assert outcome in capped(HEAVY / name)


def packed_pdf(commands):
    writer = pytest.importorskip("pypdf").PdfWriter(clone_from=io.BytesIO(pdf([b"q Q"])))
    contents = writer.pages[0]["/Contents"]
    contents.set_data(commands)
    packed = contents.flate_encode()
    contents.clear()
    contents.update(packed)
    contents._data = packed._data
    writer.write(out := io.BytesIO())
    return out.getvalue()


def pdf_of_nested_drawings():
    """Each calls the next ten times."""
    writer = pytest.importorskip("pypdf").PdfWriter(clone_from=io.BytesIO(pdf([b"/X Do"])))
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    holder = writer.pages[0]
    for level in range(8):
        drawing = DecodedStreamObject()
        drawing[NameObject("/Subtype")] = NameObject("/Form")
        drawing.set_data(b"/X Do " * 10 if level < 7 else b"0 0 1 1 re f")
        named = DictionaryObject({NameObject("/X"): writer._add_object(drawing)})
        holder[NameObject("/Resources")] = DictionaryObject({NameObject("/XObject"): named})
        holder = drawing
    writer.write(out := io.BytesIO())
    return out.getvalue()


MAIL = "From: a\nMIME-Version: 1.0\n"
OTHERS = {
    "styles.html": (
        lambda: "".join(f"<p><b id={n}>x</p>" for n in range(4000)),
        "set CLOSEREAD_MAX_HTML_STYLES",
    ),
    "deep.html": (lambda: "<li>" + "<span>" * 4000 + "<li>x</li>" * 20_000, "x\\nx"),
    "tables.html": (lambda: "<table><tr><td>a<td>b" * 2000, "a\\tb"),
    "spans.html": (
        lambda: "<table>" + "<tr><td colspan=1000><td>x" * 20_000,
        "set CLOSEREAD_MAX_DOCUMENT_CHARS",
    ),
    "tall.html": (lambda: "<table>" + "<tr><td rowspan=0>" * 20_000 + "<td>x", "\\t"),
    "bold.html": (lambda: "<table><tr><td>a<td>" + "<b>word " * 4000, "word word"),
    "wide.html": (
        lambda: "<table><tr>" + "<th>h" * 5000 + "<tr><td>a<td colspan=1000>" * 10_000,
        "h",
    ),
    "words.eml": (lambda: f"{MAIL}Subject: {'=?utf-8?q?a?= ' * 7000}\n\nx", "Subject: aaa"),
    "parameters.eml": (
        lambda: f'{MAIL}Content-Type: text/plain; a="{";" * 90_000}\n\nx',
        "MAIL_PARAMETERS",
    ),
    "nested.eml": (lambda: f"{MAIL}Content-Type: message/rfc822\n\n" * 5000, "nested too deeply"),
    "returns.eml": (lambda: f"{MAIL}\nx" + "\r" * 200_000 + "y", "From: a"),
    "page.pdf": (lambda: packed_pdf(b"0 0 1 1 re f\n" * 5_000_000), "CLOSEREAD_MAX_PDF_PAGE_BYTES"),
    "drawings.pdf": (pdf_of_nested_drawings, "CLOSEREAD_MAX_PDF_PAGE_BYTES"),
    "cells.pdf": (
        lambda: pdf([b"".join(at(n % 100 * 6, n // 100 * 4, n % 9, 2) for n in range(10_000))]),
        "0 1 2",
    ),
    "hyphens.pdf": (lambda: pdf([at(0, n * 3, "a-" * 200, 2) for n in range(50)]), "a-a"),
    "paragraphs.docx": (lambda: docx(f"<w:p>{run('a')}</w:p>" * 200_000), "UNPACK_RATIO"),
    "empty.docx": (lambda: docx("<w:p/>" * 100_000 + f"<w:p>{run('a')}</w:p>"), "UNPACK_RATIO"),
    "repeated.odt": (
        lambda: odt(
            "<table:table><table:table-row>"
            + '<table:table-cell table:number-columns-repeated="999">x</table:table-cell>' * 9000
            + "</table:table-row></table:table>"
        ),
        "is over the limit",
    ),
    "groups.rtf": (lambda: "{\\rtf1 " + "{" * 50_000 + "a" + "}" * 50_001, "['a']"),
    "fonts.rtf": (lambda: "{\\rtf1{\\fonttbl" + "\\f1\\fcharset0" * 5000 + "}a}", "['a']"),
}


@pytest.mark.parametrize("name", OTHERS)
def test_others_of_their_kinds(tmp_path, name):
    make, outcome = OTHERS[name]
    content = make()
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    assert outcome in capped(tmp_path / name)
