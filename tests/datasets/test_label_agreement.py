import json
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "label_agreement.py"


def event(mentions, place, when=(), status="happened"):
    return {"mentions": mentions, "place": place, "when": when, "status": status}


def measure(folder, first, second, second_text="a"):
    for name, events, text in (("first", first, "a"), ("second", second, second_text)):
        row = {"id": "legal-1", "domain": "legal", "sha256": text, "events": events}
        (folder / name).mkdir()
        (folder / name / "labels.jsonl").write_text(json.dumps(row))
    folders = ["--first", folder / "first", "--second", folder / "second"]
    return subprocess.run([sys.executable, SCRIPT, *folders], capture_output=True, text=True)


def test_each_kind_of_disagreement_is_counted(tmp_path):
    first = [
        event([[0, 5], [40, 45]], [1, 1], ["2020-03"]),
        event([[10, 15]], [2, 2], ["2020-04"]),
        event([[20, 25]], [3, 3], ["2021"]),
        event([[30, 35]], None),
    ]
    second = [
        event([[2, 8]], [2, 2], ["2020-03-01"]),
        event([[10, 12]], [1, 1], ["2020-02"]),
        event([[20, 25]], [2, 3], status="future"),
        event([[35, 38]], None),  # touches a mention without overlapping it
        event([[40, 45]], None),  # overlaps an event that is already paired
    ]
    assert measure(tmp_path, first, second).stdout.splitlines()[:9] == [
        "all",
        "  events paired (F1): 6 of 9 (66.7%)",
        "  same status: 2 of 3 (66.7%)",
        "  same status, where either is not happened: 0 of 1 (0.0%)",
        "  dated by both, where either dates: 2 of 3 (66.7%)",
        "  same date, where both date: 0 of 2 (0.0%)",
        "  same date or one inside the other: 1 of 2 (50.0%)",
        "  ordered by both, where either orders: 2 of 3 (66.7%)",
        "  same order, where both order: 1 of 2 (50.0%)",
    ]


def test_labels_of_another_text_are_refused(tmp_path):
    done = measure(tmp_path, [], [], second_text="b")
    assert done.returncode and "no labels for the text of legal-1" in done.stderr
