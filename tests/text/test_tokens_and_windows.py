import unicodedata
from itertools import pairwise

import numpy as np
import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from closeread.errors import InputError
from closeread.temporal.encoding import TemporalEncoding
from closeread.temporal.settings import TemporalSettings
from closeread.text.sentences import find_sentences
from closeread.text.tokens import Vocabulary
from closeread.text.windows import find_windows, own_ranges
from closeread.text.words import find_words, stem

VOCABULARIES = {kind: Vocabulary(tiny.make_tokenizer(kind)) for kind in ("roberta", "bert")}
AWKWARD = ["naïve", "nai\u0308ve", "👩‍🚒", "\r\n", "\u00a0", "\x00", "\u200b", ". ", "\n\n", "> "]
AWKWARD += ["They failed", " ", "</s>", "<mask>", "[SEP]", "ﬁ", "re-ran", "\u00ad", "10:05", "İ"]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), max_size=40).map("".join)


@given(texts)
def test_sentences_hold_every_visible_character_once(text):
    sentences = find_sentences(text)
    assert all(text[s.start : s.end] == s.text for s in sentences)
    assert "".join("".join(s.text for s in sentences).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Dr. Lee left. "It broke." We ran.', ["Dr. Lee left.", '"It broke."', "We ran."]),
        ("It fell at 9 a.m. Monday. It rose.", ["It fell at 9 a.m. Monday.", "It rose."]),
        ("Summary\nIt broke at\n10:05 today", ["Summary", "It broke at\n10:05 today"]),
        ("- one thing\r\n- another\r\n09:00 up", ["- one thing", "- another", "09:00 up"]),
        ("1. Stop it. Then go.", ["1. Stop it.", "Then go."]),
        ("> We left and\n> then came back.", ["> We left and\n> then came back."]),
    ],
)
def test_sentence_boundaries(text, expected):
    assert [sentence.text for sentence in find_sentences(text)] == expected


@pytest.mark.parametrize("kind", VOCABULARIES)
@given(text=texts)
def test_words_keep_their_offsets_and_no_special_token_comes_from_text(kind, text):
    vocabulary = VOCABULARIES[kind]
    tokens = vocabulary.tokenize(text)
    assert all(text[word.start : word.end] == word.text for word in tokens.words)
    assert all(0 <= first < end <= len(tokens.ids) for first, end in tokens.word_tokens)
    assert not {vocabulary.start, vocabulary.separator, vocabulary.mask} & set(tokens.ids.tolist())
    if kind == "roberta":
        assert tokens.words == find_words(text)


def test_each_word_gets_its_own_tokens_after_awkward_characters():
    vocabulary = VOCABULARIES["roberta"]
    tokens = vocabulary.tokenize("nai\u0308ve 👩‍🚒\x00\u00a0crew\r\nfailed")
    names = [vocabulary.tokenizer.id_to_token(tokens.ids[i]) for i, _ in tokens.word_tokens[1:]]
    assert names == ["Ġcrew", "Ġfailed"]


def test_how_a_text_was_saved_does_not_change_its_tokens():
    text = 'The naïve crew said "it failed" and\nthen left. They paid.'
    saved = unicodedata.normalize("NFD", text).replace("\n", "\r\n").replace(" crew", "\u00a0crew")
    saved = saved.replace('"it', "“it").replace('failed"', "failed”")
    tokenize = VOCABULARIES["roberta"].tokenize
    assert tokenize(saved).ids.tolist() == tokenize(text.replace("\n", " ")).ids.tolist()


@given(st.integers(0, 400), st.sets(st.integers(0, 400)), st.integers(1, 60), st.data())
def test_windows_cover_every_token(total, breaks, size, data):
    overlap = data.draw(st.integers(0, size // 2))
    windows = find_windows(total, np.array(sorted(breaks), np.int64), size=size, overlap=overlap)
    assert all(0 < end - start <= size for start, end in windows)
    assert all(0 <= a[1] - b[0] <= overlap for a, b in pairwise(windows))
    owned = own_ranges(windows)
    assert [token for start, end in owned for token in range(start, end)] == list(range(total))
    assert all(w[0] <= o[0] <= o[1] <= w[1] for w, o in zip(windows, owned, strict=True))


@pytest.mark.parametrize(("size", "overlap"), [(0, 0), (10, 10), (10, -1)])
def test_a_window_setting_that_would_skip_text_or_stall_is_refused(size, overlap):
    with pytest.raises(InputError, match="overlap"):
        find_windows(100, np.zeros(0, np.int64), size=size, overlap=overlap)


@given(texts | st.just("They failed " + "x" * 20_000 + " and left"))
def test_every_word_is_owned_by_exactly_one_window(text):
    vocabulary = VOCABULARIES["roberta"]
    encoding = TemporalEncoding(vocabulary, TemporalSettings(window_tokens=12), 128)
    tokens = vocabulary.tokenize(text)
    assert [w.words[i] for w in encoding.windows(tokens) for i in w.owned] == tokens.words


def test_inflected_forms_share_a_stem():
    assert len({stem(word) for word in ["begin", "Began", "begun", "beginning"]}) == 1
    assert stem("restarted") == stem("restart") != stem("start")
