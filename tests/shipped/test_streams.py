"""Commands whose standard streams are closed or broken, and names that would drive a terminal."""

import json
import logging
import os
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.shipped,
    pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX streams and file names"),
]

FRENCH = "La panne a commencé le matin et les équipes ont redémarré le serveur dans la soirée. " * 2
NOTE = "On 3 May 2024 the outage began after the team deployed an update."
HOSTILE = "a\x1b]0;title\x07\x9b2J\u202e\rb"
BLANK = ["--question", "The ___ began.", "--option", "outage", "--option", "party"]


@pytest.fixture(autouse=True)
def _notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("french.txt").write_text(FRENCH)  # It gets a warning before any result is written.
    Path("note.txt").write_text(NOTE)


def run(arguments, stream, state):
    """Run with that stream "closed", or "broken": a pipe whose reader has gone."""
    command = [sys.executable, "-m", "closeread", *arguments]
    if state == "closed":
        number = {"stdin": 0, "stdout": 1, "stderr": 2}[stream]
        command = ["sh", "-c", f'exec "$@" {number}>&-', "sh", *command]
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as broken:
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: broken}
        return subprocess.run(command, text=True, **pipes)


@pytest.mark.parametrize("state", ["closed", "broken"])
def test_results_are_whole_without_standard_error(state, cli):
    arguments = ["timeline", "french.txt", "--json", "--html", "out.html"]
    done = run(arguments, "stderr", state)
    written = Path("out.html").read_bytes()
    _, output, errors = cli(*arguments)
    assert "warning" in errors
    assert (done.returncode, done.stdout, written) == (0, output, Path("out.html").read_bytes())


@pytest.mark.parametrize("state", ["closed", "broken"])
def test_bad_input_keeps_its_status_without_standard_error(state):
    done = run(["text", "missing.txt"], "stderr", state)
    assert (done.returncode, done.stdout) == (2, "")


def test_a_reader_that_has_seen_enough_does_not_cost_the_other_results():
    done = run(["timeline", "note.txt", "--html", "-", "--csv", "out.csv"], "stdout", "broken")
    assert (done.returncode, "deployed" in Path("out.csv").read_text()) == (0, True)


def test_a_result_for_a_closed_standard_output_is_a_failure():
    done = run(["text", "note.txt"], "stdout", "closed")
    assert (done.returncode, done.stderr) == (1, "closeread: Bad file descriptor\n")


def test_a_job_that_writes_a_file_needs_no_standard_output():
    assert run(["predict", "note.txt", "--out", "out.jsonl"], "stdout", "closed").returncode == 0
    assert json.loads(Path("out.jsonl").read_text())["events"]


def test_a_closed_standard_input_is_named():
    done = run(["text", "-"], "stdin", "closed")
    assert (done.returncode > 0, len(done.stderr.splitlines())) == (True, 1)


@pytest.mark.parametrize(
    "arguments",
    [
        ["text", f"missing {HOSTILE}"],
        ["text", "note.txt", HOSTILE],
        ["timeline", "case"],
        ["timeline", "case", "--json"],
        ["timeline", "note.txt", "--html", f"{HOSTILE}/out.html"],
        ["ask", "case", "When did the outage begin?"],
        ["choose", f"case/{HOSTILE}.txt", *BLANK],
        ["choose", f"case/{HOSTILE}.txt", *BLANK, "--json"],
        ["predict", "case"],
        ["download", HOSTILE],
    ],
    ids=lambda arguments: ascii(" ".join(arguments[:3])),
)
def test_a_files_name_never_drives_the_terminal(arguments, cli):
    Path("case").mkdir()
    Path("case", f"{HOSTILE}.txt").write_text(NOTE)
    Path("case", f"{HOSTILE}.pdf").write_bytes(b"%PDF-1.7 cut short")
    Path("case", "other.txt").write_text("On 4 May 2024 the team restored the service.")
    _, output, errors = cli(*arguments)
    assert output + errors
    assert not set(output + errors) & set("\x1b\x07\x9b\u202e")


def test_warnings_and_log_lines_never_drive_the_terminal(cli, monkeypatch):
    def command(_):
        warnings.warn(HOSTILE, stacklevel=1)
        logging.getLogger("closeread.any").info("Reading %s", HOSTILE)

    monkeypatch.setattr("closeread.cli.reading.text", command)
    shown = "a\ufffd]0;title\ufffd\ufffd2J\ufffd b"
    assert cli("text", "note.txt") == (0, "", f"warning: {shown}\nReading {shown}\n")
