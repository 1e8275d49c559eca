"""Load the server from many clients on loopback: python benchmarks/serve_load.py

Every request has a text of its own, so no cache can answer it, and every reply is compared
afterwards with a direct call. A quarter of the tasks read a case and then correct, ask and export
it, leaving it for the server to forget. Exits with 1 on a wrong reply, on any status but 200 or
a 503 with Retry-After, or if the server's memory grows by more than a tenth.
"""

import argparse
import itertools
import json
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any

import psutil
from local_server import HOST, Loader, local_server

from closeread.exports import export_entries
from closeread.samples import SAMPLES

TASKS = ("ask", "timeline", "choose", "cases")
WARM_UP = len(TASKS) * len(SAMPLES)
MOST_GROWTH = 1.1
CORRECTED_DATE = "2023-12-01"


@dataclass(frozen=True)
class Reply:
    status: int
    retry_after: str | None
    body: bytes
    seconds: float


def request_for(number: int) -> tuple[str, dict[str, Any]]:
    task = TASKS[number % len(TASKS)]
    sample = SAMPLES[number // len(TASKS) % len(SAMPLES)]
    fields: dict[str, Any] = {"text": f"Reference {number}.\n\n{sample.text}"}
    if task == "choose":
        return task, fields | {"question": sample.blank_question, "options": list(sample.options)}
    if task in ("ask", "cases"):
        fields["questions"] = list(sample.questions)
    return task, fields | {"date": sample.date}


def direct_call(number: int, temporal: Any, choice: Any) -> Any:
    task, fields = request_for(number)
    if task == "cases":
        case = temporal.read({"note.txt": fields["text"]}, date=fields["date"])
        corrected = case.correct("date", case.entries[-1], begins=CORRECTED_DATE)
        key = [entry for entry in corrected.entries if entry.key]
        return [
            corrected.timeline.to_dict(),
            [corrected.ask(question).to_dict() for question in fields["questions"]],
            export_entries(key, "md", title="Chronology").decode(),
        ]
    if task == "ask":
        return [answer.to_dict() for answer in temporal.ask_many(**fields)]
    return (temporal.timeline if task == "timeline" else choice.choose)(**fields).to_dict()


def fetch(port: int, path: str, fields: dict[str, Any] | None = None) -> Reply:
    started = time.perf_counter()
    with closing(HTTPConnection(HOST, port, timeout=300)) as connection:
        if fields is None:
            connection.request("GET", path)
        else:
            headers = {"Content-Type": "application/json"}
            connection.request("POST", path, json.dumps(fields).encode(), headers)
        response = connection.getresponse()
        body, retry_after = response.read(), response.getheader("Retry-After")
    return Reply(response.status, retry_after, body, time.perf_counter() - started)


def post(port: int, number: int) -> Reply:
    task, fields = request_for(number)
    return review(port, fields) if task == "cases" else fetch(port, f"/v1/{task}", fields)


def review(port: int, fields: dict[str, Any]) -> Reply:
    """The replies of the four steps as one, or the first that failed."""
    started = time.perf_counter()
    documents = [{"name": "note.txt", "text": fields["text"]}]
    read = fetch(port, "/v1/cases", {"documents": documents, "date": fields["date"]})
    if read.status != 200:
        return read
    case = json.loads(read.body)

    def step(route: str, body: dict[str, Any]) -> Reply:
        while (reply := fetch(port, f"/v1/cases/{case['id']}/{route}", body)).retry_after:
            time.sleep(float(reply.retry_after))
        return reply

    quote = case["timeline"]["entries"][-1]["mentions"][0]
    at = {key: quote[key] for key in ("source", "start", "end")}
    corrected = step("correct", {"kind": "date", "at": at, "begins": CORRECTED_DATE})
    if corrected.status != 200:
        return corrected
    made = json.loads(corrected.body)
    kept = {"corrections": made["corrections"]}
    asked = step("ask", kept | {"questions": [{"question": one} for one in fields["questions"]]})
    exported = step("export", kept | {"format": "md"})
    if failed := [reply for reply in (asked, exported) if reply.status != 200]:
        return failed[0]
    body = json.dumps([made["timeline"], json.loads(asked.body), exported.body.decode()])
    return Reply(200, None, body.encode(), time.perf_counter() - started)


def client(port: int, numbers: Iterator[int], until: float) -> dict[int, Reply]:
    replies = {}
    while time.monotonic() < until:
        number = next(numbers)
        replies[number] = post(port, number)
        time.sleep(float(replies[number].retry_after or 0))
    return replies


def measure(load_temporal: Loader, load_choice: Loader, *, clients: int, seconds: float) -> bool:
    megabytes, health = [], []
    with local_server(load_temporal, load_choice) as (port, pid):
        for number in range(WARM_UP):
            if (reply := post(port, number)).status != 200:
                raise SystemExit(f"Warming up got {reply.status}: {reply.body.decode()}")
        numbers, started = itertools.count(WARM_UP), time.monotonic()
        with ThreadPoolExecutor(clients) as pool:
            jobs = [pool.submit(client, port, numbers, started + seconds) for _ in range(clients)]
            while time.monotonic() < started + seconds:
                megabytes.append(psutil.Process(pid).memory_info().rss / 1e6)
                health.append(fetch(port, "/healthz"))
                time.sleep(0.1)
        elapsed = time.monotonic() - started
    replies = {number: reply for job in jobs for number, reply in job.result().items()}
    answered = {number: reply for number, reply in replies.items() if reply.status == 200}
    busy = sum(reply.status == 503 and bool(reply.retry_after) for reply in replies.values())
    other = len(replies) - len(answered) - busy + sum(reply.status != 200 for reply in health)
    if not answered:
        raise SystemExit("No request was answered")

    temporal, choice = load_temporal(), load_choice()
    for number in range(WARM_UP):
        direct_call(number, temporal, choice)
    started = time.monotonic()
    wrong = sum(
        json.loads(reply.body) != direct_call(number, temporal, choice)
        for number, reply in answered.items()
    )
    direct_seconds = time.monotonic() - started

    quarter = max(1, len(megabytes) // 4)
    early, late = statistics.median(megabytes[:quarter]), statistics.median(megabytes[-quarter:])
    print(f"{clients} clients for {seconds:g} s")
    print(f"correct {len(answered) - wrong}, wrong {wrong}, 503 {busy}, anything else {other}")
    rate, share = len(answered) / elapsed, direct_seconds / elapsed
    print(f"answers a second: {rate:.1f}, {share:.2f} times the rate of direct calls")
    for name, timed in [("answers", list(answered.values())), ("/healthz", health)]:
        waits = [reply.seconds * 1000 for reply in timed]
        print(f"{name}: median {statistics.median(waits):.0f} ms, longest {max(waits):.0f} ms")
    print(
        f"server memory: first quarter {early:.0f} MB, last quarter {late:.0f} MB "
        f"({late / early:.2f} times), peak {max(megabytes):.0f} MB"
    )
    return wrong == other == 0 and late / early <= MOST_GROWTH


def main() -> None:
    from closeread import ChoiceReader, TemporalReader

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    passed = measure(TemporalReader.load, ChoiceReader.load, **vars(parser.parse_args()))
    raise SystemExit(0 if passed else 1)


if __name__ == "__main__":
    main()
