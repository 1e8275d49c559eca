import random

import tiny

from closeread.datasets.marked import read_marked
from closeread.temporal.encoding import TemporalEncoding
from closeread.temporal.settings import TemporalSettings
from closeread.text.tokens import Vocabulary
from closeread.training.run import train
from closeread.training.temporal import TemporalTask
from closeread.training.units import MarkedPassages, units_of, with_questions

VOCABULARY = Vocabulary(tiny.make_tokenizer("roberta"))
ENCODING = TemporalEncoding(VOCABULARY, TemporalSettings(encoding="shared", window_tokens=8), 64)
MARKED = """# a
They [failed|h|1|they failed]. Then we [left|h|2|we left]. Then they [paid|h|3|they paid].
? What happened first? -> failed
"""


def test_a_derived_question_that_is_too_long_is_left_out():
    passages = list(read_marked(MARKED.replace("they paid", "z" * 99), "marked"))
    (passage,) = with_questions(passages, 40, 0, ENCODING)
    assert {span.text for q in passage.questions for span in q.anchors or ()} == {"failed", "left"}


def test_new_questions_keep_the_window_and_the_users_own_question():
    passages = list(read_marked(MARKED, "marked"))
    first, *_, last = units_of(*with_questions(passages, 4, 0, ENCODING), ENCODING)
    marked, rng = MarkedPassages(passages, ENCODING), random.Random(0)
    for unit in (first, last):
        anew = marked.asked_anew(unit, 4, rng)
        assert anew.window.words == unit.window.words
        assert anew.questions[0][0] == passages[0].questions[0]
        assert len(anew.questions) == len(unit.questions) == 5
        assert anew.passage.questions != unit.passage.questions
    assert MarkedPassages([], ENCODING).asked_anew(first, 4, rng) is first


def test_fine_tuning_asks_other_questions_in_each_epoch(temporal_model, tmp_path, monkeypatch):
    seen = set()
    forward = TemporalTask.forward

    def watched(task, step, rng):
        seen.add((task.settings.new_questions, step.sequences[0].ids.tobytes()))
        return forward(task, step, rng)

    monkeypatch.setattr(TemporalTask, "forward", watched)
    files = [tmp_path / "marked.txt"]
    files[0].write_text(MARKED)
    given = {"start_from": str(temporal_model), "epochs": 3, "export": False, "window_tokens": 64}
    for name, more in (("new", {}), ("same", {"new_questions": False})):
        out = tmp_path / name
        train("temporal-finetune", train=files, dev=files, out=out, overrides=given | more)
    assert sorted(new for new, _ in seen) == [False, True, True, True]
