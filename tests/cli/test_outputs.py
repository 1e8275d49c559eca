"""Where results go, and what happens when they can't get there. The readers are fakes."""

import errno
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from web.fakes import STORY, FakeChoice, FakeTemporal

from closeread import ChoiceReader, TemporalReader

TIMELINE = ["timeline", "note.txt"]
ASK = ["ask", "note.txt", "What happened before it leaked?"]
CHOOSE = ["choose", "note.txt", "--question", "What?", "--option", "valve", "--option", "pump"]
full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def _note_and_readers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("note.txt").write_bytes(STORY.encode())
    temporal, choice = FakeTemporal(), FakeChoice()
    temporal.fingerprint = "fake"
    monkeypatch.setattr(TemporalReader, "load", lambda *_, **__: temporal)
    monkeypatch.setattr(
        ChoiceReader,
        "load",
        lambda *_, **__: SimpleNamespace(choose=lambda *given, **_: choice.choose(*given)),
    )


@pytest.mark.parametrize(
    ("command", "option"),
    [(TIMELINE, "--csv"), (TIMELINE, "--html"), (ASK, "--html"), (CHOOSE, "--html")],
)
def test_a_dash_prints_the_file_in_place_of_the_usual_result(cli, command, option):
    assert cli(*command, option, "file")[0] == 0
    assert cli(*command, option, "-")[:2] == (0, Path("file").read_bytes().decode())
    assert not Path("-").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*TIMELINE, "--html", "x", "--csv", "./x"], "choose another name"),
        ([*TIMELINE, "--html", "-", "--csv", "-"], "standard output"),
        ([*TIMELINE, "--csv", "-", "--json"], "standard output"),
        ([*ASK, "--html", "-", "--json"], "standard output"),
    ],
)
def test_two_results_never_share_a_place(cli, arguments, message):
    status, output, errors = cli(*arguments)
    assert (status, output, message in errors) == (2, "", True)
    assert [path.name for path in Path().iterdir()] == ["note.txt"]


@full_device
@pytest.mark.parametrize("command", [["predict", "note.txt", "--out"], [*TIMELINE, "--csv"]])
def test_a_full_disk_exits_1_with_one_line(cli, command):
    status, _, errors = cli(*command, "/dev/full")
    assert (status, len(errors.splitlines()), "No space left" in errors) == (1, 1, True)


@full_device
def test_a_full_disk_behind_standard_output_exits_1_with_one_line(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    command = [sys.executable, "-m", "closeread", "text", "note.txt"]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "closeread: No space left on device\n")


def test_a_full_disk_during_a_download_exits_1(cli, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", full)
    status, _, errors = cli("download", "owner/name")
    assert (status, "No space left" in errors) == (1, True)


def test_an_out_that_is_no_usable_path_exits_2(cli):
    Path("file").touch()
    assert cli("predict", "note.txt", "--out", "file/out.jsonl")[0] == 2
