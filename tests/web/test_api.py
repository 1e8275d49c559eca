"""The API and its guards, over real HTTP on loopback."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from http.client import HTTPConnection
from unittest.mock import Mock

import httpx
import pytest
from web.fakes import STORY, FakeChoice, FakeTemporal, fake_app, running

from closeread.errors import InputError

JSON = {"Content-Type": "application/json"}
client = httpx.Client(trust_env=False, timeout=60, headers={"Connection": "close"})


def timeline(url, **headers):
    return client.post(f"{url}/v1/timeline", json={"text": STORY}, headers=headers)


def status_after_headers(url, **headers):
    """Announce a body and never send it."""
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=60)) as connection:
        connection.request("POST", "/v1/timeline", headers={**JSON, **headers})
        return connection.getresponse().status


def test_replies_are_the_results_as_dictionaries(server):
    assert timeline(server).json() == FakeTemporal().timeline(STORY).to_dict()
    questions = ["What happened before it leaked?", "Who?"]
    reply = client.post(f"{server}/v1/ask", json={"text": STORY, "questions": questions})
    assert reply.json() == [each.to_dict() for each in FakeTemporal().ask_many(STORY, questions)]
    assert reply.headers["cache-control"] == "no-store"
    for text in [STORY, ["A fan.", STORY], {"log": STORY}]:
        request = {"text": text, "question": "What?", "options": ["valve", "pump"]}
        reply = client.post(f"{server}/v1/choose", json=request)
        assert reply.json() == FakeChoice().choose(**request).to_dict()


def test_the_csv_export_has_a_byte_order_mark_for_excel(server):
    reply = client.post(f"{server}/v1/timeline", json={"text": STORY, "exports": ["csv"]})
    assert reply.json()["exports"]["csv"].startswith("\ufeffid,text,")


def test_settings_reach_the_readers_which_load_once():
    temporal, choice = Mock(wraps=FakeTemporal()), Mock(wraps=FakeChoice())
    load = Mock(return_value=temporal)
    dated = {"text": "a", "date": "2024-03-14", "day_first": True}
    chosen = {"text": "a", "question": "q", "options": ["b", "c"], "every_window": True}
    with running(fake_app(load_temporal=load, load_choice=lambda: choice)) as url:
        client.post(f"{url}/v1/ask", json={**dated, "questions": ["q"], "anchor_at": 0})
        client.post(f"{url}/v1/timeline", json=dated)
        client.post(f"{url}/v1/choose", json=chosen)
    temporal.ask_many.assert_called_with("a", ["q"], date="2024-03-14", day_first=True, anchor_at=0)
    temporal.timeline.assert_called_with("a", "2024-03-14", day_first=True)
    choice.choose.assert_called_with("a", "q", ["b", "c"], every_window=True)
    load.assert_called_once()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"text": " "}', "The text is empty"),
        (b"{}", "text: Field required"),
        (b'{"text": ["private"]}', "text: Input should be a valid string"),
        (b'{"text": "private", "model": "owner/name"}', "model: Extra inputs are not permitted"),
        (b'{"text": "private", "day_first": NaN}', "day_first: Input should be a valid boolean"),
        (b'{"text": "private",', "The body is not JSON: Expecting"),
        (b'{"text": "\xff"}', "not JSON in UTF-8"),
        pytest.param(b"[" * 100_000, "not JSON", id="deep"),
    ],
)
def test_bad_input_gets_422_with_the_cause(server, body, cause):
    reply = client.post(f"{server}/v1/timeline", content=body, headers=JSON)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]
    assert "private" not in reply.text


def test_a_form_is_told_to_be_json(server):
    reply = client.post(f"{server}/v1/timeline", data={"text": "a"})
    assert (reply.status_code, reply.json()["detail"][:9]) == (422, "Send JSON")


def test_the_name_of_an_upload_is_never_opened(server, tmp_path):
    path = tmp_path / "note.txt"
    path.write_text("on the server")
    content = "Café opened.\r\n".encode("utf-16")
    reply = client.post(f"{server}/v1/document", params={"name": str(path)}, content=content)
    assert reply.json()["text"] == "Café opened.\r\n"


def test_a_large_body_gets_413_before_it_is_sent(monkeypatch):
    body = b'{"text": "It failed."}'
    monkeypatch.setenv("CLOSEREAD_MAX_REQUEST_BYTES", str(len(body)))
    with running(fake_app()) as url:
        assert status_after_headers(url, **{"Content-Length": str(len(body) + 1)}) == 413
        for chunks, status in [([body], 200), ([body, b" "], 413)]:
            reply = client.post(f"{url}/v1/timeline", content=iter(chunks), headers=JSON)
            assert reply.status_code == status


def test_a_stalled_upload_gives_up_its_place():
    with running(fake_app(queue_size=1, body_seconds=0.1)) as url:
        assert status_after_headers(url, **{"Content-Length": "10"}) == 408
        assert client.post(f"{url}/v1/timeline").status_code == 422


def test_a_full_queue_gets_503_while_health_answers():
    reading, release = threading.Event(), threading.Event()

    class Slow(FakeTemporal):
        def timeline(self, *args, **settings):
            reading.set()
            assert release.wait(60)
            return super().timeline(*args, **settings)

    with running(fake_app(load_temporal=Slow, queue_size=2)) as url, ThreadPoolExecutor(3) as pool:
        replies = as_completed([pool.submit(timeline, url) for _ in range(3)])
        refused = next(replies).result()
        assert reading.wait(60)
        health = client.get(f"{url}/healthz")
        release.set()
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert health.json() == {"status": "ok"}
        assert [reply.result().status_code for reply in replies] == [200, 200]
        assert timeline(url).status_code == 200


def test_a_request_whose_client_left_is_not_read():
    reading, release = threading.Event(), threading.Event()
    reader = Mock(wraps=FakeTemporal())

    def load():
        reading.set()
        assert release.wait(60)
        return reader

    with running(fake_app(load_temporal=load)) as url, ThreadPoolExecutor(1) as pool:
        pool.submit(timeline, url)
        assert reading.wait(60)
        with closing(HTTPConnection(url.removeprefix("http://"))) as connection:
            connection.request("POST", "/v1/timeline", b'{"text": "It stopped."}', JSON)
            client.get(f"{url}/healthz")  # by its reply, the server has seen the request
        client.get(f"{url}/healthz")  # and now its end
        release.set()
        timeline(url)
    assert [call.args[0] for call in reader.timeline.call_args_list] == [STORY, STORY]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "other.test"}, 403),
        ({"Host": "localhost.other.test"}, 403),
        ({"Host": "[::1"}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_loopback_checks_host_and_origin(server, headers, status):
    assert timeline(server, **headers).status_code == status


def test_other_addresses_check_the_token():
    # The application is told of a public address, but listens on loopback like the rest.
    with running(fake_app(host="0.0.0.0", token="sesame")) as url:
        assert timeline(url, Authorization="Bearer sesame", Host="other.test").status_code == 200
        for wrong in ["Bearer sesam", "Basic sesame", "Bearer sésame".encode(), ""]:
            assert timeline(url, Authorization=wrong).status_code == 401
        assert status_after_headers(url, **{"Content-Length": "10"}) == 401
        assert client.get(f"{url}/healthz").status_code == 200
        assert "sesame" not in client.get(url).text
        assert client.get(f"{url}/openapi.json").json()["paths"]["/v1/ask"]["post"]["security"]


def test_a_model_that_fails_to_load_is_not_the_requests_fault():
    load = Mock(side_effect=[InputError("No such folder"), FakeTemporal()])
    with running(fake_app(load_temporal=load)) as url:
        reply = timeline(url)
        assert (reply.status_code, reply.headers.get("retry-after")) == (503, None)
        assert "No such folder" in reply.json()["detail"]
        assert timeline(url).status_code == 200


def test_a_bug_is_logged_without_the_document(caplog):
    caplog.set_level(logging.INFO)
    reader = Mock(**{"timeline.side_effect": KeyError(STORY)})
    with running(fake_app(load_temporal=lambda: reader)) as url:
        reply = timeline(url)
    assert reply.status_code == 500
    assert "KeyError" in caplog.text
    assert "pump" not in caplog.text + reply.text
