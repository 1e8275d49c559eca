import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

from closeread.datasets.case_passages import passages_of
from closeread.datasets.cases import load_cases
from closeread.datasets.loading import load_examples

DATA = Path(__file__).parents[2] / "data"
NEWS = "corpora/dependency-graphs.tar.xz"
SCRIPT = Path(__file__).parents[2] / "scripts" / "join_cases.py"
TEXT = "The café’s pump failed on 3\n   May 2021."


def run(*arguments, script=SCRIPT):
    return subprocess.run([sys.executable, script, *arguments], capture_output=True, text=True)


def join(folder, text, *arguments, **more):
    labels = {
        "id": "incident-1",
        "domain": "incident",
        "name": "notes.md",
        "split": "develop",
        "sha256": hashlib.sha256(TEXT.encode()).hexdigest(),
        "events": [{"id": 1, "mentions": [[16, 22]]}],
        "questions": [{"kind": "when", "says": [[26, 39]]}, {"kind": "absent"}],
    }
    (folder / "incident.jsonl").write_text(json.dumps(labels | more))
    (folder / "texts").write_text(json.dumps({"text": text}))
    return run(folder / "texts", "--labels", folder, *arguments)


def test_offsets_become_mentions_and_words(tmp_path):
    case = json.loads(join(tmp_path, TEXT, "--split", "develop").stdout)
    assert case["documents"] == [{"name": "notes.md", "text": TEXT}]
    assert case["events"][0]["mentions"] == [{"source": "notes.md", "start": 16, "end": 22}]
    assert case["questions"] == [{"kind": "when", "says": ["3 May 2021"]}, {"kind": "absent"}]


def test_a_changed_text_is_refused(tmp_path):
    done = join(tmp_path, TEXT.replace("\n", "\r\n"))
    assert (done.returncode, done.stdout) == (1, "")
    assert "lacks the exact text of incident-1" in done.stderr


def test_one_split_holds_nothing_of_the_other(tmp_path):
    done = join(tmp_path, TEXT, "--split", "held-out")
    assert (done.returncode, done.stdout) == (1, "")
    assert "no labels" in done.stderr


def test_every_committed_mention_is_words_of_its_text(data_set):
    done = run(data_set("cases/unlabelled.jsonl"))
    assert done.returncode == 0, done.stderr
    for case in map(json.loads, done.stdout.splitlines()):
        text = case["documents"][0]["text"]
        for mention in (m for event in case["events"] for m in event["mentions"]):
            words = text[mention["start"] : mention["end"]]
            assert words and words == words.strip(), case["id"]


def test_labels_of_every_event_become_passages_to_train_on(tmp_path):
    events = [
        {
            "mentions": [[16, 22]],
            "place": [1, 1],
            "time": [26, 39],
            "key": True,
            "label": "a fault",
        },
        {"mentions": [[11, 15]], "status": "ongoing"},
    ]
    done = join(tmp_path, TEXT, every_event=True, events=events, questions=[])
    (passage,) = passages_from(done, tmp_path)
    assert [(word.text, key) for word, key in passage.links.key] == [
        ("pump", False),
        ("failed", True),
    ]
    assert [time and time.text for _, time in passage.links.times] == [None, "3\n   May 2021"]
    assert [(one.status, one.names) for one in passage.marked] == [
        ("ongoing", ()),
        ("happened", ("a fault",)),
    ]


def passages_from(done, folder):
    assert done.returncode == 0, done.stderr
    (folder / "joined").write_text(done.stdout)
    return [passage for case in load_cases(folder / "joined") for passage in passages_of(case)]


def is_word(span, text):
    return span.text == span.text.strip() and not f"{text} "[span.end - 1 : span.end + 1].isalpha()


def test_every_committed_event_is_a_word_of_its_text(data_set, tmp_path):
    for domain in ("accident", "clinical", "incident", "legal"):  # News is slow to read.
        shutil.copy(DATA / "events" / f"{domain}.jsonl", tmp_path)
    done = run(data_set("cases/unlabelled.jsonl"), "--labels", tmp_path)
    passages = passages_from(done, tmp_path)
    assert len(passages) == sum(len(p.read_bytes().splitlines()) for p in tmp_path.glob("*.jsonl"))
    for passage in passages:
        assert len(set(passage.events)) == len(passage.events), passage.id
        assert all(is_word(span, passage.text) for span in passage.events), passage.id


def test_the_news_questions_join_into_torques_layout(data_set, tmp_path):
    done = run(data_set(NEWS), script=SCRIPT.with_name("join_questions.py"))
    assert done.returncode == 0, done.stderr
    (tmp_path / "joined.json").write_text(done.stdout)
    passages = load_examples(tmp_path / "joined.json")
    rows = map(json.loads, (DATA / "wikinews-questions.jsonl").read_bytes().splitlines())
    for passage, row in zip(passages, rows, strict=True):
        assert all(is_word(span, passage.text) for span in passage.events), passage.id
        answers = {q.text: {(s.start, s.end) for s in q.answers[0]} for q in passage.questions}
        events = list(map(tuple, row["events"]))
        assert answers == {q: {events[n] for n in some} for q, some in row["questions"].items()}


def test_the_news_questions_refuse_other_texts(tmp_path):
    (tmp_path / "texts").write_text(json.dumps({"text": TEXT}))
    done = run(tmp_path / "texts", script=SCRIPT.with_name("join_questions.py"))
    assert (done.returncode, done.stdout) == (1, "")
    assert "lacks the exact text of news-" in done.stderr
