"""Which questions go to the chronology, and what is made of its findings. No model is run."""

import numpy as np
import pytest

from closeread.arrays import softmax
from closeread.choice.results import Evidence
from closeread.choice.scoring import Request, Verdict
from closeread.choice.temporal_queries import Finding, TemporalQuery, temporal_query
from closeread.choice.temporal_scorer import TemporalScorer
from closeread.documents.document import Document
from closeread.runtime.engine import Hardware

EVENTS = ["the fire", "the flood"]


@pytest.mark.parametrize(
    ("question", "options", "goes"),
    [
        ("Which happened first?", EVENTS, True),
        ("Which of the following events occurred most recently?", EVENTS, True),
        ("What came first, the fire or the flood?", EVENTS, True),
        ("What happened before the alarm?", EVENTS, True),
        ("Was the fire before the flood?", ["Yes", "No"], True),
        ("When did it burn?", ["in 2019", "3 May"], True),
        ("How long did it burn?", ["two hours", "about a week"], True),
        ("Which part failed first?", ["the pump", "the valve"], False),
        ("Did it burn?", ["yes", "no"], False),
        ("When did it burn?", ["when he left", "in 2019"], False),
        ("How long was the rope?", ["two metres", "ten feet"], False),
        ("What did not happen before the alarm?", EVENTS, False),
        ("Which happened first?", ["+", "the fire"], False),
        ("?", EVENTS, False),
    ],
)
def test_what_goes_to_the_chronology(question, options, goes):
    assert (temporal_query(question, options) is not None) == goes


def likes_the_last(request):
    logits = np.arange(len(request.options), dtype=np.float32)
    return Verdict(logits=logits, evidence=Evidence("ran", 3, 6, "text"), supported=True)


@pytest.mark.parametrize(
    ("holds", "compares", "index", "cited", "supported"),
    [
        ([None, True, False], False, 1, "It", True),
        ([True, True, False], False, 1, "ran", True),
        ([None, None, None], False, 2, "ran", True),
        ([None, None, None], True, 2, "ran", False),
        ([None, False, False], False, 2, "ran", False),
    ],
)
def test_the_other_model_has_only_what_is_left_open(
    monkeypatch, holds, compares, index, cited, supported
):
    monkeypatch.setattr(TemporalScorer, "_answerer", lambda *_: None)
    quote = Document("text", "It ran.").quote(0, 2)
    query = TemporalQuery(lambda _: [Finding(one, quote) for one in holds], compares)
    request = Request(
        documents={"text": "It ran."},
        question="When?",
        options=["a", "b", "c"],
        windows=None,
        every_window=False,
    )
    verdict = TemporalScorer(lambda: likes_the_last, Hardware(), None)(request, query)
    assert softmax(verdict.logits).argmax() == index
    assert (verdict.evidence.text, verdict.supported) == (cited, supported)
