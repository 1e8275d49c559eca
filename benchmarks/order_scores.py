"""Whether the score of an order between two entries is the chance that it is right.

    python benchmarks/order_scores.py CASES.jsonl [CASES.jsonl ...] [--model NAME]

It takes each pair of labelled key events that the chronology holds as two entries, one before the
other. "Edges" are those of a timeline's `before` among such pairs. An order is wrong where the
labels leave it open, too; "reversed" counts only those that the labels give the other way round.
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
Judged = tuple[str, float, bool, bool]  # an order's kind, its score, right, reversed


def judged(case: Case, labels: LabelledCase) -> Iterator[Judged]:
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
        is_reversed = theirs[1] < ours[0]
        verdict = sides[other.id].get(entry.id)
        if verdict and verdict.relation == "before":  # That is, it starts first.
            yield "Entries", verdict.score, ours[0] < theirs[0], is_reversed
        if entry is not other and (word, other_word) in edges:
            yield "Edges", edges[word, other_word], ours[1] < theirs[0], is_reversed


def report(rows: list[Judged]) -> None:
    for kind in ("Entries", "Edges"):
        found = np.array([row[1:] for row in rows if row[0] == kind])
        scores = found[:, 0]
        print(f"{kind:<10}{'pairs':>7}{'score':>7}{'right':>7} reversed")
        for low, high in zip((0, *BINS), BINS, strict=False):
            if (within := (low <= scores) & (scores < high)).any():
                means = "".join(f"{mean:7.2f}" for mean in found[within].mean(0))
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
