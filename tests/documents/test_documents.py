import io
import zlib
from email.message import EmailMessage

import pytest
from documents.files import docx, pdf, run, text_of

from closeread.documents.reading import Document, read_document
from closeread.errors import CloseReadWarning, InputError


def test_text_keeps_its_line_ends_and_loses_its_mark(tmp_path):
    path = tmp_path / "a.md"
    path.write_bytes(b"\xef\xbb\xbf  # One\r\n<b>two</b>\n")
    assert read_document(path) == Document(str(path), "  # One\r\n<b>two</b>\n")


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("é\r\n".encode("utf-16"))))
    assert read_document("-") == Document("standard input", "é\r\n")


def test_files_that_hold_no_document(tmp_path, monkeypatch):
    (tmp_path / "empty").touch()
    (tmp_path / "rich").write_text(r"{\rtf1 Hello")
    (tmp_path / "cut").write_bytes(b"PK\x03\x04 and no more")
    (tmp_path / "big").write_text("x" * 101)
    monkeypatch.setenv("CLOSEREAD_MAX_FILE_BYTES", "100")
    causes = {
        "gone": "no such file",
        "": "is a folder",
        "empty": "is empty",
        "rich": "incomplete RTF",
    }
    for name, cause in {**causes, "cut": "damaged", "big": "CLOSEREAD_MAX_FILE_BYTES"}.items():
        with pytest.raises(InputError, match=cause):
            read_document(tmp_path / name)


def test_pdf_pages_come_in_order():
    assert text_of(pdf(["It rained.", "It dried."]), "misnamed.txt") == "It rained.\n\nIt dried."


def test_a_scan_is_refused_and_a_scanned_page_is_named():
    with pytest.raises(InputError, match="scanned"):
        text_of(pdf([None]))
    with pytest.warns(CloseReadWarning, match=r"not read \(2\)"):
        assert text_of(pdf(["It rained.", None])) == "It rained."


def test_encrypted_and_damaged_pdfs():
    locked_for_printing = pdf(["Open."], user_password="", owner_password="x", algorithm="AES-128")
    assert text_of(locked_for_printing) == "Open."
    with pytest.raises(InputError, match="encrypted"):
        text_of(pdf(["Shut."], user_password="x"))
    with pytest.raises(InputError, match="damaged"):
        text_of(pdf(["Cut."])[:200])


def test_docx_with_a_table_and_tracked_changes():
    changed = f"<w:ins>{run('failed')}</w:ins><w:del><w:r><w:delText>ran</w:delText></w:r></w:del>"
    rows = "".join(
        "<w:tr>" + "".join(f"<w:tc><w:p>{run(cell)}</w:p></w:tc>" for cell in row) + "</w:tr>"
        for row in [("09:00", "alarm"), ("09:05", "a &lt;b&gt;")]
    )
    body = f"<w:p>{run('The pump ')}{changed}</w:p><w:tbl>{rows}</w:tbl><w:p>{run('End')}</w:p>"
    assert text_of(docx(body)) == "The pump failed\n\n09:00\talarm\n09:05\ta <b>\n\nEnd"


def test_the_size_limit_holds_for_the_unpacked_docx(monkeypatch):
    monkeypatch.setenv("CLOSEREAD_MAX_FILE_BYTES", "5000")
    with pytest.raises(InputError, match="unpacked"):
        text_of(docx(f"<w:p>{run('x' * 9000)}</w:p>"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_html_as_a_reader_sees_it(encoding):
    pytest.importorskip("selectolax")
    page = """<!DOCTYPE html><meta charset=utf-8><title>Tab</title><script>x = 1</script>
        <h1>Café</h1><!-- note --><p>It <b>re</b>opened
        <i>today</i> &amp; shut.<br>Again.
        <p hidden>No</p><ul><li>one<li>two</ul><pre>a\n  b</pre>"""
    expected = "Café\n\nIt reopened today & shut.\nAgain.\n\none\ntwo\n\na\n  b"
    assert text_of(page.encode(encoding)) == expected


def test_html_in_a_declared_encoding_and_deeply_nested():
    pytest.importorskip("selectolax")
    page = "<meta charset='iso-8859-2'>" + "<font>" * 2000 + "Łódź"
    assert text_of(page.encode("iso-8859-2"), "a.html") == "Łódź"


def test_mail_keeps_its_headers_and_names_its_attachment():
    mail = EmailMessage()
    mail["Subject"], mail["From"] = "Café leak", "Zoë <z@example.com>"
    mail["Date"], mail["X-Spam"] = "Thu, 14 Mar 2024 09:00:00 +0100", "no"
    mail.set_content("The café flooded.\n", cte="base64")
    mail.add_alternative("<p>The same again</p>", subtype="html")
    mail.add_attachment(b"%PDF", "application", "pdf", filename="bill.pdf")
    with pytest.warns(CloseReadWarning, match="bill.pdf"):
        assert text_of(mail.as_bytes()) == (
            "Date: Thu, 14 Mar 2024 09:00:00 +0100\nFrom: Zoë <z@example.com>\n"
            "Subject: Café leak\n\nThe café flooded."
        )


@pytest.mark.parametrize(
    ("kind", "body"),
    [("text/html", "<p>It <b>broke</b> today"), ("text/plain; format=flowed", "It broke \ntoday")],
)
def test_mail_bodies(kind, body):
    pytest.importorskip("selectolax")
    assert (
        text_of(f"From: a\nContent-Type: {kind}\n\n{body}".encode()) == "From: a\n\nIt broke today"
    )


def test_a_pasted_mail_stays_as_it_is():
    text = "From: Ann\r\nSent: Monday\r\nSubject: Leak\r\n\r\nIt broke."
    assert text_of(text.encode(), "note.txt") == text


def test_half_a_surrogate_pair_does_not_spoil_a_pdf(monkeypatch):
    content = pdf(["It fell."])
    codes = [*map(ord, "It "), 0xD835, *map(ord, "ell.")]
    monkeypatch.setattr("pypdfium2.raw.FPDFText_GetUnicode", lambda page, index: codes[index])
    assert text_of(content) == "It \ufffdell."


def test_a_charset_that_means_nothing_is_passed_over():
    content = b'From: a@b.c\nContent-Type: text/plain; charset="a\0b"\n\nIt fell.'
    assert text_of(content, "a.eml") == "From: a@b.c\n\nIt fell."


def mbox_message(body, sender="a@x.org"):
    return (
        f"From {sender} Mon Mar 11 10:00:00 2024\nFrom: a\n"
        f'Content-Type: multipart/alternative; boundary="b"\n\n--b\n\n{body}\n--b--\n\n'
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("sender", ["a@x.org", "-"])
def test_every_message_of_an_mbox_is_read(sender, line_end):
    box = mbox_message("It burst.", sender) + mbox_message("It dried.", sender)
    expected = "From: a\n\nIt burst.\n\nFrom: a\n\nIt dried."
    assert text_of(box.replace("\n", line_end).encode()) == expected


def test_an_mbox_that_starts_with_a_plain_message():
    prose = "From 9:00 to 10:00 it leaked.\nNote: wet"
    plain = f"From a Mon Mar 11 09:00:00 2024\nFrom: b\n\n>From here\n{prose}\n\n"
    expected = f"From: b\n\nFrom here\n{prose}\n\nFrom: a\n\nIt dried."
    assert text_of((plain + mbox_message("It dried.")).encode()) == expected


def test_a_damaged_message_of_an_mbox_is_named():
    box = mbox_message("One.") + mbox_message("Two.").replace("--b", "--c")
    with pytest.raises(InputError, match=r"a\.mbox, message 2 is a damaged email"):
        text_of(box.encode(), "a.mbox")


def test_text_after_the_last_part_of_a_mail_is_named():
    mail = mbox_message("It burst.").partition("\n")[2]
    with pytest.warns(CloseReadWarning, match="after the email's last part .*From: a"):
        assert text_of((mail + mail).encode()) == "From: a\n\nIt burst."


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ('<ul><li style="display:none">x<li>It burst.<li>It closed.</ul>', "It burst.\nIt closed."),
        ("<p hidden>x<p>a<p>b", "a\n\nb"),
        ("<p hidden><b>x<div>a</div>", "a"),
        ("<p>a<div>b</div>c</p>d", "a\n\nb\nc\n\nd"),
        ("<dl><dt hidden>x<dd>a<dd hidden>x<dt>b</dl>", "a\nb"),
        ("<table><tr hidden><td>x<tr><th hidden>x<td>a<td hidden><p>x<th>b</table>", "a\tb"),
        ("<table><caption hidden>x<thead hidden><tr><td>x<tbody><tr><td>a</table>", "a"),
        ("<table><colgroup hidden><col><tr><td>a</table>", "a"),
        ("<option hidden>x<option>a", "a"),
        ("<ruby>a<rp hidden>(<rt>b</ruby>", "ab"),
        ("<ul><li hidden>x<ul><li>x<li>x</ul>x<li>a</ul>", "a"),
        ("<table><tr><td hidden><table><tr><td>x<td>x</table>x<td>a</table>", "a"),
        ('<div style="mso-display:none">a</div><button>b</button><button>c</button>', "a\nb c"),
    ],
)
def test_a_hidden_element_hides_only_itself(page, expected):
    pytest.importorskip("selectolax")
    assert text_of(page.encode(), "a.html") == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("<tr><td>09:00</td><td></td><td>pump</td></tr>", "09:00\t\tpump"),
        ("<tr><td><td>a<td><tr><td> <td> <td> b", "\ta\n\t\tb"),
        ("<tr><td colspan=2>a<td>b", "a\t\tb"),
        ("<tr><td rowspan=2>a<td>b<tr><td>c<tr><td>d<td>e", "a\tb\n\tc\nd\te"),
        ("<thead><tr><td rowspan=0>a<tr><td>b<tbody><tr><td>c", "a\n\tb\nc"),
        ("<tr><td colspan=wide>a<td colspan=0>b<td>c", "a\tb\tc"),
        ("<tr><td><div>a</div><td> <div>b</div> <td><p>c</p>", "a\tb\tc"),
        ("<tr><td>a<td>b<br>c<td>d", "a\tb\n\tc\td"),
        ("<tr><td>a<p>b</p>c", "a\nb\nc"),
    ],
)
def test_a_cell_stays_in_its_column(rows, expected):
    pytest.importorskip("selectolax")
    assert text_of(f"<table>{rows}</table>".encode(), "a.html") == expected


def test_docx_with_empty_and_merged_cells():
    def row(*cells):
        xml = (f"<w:tc><w:tcPr>{how}</w:tcPr><w:p>{run(text)}</w:p></w:tc>" for text, how in cells)
        return f"<w:tr>{''.join(xml)}</w:tr>"

    rows = row(("09:00", '<w:vMerge w:val="restart"/>'), ("", ""), ("pump", ""))
    rows += row(("", "<w:vMerge/>"), ("Ann", ""), ("valve", ""))
    rows += row(("later", '<w:gridSpan w:val="2"/>'), ("tap", ""))
    assert text_of(docx(f"<w:tbl>{rows}</w:tbl>")) == "09:00\t\tpump\n\tAnn\tvalve\nlater\t\ttap"


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        ('<w:r><w:br w:type="page"/></w:r>', "\n"),
        ('<w:r><w:br w:type="column"/></w:r>', "\n"),
        ("<w:r><w:cr/></w:r>", "\n"),
        (f'<w:fldSimple w:instr="IF 2 > 1">{run(" 14 March ")}</w:fldSimple>', " 14 March "),
    ],
)
def test_docx_breaks_and_fields(between, expected):
    assert text_of(docx(f"<w:p>{run('a')}{between}{run('b')}</w:p>")) == f"a{expected}b"


def test_a_document_embedded_in_a_docx_is_named():
    with pytest.warns(CloseReadWarning, match="an embedded document was not read"):
        assert text_of(docx(f"<w:p>{run('a')}</w:p><w:altChunk/>")) == "a"


def test_a_pdf_page_that_loses_text_to_a_stray_byte_is_named():
    with pytest.warns(CloseReadWarning, match=r"damaged pages \(2\)"):
        assert text_of(pdf(["One.", "Lost.) Tx (Two."])) == "One.\n\nTwo."
    assert text_of(pdf(["One. ) Tj\0 () Tj (Two."])) == "One. Two."


@pytest.mark.parametrize("damage", ["packing", "missing"])
def test_a_pdf_page_whose_content_is_damaged_is_named(damage):
    pypdf = pytest.importorskip("pypdf")
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(["One.", "Two."])))
    writer.pages[1].compress_content_streams()
    packed = zlib.compress(writer.pages[1].get_contents().get_data())
    number = writer.pages[1].raw_get("/Contents").idnum
    writer.write(out := io.BytesIO())
    old, new = {
        "packing": (packed, b"?" * len(packed)),
        "missing": (b"/Contents %d 0 R" % number, b"/Contents 0 0 R"),
    }[damage]
    with pytest.warns(CloseReadWarning, match=r"damaged pages \(2\)"):
        assert text_of(out.getvalue().replace(old, new)) == "One."


@pytest.mark.filterwarnings("error")
def test_a_pdf_with_converted_line_ends_is_read_without_a_warning():
    assert text_of(pdf(["One.", "Two."]).replace(b"\n", b"\r\n")) == "One.\n\nTwo."
