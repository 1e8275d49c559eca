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
def test_evaluate_agrees_with_the_independent_scorer(data_set, tmp_path, cli, gold, name):
    folder, rng = data_set(f"torque/{gold}").parent, random.Random(0)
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
    scorer = [sys.executable, data_set("../score_torque.py"), folder / gold, predictions]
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


SHUT = {"passage": "It shut.", "question": "It ___.", "options": ["closed", "opened"], "label": "A"}
CLOSED = {"id": "0", "answer": "closed", "scores": [0.9, 0.1]}
ASKED = {"passage": "The pipe burst.", "question": "What happened?", "answer": "burst"}
PIPE, BURST = {"text": "pipe", "start": 4, "end": 8}, {"text": "burst", "start": 9, "end": 14}
ELECTION = {"text": "election", "start": 8, "end": 16}
ANSWERED = {"passage_id": "0", "question": "What happened?", "events": [BURST]}
ORDERED = {"text": "The pipe burst.", "order": [[PIPE, BURST]]}
TIMELINE = {
    "id": "0",
    "events": [{"id": 0, **PIPE}, {"id": 1, **BURST}],
    "before": [{"earlier": 0, "later": 1}],
}


@pytest.fixture
def score(cli, tmp_path):
    def run(gold, *rows):
        data = write_lines(tmp_path / "gold.jsonl", [gold])
        return cli("evaluate", data, "--predictions", write_lines(tmp_path / "p", rows), "--json")

    return run


@pytest.mark.parametrize(
    ("gold", "row", "message"),
    [
        (SHUT, CLOSED | {"answer": "banana"}, "'banana', but it picks the option 'closed'"),
        (SHUT, CLOSED | {"answer": "opened"}, "'opened', but it picks the option 'closed'"),
        (SHUT, {"id": "0", "index": 0, "answer": "opened"}, "picks the option 'closed'"),
        (SHUT, CLOSED | {"options": ["closed", "fell"]}, "'options'"),
        (SHUT, CLOSED | {"question": "We ___."}, "'question'"),
        (SHUT, CLOSED | {"evidence": {"text": "It fell.", "start": 0, "end": 8}}, "'It fell.'"),
        (ASKED, ANSWERED | {"events": [ELECTION]}, "'election' at 8-16"),
        (ASKED, ANSWERED | {"events": [BURST | {"text": "voted"}]}, "'voted' at 9-14"),
        (ASKED, ANSWERED | {"events": [{"start": 8, "end": 16}]}, "8-16"),
        (ASKED, ANSWERED | {"events": [{"start": -6, "end": 14}]}, "-6-14"),
        (ASKED, ANSWERED | {"events": [], "anchor": ELECTION}, "'election' at 8-16"),
        (ORDERED, TIMELINE | {"events": [{"id": 0, **PIPE}, {"id": 1, **ELECTION}]}, "'election'"),
    ],
)
def test_predictions_made_for_other_data_are_refused(score, gold, row, message):
    status, output, errors = score(gold, row)
    assert (status, output, len(errors.splitlines())) == (2, "", 1)
    assert message in errors
    assert "other data" in errors


@pytest.mark.parametrize(
    ("gold", "row", "figure"),
    [
        (SHUT, CLOSED | {"evidence": {"text": "It shut.", "start": 0, "end": 8}}, "accuracy"),
        (SHUT, CLOSED | {"question": "It ___.", "options": SHUT["options"]}, "accuracy"),
        (SHUT, {"id": "0", "index": 0, "answer": None, "evidence": "a note"}, "accuracy"),
        (SHUT | {"options": [1990, 1991]}, CLOSED | {"answer": 1990}, "accuracy"),
        (ASKED, ANSWERED | {"anchor": PIPE}, "f1"),
        (ASKED, ANSWERED | {"events": [{"start": 9, "end": 14}], "anchor": None}, "f1"),
        (ORDERED, TIMELINE, "right"),
    ],
)
def test_rows_that_fit_are_scored_and_surplus_rows_are_counted(score, gold, row, figure):
    status, output, errors = score(gold, row)
    assert (status, json.loads(output)[figure], errors) == (0, 100, "")
    surplus = "warning: 2 of the 3 predictions match nothing in the data, and are not scored\n"
    assert score(gold, row, row, row | {"id": "9", "passage_id": "9"}) == (0, output, surplus)


def test_either_of_two_tied_options_may_be_the_answer(score):
    assert score(SHUT, CLOSED | {"answer": "opened", "scores": [0.5, 0.5]})[0] == 0


def test_a_gold_without_text_takes_predictions_that_quote_the_text(cli, tmp_path):
    asked = {"What happened?": {"answers": [[2]], "cluster_size": 1}}
    gold = {"0": {"tokens": [[0, 3], [4, 8], [9, 14], [14, 15]], "questions": asked}}
    (tmp_path / "gold.json").write_text(json.dumps(gold))
    rows = write_lines(tmp_path / "p", [ANSWERED | {"anchor": PIPE}])
    status, output, errors = cli(
        "evaluate", tmp_path / "gold.json", "--predictions", rows, "--json"
    )
    report = json.loads(output)
    assert (status, report["gold"], report["f1"], errors) == (0, "reference", 100, "")
