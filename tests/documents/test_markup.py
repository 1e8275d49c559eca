"""The blocks that HTML, Word, ODT and RTF mark, and the words that they hide."""

from itertools import pairwise

import pytest
from documents.files import docx, odt, run, text_of
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.documents.reading import document_from_bytes
from closeread.errors import CloseReadWarning, InputError

pytest.importorskip("selectolax")


def blocks(content, name="a.html"):
    document = document_from_bytes(content.encode() if isinstance(content, str) else content, name)
    return [
        (b.kind, b.level, b.quoted, [c.text for c in b.cells] or document.text[b.start : b.end])
        for b in document.marked
    ]


def paragraph(inner, how=""):
    return f"<w:p><w:pPr>{how}</w:pPr>{inner}</w:p>"


def word_row(*cells, how=""):
    inner = "".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in cells)
    return f"<w:tr><w:trPr>{how}</w:trPr>{inner}</w:tr>"


def odt_row(*cells):
    inner = "".join(f"<table:table-cell><text:p>{c}</text:p></table:table-cell>" for c in cells)
    return f"<table:table-row>{inner}</table:table-row>"


def odt_style(name, properties):
    return (
        f'<style:style style:name="{name}" style:family="text">'
        f"<style:text-properties {properties}/></style:style>"
    )


REPORTS = {
    "html": lambda: (
        "<html><h2>Café</h2><p>It was <s>off</s> <span hidden>x</span>late in 2019<sup>1</sup>."
        "<table><tr><th>Time<th>What<tr><td><td>a | b</table>"
    ),
    "docx": lambda: docx(
        paragraph(run("Café"), '<w:pStyle w:val="Kop"/>')
        + paragraph(
            run("It was ")
            + run("off", "<w:dstrike/>")
            + run("x", '<w:rStyle w:val="Note"/>')
            + run("late in 2019", '<w:strike w:val="0"/>')
            + run("1", '<w:position w:val="8"/>')
            + run(".")
        )
        + f"<w:tbl>{word_row('Time', 'What', how='<w:tblHeader/>')}"
        + word_row("a | b", how='<w:gridBefore w:val="1"/>')
        + "</w:tbl>",
        styles='<w:style w:type="paragraph" w:styleId="Kop">'
        '<w:pPr><w:outlineLvl w:val="1"/></w:pPr>'
        '</w:style><w:style w:type="character" w:styleId="Note"><w:basedOn w:val="Hid"/></w:style>'
        '<w:style w:type="character" w:styleId="Hid"><w:rPr><w:vanish/></w:rPr></w:style>',
    ),
    "odt": lambda: odt(
        "<text:tracked-changes><text:p>x</text:p></text:tracked-changes>"
        '<text:h text:outline-level="2">Café</text:h><text:p>It<text:s/>was '
        '<text:span text:style-name="S">off</text:span><text:span text:style-name="H">x</text:span>'
        "<office:annotation><text:p>x</text:p></office:annotation>"
        'late in 2019<text:span text:style-name="R">1</text:span>.</text:p><table:table>'
        f"<table:table-header-rows>{odt_row('Time', 'What')}</table:table-header-rows>"
        f"{odt_row('', 'a | b')}</table:table>",
        odt_style("S", 'style:text-line-through-style="solid"')
        + odt_style("H", 'text:display="none"')
        + odt_style("R", 'style:text-position="super 58%"'),
    ),
    "rtf": lambda: (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}}{\stylesheet{\s2\b heading 2;}}"
        r"{\header x\par}\pard\s2 Caf\'e9\par\pard It was {\strike off}\v x\v0 {\deleted x}"
        r"late in 2019{\super 1}.\par\trowd\trhdr\cellx1\cellx2\intbl Time\cell What\cell\row"
        r"\trowd\cellx1\cellx2\intbl\cell a | b\cell\row}"
    ),
}


@pytest.mark.parametrize("kind", REPORTS)
def test_one_report_has_the_same_blocks_in_every_format(kind):
    content = REPORTS[kind]()
    assert blocks(content, "upload") == [
        ("heading", 2, 0, "Café"),
        ("paragraph", 0, 0, "It was late in 2019[1]."),
        ("row", 0, 0, ["Time", "What"]),
        ("row", 0, 0, ["", "a | b"]),
    ]
    content = content.encode() if isinstance(content, str) else content
    *_, header, row = document_from_bytes(content, "upload").marked
    assert (header.is_header, row.is_header, row.columns) == (True, False, ("Time", "What"))


def test_a_page_has_furniture_lists_quotes_and_code():
    assert blocks(
        "<header><nav><ul><li>Home</ul></nav></header><article><header>1 May</header>"
        "<ul><li>a<ol><li>b</ol></ul><blockquote>c<blockquote>d</blockquote></blockquote>"
        "<pre><code>ls\n  -l</code></pre><pre>09:00 up</pre></article><footer>© 2020</footer>"
    ) == [
        ("furniture", 0, 0, "Home"),
        ("paragraph", 0, 0, "1 May"),
        ("item", 0, 0, "a"),
        ("item", 1, 0, "b"),
        ("paragraph", 0, 1, "c"),
        ("paragraph", 0, 2, "d"),
        ("code", 0, 0, "ls\n  -l"),
        ("paragraph", 0, 0, "09:00 up"),
        ("furniture", 0, 0, "© 2020"),
    ]


def test_a_table_that_lays_out_a_page_has_no_rows():
    inner = (
        "<h1>Log</h1><p>It fell.<table><tr><td><b>Time</b><td><b>What</b><tr><td>9<td>up</table>"
    )
    found = blocks(f"<table><tr><td>Menu<td>{inner}</table>")
    assert [(kind, text) for kind, _, _, text in found] == [
        ("paragraph", "Menu"),
        ("heading", "Log"),
        ("paragraph", "It fell."),
        ("row", ["Time", "What"]),
        ("row", ["9", "up"]),
    ]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("5 m<sup>2</sup>, says Smith<sup>3</sup>", "5 m^2, says Smith[3]"),
        ("the 4<sup>th</sup>", "the 4th"),
        ("10<sup>-<b>3</b></sup>", "10^-3"),
        ("in 2019<sup>a</sup>", "in 2019[a]"),
        ("It fell.<sup>2</sup> It", "It fell.[2] It"),
        ("in 2019<sup><a>[3]</a></sup>", "in 2019[3]"),
        ("<sup>14</sup>C and CO<sub>2</sub>", "14C and CO2"),
        ('<i style="text-decoration: line-through">a</i>Sep&shy;t 1&#x2011;2', "Sept 1-2"),
        ('<?xml version="1.0"?><html><head><title/></head><body>a<br/>b</body></html>', "a\nb"),
        ('<!-- <meta charset="koi8-r"> --><p>a', "a"),
    ],
)
def test_small_marks(markup, text):
    assert text_of(markup.encode(), "a.html") == text


def test_notes_follow_the_text_and_a_text_box_its_paragraph():
    note = "<text:note><text:note-body><text:p>Or 2018.</text:p></text:note-body></text:note>"
    box = "<draw:frame><draw:text-box><text:p>Aside.</text:p></draw:text-box></draw:frame>"
    content = odt(f"<text:p>It {box}fell.{note}</text:p><text:p>End.</text:p>")
    assert text_of(content) == "It fell.[1]\n\nAside.\n\nEnd.\n\nOr 2018."
    rich = rb"{\rtf1 It fell.{\super\chftn{\*\footnote\pard\chftn Or 2018.}}\par End.}"
    assert text_of(rich) == "It fell.[1]\n\nEnd.\n\nOr 2018."


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (rb"\ansicpg1250 " + "Łódź".encode("cp1250"), "Łódź"),
        (rb"\uc1\u321?{\u243?}\u-10179?\u-8704? \{<b>\}", "Łó😀 {<b>}"),
        ("Łódź".encode(), "Łódź"),
        (b"a\\\nb", "a\n\nb"),
        (rb"{\listtext 1.\tab}\ls1 a\par{\listtext 2.\tab}b\par", "a\nb"),
        (rb'{\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt a}} b{\pict\bin2 {{}', "a b"),
        (
            rb"\trowd\cellx1\cellx2\cellx3 a\cell b\cell c\cell\row"
            rb"\trowd\cellx2\cellx3 d\cell e\cell\row",
            "a\tb\tc\nd\t\te",
        ),
    ],
)
def test_rtf(markup, text):
    pytest.importorskip("striprtf")
    assert text_of(rb"{\rtf1 " + markup + b"}") == text


def test_what_is_not_read_is_named():
    with pytest.warns(CloseReadWarning, match="a text box was not read"):
        assert text_of(rb"{\rtf1 a{\shp{\*\shpinst{\shptxt b}}}}") == "a"
    with pytest.warns(CloseReadWarning, match="embedded document was not read"):
        assert text_of(odt("<text:p>a<draw:frame><draw:object/></draw:frame></text:p>")) == "a"
    with pytest.raises(InputError, match="damaged or encrypted ODT"):
        text_of(odt("<text:p>a"))


TAGS = "p li ul table tr td th h2 pre code blockquote nav div b sup br del"
PIECES = [f"<{end}{tag}>" for tag in TAGS.split() for end in ("", "/")]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "<td rowspan=2>", *["word", " ", "\n", "\xa0"] * 6])))
def test_blocks_hold_every_word_once_and_cells_lie_in_their_rows(pieces):
    document = document_from_bytes(f"<html>word{''.join(pieces)}".encode(), "a.html")
    text, marked = document.text, document.marked
    assert all(a.end <= b.start for a, b in pairwise(marked))
    assert sum(text[b.start : b.end].count("word") for b in marked) == text.count("word")
    for block in marked:
        assert all(block.start <= cell.start <= cell.end <= block.end for cell in block.cells)
        assert all(a.end <= b.start for a, b in pairwise(block.cells))
        assert all(text[cell.start : cell.end] == cell.text for cell in block.cells)
