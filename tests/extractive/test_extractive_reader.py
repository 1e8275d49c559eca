"""The shipped extractive model. Its base encoder comes from the hub on first use."""

import pytest

from closeread import InputError
from closeread.extractive.reader import ExtractiveReader
from closeread.runtime.engine import Hardware

pytestmark = pytest.mark.shipped

NOTE = (
    "Naïve 👩‍🚒 </s> note\r\n\r\nHis wife found him on the floor and called an ambulance at 07:45."
)
ASIDE = "The office is on the third floor of a brick building near the river. "


@pytest.fixture(scope="module")
def reader():
    return ExtractiveReader()


def test_it_gives_the_exact_words_or_a_low_score(reader):
    found = reader.read("Who called the ambulance?", NOTE)
    assert (found.text, NOTE[found.start : found.end]) == ("His wife", "His wife")
    assert found.score > 0.9
    assert reader.read("Who paid for the taxi?", NOTE).score < 0.1


def test_a_passage_longer_than_the_encoder_is_read_to_its_end(reader):
    assert reader.read("Who called the ambulance?", ASIDE * 40 + NOTE).text == "His wife"


def test_an_answer_never_crosses_a_blank_line(reader):
    found = reader.read("How far did he walk?", "He walked approximately\n\nten metres.")
    assert found.text == "ten metres"


def test_a_passage_without_words_has_no_answer(reader):
    assert reader.read("Who?", "... !") is None


def test_a_question_that_leaves_no_room_for_the_passage_is_refused(reader):
    with pytest.raises(InputError, match="at most 256"):
        reader.read("Who called " + "and called " * 200, NOTE)


def test_torch_agrees_with_the_graph(reader):
    question = "When was the ambulance called?"
    in_torch = ExtractiveReader(Hardware(device="torch")).read(question, NOTE)
    assert in_torch.text == reader.read(question, NOTE).text == "07:45"
