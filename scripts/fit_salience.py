"""Fits the weights that tell key entries from the rest, and writes them into the package.

    python scripts/fit_salience.py CASES.jsonl

CASES holds labelled cases with their texts, as join_cases.py writes the develop split.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from closeread import TemporalReader
from closeread.chronology import salience
from closeread.chronology.results import Entry

LEAST_DOCUMENTS = 4  # that a cue must occur in, so that no weight fits one document
PENALTY = 3.0
STEPS = 25

Example = tuple[list[str], bool]


def examples_of(reader: TemporalReader, case: dict[str, Any]) -> Iterator[Example]:
    """An entry should be key if it is the best row for a labelled event."""
    chronology = reader.read({one["name"]: one["text"] for one in case["documents"]}).chronology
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
    parser = argparse.ArgumentParser(description="Fit the weights that pick key entries.")
    parser.add_argument("cases", type=Path)
    lines = parser.parse_args().cases.read_text(encoding="utf-8").split("\n")
    reader = TemporalReader.load()
    weights = fit(list(examples_of(reader, json.loads(line))) for line in lines if line.strip())
    out = Path(salience.__file__).with_name(salience.WEIGHTS)
    out.write_text(json.dumps(weights, indent=0) + "\n", encoding="utf-8")
    print(f"Wrote {len(weights)} weights to {out}")


if __name__ == "__main__":
    main()
