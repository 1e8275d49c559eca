"""Questions about a case note, with the shipped models."""

import json
from pathlib import Path

import pytest

from closeread import TemporalReader
from closeread.samples import OUTAGE

pytestmark = pytest.mark.shipped

NOTE = Path(__file__).with_name("case-note.txt")


@pytest.fixture(scope="module")
def reader():
    return TemporalReader.load()


@pytest.fixture(scope="module")
def case(reader):
    return reader.read(NOTE)


def listed(case, question):
    return " | ".join(entry.text for entry in case.ask(question).entries)


def test_when_and_how_long(case):
    assert case.ask("When did the operation begin?").answer.earliest == "2024-03-11T14:00:00"
    assert case.ask("When did the operation end?").answer.earliest == "2024-03-11T16:00:00"
    for question in ("How long did it last?", "How long did the operation last?"):
        reply = case.ask(question).answer
        assert (reply.seconds, "two hours" in reply.text) == (7200, True)


def test_order(case):
    assert case.ask("Did the X-ray happen before the operation?").answer.verdict is True
    reply = case.ask("Which came first, the X-ray or the operation?").answer
    assert reply.text.startswith("The X-ray") and "X-ray" in reply.evidence[0].text


def test_a_range_of_hours_holds_on_every_day(case):
    entries = case.ask("What happened between 09:00 and 11:00?").entries
    days = {entry.text.split()[1]: entry.when[:6] for entry in entries}
    assert (days["nurse"], days["X-ray"], days["physiotherapist"]) == ("11 Mar", "11 Mar", "12 Mar")


@pytest.mark.parametrize(
    ("question", "has", "lacks"),
    [
        ("from 14:00 to 18:00", "began dropped transfused woke Ward", "signed daughter"),
        ("during the operation", "dropped transfused", "woke signed"),
        ("this morning", "physiotherapist walked", "lunch X-ray"),
        ("after the surgery", "woke daughter lunch", "signed began dropped"),
        ("after he fell", "ambulance X-ray lunch", "increased dizziness"),
        ("after he vomited the second time", "paracetamol lunch", "ondansetron daughter"),
    ],
)
def test_what_happened(case, question, has, lacks):
    found = listed(case, f"What happened {question}?")
    assert [word for word in f"{has} {lacks}".split() if word in found] == has.split()


def test_an_event_that_the_text_lacks(case, reader):
    assert case.ask("What happened after the stroke?").outcome == "anchor_not_found"
    short = "The team deployed an update. Customers complained, and the team apologised."
    assert reader.ask(short, "What happened after the fire?").outcome == "anchor_not_found"


def test_facts_are_the_exact_words_or_nothing(case):
    found, absent = case.ask_many(["Who called the ambulance?", "Who paid for the taxi?"])
    quote = found.answer.evidence[0]
    assert (found.kind, quote.text) == ("fact", "His wife")
    assert NOTE.read_text()[quote.start : quote.end] == quote.text
    assert (absent.outcome, absent.answer) == ("none", None)


def test_questions_of_sixty_words(reader):
    padding = "on that long and rather difficult day in the spring of that year, " * 5
    text = "The paramedics arrived at 08:05. Then his wife called the doctor."
    fact, events = reader.ask_many(
        text,
        (f"{ask}, {padding}?" for ask in ("Who called the doctor", "What happened after 08:00")),
    )
    assert fact.answer.text == "his wife"
    assert events.kind == "events"


def test_the_command_reads_a_folder_and_names_what_it_could_not(cli, tmp_path):
    (tmp_path / "a.txt").write_text("The pipe burst on 3 May 2021.")
    (tmp_path / "b.txt").write_text("A plumber replaced the pipe on 10 May 2021.")
    (tmp_path / "c.pdf").write_bytes(b"%PDF-1.4 cut short")
    question = "How long after the pipe burst was it replaced?"
    status, output, errors = cli("ask", tmp_path, question)
    assert (status, "c.pdf" in errors) == (3, True)
    assert "7 days: from 3 May 2021 to 10 May 2021" in output
    assert '"the pipe burst" was taken as: 3 May 2021: The pipe burst' in output
    (answer,) = json.loads(cli("ask", tmp_path, question, "--json")[1])
    assert [quote["source"] for quote in answer["answer"]["evidence"]] == ["a.txt", "b.txt"]


@pytest.mark.parametrize(
    "question", ["When did the fire start?", "How many customers were injured?"]
)
def test_the_extractive_reader_takes_no_other_mishap_for_the_one_asked_about(reader, question):
    assert reader.ask(OUTAGE.text, question).outcome != "answered"
