import numpy as np
import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from closeread import InputError
from closeread.datasets.case_passages import passages_of
from closeread.datasets.cases import load_cases
from closeread.datasets.examples import STATUSES, MarkedEvent, TemporalPassage, TemporalQuestion
from closeread.temporal.derive import relation_table, relations
from closeread.temporal.encoding import TemporalEncoding
from closeread.temporal.labels import DIRECTIONS, make_labels
from closeread.temporal.settings import TemporalSettings
from closeread.text.spans import Span
from closeread.text.tokens import Vocabulary
from closeread.text.words import find_words


def passages(folder, case):
    (loaded,) = load_cases(tiny.write_rows(folder / "case.jsonl", case))
    return passages_of(loaded)


def in_words(labels, words):
    """Each kind of label, with words in place of their numbers."""
    names = [word.text for word in words]
    return {
        "events": [names[i] for i in np.flatnonzero(labels.events)],
        "statuses": {names[i]: STATUSES[s] for i, s in np.argwhere(labels.statuses)},
        "key": {names[i]: bool(key) for i, key in np.argwhere(labels.key)},
        "times": {names[i]: [None, *names][j] for i, j in np.argwhere(labels.times)},
        "same": {names[i]: labels.same[i] for i in np.flatnonzero(labels.same >= 0)},
        "order": {
            f"{names[i]} {DIRECTIONS[d]} {names[j]}" for i, j, d in np.argwhere(labels.order)
        },
    }


def labelled(passage, first=0):
    words = find_words(passage.text)[first:]
    return in_words(make_labels(passage, words, []), words)


def test_a_case_gives_every_kind_of_label(tmp_path):
    (passage,) = passages(tmp_path, tiny.labelled_case())
    happened = dict.fromkeys(["failed", "called", "left", "fell"], "happened")
    assert labelled(passage) == {
        "events": ["failed", "called", "left", "fell", "pay"],
        "statuses": happened | {"pay": "uncertain"},
        "key": {"failed": True, "called": False, "left": True, "fell": True, "pay": False},
        "times": {"failed": "9", "called": None, "left": None, "fell": "9", "pay": None},
        "same": {"failed": 0, "called": 1, "left": 2, "fell": 0, "pay": 3},
        "order": {
            *("failed before called", "failed after left", "failed during fell"),
            *("called after left", "called after fell", "left before fell"),
            *(f"{word} before pay" for word in happened),
        },
    }
    assert [event.names for event in passage.marked[:2]] == [("the door failed",), ()]


def test_a_time_outside_the_window_is_unknown_rather_than_none(tmp_path):
    (passage,) = passages(tmp_path, tiny.labelled_case())
    found = labelled(passage, first=4)
    assert found["times"] == {"called": None, "left": None, "pay": None}
    assert found["same"] == {"called": 1, "left": 2, "fell": 0, "pay": 3}


def test_two_mentions_of_a_vaguely_placed_event_are_simultaneous(tmp_path):
    case = tiny.labelled_case()
    case["events"][0] |= {"place": [2, 3], "vague": True}
    order = labelled(*passages(tmp_path, case))["order"]
    assert {one for one in order if one.startswith("failed") and one.endswith("fell")} == {
        "failed during fell"
    }
    assert {"failed before called", "failed during called"} <= order


def test_a_time_in_another_document_is_unknown(tmp_path):
    case = tiny.labelled_case()
    case["documents"].append({"name": "b.txt", "text": "It broke."})
    for event in case["events"]:
        for place in [*event["mentions"], event.get("time", {})]:
            place["source"] = "a.txt"
    case["events"][0]["mentions"].append({"source": "b.txt", "start": 3, "end": 8})
    _, second = passages(tmp_path, case)
    found = labelled(second)
    assert (second.id, found["key"], found["times"]) == ("case/b.txt", {"broke": True}, {})


def test_a_case_that_would_teach_wrongly_is_refused(tmp_path):
    with pytest.raises(InputError, match='lacks "every_event": true'):
        passages(tmp_path, tiny.labelled_case() | {"every_event": False})
    case = tiny.labelled_case()
    case["events"][0]["status"] = "done"
    with pytest.raises(InputError, match="'done' is no status"):
        passages(tmp_path, case)


def order_from_answers(answers):
    words = find_words("Talks failed, troops left, towns fell")
    spans = {word.text: word for word in words}
    questions = tuple(
        TemporalQuestion(text=f"What happened {asked}?", answers=((spans[word],),))
        for asked, word in answers.items()
    )
    passage = TemporalPassage(id="p", text="", questions=questions, events=tuple(words[1::2]))
    encoding = TemporalEncoding(Vocabulary(tiny.make_tokenizer("roberta")), TemporalSettings(), 512)
    labels = make_labels(passage, words, [(q, encoding.question(q.text)) for q in questions])
    return in_words(labels, words)["order"], labels.order.sum(-1)


def test_answers_chain_unless_one_says_otherwise():
    chain = {"after troops left": "failed", "after talks failed": "fell"}
    order, weights = order_from_answers(chain)
    assert order == {"failed after left", "failed before fell", "left before fell"}
    assert weights[3, 5] < weights[1, 3] == weights[1, 5]
    order, _ = order_from_answers(chain | {"while towns fell": "left"})
    assert order == {"failed after left", "failed before fell", "left during fell"}


TIMES = st.none() | st.tuples(st.integers(0, 4), st.integers(0, 4)).map(sorted).map(tuple)


@given(st.lists(st.tuples(TIMES, st.booleans()), max_size=6))
def test_the_table_of_relations_agrees_with_each_pairs_own(places):
    events = [
        MarkedEvent(span=Span("x", n, n + 1), status="happened", time=time, vague=vague)
        for n, (time, vague) in enumerate(places)
    ]
    table = relation_table(events)
    assert table.shape == (len(events), len(events), 3)
    for i, j in np.ndindex(table.shape[:2]):
        assert {DIRECTIONS[d] for d in np.flatnonzero(table[i, j])} == relations(
            events[i], events[j]
        )
    assert np.array_equal(table, table.transpose(1, 0, 2)[..., [1, 0, 2]])
