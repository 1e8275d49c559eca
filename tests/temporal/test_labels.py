from pathlib import Path

import numpy as np
import pytest
import tiny

from closeread.datasets.examples import STATUSES, TemporalPassage, TemporalQuestion
from closeread.datasets.loading import load_examples
from closeread.datasets.marked import read_marked
from closeread.temporal.decision import Decision
from closeread.temporal.derive import relations, with_derived_questions
from closeread.temporal.encoding import TemporalEncoding
from closeread.temporal.labels import make_labels
from closeread.temporal.settings import TemporalSettings
from closeread.text.tokens import Vocabulary
from closeread.text.words import find_words

ENCODING = TemporalEncoding(Vocabulary(tiny.make_tokenizer("roberta")), TemporalSettings(), 512)
(MARKED,) = read_marked(
    "# a\nWe [paid|h|3|we paid] after it [failed|h|1], never [called|n|2] in the [storm|h|2-4], "
    "[moved|h|~1-4] and will [leave|f|6].",
    "sample",
)


def test_relations_between_marked_events():
    paid, failed, _, storm, moved, _ = MARKED.marked
    assert relations(failed, paid) == {"before"}
    assert relations(paid, failed) == {"after"}
    assert relations(paid, storm) == {"during"}
    assert relations(moved, paid) == {"before", "after", "during"}


def test_derived_questions_have_the_answers_that_the_marks_imply():
    (passage,) = with_derived_questions([MARKED], count=20, seed=0)
    asked = [q for q in passage.questions if q.anchors]
    assert {q.anchors[0].text for q in asked} == {"paid"}
    answers = {
        (parsed.modality, parsed.direction): [span.text for span in q.answers[0]]
        for q in asked
        if (parsed := ENCODING.question(q.text).parsed)
    }
    assert answers["actual", "before"] == ["failed"]
    assert answers["actual", "after"] == []
    assert answers["actual", "during"] == ["storm"]
    assert answers["negated", "before"] == ["called"]
    assert answers["future", "after"] == ["leave"]


def test_order_anchor_and_status_are_inferred_from_torque_questions():
    text = "Talks failed before troops left"
    words = find_words(text)
    _, failed, _, _, left = words
    questions = (
        TemporalQuestion(text="What happened after the talks failed?", answers=((left,),)),
        TemporalQuestion(text="What event has already finished?", answers=((failed,),)),
    )
    passage = TemporalPassage(id="p", text=text, questions=questions, events=(failed, left))
    labels = make_labels(passage, words, [(q, ENCODING.question(q.text)) for q in questions])
    assert labels.anchors.tolist() == [[0, 0, 1, 0, 0, 0], [1, 0, 0, 0, 0, 0]]
    assert np.argwhere(labels.order).tolist() == [[1, 4, 0]]  # "failed" before "left"
    allowed = [{s for s, on in zip(STATUSES, row, strict=True) if on} for row in labels.statuses]
    assert allowed == [set(), {"happened"}, set(), set(), set(STATUSES) - {"happened"}]


@pytest.mark.parametrize(
    ("no_answer", "expected"),
    [(None, [0]), (0.4, [0, 1]), (0.6, [])],
)
def test_the_decision_rule(no_answer, expected):
    answers, events = np.array([0.55, 0.35, 0.2, 0.9]), np.array([1, 1, 1, 0.001])
    assert np.flatnonzero(Decision().choose(answers, events, no_answer)).tolist() == expected


def test_the_project_passages_share_no_text_with_the_report_only_data(data_set):
    def phrases(examples):
        texts = [[word.text.lower() for word in find_words(one.text)] for one in examples]
        return {tuple(words[i : i + 10]) for words in texts for i in range(len(words) - 9)}

    root = Path(__file__).parents[2] / "data"
    ours = [one for n in ("passages", "documents") for one in load_examples(root / n)]
    domains = data_set("domains")
    theirs = load_examples(domains / "temporal.json") + load_examples(domains / "documents.jsonl")
    assert len(ours) > 400
    assert not phrases(ours) & phrases(theirs)
