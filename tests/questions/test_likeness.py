import pytest

from closeread.documents.document import Document
from closeread.questions.index import Index
from closeread.questions.lengths import in_words
from closeread.questions.likeness import DERIVED, SAME, SYNONYM
from closeread.questions.ordinals import ordinal_in
from closeread.timex.values import DAY, HOUR


def likeness(asked, text):
    return Index([Document("text", text)], None).search(asked).scores.max()


@pytest.mark.parametrize(
    ("asked", "text", "expected"),
    [
        ("the fall", "He fell.", SAME),
        ("the rollback", "We rolled it back.", SAME),
        ("re-enabled", "It was reenabled.", SAME),
        ("1.270.1", "We shipped 1.270.1 then.", SAME),
        ("the removal", "It was removed.", SAME),
        ("the recovery", "It recovered.", DERIVED),
        ("the departure", "It departed.", DERIVED),
        ("the denial", "They denied it.", DERIVED),
        ("the admission", "She was admitted.", DERIVED),
        ("the surgery", "The operation began.", SYNONYM),
        ("step down", "He resigned.", SYNONYM),
        ("the load balancer", "The LB failed.", SYNONYM),
        ("the ICU", "She went to the intensive care unit.", SYNONYM),
        ("1.270.1", "We shipped 1.270.0 then.", 0),
        ("the stroke", "He fell.", 0),
        ("the surgery", "The surgeon explained.", 0),
    ],
)
def test_how_alike_two_wordings_are(asked, text, expected):
    assert likeness(asked, text) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("he vomited the second time", 2),
        ("the 3rd attempt", 3),
        ("the last visit", -1),
        ("First National failed", None),
        ("the call last night", None),
        ("the hearing on the 3rd of May", None),
    ],
)
def test_ordinals(words, expected):
    assert ordinal_in(words) == expected


def test_an_excerpt_maps_back_to_its_documents():
    documents = [Document("a", "It rained.  The roof\nleaked."), Document("b", "We fixed it.")]
    excerpt = Index(documents, None).excerpt([2, 1])
    start = excerpt.text.index("fixed")
    passage, start, end = excerpt.place(start, start + 5)
    assert (passage.document.source, passage.document.text[start:end]) == ("b", "fixed")
    assert "rained" not in excerpt.text


def test_an_endless_sentence_is_cut_into_passages_that_lose_no_word():
    index = Index([Document("text", "and then it rained " * 200)], None)
    assert max(len(passage.terms) for passage in index.passages) <= 100
    assert sum(len(passage.terms) for passage in index.passages) == 800


@pytest.mark.parametrize(
    ("seconds", "grain", "expected"),
    [
        (0, 60, "0 minutes"),
        (363, 1, "6 minutes 3 seconds"),
        (2 * HOUR, 60, "2 hours"),
        (2 * DAY - 60, 60, "2 days"),
        (45 * DAY, DAY, "45 days"),
        (426 * DAY, DAY, "1 year 2 months"),
    ],
)
def test_a_length_in_words(seconds, grain, expected):
    assert in_words(seconds, grain) == expected
