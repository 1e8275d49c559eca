import json
import random
import subprocess
import sys

import pytest

from closeread.datasets.loading import load_examples


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize(
    ("gold", "name"), [("dev-reference-gold.json", "reference"), ("dev.json", "released")]
)
def test_evaluate_agrees_with_the_independent_scorer(shared, tmp_path, cli, gold, name):
    folder, rng = shared / "data" / "torque", random.Random(0)
    rows = [
        {
            "passage_id": passage.id,
            "question": question.text,
            "events": [
                vars(span)
                for span in passage.events
                if (span in question.answers[0]) != (rng.random() < 0.1)
            ],
        }
        for passage in load_examples(folder / "dev.json")
        for question in passage.questions
    ]
    predictions = write_lines(tmp_path / "predictions.jsonl", rows)
    ours = json.loads(cli("evaluate", folder / gold, "--predictions", predictions, "--json")[1])
    scorer = [sys.executable, shared / "score_torque.py", folder / gold, predictions]
    theirs = json.loads(subprocess.check_output(scorer))
    assert {key: ours[key] for key in theirs} == theirs
    assert 10 < ours["consistency"] < 90
    assert ours["gold"] == name
    assert sum(kind["questions"] for kind in ours["by_kind"].values()) == 1483


def test_errors_are_listed_beside_the_gold(temporal_data, tmp_path, cli):
    rows = [
        {"passage_id": passage.id, "question": question.text, "events": []}
        for passage in load_examples(temporal_data)
        for question in passage.questions
    ]
    arguments = ["evaluate", temporal_data, "--predictions", write_lines(tmp_path / "p", rows)]
    report = json.loads(cli(*arguments, "--errors", "--json")[1])
    assert (report["f1"], report["consistency"], len(report["errors"])) == (33.33, None, 12)
    assert (report["errors"][0]["predicted"], report["errors"][0]["gold"]) == ([], ["failed"])
    assert "gold       failed" in cli(*arguments, "--errors")[1]

    write_lines(tmp_path / "p", rows[1:])
    status, _, errors = cli(*arguments)
    assert (status, "no prediction for passage p0" in errors) == (2, True)


def test_order_is_scored_by_the_closure(tmp_path, cli):
    spans = [{"text": word, "start": 2 * n, "end": 2 * n + 1} for n, word in enumerate("abcde")]
    a, b, c, d, e = spans
    gold = {"id": "x", "text": "a b c d e", "order": [[a, c], [c, b], [a, d], [a, e]]}
    predicted = {
        "id": "x",
        "events": [{"id": n, **span} for n, span in enumerate(spans[:4])],
        "before": [{"earlier": 0, "later": 1}, {"earlier": 1, "later": 2}],
    }
    files = [write_lines(tmp_path / n, [row]) for n, row in (("g.jsonl", gold), ("p", predicted))]
    report = json.loads(cli("evaluate", files[0], "--predictions", files[1], "--json")[1])
    assert report == {"pairs": 4, "right": 25, "wrong": 25, "unordered": 25, "not_found": 25}

    # Two documents with one id, the second of which has no events found.
    write_lines(files[0], [gold, gold])
    write_lines(files[1], [predicted, {"id": "x", "events": [], "before": []}])
    report = json.loads(cli("evaluate", files[0], "--predictions", files[1], "--json")[1])
    assert (report["right"], report["not_found"]) == (12.5, 62.5)
