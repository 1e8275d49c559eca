import base64
from email.message import EmailMessage

import pytest
from documents.files import compound_file, outlook_storage, pdf, text_of

from closeread.documents.reading import documents_from_bytes, read_documents
from closeread.errors import CloseReadWarning, InputError, MissingExtraError

pytest.importorskip("selectolax")
pytestmark = pytest.mark.filterwarnings("error::closeread.errors.CloseReadWarning")


def mail(plain="See attached.", html=None):
    message = EmailMessage()
    message["From"] = "Ann"
    message.set_content(plain)
    if html:
        message.add_alternative(html, subtype="html")
    return message


def case(content, name="m.eml"):
    return {each.source: each.text for each in documents_from_bytes(content, name)}


def test_attachments_are_documents_of_the_case(tmp_path):
    message, inner = mail(), mail("Inner.")
    inner.add_attachment("Łódź flooded.", charset="iso-8859-2", filename="../Łódź.txt")
    for text in ("It burst.", "It dried.", "It burst."):
        message.add_attachment(pdf([text]), "application", "pdf", filename="report.pdf")
    message.add_attachment(inner)
    message.add_attachment(b"\x30\x82", "application", "pkcs7-signature", filename="smime.p7s")
    message.add_attachment(b"\x89PNG", "image", "png", filename="leak.png")
    (tmp_path / "m.eml").write_bytes(message.as_bytes())
    with pytest.warns(CloseReadWarning, match="not read: m.eml/leak.png is not text but an image"):
        documents, failures = read_documents([tmp_path])
    assert not failures
    assert [(each.source, each.text) for each in documents] == [
        ("m.eml", "From: Ann\n\nSee attached.\n\nFrom: Ann\n\nInner."),
        ("m.eml/report.pdf", "It burst."),
        ("m.eml/report (2).pdf", "It dried."),
        ("m.eml/Łódź.txt", "Łódź flooded.\n"),
    ]


def test_an_attachment_inside_the_html_version_is_found():
    message = mail(html="<p>See attached.")
    message.get_payload(1).add_related(pdf(["It burst."]), "application", "pdf", filename="a.pdf")
    message.get_payload(1).add_related(b"\x89PNG", "image", "png", cid="<logo>")
    expected = {"m.eml": "From: Ann\n\nSee attached.", "m.eml/a.pdf": "It burst."}
    assert case(message.as_bytes()) == expected


def test_a_mail_with_a_plain_version_needs_no_extra(monkeypatch):
    monkeypatch.setattr("closeread.errors.find_spec", lambda module: None)
    assert text_of(mail(html="<p>See attached.").as_bytes()) == "From: Ann\n\nSee attached."
    with pytest.raises(MissingExtraError):
        text_of(mail(" ", "<p>It burst.").as_bytes())


def test_mails_within_mails_have_a_limit(monkeypatch):
    content = mail().as_bytes()
    for _ in range(2):
        outer = mail()
        outer.add_attachment(content, "application", "octet-stream", filename="m.eml")
        content = outer.as_bytes()
    monkeypatch.setenv("CLOSEREAD_MAX_MAIL_DEPTH", "1")
    with pytest.warns(CloseReadWarning, match="CLOSEREAD_MAX_MAIL_DEPTH"):
        assert list(case(content)) == ["m.eml", "m.eml/m.eml"]


@pytest.mark.parametrize(
    ("plain", "shown"),
    [
        ("This message needs an HTML viewer. Please use another mail program to read it.", None),
        ("See below.", None),
        (" ", None),
        ("The *pump* failed at nine <https://example.org/pump> today.", "plain"),
    ],
)
def test_a_stub_does_not_hide_the_html_version(plain, shown):
    body = "The pump failed at nine today."
    assert (
        text_of(mail(plain, f"<p>{body}").as_bytes()) == f"From: Ann\n\n{plain if shown else body}"
    )


@pytest.mark.parametrize(
    ("parameters", "body", "text"),
    [
        ("", "> It \n> broke.\nNo \n From Monday.", "> It broke.\nNo From Monday."),
        ("", ">> It \n> broke \nNo.", ">> It \n> broke \nNo."),
        ("", "It broke. \n\nNo.\n-- \nAnn", "It broke. \n\nNo.\n-- \nAnn"),
        ("; delsp=yes", "Sep \ntember  \n2021", "September 2021"),
    ],
)
def test_flowed_text(parameters, body, text):
    content = f"From: a\nContent-Type: text/plain; format=flowed{parameters}\n\n{body}"
    assert text_of(content.encode()) == f"From: a\n\n{text}"


def test_an_attached_message_in_base64():
    inner = base64.encodebytes(b"From: b\r\nSubject: Leak\r\n\r\nIt burst.").decode()
    content = f"From: a\nContent-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n{inner}"
    assert text_of(content.encode()) == "From: a\n\nFrom: b\nSubject: Leak\n\nIt burst."


def test_headers_as_they_are_really_written():
    subject = "Zoë: =?gb2312?b?1uzp?=\n =?gb2312?b?Rrv5?= left =?utf-8?b?Y?="
    content = f"X-Scan.Result: ok\nFrom: a\nMIME-Version: 1.0\nSubject: {subject}\n\nx"
    assert text_of(content.encode()) == "From: a\nSubject: Zoë: 朱镕基 left =?utf-8?b?Y?=\n\nx"


def test_nested_quotes_in_html_keep_their_depth():
    page = "<blockquote>a<br>b<blockquote>c</blockquote></blockquote>d"
    assert text_of(mail(" ", page).as_bytes()) == "From: Ann\n\n> a\n> b\n\n>> c\n\nd"


def test_an_encoding_serves_the_parts_that_declare_none():
    content = "From: Paweł\n\nŁódź".encode("cp1250")
    assert documents_from_bytes(content, "a.eml", "cp1250")[0].text == "From: Paweł\n\nŁódź"


SUBJECT, SENT, SENDER, TO, HEADERS, BODY, RTF, HTML = (
    0x37, 0x39, 0xC1A, 0xE04, 0x7D, 0x1000, 0x1009, 0x1013
)  # fmt: skip
DATA, METHOD, FILE_NAME = 0x3701, 0x3705, 0x3707
NINE_O_CLOCK = (1710406800 + 11644473600) * 10**7  # 14 March 2024 UTC, as Windows counts


def outlook(properties, *attachments):
    pytest.importorskip("oxmsg")
    named = {f"__attach_version1.0_#{n:08X}": each for n, each in enumerate(attachments)}
    return compound_file(outlook_storage(properties, 32, named))


def test_outlook_with_a_file_and_a_message_attached():
    inner = {"__substg1.0_3701000D": outlook_storage({SUBJECT: "Old", BODY: "It dripped."}, 24)}
    content = outlook(
        {SUBJECT: "Café", SENT: NINE_O_CLOCK, SENDER: "Zoë", TO: "Ann", BODY: "It\r\nburst.\r\n"},
        outlook_storage({METHOD: 1, FILE_NAME: "log.txt", DATA: b"It dried."}, 8),
        outlook_storage({METHOD: 5}, 8, inner),
    )
    assert case(content, "m") == {
        "m": "Date: Thu, 14 Mar 2024 09:00:00 +0000\nFrom: Zoë\nTo: Ann\nSubject: Café\n\n"
        "It\nburst.\n\nSubject: Old\n\nIt dripped.",
        "m/log.txt": "It dried.",
    }
    with pytest.raises(InputError, match="damaged Outlook message"):
        text_of(content[:20] + bytes(60) + content[80:])


def test_outlook_keeps_the_writers_time_zone_and_reads_any_body():
    compress = pytest.importorskip("compressed_rtf").compress
    date = "Date: Wed, 13 Mar 2024 23:00:00 -1000"
    for body in ({HTML: "<p>Café shut".encode()}, {RTF: compress(rb"{\rtf1 Caf\'e9 shut}")}):
        content = outlook({SENT: NINE_O_CLOCK, HEADERS: f"{date}\r\n"} | body)
        assert text_of(content) == f"{date}\n\nCafé shut"
