"""`choose` with the shipped models, on the bundled samples and a case note."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from closeread import ChoiceReader
from closeread.samples import SAMPLES

pytestmark = pytest.mark.shipped

OPERATION = (
    "PROCEDURE: Laparoscopic appendectomy.\n\nESTIMATED BLOOD LOSS: 50 mL.\n\n"
    "BLOOD TRANSFUSIONS: None.\n\nThe patient is a 34-year-old woman. She was taken to the "
    "operating room and received antibiotics and intravenous fluids."
)
CITED = {
    "outage": ("deployed a new version", "The release leaked"),
    "discharge": ("went home this morning",),
    "claim": ("a pipe burst", "noticed water"),
}


@pytest.fixture(scope="module")
def reader():
    return ChoiceReader.load()


@pytest.fixture(scope="module")
def note():
    return Path(__file__).with_name("case-note.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("sample", "answer"), list(zip(SAMPLES, ["update", "treatment", "flooded"], strict=True))
)
def test_each_sample_cites_what_makes_its_answer_likely(reader, sample, answer):
    choice = reader.choose(sample.text, sample.blank_question, sample.options)
    assert (choice.answer, choice.supported) == (answer, True)
    assert any(words in choice.evidence.text for words in CITED[sample.name])


def test_letters_on_the_options_change_nothing(reader, note):
    question = "The paramedics gave him ___ for the pain."
    choice = reader.choose(note, question, ["A. paracetamol", "B. morphine"])
    assert (choice.answer, choice.supported) == ("B. morphine", True)
    assert choice.scores == reader.choose(note, question, ["paracetamol", "morphine"]).scores


@pytest.mark.parametrize(
    ("question", "wrong", "right"),
    [
        ("Who called the ambulance?", ["son", "daughter", "GP", "neighbour"], "wife"),
        ("The X-ray showed a broken ___.", ["wrist", "rib", "ankle"], "hip"),
    ],
)
def test_no_option_is_supported_without_the_right_one(reader, note, question, wrong, right):
    assert not reader.choose(note, question, wrong).supported
    choice = reader.choose(note, question, [*wrong, right])
    assert (choice.answer, choice.supported, right in choice.evidence.text) == (right, True, True)


@pytest.mark.parametrize(
    ("question", "answer", "cited"),
    [
        ("Did she receive a blood transfusion?", "no", "BLOOD TRANSFUSIONS: None."),
        ("Did she receive antibiotics?", "yes", "She was taken"),
    ],
)
def test_yes_or_no(reader, question, answer, cited):
    choice = reader.choose(OPERATION, question, ["yes", "no"])
    assert (choice.answer, choice.supported) == (answer, True)
    assert choice.evidence.text.startswith(cited)


def test_neither_yes_nor_no_is_supported_where_the_text_is_silent(reader):
    assert not reader.choose(OPERATION, "Does she have children?", ["yes", "no"]).supported


@pytest.mark.parametrize(
    "end", ["what did the paramedics give him?", "the paramedics gave him ___."]
)
def test_a_question_of_sixty_words(reader, note, end):
    question = (
        "I am writing a summary of this case for the family, who were not all there that day and "
        "who have asked me several times about it, so please tell me, going only by what the note "
        f"says about the morning on which he fell in his bathroom at home and was in bad pain, "
        f"{end}"
    )
    assert len(question.split()) >= 60
    assert reader.choose(note, question, ["aspirin", "morphine", "insulin"]).answer == "morphine"


def test_a_plain_question_needs_no_torch_and_gets_the_same_scores(reader):
    arguments = (OPERATION, "What was removed?", ["Her appendix", "Her tonsils"])
    script = (
        "import sys; sys.modules.update(torch=None, transformers=None, onnx=None)\n"
        f"from closeread import ChoiceReader; print(ChoiceReader.load().choose{arguments}.scores)"
    )
    scores = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert scores == pytest.approx(reader.choose(*arguments).scores)


@pytest.mark.parametrize(
    ("question", "wrong", "right", "cited"),
    [
        ("Which happened first?", "the operation", "the blood samples", "09:10"),
        ("Which of these came last?", "A. The X-ray", "B. His daughter visited.", "19:00"),
        ("Did his daughter visit before the operation?", "yes", "no", "19:00"),
        ("Was the X-ray before or after the operation?", "after", "before", "10:15"),
        ("What happened after the operation?", "he signed the form", "he moved to Ward 7", "18:00"),
        ("When did the physiotherapist assess him?", "11 March", "12 March", "09:00"),
        ("How long after the fall did paramedics arrive?", "15 minutes", "35 minutes", "07:30"),
    ],
)
def test_order_and_time_come_from_the_chronology(reader, note, question, wrong, right, cited):
    choice = reader.choose(note, question, [wrong, right])
    assert (choice.answer, choice.supported) == (right, True)
    assert choice.scores == pytest.approx([0.1, 0.9])
    assert cited in choice.evidence.text == note[choice.evidence.start : choice.evidence.end]


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("Which happened first?", ["the operation", "the stroke"]),
        ("When did the physiotherapist assess him?", ["11 March", "6 March"]),
        ("What happened after the operation?", ["he fell", "he signed the consent form"]),
    ],
)
def test_what_the_chronology_does_not_back_is_not_supported(reader, note, question, options):
    assert not reader.choose(note, question, options).supported
