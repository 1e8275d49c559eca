import json

import pytest

from closeread.datasets.loading import load_examples, open_dataset
from closeread.datasets.torque import scan_torque
from closeread.text.spans import Span

TEXT = "It fell and rose."
FELL, ROSE = Span("fell", 3, 7), Span("rose", 12, 16)


def answer(*spans):
    return {"indices": [f"({span.start},{span.end})" for span in spans]}


def test_training_layout_with_its_clusters(tmp_path):
    pairs = [
        {"question": "Done?", "is_default_question": True, "answer": answer(FELL, ROSE)},
        {"question": "After?", "question_id": "q", "passageID": "p", "answer": answer(ROSE)},
        {"question": "Before?", "question_id": "r", "derived_from": "q", "answer": answer()},
        {"question": "During?", "question_id": "s", "derived_from": "r"},
    ]
    passage = {
        "passage": TEXT,
        "events": [{"answer": answer(FELL)}],
        "question_answer_pairs": pairs,
    }
    (path := tmp_path / "train").write_text(json.dumps([{"passages": [passage]}], indent=1))
    [read] = load_examples(path)
    assert (read.id, read.text, read.events) == ("p", TEXT, (FELL,))
    assert [q.answers for q in read.questions] == [((FELL, ROSE),), ((ROSE,),), ((),), ()]
    assert [q.cluster for q in read.questions] == ["warm-up", "q", "q", "q"]


def test_dev_and_test_layouts():
    pairs = {"A?": {"individual_answers": [answer(ROSE), answer()], "cluster_id": 3}, "B?": {}}
    [read] = scan_torque({"p": {"passage": TEXT, "question_answer_pairs": pairs}}, "dev")
    assert [(q.answers, q.cluster) for q in read.questions] == [(((ROSE,), ()), "3"), ((), None)]
    assert read.events is None


def test_reference_gold():
    question = {"answers": [[1], []], "cluster": "c", "cluster_size": 1}
    [read] = scan_torque({"p": {"tokens": [[0, 2], [3, 7]], "questions": {"A?": question}}}, "gold")
    assert read.tokens == ((0, 2), (3, 7))
    assert (read.questions[0].answers, read.questions[0].cluster) == (((Span("", 3, 7),), ()), None)


def test_a_bad_passage_spoils_only_itself():
    data = {
        name: {"passage": TEXT, "question_answer_pairs": {"A?": {"answer": answer(span)}}}
        for name, span in [("bad", Span("", 3, 99)), ("good", FELL)]
    }
    bad, good = scan_torque(data, "dev")
    assert (bad.keys, good.id) == ({"passage_id": "bad"}, "good")
    assert "dev: passage bad, question 'A?': (3,99)" in bad.error


def test_offsets_that_no_longer_fit_their_words_are_refused():
    pairs = {"A?": {"answer": answer(FELL) | {"spans": ["fell"]}}}
    texts = {"same": TEXT, "shifted": f" {TEXT}"}
    data = {name: {"passage": text, "question_answer_pairs": pairs} for name, text in texts.items()}
    same, shifted = scan_torque(data, "dev")
    assert same.questions[0].answers == ((FELL,),)
    assert "(3,7) is ' fel'" in shifted.error


@pytest.mark.parametrize(
    ("name", "questions"),
    [("train-partial.json", 10_069), ("train-unanswered.jsonl", 11_029), ("dev.json", 1_483)],
)
def test_the_published_files(data_set, name, questions):
    dataset = open_dataset(data_set(f"torque/{name}"))
    assert dataset.format == "torque"
    assert sum(len(passage.questions) for passage in dataset) == questions
