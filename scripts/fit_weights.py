"""Fits the weights that find one event's mentions and key entries, and writes them in place.

    python scripts/fit_weights.py CASES.jsonl

CASES holds labelled cases with their texts, as join_cases.py writes the train split.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from closeread import TemporalReader
from closeread.chronology import likeness, salience
from closeread.chronology.chronology import Chronology
from closeread.chronology.coreference import Candidates
from closeread.chronology.evidence import evidence_in, gather
from closeread.chronology.results import Entry
from closeread.chronology.tellings import Telling, tellings_of
from closeread.chronology.weights import Task, path_of, weights_of
from closeread.documents.document import Document

LEAST_DOCUMENTS = 4  # that a cue must occur in, so that no weight fits one document
PENALTY = 3.0
STEPS = 25

Example = tuple[list[str], bool]


def same_examples(chronology: Chronology, case: dict[str, Any]) -> Iterator[Example]:
    """Every mention of a labelled event is labelled, so any other telling is of another event."""
    evidence = chronology.evidence
    statements = [
        one.statement for one in evidence.mentions if one.statement and one.statement.head is one
    ]
    tellings = tellings_of(statements, evidence.claims, *evidence.offsets.values())

    def events_of(telling: Telling) -> set[int]:
        own = [telling.mention] if telling.is_reference else telling.statement.mentions
        for mention in sorted(own, key=lambda one: abs(one.word - telling.mention.word))[:2]:
            span = mention.span
            if found := {
                event["id"]
                for event in case["events"]
                for label in event["mentions"]
                if span.start < label["end"] and label["start"] < span.end
            }:
                return found
        return set()

    events, candidates = {one: events_of(one) for one in tellings}, Candidates(tellings)
    for telling in tellings:
        for other in candidates.of(telling):
            is_open = likeness.may_repeat(telling, other) and not likeness.apart(telling, other)
            if is_open and (events[telling] or events[other]):
                yield list(likeness.cues_of(telling, other)), bool(events[telling] & events[other])


def key_examples(chronology: Chronology, case: dict[str, Any]) -> Iterator[Example]:
    """An entry should be key if it is the best row for a labelled event."""
    cues = dict(
        zip(chronology.groups, salience.cues_of(list(chronology.groups.values())), strict=True)
    )

    def tells(entry: Entry, event: dict[str, Any]) -> bool:
        return any(
            quote.start < mention["end"] and mention["start"] < quote.end
            for quote in entry.mentions
            for mention in event["mentions"]
        )

    def fitness(entry: Entry) -> tuple[bool, bool, int]:
        return bool(cues[entry.id]) or not entry.key, entry.guessed, -len(entry.mentions)

    wanted: set[str] = set()
    for event in case["events"]:
        rows = sorted((one for one in chronology.entries if tells(one, event)), key=fitness)
        wanted.update(row.id for row in rows if fitness(row) == fitness(rows[0]))
    return ((found, name in wanted) for name, found in cues.items() if found)


def fit(documents: Iterable[list[Example]]) -> dict[str, float]:
    """Ridge logistic regression, by Newton's method."""
    documents = list(documents)
    spread = Counter(cue for some in documents for cue in {c for cues, _ in some for c in cues})
    names = sorted(cue for cue, count in spread.items() if count >= LEAST_DOCUMENTS)
    column = {name: number for number, name in enumerate(names)}
    examples = [example for some in documents for example in some]
    cues = np.zeros((len(examples), len(names)))
    for row, (found, _) in enumerate(examples):
        cues[row, [column[cue] for cue in found if cue in column]] = 1
    labels, weights = np.array([label for _, label in examples]), np.zeros(len(names))
    for _ in range(STEPS):
        chances = 1 / (1 + np.exp(-cues @ weights))
        curvature = (cues.T * (chances * (1 - chances))) @ cues + PENALTY * np.eye(len(names))
        step = np.linalg.solve(curvature, cues.T @ (chances - labels) + PENALTY * weights)
        weights -= step
        if abs(step).max() < 1e-3:
            break
    return {
        name: round(float(w), 2) for name, w in zip(names, weights, strict=True) if abs(w) >= 0.02
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the chronology's weights.")
    parser.add_argument("cases", type=Path)
    lines = parser.parse_args().cases.read_text(encoding="utf-8").split("\n")
    reader = TemporalReader.load()
    cases = [json.loads(line) for line in lines if line.strip()]
    texts = ({one["name"]: one["text"] for one in case["documents"]} for case in cases)
    documents = [Document(*named) for (named,) in map(dict.items, texts)]
    scanned = [(document, reader.scanner.analyse(document)) for document in documents]
    # Which entries there are depends on which mentions are one event, so that comes first.
    tasks: dict[Task, Callable[[Chronology, Any], Iterator[Example]]] = {
        "same": same_examples,
        "key": key_examples,
    }
    for task, examples_of in tasks.items():
        chronologies = (Chronology(gather([evidence_in(*one)])) for one in scanned)
        weights = fit(list(examples_of(*pair)) for pair in zip(chronologies, cases, strict=True))
        path_of(task).write_text(json.dumps(weights, indent=0) + "\n", encoding="utf-8")
        weights_of.cache_clear()
        print(f"Wrote {len(weights)} weights to {path_of(task)}")


if __name__ == "__main__":
    main()
