import json

import pytest
from silent_reader import SilentReader

from closeread import InputError, ModelError, TemporalReader
from closeread.temporal.encoding import TemporalEncoding
from closeread.temporal.settings import TemporalSettings

TEXT = "They failed. Then we left."
BEFORE = "What happened before we left?"


@pytest.fixture(scope="module")
def reader(temporal_model):
    loaded = TemporalReader.load(temporal_model)
    loaded.extractive = SilentReader()
    return loaded


def test_a_trained_folder_answers_with_offsets_anchor_and_relation(reader):
    answer = reader.ask(TEXT, BEFORE)
    assert [(event.text, event.start, event.end) for event in answer.events] == [("failed", 5, 11)]
    assert (answer.outcome, answer.anchor.start, answer.relation) == (
        "answered",
        21,
        "happened before",
    )
    assert 0.5 < answer.events[0].score <= 1
    assert json.loads(json.dumps(answer.to_dict()))["anchor"] == {
        "text": "left",
        "start": 21,
        "end": 25,
    }


def test_outcomes(reader):
    answers = reader.ask_many(TEXT, ["What happened after we left?", "Who left?"])
    assert [(a.kind, a.outcome) for a in answers] == [("events", "none"), ("fact", "none")]


def test_answers_do_not_depend_on_the_other_questions(reader):
    others = [f"What happened after they {'failed and ' * (n % 3)}fell?" for n in range(50)]
    together = reader.ask_many(TEXT, [*others, BEFORE, "What </s> <mask>?"])
    assert together[-2] == reader.ask(TEXT, BEFORE)
    assert together[-2].events


def test_a_long_text_is_read_to_its_end_and_no_event_comes_twice(reader):
    text = "They failed. Then we left. " * 60
    starts = [event.start for event in reader.timeline(text).events if event.text == "left"]
    assert len(starts) == len(set(starts))
    scan = reader.scanner.scan(text)
    assert len(reader.scanner.encoding.windows(scan.tokens)) > 4
    assert (scan.events > 0).all()


def test_less_overlap_reads_fewer_words_and_still_owns_each_once(reader):
    vocabulary = reader.scanner.encoding.vocabulary
    tokens, read = vocabulary.tokenize("They failed. Then we left. " * 60), []
    for share in (0.5, 0.25, 0):
        settings = TemporalSettings(window_tokens=48, window_overlap=share)
        windows = TemporalEncoding(vocabulary, settings, 64).windows(tokens)
        assert [one.words[n] for one in windows for n in one.owned] == tokens.words
        read.append(sum(len(one.words) for one in windows))
    assert read[0] > read[1] > read[2] == len(tokens.words)


@pytest.mark.parametrize(
    ("text", "question", "message"),
    [
        (TEXT, "  ", "question"),
        (TEXT, "?", "no word"),
        (" \n", BEFORE, "document"),
        (TEXT, 7, "must be text"),
    ],
)
def test_bad_input(reader, text, question, message):
    with pytest.raises(InputError, match=message):
        reader.ask(text, question)


def test_any_iterable_of_questions_and_one_too_long_for_the_network(reader):
    long = "What happened after " + "they left " * 40
    direct, other = reader.ask_many(TEXT, iter([BEFORE, long]))
    assert (direct.answer.text, direct.taken) == ("failed", [])
    assert "left" in other.taken[0].entry.text


def test_a_text_without_words_has_no_events(reader):
    assert reader.ask("... !!!", BEFORE).events == []
    assert reader.timeline("... !!!").events == []


def test_the_user_can_pick_the_anchor(reader):
    text = "They failed. Then we left. Then we left."
    answer = reader.ask(text, BEFORE, anchor_at=36)
    assert answer.anchor.start == 35
    with pytest.raises(InputError, match="no word at offset 4"):
        reader.ask(text, BEFORE, anchor_at=4)


def test_a_plain_encoder_or_a_choice_model_is_refused(roberta, choice_model):
    with pytest.raises(ModelError, match="no temporal heads"):
        TemporalReader.load(roberta)
    with pytest.raises(ModelError, match="is a choice model"):
        TemporalReader.load(choice_model)
