import io
import zipfile
from email.message import EmailMessage

import pytest

from closeread.errors import CloseReadWarning, InputError
from closeread.text.documents import Document, document_from_bytes, read_document


def text_of(content, name="upload"):
    return document_from_bytes(content, name).text


def pdf(pages, **encryption):
    """A page is its text, or None for a picture."""
    pypdf = pytest.importorskip("pypdf")
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def named(**entries):
        values = {k: NameObject(v) if isinstance(v, str) else v for k, v in entries.items()}
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})

    writer = pypdf.PdfWriter()
    picture = b"q BI /W 1 /H 1 /BPC 8 /CS /G ID x\nEI Q\n"
    for text in pages:
        page = writer.add_blank_page(600, 800)
        font = named(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
        page[NameObject("/Resources")] = named(Font=named(F1=font))
        stream = DecodedStreamObject()
        stream.set_data(f"BT /F1 12 Tf 50 700 Td ({text}) Tj ET".encode() if text else picture)
        page.replace_contents(stream)
    if encryption:
        writer.encrypt(**encryption)
    writer.write(out := io.BytesIO())
    return out.getvalue()


def docx(body):
    pytest.importorskip("mammoth")
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xml = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", xml)
    return out.getvalue()


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_text_keeps_its_line_ends_and_loses_its_mark(tmp_path):
    path = tmp_path / "a.md"
    path.write_bytes(b"\xef\xbb\xbf  # One\r\n<b>two</b>\n")
    assert read_document(path) == Document(str(path), "  # One\r\n<b>two</b>\n")


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("é\r\n".encode("utf-16"))))
    assert read_document("-") == Document("standard input", "é\r\n")


def test_files_that_hold_no_document(tmp_path, monkeypatch):
    (tmp_path / "empty").touch()
    (tmp_path / "rich").write_text(r"{\rtf1 Hello}")
    (tmp_path / "cut").write_bytes(b"PK\x03\x04 and no more")
    (tmp_path / "big").write_text("x" * 101)
    monkeypatch.setenv("CLOSEREAD_MAX_FILE_BYTES", "100")
    causes = {"gone": "no such file", "": "is a folder", "empty": "is empty", "rich": "RTF"}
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
    pytest.importorskip("bs4")
    page = """<!DOCTYPE html><meta charset=utf-8><title>Tab</title><script>x = 1</script>
        <h1>Café</h1><!-- note --><p>It <b>re</b>opened
        <i>today</i> &amp; shut.<br>Again.
        <p hidden>No</p><ul><li>one<li>two</ul><pre>a\n  b</pre>"""
    expected = "Café\n\nIt reopened today & shut.\nAgain.\n\none\ntwo\n\na\n  b"
    assert text_of(page.encode(encoding)) == expected


def test_html_in_a_declared_encoding_and_deeply_nested():
    pytest.importorskip("bs4")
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
    pytest.importorskip("bs4")
    assert (
        text_of(f"From: a\nContent-Type: {kind}\n\n{body}".encode()) == "From: a\n\nIt broke today"
    )


def test_a_pasted_mail_stays_as_it_is():
    text = "From: Ann\r\nSent: Monday\r\nSubject: Leak\r\n\r\nIt broke."
    assert text_of(text.encode(), "note.txt") == text


def test_half_a_surrogate_pair_does_not_spoil_a_pdf(monkeypatch):
    content = pdf(["It fell."])
    monkeypatch.setattr("pypdf.PageObject.extract_text", lambda page: "It \ud835 fell.")
    assert text_of(content) == "It \ufffd fell."


def test_a_header_that_breaks_the_mail_parser_gets_a_message():
    content = b'From: a@b.c\nContent-Type: text/plain; charset="a\0b"\n\nIt fell.'
    with pytest.raises(InputError, match=r"a\.eml is a damaged email"):
        text_of(content, "a.eml")
