"""Reading with the models at hand tries no connection and leaves nothing behind."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from closeread.runtime.download import fetch
from closeread.runtime.folder import SHIPPED, find_model
from closeread.telemetry import TELEMETRY_OFF

pytestmark = [
    pytest.mark.shipped,
    pytest.mark.skipif(
        not shutil.which("strace") and os.environ.get("CI") != "true", reason="needs strace"
    ),
]

NOTE = "The outage began after the team deployed an update."
BLANK = ["--question", "The ___ began.", "--option", "outage", "--option", "party"]
COMMANDS = [
    ["ask", "note.txt", "What happened before the outage?", "Who deployed an update?"],
    ["timeline", "note.txt"],
    ["choose", "note.txt", *BLANK],
    ["choose", "note.txt", *BLANK, "--device", "torch"],
    ["choose", "note.txt", "--question", "What began?", *BLANK[2:], "--json"],
    ["text", "note.txt"],
    ["demo"],
    ["predict", "note.txt"],
    ["evaluate", "items.jsonl"],
    ["download", "temporal"],
]
_NETWORK_CALLS = "connect,sendto,sendmsg,sendmmsg"


@pytest.fixture(scope="module", autouse=True)
def _fetched():
    for name in ("temporal", "choice", "extractive", "instruction"):
        fetch(find_model(SHIPPED / name))


def traces_of(arguments, folder):
    """The files that Python leaves in a new home, and its calls to the network.

    strace fails each such call before the kernel sees it, those of compiled libraries too.
    """
    home, calls = folder / "home", folder / "calls"
    home.mkdir()
    # Nothing else is passed on: libraries keep quiet where they find a CI service's variables.
    variables = {n: os.environ[n] for n in ("PATH", "PYTHONPATH") if n in os.environ}
    variables |= {"HOME": str(home), "HF_HUB_CACHE": HF_HUB_CACHE, "OMP_NUM_THREADS": "1"}
    variables |= {"CLOSEREAD_CACHE": os.environ["CLOSEREAD_CACHE"], "TMPDIR": str(home)}
    strace = ["strace", "-f", "-qq", "--seccomp-bpf", "-o", calls, "-e", f"trace={_NETWORK_CALLS}"]
    strace += ["-e", f"inject={_NETWORK_CALLS}:error=ENETUNREACH"]
    done = subprocess.run(
        [*strace, sys.executable, *arguments], cwd=folder, env=variables, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    files = [path.name for path in home.rglob("*") if path.is_file()]
    return files, [line for line in calls.read_text().splitlines() if "AF_INET" in line]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: f"{command[0]} {command[-1]}")
def test_a_command_leaves_no_file_and_tries_no_connection(command, tmp_path):
    (tmp_path / "note.txt").write_text(NOTE)
    item = {"text": NOTE, "question": "The ___ began.", "options": ["outage", "party"]}
    (tmp_path / "items.jsonl").write_text(json.dumps(item | {"label": "outage"}))
    assert traces_of(["-m", "closeread", *command], tmp_path) == ([], [])


def test_a_file_and_a_connection_would_be_noticed(tmp_path):
    program = """
import pathlib, socket
(pathlib.Path.home() / "id").touch()
with socket.create_server(("127.0.0.1", 0)) as server:
    assert socket.socket().connect_ex(server.getsockname())
"""
    files, calls = traces_of(["-c", program], tmp_path)
    assert (files, len(calls)) == (["id"], 1)


def test_importing_closeread_turns_off_each_librarys_reports(tmp_path):
    program = f"""
import os
assert not os.environ.keys() & {set(TELEMETRY_OFF)}
import closeread
from huggingface_hub.constants import HF_HUB_DISABLE_TELEMETRY
from ray._common.usage.usage_lib import usage_stats_enabled
assert HF_HUB_DISABLE_TELEMETRY and not usage_stats_enabled()
"""
    assert traces_of(["-c", program], tmp_path) == ([], [])
