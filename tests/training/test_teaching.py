import json

import pytest
import tiny

from closeread.datasets.examples import TemporalPassage, TemporalQuestion
from closeread.errors import InputError
from closeread.training.data import read_data
from closeread.training.teaching import with_teacher_answers

OPEN = ["What happened first?", "What happened last?"]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def read(tmp_path):
    labelled = tiny.write_temporal(tmp_path / "labelled.json")
    texts = [one["passage"] for one in json.loads(labelled.read_text())[0]["passages"]]
    unanswered = [
        {"passage_id": f"p{n}", "passage": text, "questions": OPEN} for n, text in enumerate(texts)
    ]
    files = [labelled, write_rows(tmp_path / "open.jsonl", unanswered)]

    def read(rows, dev=(), reader="temporal"):
        teachers = [write_rows(tmp_path / "teacher.jsonl", rows)]
        options = {"validation_share": 0.3, "format": None, "label_base": None}
        return read_data(reader, files, dev, teachers=teachers, **options)

    return read


def everywhere(question, **more):
    row = {"question": question, "events": [{"start": 0, "end": 4}, {"start": 5, "end": 10}]} | more
    return [{"passage_id": f"p{n}", **row} for n in range(6)]


def answers(passage):
    return {q.text: [[span.text for span in a] for a in q.answers] for q in passage.questions}


@pytest.mark.parametrize("question", [OPEN[1], 1])
def test_open_questions_join_their_passage_with_the_teachers_answers(read, question):
    data = read(everywhere(question))
    assert len(data.train) == 4
    for passage in data.train:
        found = answers(passage)
        assert (len(found), found[OPEN[0]], found[OPEN[1]]) == (5, [], [[passage.text[5:10]]])
        assert len(passage.events) == 2
        assert list(found.values())[1] == [[]]  # A person's answer, to question 1, stays.
    assert all(not answers(passage).get(OPEN[1]) for passage in data.dev)


def test_nothing_is_taught_about_a_passage_that_is_also_in_dev(read, tmp_path):
    data = read(everywhere(1), dev=[tiny.write_temporal(tmp_path / "dev.json", count=1)])
    taught = {passage.id for passage in data.train if answers(passage).get(OPEN[1])}
    assert taught == {"p1", "p2", "p3", "p4", "p5"}


def test_an_id_that_names_two_texts_is_refused(tmp_path):
    asked = (TemporalQuestion(text=OPEN[0]),)
    passages = [TemporalPassage(id="p0", text=text, questions=asked) for text in ("a", "b")]
    with pytest.raises(InputError, match="two texts have this id"):
        with_teacher_answers(passages, write_rows(tmp_path / "t.jsonl", everywhere(0, events=[])))


def test_other_answers_make_another_run(read):
    assert read(everywhere(1)).sources != read(everywhere(1, events=[])).sources


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (everywhere("What else?"), "answers none of the open questions"),
        (everywhere(None), "needs a passage_id and a question"),
        (everywhere(1, error="too long"), "question 1: the teacher failed: too long"),
        (everywhere(1, events=None), "needs events"),
        (everywhere(1, events=[{"start": "0", "end": 4}]), "needs events"),
        (everywhere(1, events=[{"start": 0, "end": 400}]), "0-400 is not in the passage"),
        (everywhere(1, events=[{"start": 0, "end": 4, "text": "Them"}]), "not in the passage"),
    ],
)
def test_bad_rows_are_named(read, rows, message):
    with pytest.raises(InputError, match=f"teacher.jsonl.*{message}"):
        read(rows)


def test_choice_recipes_take_no_teacher(read):
    with pytest.raises(InputError, match="temporal recipes only"):
        read([], reader="choice")
