import hashlib
import json
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "join_cases.py"
TEXT = "The café’s pump failed on 3\n   May 2021."


def run(*arguments):
    return subprocess.run([sys.executable, SCRIPT, *arguments], capture_output=True, text=True)


def join(folder, text, *arguments):
    labels = {
        "id": "incident-1",
        "domain": "incident",
        "name": "notes.md",
        "split": "develop",
        "sha256": hashlib.sha256(TEXT.encode()).hexdigest(),
        "events": [{"id": 1, "mentions": [[16, 22]]}],
        "questions": [{"kind": "when", "says": [[26, 39]]}, {"kind": "absent"}],
    }
    (folder / "incident.jsonl").write_text(json.dumps(labels))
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
