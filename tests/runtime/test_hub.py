"""Fetching from a small mirror on loopback, which answers as badly as real ones do."""

import hashlib
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

COMMIT = "a" * 40
FETCH = """
import sys, time
from closeread import ModelError
from closeread.runtime.hub import fetch
time.sleep = lambda _: None  # The hub's client waits between its tries.
try:
    found = fetch("owner/base", sys.argv[1] or None, sys.argv[2:])
    print(found and found.read_text())
except ModelError as error:
    print(error)
"""


class Mirror(BaseHTTPRequestHandler):
    """Has vocab.txt alone. The server's `faults` come first: a status, or a dropped connection."""

    def do_HEAD(self):
        self.server.requests.append(self.headers["User-Agent"])
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "drop":
            return False
        found = not fault and self.path.endswith("/vocab.txt")
        self.send_response(200 if found else fault or 404)
        if found:
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", hashlib.sha1(b"words").hexdigest())
        self.send_header("Content-Length", "5" if found else "0")
        self.end_headers()
        return found

    def do_GET(self):
        if self.do_HEAD():
            self.wfile.write(b"words")

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.faults, server.requests = [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(mirror, tmp_path):
    def run(*filenames, revision=COMMIT, port=mirror.server_port):
        variables = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("HF_") and not name.lower().endswith("_proxy")
        }
        variables |= {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "HF_HOME": str(tmp_path)}
        command = [sys.executable, "-c", FETCH, revision, *filenames]
        return subprocess.check_output(command, env=variables, text=True).strip()

    return run


@pytest.mark.parametrize("revision", [COMMIT, ""])
def test_a_plain_404_means_no_such_file_and_is_not_asked_again(fetch, mirror, revision):
    assert fetch("tokenizer.json", "vocab.txt", revision=revision) == "words"
    mirror.requests.clear()
    assert fetch("tokenizer.json", "vocab.txt", revision=revision) == "words"
    assert mirror.requests == []


def test_a_mirror_without_any_of_the_files_has_none(fetch):
    assert fetch("tokenizer.json", "vocab.json") == "None"


@pytest.mark.parametrize("faults", [["drop"], [503], [None, "drop"]], ids=str)
def test_a_passing_fault_is_tried_again(fetch, mirror, faults):
    mirror.faults = list(faults)
    assert (fetch("vocab.txt"), mirror.faults) == ("words", [])


def test_a_refusal_is_named_with_its_status(fetch, mirror):
    mirror.faults = [403] * 9
    assert "could not download vocab.txt of owner/base (403 Forbidden" in fetch("vocab.txt")


def test_no_network_is_named_with_what_to_do(fetch):
    with socket.socket() as closed:  # Bound but not listening: every connection is refused.
        closed.bind(("127.0.0.1", 0))
        (message,) = fetch("vocab.txt", port=closed.getsockname()[1]).splitlines()
    assert "refused" in message
    assert "closeread download --to" in message


def test_requests_say_nothing_of_what_else_is_installed(fetch, mirror):
    assert fetch("vocab.txt") == "words"
    assert not any("torch" in agent for agent in mirror.requests)
