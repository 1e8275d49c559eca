import json
import subprocess
import sys

import pytest
import tiny

QUESTION = "What happened before we left?"


@pytest.fixture
def note(tmp_path):
    path = tmp_path / "note.txt"
    path.write_bytes("They failed.\r\nThen we left.".encode("utf-8-sig"))
    return path


def test_ask_highlights_each_answer_in_its_sentence(cli, note, temporal_model):
    status, output, _ = cli("ask", note, QUESTION, "--model", temporal_model)
    assert status == 0
    assert 'relation: "happened before" | event: "left" | in the text: "left" at 22' in output
    assert "- They [failed " in output


def test_json_offsets_count_into_what_the_text_command_prints(cli, note, temporal_model):
    (answer,) = json.loads(cli("ask", note, QUESTION, "--json", "--model", temporal_model)[1])
    text = cli("text", note)[1]
    assert {"question", "events", "anchor", "relation", "outcome"} <= answer.keys()
    assert [text[s["start"] : s["end"]] for s in [*answer["events"], answer["anchor"]]] == [
        "failed",
        "left",
    ]


def test_a_document_cannot_drive_the_terminal(cli, note, choice_model):
    note.write_text("The door is red \x1b[2J\u202e, and they left.")
    options = ["--option", "red\x1b]0;x", "--option", "red"]
    status, output, _ = cli(
        "choose", note, "--question", "It was ___.", *options, "--model", choice_model
    )
    assert (status, "The door is red" in " ".join(output.split())) == (0, True)
    assert not {"\x1b", "\u202e"} & set(output)


def test_timeline_writes_json_csv_and_a_report(cli, note, temporal_model, tmp_path):
    outputs = ["--csv", tmp_path / "t.csv", "--html", tmp_path / "t.html"]
    timeline = json.loads(cli("timeline", note, "--json", *outputs, "--model", temporal_model)[1])
    assert {"failed", "left"} <= {event["text"] for event in timeline["events"]}
    assert "failed" in (tmp_path / "t.csv").read_text()
    assert "They failed" in (tmp_path / "t.html").read_text()


@pytest.mark.parametrize(("kind", "score"), [("temporal", "f1"), ("choice", "accuracy")])
def test_predict_then_evaluate(cli, request, tmp_path, kind, score):
    model, data = (request.getfixturevalue(f"{kind}_{part}") for part in ("model", "data"))
    out = tmp_path / "out.jsonl"
    assert cli("predict", data, "--out", out, "--model", model)[0] == 0
    saved = json.loads(cli("evaluate", data, "--predictions", out, "--json")[1])
    assert saved == json.loads(cli("evaluate", data, "--model", model, "--json")[1])
    assert saved[score] == 100


def test_a_recam_submission(cli, choice_model, choice_data, tmp_path):
    outputs = ["--out", tmp_path / "out.jsonl", "--submission", tmp_path / "s.csv"]
    assert cli("predict", choice_data, *outputs, "--model", choice_model)[0] == 0
    assert (tmp_path / "s.csv").read_text().splitlines()[:3] == ["0,0", "1,1", "2,2"]


def test_a_bad_row_fails_alone_with_status_3(cli, choice_model, tmp_path):
    data = tiny.write_choice(tmp_path / "items.jsonl")
    data.write_text(data.read_text().replace('"label": 1', '"label": 9', 1))
    status, output, _ = cli("predict", data, "--model", choice_model)
    rows = [json.loads(line) for line in output.splitlines()]
    assert (status, ["error" in row for row in rows]) == (3, [False, True] + [False] * 6)
    status, _, errors = cli("evaluate", data, "--model", choice_model)
    assert (status, "line 2" in errors, "9" in errors) == (2, True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ask", "absent.txt", QUESTION], "absent.txt"),
        (["ask", "empty.txt", QUESTION], "empty"),
        (["ask", "note.txt", ""], "question"),
        (["ask", "note.txt"], "QUESTION"),
        (["ask", "note.txt", QUESTION, "--model", "./typo"], "no model folder ./typo"),
        (["ask", "note.txt", QUESTION, "--html", "note.txt"], "choose another name"),
        (["ask", "note.txt", QUESTION, "--precision", "bf16"], "can't run in bf16"),
        (["choose", "note.txt", "--question", "It ___.", "--option", "a"], "two options"),
        (["evaluate", "broken.json"], "broken.json"),
        (["predict", "empty.txt"], "empty"),
        (["train", "nonsense", "--train", "note.txt", "--out", "run"], "temporal-paper"),
        (["train", "temporal", "--train", "note.txt", "--out", "run", "--set", "x"], "key=value"),
    ],
)
def test_bad_input_exits_2_with_a_short_message(cli, note, monkeypatch, arguments, message):
    monkeypatch.chdir(note.parent)
    note.with_name("empty.txt").touch()
    note.with_name("broken.json").write_text('{"a": {"passage": ')
    status, output, errors = cli(*arguments)
    assert (status, output) == (2, "")
    assert message in errors
    assert len(errors.splitlines()) <= 2


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from closeread.cli.main import build_parser; build_parser().format_help();"
        "print(sorted({'numpy', 'tokenizers', 'onnxruntime'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
