import pytest

from closeread import InputError, TemporalReader
from closeread.temporal.between import Between


@pytest.mark.parametrize(
    ("question", "ends"),
    [
        ("What happened between the fire and the inquest?", ["the fire", "the inquest"]),
        ("which events took place in between A AND B", ["A", "B"]),
        ("What did not happen between admission and surgery?", ["admission", "surgery"]),
        (
            "What came between the search and rescue and the inquest?",
            ["the search and rescue", "the inquest"],
        ),
        ("What happened after the talks between Peru and Chile?", None),
        ("What happened before a fight occurred between Ana and Bo?", None),
        ("What happened between them?", None),
        ("What happened between police and protesters during the march?", None),
        ("Between the fire and the inquest, what happened?", ["the fire", "the inquest"]),
        ("What happened to the mill between May and the sale?", ["May", "the sale"]),
    ],
)
def test_the_two_events(question, ends):
    found = Between.of(question)
    assert (found and [question[end.start : end.end] for end in found.ends]) == ends


def test_two_hours_share_their_half_of_the_day():
    parts = Between.of("What happened between 9 and 10 am?").parts()
    assert parts == ["What happened during between 9 am and 10 am?"]


def test_it_is_answered_in_its_place_among_other_questions(temporal_model):
    reader, text = TemporalReader.load(temporal_model), "They failed. Then we left."
    asked = ["What happened between they failed and we left?", "What happened before we left?"]
    between, before = reader.ask_many(text, asked)
    assert (between.question, between.relation, between.events) == (asked[0], "between", [])
    assert all(asked[0][word.start : word.end] == word.text for word in between.event_words)
    assert before == reader.ask(text, asked[1])
    with pytest.raises(InputError, match="names two events"):
        reader.ask(text, asked[0], anchor_at=5)
