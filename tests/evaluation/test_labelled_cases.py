"""Figures for labelled cases, on a reader that gives made-up results."""

import json
import random
import runpy
from dataclasses import asdict
from types import SimpleNamespace

import pytest

from closeread import TemporalReader
from closeread.chronology.results import Bounds, Entry
from closeread.documents.document import Quote
from closeread.temporal.results import Answer, Reply

TEXT = "burst, leaked, called, mended, paid"
WORDS = TEXT.split(", ")


def offsets(word):
    return {"source": "a.txt", "start": TEXT.index(word), "end": TEXT.index(word) + len(word)}


def entry(quotes, day=None, status="happened", key=True, disputed=False):
    bounds = Bounds(f"{day}T00:00:00", f"{day}T23:59:59") if day else None
    return Entry(
        id="e",
        text="an entry",
        key=key,
        status=status,
        begins=bounds,
        ends=bounds,
        when=day or "",
        dated_by=None,
        disputed=disputed,
        mentions=quotes_of(quotes),
        events=[],
    )


def quotes_of(places):
    places = [offsets(place) if isinstance(place, str) else place for place in places]
    return [Quote(**place, text="", page=None, line=1) for place in places]


def case(**changes):
    events = [
        {"id": n, "label": word, "status": "happened", "place": [n, n], "when": [f"2024-0{n + 1}"]}
        | {"mentions": [offsets(word)]}
        for n, word in enumerate(WORDS)
    ]
    events[3] |= {"disputed": True}
    events[4] |= {"status": "future", "when": []}
    documents = [{"name": "a.txt", "text": TEXT}]
    return {"id": "leak", "domain": "claims", "documents": documents, "events": events} | changes


@pytest.fixture
def evaluate(cli, tmp_path, monkeypatch):
    def run(cases, results, *options):
        left = iter(results)
        reader = SimpleNamespace(read=lambda *_, **__: next(left))
        monkeypatch.setattr(TemporalReader, "load", lambda *_, **__: reader)
        path = tmp_path / "cases.jsonl"
        path.write_text("".join(json.dumps(each) + "\n" for each in cases))
        return cli("evaluate", path, *options)

    return run


def test_each_figure_of_a_chronology(evaluate):
    entries = [
        entry(["leaked"], "2024-02-03"),
        entry(["burst"]),
        entry(["burst"], "2023-01-01"),
        entry(["called"], "2024-03-01", key=False),
        entry(["mended", "paid"], "2024-04-09", disputed=True),
    ]
    results = [SimpleNamespace(entries=entries)]
    found = json.loads(evaluate([case()], results, "--json", "--errors")[1])
    figures = {"found": 80, "dated": 50, "misdated": 25, "reversed": 16.7, "repeated": 25}
    figures |= {"unreal_as_real": 100, "disputes_flagged": 100, "rows": 0.8}
    assert found["chronology"] == {"all": figures, "claims": figures}
    faults = ["date wrong", "repeated", "not found", "taken as real", "reversed"]
    assert [error["fault"] for error in found["errors"]] == faults
    table = [line.split() for line in evaluate([case()], results)[1].splitlines()]
    assert table[2] == ["chronology", *figures] and table[3][:2] == ["all", "80.0"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"events": [{"id": 1}]}, "the key 'mentions' is missing"),
        ({"events": [{"id": 1, "mentions": [{"start": 0, "end": 99}]}]}, "outside the text"),
        ({"events": [{"id": 1, "mentions": [[0, 5]]}]}, "wrong form"),
        ({"questions": [{"kind": "why", "question": "Why?"}]}, "no kind of question"),
        ({"questions": [{"kind": "which_first", "question": "?", "event": 9}]}, "not listed"),
    ],
)
def test_a_bad_label_is_named_before_any_reading(evaluate, changes, message):
    status, _, errors = evaluate([case(), case(**changes)], [])
    assert status == 2 and "line 2" in errors and message in errors


def made_up(labelled, chance):
    """Entries and answers that are right, wrong or missing at random."""
    days = [when[:10] for event in labelled["events"] for when in event["when"]] + [None]
    events = chance.choices(labelled["events"], k=len(labelled["events"]))
    entries = [
        entry(
            event["mentions"],
            chance.choice([*event["when"][:1] * len(days), *days]),
            chance.choice(["happened", "future"]),
            key=chance.random() < 0.9,
            disputed=chance.random() < 0.5,
        )
        for event in events
    ]
    answers = {}
    for asked in labelled["questions"]:
        wanted = [*asked.get("events", []), asked.get("event"), chance.choice(events)["id"]]
        reply = Reply(
            text=chance.choice([*asked.get("says", []), "no idea"]),
            evidence=quotes_of(e["mentions"][0] for e in labelled["events"] if e["id"] in wanted),
            earliest=chance.choice([*asked.get("when", []), "1999", None]),
            verdict=chance.random() < 0.5,
            seconds=chance.choice([*asked.get("seconds", []), 1]),
        )
        outcome = chance.choice(["answered", "answered", "unknown", "not_temporal"])
        answers[asked["question"]] = Answer(
            question="", events=[], anchor=None, relation="", outcome=outcome, answer=reply
        )
    return SimpleNamespace(entries=entries, ask_many=lambda asked: [answers[q] for q in asked])


@pytest.mark.parametrize("task", ["chronology", "questions"])
def test_the_figures_equal_the_reference_scorers(evaluate, data_set, task):
    scorer = runpy.run_path(str(data_set("../score_cases.py")))
    lines = data_set("cases/real.jsonl").read_text("utf-8").split("\n")
    cases = [json.loads(line) for line in lines if line]
    chance = random.Random(0)
    results = {each["id"]: made_up(each, chance) for each in cases}

    class Product(scorer["Product"]):
        def __call__(self, verb, labelled, *questions):
            result = results[labelled["id"]]
            if verb == "ask":
                return [answer.to_dict() for answer in result.ask_many(questions)]
            return {"entries": [asdict(each) for each in result.entries]}

    ours = json.loads(evaluate(cases, results.values(), "--json")[1])
    assert ours[task] == scorer["score"](scorer[task], cases, Product(""))
