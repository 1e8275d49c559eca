import logging
import pickle
import warnings

import pytest
from batch import fakes

from closeread.batch.job import predict_rows
from closeread.datasets.examples import (
    BadRow,
    ChoiceItem,
    DocumentItem,
    TemporalPassage,
    TemporalQuestion,
)
from closeread.errors import CloseReadWarning, InputError, ModelError
from closeread.progress import shown


def passage(name, text, *questions):
    asked = tuple(TemporalQuestion(text=question) for question in questions)
    return TemporalPassage(id=name, text=text, questions=asked)


def rows(kind, examples, job=None):
    return list(predict_rows(fakes.Examples(kind, examples), job or fakes.job()))


def test_a_passage_is_read_once_for_all_its_questions():
    job = fakes.job()
    got = rows("temporal", [passage("p", "It rained.", "A?", "B?")], job)
    assert [(row["passage_id"], row["question"]) for row in got] == [("p", "A?"), ("p", "B?")]
    assert got[0]["events"] == [
        {"text": "rained", "start": 3, "end": 9, "score": 0.75, "source": ""}
    ]
    assert job.reader("temporal").calls == [("It rained.", "A?", "B?")]


def test_failures_keep_their_place_and_spare_the_rest():
    got = rows(
        "temporal",
        [
            passage("p", "It rained.", "A?", "REFUSE", "CRASH", "B?"),
            BadRow(keys={"passage_id": "q", "question": "C?"}, error="row 3: no text"),
            passage("r", "It rained."),
            passage("s", "It rained NAN.", "D?"),
        ],
    )
    assert got[1:3] + got[4:6] == [
        {"passage_id": "p", "question": "REFUSE", "error": "too long"},
        {"passage_id": "p", "question": "CRASH", "error": "RuntimeError: out of order"},
        {"passage_id": "q", "question": "C?", "error": "row 3: no text"},
        {"passage_id": "r", "error": "the passage has no questions"},
    ]
    assert [row["question"] for row in got if "events" in row] == ["A?", "B?"]
    assert got[6].keys() == {"passage_id", "question", "error"}


@pytest.mark.parametrize("questions", [(), ("A?", "B?")])
@pytest.mark.parametrize(("text", "error"), [("UNLOAD", ModelError), ("FULL", OSError)])
def test_what_is_no_fault_of_the_row_stops_the_job(questions, text, error):
    with pytest.raises(error):
        rows("documents", [DocumentItem(id="d", text=text)], fakes.job(questions=questions))


def test_a_question_that_needs_an_extra_fails_alone():
    job = fakes.job(questions=("EXTRA?", "A ___."), options=("war", "tax"))
    failed, answered = rows("documents", [DocumentItem(id="d", text="A tax.")], job)
    assert (failed["error"], answered["answer"]) == ("needs the 'torch' extra", "tax")


def test_rows_that_share_an_id_are_all_answered():
    got = rows("documents", [DocumentItem(id="d", text=text) for text in ("rained", "snowed")])
    assert [row["events"][0]["text"] for row in got] == ["rained", "snowed"]


def test_a_reader_shows_no_bar_of_its_own_but_its_messages_pass(caplog, monkeypatch):
    windows, bars = list(range(50)), []

    def read(*_):
        bars.append(shown(windows, "window") is not windows)
        logging.getLogger("closeread.runtime.hub").info("Fetching")
        return []

    monkeypatch.setattr(fakes.Reader, "_events", read)
    with caplog.at_level(logging.INFO, "closeread"):
        rows("documents", [DocumentItem(id="d", text="It rained.")])
        read()
    assert (bars, caplog.messages) == ([False, True], ["Fetching"] * 2)


def test_a_doubt_from_opening_a_file_goes_into_its_own_rows():
    def documents():
        yield DocumentItem(id="a", text="It rained.")
        warnings.warn("page 2 is a scan", CloseReadWarning, stacklevel=1)
        yield DocumentItem(id="b", text="It rained. DOUBT")
        yield DocumentItem(id="c", text="It rained.")

    got = rows("documents", documents(), fakes.job(questions=("A?",)))
    assert [row["warnings"] for row in got] == [[], ["page 2 is a scan", "not English"], []]


def test_choice_rows():
    item = ChoiceItem(id="c", passages=("No.", "A tax."), question="Why?", options=("war", "tax"))
    assert rows("choice", [item], fakes.job(every_window=True)) == [
        {
            "id": "c",
            "index": 1,
            "answer": "tax",
            "scores": [0.0, 1.0],
            "evidence": {"text": "tax", "start": 6, "end": 9, "source": "text"},
            "supported": True,
            "warnings": ["every window"],
        }
    ]


def test_a_documents_own_date_wins():
    documents = [
        DocumentItem(id="a", text="It rained.", date="2020-01-02"),
        DocumentItem(id="b", text="It rained."),
    ]
    got = rows("documents", documents, fakes.job(date="2024-03-14", day_first=True))
    times = [row["events"][0]["time"] for row in got]
    assert [time["earliest"] for time in times] == ["2020-01-02", "2024-03-14"]
    assert not any(time["ambiguous"] for time in times)


def test_every_document_has_a_row_for_each_question():
    documents = [BadRow(keys={"id": "a"}, error="a scan"), DocumentItem(id="b", text="A tax.")]
    job = fakes.job(questions=("Why?", "How?"), options=("war", "tax"))
    got = rows("documents", documents, job)
    assert [(row["id"], row["question"], row.get("answer", row.get("error"))) for row in got] == [
        ("a", "Why?", "a scan"),
        ("a", "How?", "a scan"),
        ("b", "Why?", "tax"),
        ("b", "How?", "tax"),
    ]
    assert job.reader("documents").fingerprint.startswith("choice")


def test_a_question_is_refused_for_data_with_its_own():
    with pytest.raises(InputError, match="its own questions"):
        rows("choice", [], fakes.job(questions=("A?",)))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"questions": (" ",)}, "is empty"),
        ({"options": ("a", "b")}, "needs a --question"),
        ({"questions": ("A?",), "options": ("a",)}, "at least two"),
        ({"questions": ("A" * 2001,)}, "CLOSEREAD_MAX_QUESTION_CHARS"),
        ({"date": "14/3/24"}, "not a day written like"),
    ],
)
def test_settings_that_would_fail_every_row_are_refused_at_once(settings, message):
    with pytest.raises(InputError, match=message):
        fakes.job(**settings)


def test_a_pickled_job_leaves_its_reader_behind():
    job = fakes.job(model="m")
    job.reader("temporal").calls.append("used")
    copy = pickle.loads(pickle.dumps(job))
    assert copy == job
    assert copy.reader("temporal").calls == []
