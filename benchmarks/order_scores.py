"""Whether the score of an order between two entries is the chance that it is right.

    python benchmarks/order_scores.py CASES.jsonl [CASES.jsonl ...] [--model NAME]

It takes each pair of labelled events whose order the labels fix, and that the chronology holds as
two entries, one before the other. "Edges" are those of a timeline's `before` among such pairs.
"""

import argparse
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import numpy as np

from closeread import TemporalReader
from closeread.case import Case
from closeread.datasets.cases import LabelledCase, load_cases
from closeread.questions.comparing import sides_of

BINS = (0.5, 0.7, 0.8, 0.9, 0.97, 1.01)


def judged(case: Case, labels: LabelledCase) -> Iterator[tuple[str, float, bool]]:
    """The kind of each order that is shown, its score, and whether it is right."""
    chronology, placed = case.chronology, []
    for event in labels.events:
        mentions = (
            mention
            for source, span in event.mentions
            for mention in chronology.entry_of
            if mention.document.source == source and mention.span.overlaps(span)
        )
        if event.place and event.key and (mention := next(mentions, None)):
            placed.append((event.place, chronology.ids[mention], chronology.entry_of[mention]))
    sides = {entry.id: sides_of(chronology, entry) for _, _, entry in placed}
    edges = {(edge.earlier, edge.later): edge.score for edge in case.timeline.before}
    for (ours, word, entry), (theirs, other_word, other) in permutations(placed, 2):
        if ours[1] < theirs[0] or theirs[1] < ours[0]:
            verdict = sides[other.id].get(entry.id)
            if verdict and verdict.relation == "before":
                yield "Entries", verdict.score, ours < theirs
            if (word, other_word) in edges:
                yield "Edges", edges[word, other_word], ours < theirs


def report(rows: list[tuple[str, float, bool]]) -> None:
    for kind in ("Entries", "Edges"):
        scores, right = np.array([row[1:] for row in rows if row[0] == kind]).T
        print(f"{kind:<10}{'pairs':>7}{'score':>7}{'right':>7}")
        for low, high in zip((0, *BINS), BINS, strict=False):
            if (within := (low <= scores) & (scores < high)).any():
                means = f"{scores[within].mean():7.2f}{right[within].mean():7.2f}"
                print(f"from {low:<5}{within.sum():7}{means}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="+")
    parser.add_argument("--model")
    parser.add_argument("--cache", help="a folder to keep the network's output in")
    arguments = parser.parse_args()
    reader = TemporalReader.load(arguments.model, cache=arguments.cache)
    cases = (labels for path in arguments.cases for labels in load_cases(path))
    report([row for one in cases for row in judged(reader.read(one.documents, date=one.date), one)])


if __name__ == "__main__":
    main()
