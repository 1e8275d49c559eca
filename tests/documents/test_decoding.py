import gzip
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.documents.decoding import decode
from closeread.errors import InputError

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


@pytest.mark.parametrize(
    "text",
    [
        "NESTLÉ’s plant closed.",
        "The sign said “CAFÉ”",
        "The sign said “CAFÉ”…",
        "JOSÉ—the owner—left",
        "NESTLÉ® and NESTLÉ™",
        "CAFÉ\u00a0closed",
        "ZOË’s, MALMÖ’s and UMEÅ’s",
        "He said “SÍ”",
        "Strauß’s opera",
        "the “café”…",
        "«\u00a0voilà\u00a0»",
    ],
)
def test_a_last_letter_and_a_mark_are_not_taken_for_utf_8(text):
    assert decode(text.encode("cp1252"), "a.txt") == text
    assert decode(text.encode(), "a.txt") == text


@pytest.mark.parametrize("start", range(65_529, 65_537))
def test_a_last_letter_and_a_mark_across_two_blocks(start):
    text = " " * start + "NESTLÉ’s"
    assert decode(text.encode("cp1252"), "a.txt") == text


REAL_UTF_8 = (
    "PAWEŁ JEŻ STRAŻ KOŠICE MILOŠ DVOŘAK DOMŮ ERDOĞAN ALİ MANŒUVRE GYŐR się są Erdős Nguyễn Ngộ "
    "CFTRΔF508 TNFα Δ ΑΘΗΝΑ ВОДА Б ɒ /lɒt/ /ðə/ sɔ Kɔfi HAWAIʻI Iași 锅 OK✅ item■"
)


@pytest.mark.parametrize("word", REAL_UTF_8.split())
def test_one_word_is_enough_to_tell_utf_8(word):
    assert decode(f"It was {word} then".encode(), "a.txt") == f"It was {word} then"


def test_other_utf_8_in_the_file_settles_a_doubtful_word():
    assert decode("BBCə in Łeba".encode(), "a.txt") == "BBCə in Łeba"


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
        ("It’".encode()[:-1], "not valid UTF-8"),
        ("café ".encode() + "thé à côté".encode("cp1252"), "mixes encodings"),
        (TEXT.encode("utf-16")[:-1], "not valid UTF-16"),
        ("Сервер остановился".encode("cp1251"), "save it as UTF-8"),
        ("It’s closed".encode("mac-roman"), "save it as UTF-8"),
        (random.Random(0).randbytes(2000), "binary"),
        (bytes(200), "binary"),
        (b"\x89PNG\r\n", "OCR"),
        (gzip.compress(b"text"), "unpack"),
    ],
    ids=range(10),
)
def test_what_would_be_nonsense_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        decode(content, "a.txt")
