import gzip
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.errors import InputError
from closeread.text.decoding import decode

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
