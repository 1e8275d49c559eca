import os
import re
import signal
import socket
import subprocess
import sys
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


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_serves_logs_nothing_and_stops_cleanly():
    paths = [str(Path(__file__).parents[1]), *sys.path]
    with subprocess.Popen(
        [sys.executable, "-c", SERVE],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())[0]
            upload = f"{url}/v1/document?name=private.txt"
            reply = httpx.post(upload, content=b"It failed.", trust_env=False, timeout=60)
        finally:
            process.send_signal(signal.SIGINT)
        assert reply.json()["text"] == "It failed."
        assert (process.stdout.read(), process.wait()) == ("", 0)
