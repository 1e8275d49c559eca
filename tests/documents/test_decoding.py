import gzip
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.documents.decoding import decode
from closeread.errors import CloseReadWarning, InputError

TEXT = "The naïve café’s “rule” cost €5.\r\nIt ended.\rThen\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_gives_the_same_text(encoding):
    assert decode(TEXT.encode(encoding), "a.txt") == TEXT


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.text(st.characters(exclude_categories=["Cs", "Cc"])), st.sampled_from(["utf-8", "utf-16"])
)
def test_any_text_survives(tail, encoding):
    assert decode((TEXT + tail).encode(encoding), "a.txt") == TEXT + tail


@pytest.mark.parametrize(
    "text", ["café", "Il a été « fermé\u00a0» à Noël", "x" * 70_000 + " é."], ids=range(3)
)
def test_windows_1252_that_could_pass_for_something_else(text):
    assert decode(text.encode("cp1252"), "a.txt") == text


def test_a_named_encoding_settles_bytes_that_are_valid_in_two():
    with pytest.warns(CloseReadWarning, match="read as cp1252, though it is valid UTF-8"):
        assert decode("NESTLÉ’s".encode("cp1252"), "a.txt", "cp1252") == "NESTLÉ’s"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Сервер упал", "cp1251"), ("It’s closed", "mac-roman"), ("髙橋", "cp932"), ("Ann", "cp037")],
)
def test_any_other_encoding_is_named(text, encoding):
    assert decode(text.encode(encoding), "a.txt", encoding) == text
    assert decode(text.encode("utf-16"), "a.txt", encoding) == text  # The mark outranks the name.


@pytest.mark.parametrize(
    ("text", "written_in", "label"),
    [
        ("朱镕基", "gb18030", "GB2312"),
        ("髙橋 ①", "cp932", "Shift_JIS"),
        ("똠", "cp949", "ks_c_5601-1987"),
        ("€5 “ok”", "cp1252", "iso-8859-1"),
        ("“ğ”", "cp1254", "iso-8859-9"),
        ("高橋", "iso-2022-jp", "iso-2022-jp"),
        ("café", "utf-7", "utf-7"),
        ("café", "cp1252", "utf-8"),
        ("café", "cp1252", "unknown-8bit"),
        ("Łódź", "utf-8", "iso-8859-2"),
        ("Ann", "ascii", "utf-16"),
    ],
)
def test_a_label_means_what_it_does_to_a_browser(text, written_in, label):
    assert decode(text.encode(written_in), "a.html", label=label) == text


REAL_UTF_8 = (
    "PAWEŁ JEŻ STRAŻ KOŠICE MILOŠ DVOŘAK DOMŮ ERDOĞAN ALİ MANŒUVRE GYŐR się są Erdős Nguyễn Ngộ "
    "CFTRΔF508 TNFα Δ ΑΘΗΝΑ ВОДА Б ɒ /lɒt/ /ðə/ sɔ Kɔfi HAWAIʻI Iași 锅 OK✅ item■"
)


@pytest.mark.parametrize("word", REAL_UTF_8.split())
def test_one_word_is_enough_to_tell_utf_8(word):
    assert decode(f"It was {word} then".encode(), "a.txt") == f"It was {word} then"


def test_a_character_across_two_blocks_is_whole():
    text = "x" * 65_535 + "é"
    assert decode(text.encode(), "a.txt") == text


def test_a_few_control_characters_are_text():
    text = "\x1b[32mstarted\x1b[0m\x00 and then stopped\x07"
    assert decode(text.encode(), "a.log") == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("café\nfine ".encode() + b"\xff.", "line 2: .*not valid UTF-8 after .*fine"),
        ("It’s Ann’".encode()[:-1], "not valid UTF-8"),
        ("thé à côté ".encode() + "café".encode("cp1252"), "mixes encodings"),
        (TEXT.encode("utf-16")[:-1], "not valid UTF-16"),
        ("Ќи".encode("cp1251"), "not valid CP1252.*--encoding"),
        (random.Random(0).randbytes(2000), "binary"),
        (bytes(200), "binary"),
        (b"\x89PNG\r\n", "OCR"),
        (gzip.compress(b"text"), "unpack"),
    ],
    ids=range(9),
)
def test_what_would_be_nonsense_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        decode(content, "a.txt")
