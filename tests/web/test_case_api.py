"""The routes under /v1/cases, over real HTTP on loopback."""

import base64
import csv
import io
import json
import re
import time
from unittest.mock import Mock

import docx
import httpx
import openpyxl
import pytest
from rule_scanner import rule_reader
from web.fakes import CASE, fake_app, running

from closeread.web.cases import CaseStore, HeldCase, NoSuchCaseError

client = httpx.Client(trust_env=False, timeout=60, headers={"Connection": "close"})
DOCUMENTS = [{"name": name, "text": text} for name, text in CASE.items()]
READ = rule_reader().read(CASE)


def read(url, documents=DOCUMENTS, **more):
    return client.post(f"{url}/v1/cases", json={"documents": documents, **more})


def words_of(word):
    quote = next(entry.mentions[0] for entry in READ.entries if word in entry.text)
    return {"source": quote.source, "start": quote.start, "end": quote.end}


def file(name, content):
    return {"name": name, "content": base64.b64encode(content).decode()}


@pytest.fixture(scope="module")
def case_url(server):
    return f"{server}/v1/cases/{read(server).json()['id']}"


def test_a_case_that_replaces_another_reads_only_its_new_documents():
    reader = rule_reader()
    with running(fake_app(load_temporal=lambda: reader)) as url:
        first = read(url, DOCUMENTS[1:]).json()
        second = read(url, replaces=first["id"]).json()
        assert second["timeline"] == READ.timeline.to_dict()
        assert reader.scanner.read == len(DOCUMENTS)
        read(url, replaces=first["id"])  # It is forgotten by now, with all that was read.
        assert reader.scanner.read == 2 * len(DOCUMENTS)


def test_a_case_is_read_once_for_its_questions_corrections_and_exports():
    reader = rule_reader()
    with running(fake_app(load_temporal=lambda: reader)) as url:
        case = read(url).json()
        assert case["timeline"] == READ.timeline.to_dict()
        url = f"{url}/v1/cases/{case['id']}"
        made = client.post(
            f"{url}/correct", json={"kind": "date", "at": words_of("alarm"), "begins": "May 2018"}
        ).json()
        corrected = {"corrections": made["corrections"]}
        assert made["timeline"] == READ.with_corrections(made["corrections"]).timeline.to_dict()
        asked = {"questions": [{"question": "When did the alarm sound?"}]}
        for body, when in [(asked | corrected, "May 2018"), (asked, "14 Mar 2024 09:25")]:
            assert client.post(f"{url}/ask", json=body).json()[0]["answer"]["text"] == when
        assert client.post(f"{url}/timeline", json=corrected).json()["timeline"] == made["timeline"]
        assert (
            b"May 2018" in client.post(f"{url}/export", json={"format": "md", **corrected}).content
        )
        assert [one["text"] for one in client.get(url).json()["documents"]] == list(CASE.values())
        assert (client.delete(url).status_code, client.get(url).status_code) == (200, 404)
    assert reader.scanner.read == len(CASE)


def test_a_contradiction_gets_409(case_url):
    pump, fan = words_of("pump"), words_of("fan")
    made = client.post(f"{case_url}/correct", json={"kind": "before", "at": pump, "other": fan})
    opposite = {
        "kind": "before",
        "at": fan,
        "other": pump,
        "corrections": made.json()["corrections"],
    }
    reply = client.post(f"{case_url}/correct", json=opposite)
    assert (reply.status_code, "Put “The pump failed”" in reply.json()["detail"]) == (409, True)


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("timeline", {"corrections": "/etc/hostname"}, "corrections: Input should be a valid dict"),
        ("timeline", {"corrections": {"a": 1}}, "is not a corrections file"),
        ("correct", {"kind": "date", "at": words_of("pump")}, "needs 'begins'"),
        ("correct", {"kind": "hide", "at": words_of("pump") | {"source": "x"}}, "no document"),
        ("correct", {"kind": "add", "at": words_of("pump") | {"end": 250}}, "outside the document"),
        ("export", {"format": "md", "entries": ["x"]}, "no entry 'x'"),
    ],
)
def test_bad_input_gets_422_with_the_cause(case_url, route, body, cause):
    reply = client.post(f"{case_url}/{route}", json=body)
    assert (reply.status_code, cause in reply.json()["detail"]) == (422, True), reply.text


def test_a_file_that_cannot_be_read_does_not_stop_the_rest(server):
    good = file("a.txt", "Café opened in 2020.".encode("utf-16"))
    reply = read(server, [good, file("b.txt", b""), {"name": "c", "content": "?"}, good]).json()
    assert [one["source"] for one in reply["documents"]] == ["a.txt", "a (2).txt"]
    assert [one["name"] for one in reply["failures"]] == ["b.txt", "c"]
    assert read(server, [file("b.txt", b"")]).status_code == 422


def cells_of(format, content):
    if format == "docx":
        return [
            [cell.text for cell in row.cells]
            for row in docx.Document(io.BytesIO(content)).tables[0].rows
        ]
    if format == "xlsx":
        return list(openpyxl.load_workbook(io.BytesIO(content)).active.values)
    if format == "csv":
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    if format == "md":
        return [
            [cell.strip() for cell in line.split("|")] for line in content.decode().splitlines()
        ]
    if format == "html":
        content = re.search(rb'type="application/json">(.*?)</script>', content)[1]
    parsed = json.loads(content)
    return [[entry["when"], entry["text"]] for entry in parsed.get("timeline", parsed)["entries"]]


@pytest.mark.parametrize("format", ["md", "csv", "xlsx", "docx", "html", "json"])
def test_each_export_reads_back_as_the_entries_asked_for(case_url, format):
    wanted = READ.entries[:7:2]
    body = {"format": format, "entries": [entry.id for entry in reversed(wanted)]}
    reply = client.post(f"{case_url}/export", json=body)
    assert reply.headers["content-type"] == "application/octet-stream"
    found = [
        entry
        for cells in cells_of(format, reply.content)
        for entry in READ.entries
        if all(any(words in str(cell) for cell in cells) for words in (entry.text, entry.when))
    ]
    assert found == wanted


def held(size):
    return HeldCase(Mock(), [{"text": "x" * size}], [])


def test_the_store_forgets_the_least_recently_used(monkeypatch):
    monkeypatch.setenv("CLOSEREAD_MAX_CASES", "3")
    monkeypatch.setenv("CLOSEREAD_MAX_HELD_CHARS", "100")
    store, cases = CaseStore(), [held(size) for size in (10, 10, 10, 10, 85)]
    for case in cases[:4]:
        store.add(case)
        store.get(cases[0].id)
    assert len(store) == 3
    with pytest.raises(NoSuchCaseError):
        store.get(cases[1].id)
    store.add(cases[4])
    assert (len(store), store.get(cases[0].id)) == (2, cases[0])


def test_a_case_expires_though_no_request_comes(monkeypatch):
    monkeypatch.setenv("CLOSEREAD_CASE_SECONDS", "1")
    now = Mock(return_value=0.0)
    store, case = CaseStore(now), held(1)
    store.add(case)
    now.return_value = 0.9
    store.get(case.id)
    now.return_value = 1.8
    assert store.get(case.id) is case
    now.return_value, deadline = 3.0, time.monotonic() + 60
    while len(store) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert len(store) == 0


def test_more_text_than_can_be_held_is_refused_unread(monkeypatch):
    monkeypatch.setenv("CLOSEREAD_MAX_HELD_CHARS", "300")
    reader = rule_reader()
    with running(fake_app(load_temporal=lambda: reader)) as url:
        assert "CLOSEREAD_MAX_HELD_CHARS" in read(url).json()["detail"]
    assert reader.scanner.read == 0


def test_a_case_is_behind_the_token():
    with running(fake_app(token="sesame")) as url:
        headers = {"Authorization": "Bearer sesame"}
        case = client.post(f"{url}/v1/cases", json={"documents": DOCUMENTS}, headers=headers).json()
        for method in (client.get, client.delete):
            assert method(f"{url}/v1/cases/{case['id']}").status_code == 401
