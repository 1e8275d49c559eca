"""The learned event head against a part-of-speech tagger, as the filter on candidate answers.

Usage: pip install textblob; python benchmarks/candidates.py
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from common import DATA
from textblob.en import tag

from closeread import TemporalReader
from closeread.arrays import sigmoid
from closeread.datasets.loading import load_examples
from closeread.temporal.labels import covered
from closeread.temporal.metrics import grade, summarise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA / "torque" / "dev.json")
    parser.add_argument("--model")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    scanner = TemporalReader.load(arguments.model, threads=arguments.threads).scanner
    encoding, decision = scanner.encoding, scanner.decision
    graded, kept, recalled = defaultdict(list), defaultdict(list), defaultdict(list)
    for passage in load_examples(arguments.data):
        (window,) = encoding.windows(encoding.vocabulary.tokenize(passage.text))
        questions = [encoding.question(question.text) for question in passage.questions]
        logits = scanner.engine(encoding.reading(window, questions).inputs())
        tags = tag(" ".join(word.text for word in window.words), tokenize=False)
        filters = {
            "none": np.ones(len(window.words), bool),
            "verbs and nouns": np.array([name[:2] in ("VB", "NN") for _, name in tags]),
            "event head": sigmoid(logits["events"]) >= decision.candidate_threshold,
        }
        gold = covered(window.words, [s for q in passage.questions for a in q.answers for s in a])
        rows = list(zip(sigmoid(logits["answers"]), sigmoid(logits["no_answer"]), strict=True))
        for name, allowed in filters.items():
            chosen = [np.flatnonzero(decision.choose(row, allowed, none)) for row, none in rows]
            graded[name] += grade(passage, [[window.words[i] for i in some] for some in chosen])
            kept[name] += allowed.tolist()
            recalled[name] += allowed[gold > 0].tolist()
    print(f"{'filter':<17}{'words kept %':>13}{'answers kept %':>16}{'F1':>7}{'EM':>7}{'C':>7}")
    for name, some in graded.items():
        scores = "".join(f"{value:>7.1f}" for value in list(summarise(some).values())[1:])
        shares = f"{100 * np.mean(kept[name]):>13.1f}{100 * np.mean(recalled[name]):>16.1f}"
        print(f"{name:<17}{shares}{scores}")


if __name__ == "__main__":
    main()
