import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from unittest.mock import Mock

import httpx
import pytest

from closeread.errors import InputError
from closeread.web.server import serve

SERVE = """
from closeread.web.server import serve
from web.fakes import FakeChoice, FakeTemporal
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
serve(host="127.0.0.1", port=0, token=None, load_temporal=FakeTemporal, load_choice=FakeChoice)
"""
ENDLESS = """
def endless():
    print("reading", flush=True)
    while True:
        pass
"""


def refusal(**settings):
    load = Mock(side_effect=AssertionError("loaded a model before refusing"))
    settings = {"host": "127.0.0.1", "port": 0, "token": None, **settings}
    with pytest.raises(InputError) as raised:
        serve(**settings, load_temporal=load, load_choice=load)
    return str(raised.value)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "other.test"])
@pytest.mark.parametrize("token", [None, ""])
def test_other_addresses_need_a_token(host, token, monkeypatch):
    monkeypatch.setattr("closeread.web.server._listen", Mock(side_effect=AssertionError))
    assert "needs a token" in refusal(host=host, token=token)


def test_bad_settings_are_refused_before_a_model_loads():
    assert "ASCII" in refusal(token="two words")
    assert "65535" in refusal(port=70_000)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refusal(port=taken.getsockname()[1])


def start(program):
    paths = [str(Path(__file__).parents[1]), *sys.path]
    return subprocess.Popen(
        [sys.executable, "-c", program],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("signals", [["SIGINT"], ["SIGINT", "SIGINT"], ["SIGTERM"]])
def test_a_signal_stops_a_server_whose_reading_never_ends(signals):
    with start(ENDLESS + SERVE.replace("=FakeChoice", "=endless")) as process:
        try:
            port = int(re.search(r":(\d+)", process.stdout.readline())[1])
            with closing(HTTPConnection("127.0.0.1", port)) as client:
                body = {"text": "It failed.", "question": "What?", "options": ["a", "b"]}
                headers = {"Content-Type": "application/json"}
                client.request("POST", "/v1/choose", json.dumps(body), headers)
                assert process.stdout.readline() == "reading\n"
                for name in signals:
                    process.send_signal(getattr(signal, name))
                    time.sleep(0.1)  # Two at once would arrive as one.
                assert (process.wait(timeout=60), process.stdout.read()) == (0, "")
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_serves_logs_nothing_and_stops_cleanly():
    with start(SERVE) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())[0]
            upload = f"{url}/v1/document?name=private.txt"
            reply = httpx.post(upload, content=b"It failed.", trust_env=False, timeout=60)
        finally:
            process.send_signal(signal.SIGINT)
        assert reply.json()["text"] == "It failed."
        assert (process.stdout.read(), process.wait()) == ("", 0)
