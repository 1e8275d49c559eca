"""A temporal model on the held-out TORQUE training questions, where all choices are made.

They have one crowd answer each, and dev accepts the best of three, so scores are also given with a
second, model-labelled answer accepted. The temperature is the one that fits both readings best.

Usage: python benchmarks/validation.py [--model NAME]
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import DATA

from closeread import TemporalReader
from closeread.arrays import sigmoid
from closeread.batch.exports import read_predictions
from closeread.datasets.loading import load_examples
from closeread.temporal.labels import covered
from closeread.text.spans import Span
from closeread.training.tuning import Answered, scores_under, with_best_temperature

SECOND_ANSWERS = Path(__file__).parents[1] / "data" / "torque-validation-answers.jsonl"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA / "torque" / "train-partial.json")
    parser.add_argument("--model")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    scanner = TemporalReader.load(arguments.model, threads=arguments.threads).scanner
    encoding = scanner.encoding
    second = {
        (row["passage_id"], row["question"]): [Span("", **event) for event in row["events"]]
        for row in read_predictions(SECOND_ANSWERS)
    }
    both = []
    for passage in load_examples(arguments.data):
        if (passage.id, 0) not in second:
            continue
        (window,) = encoding.windows(encoding.vocabulary.tokenize(passage.text))
        questions = [encoding.question(question.text) for question in passage.questions]
        logits = scanner.engine(encoding.reading(window, questions).inputs())
        answers, events, none = (sigmoid(logits[k]) for k in ("answers", "events", "no_answer"))
        for number, question in enumerate(passage.questions):
            given = (*question.answers, second[passage.id, number])
            accepted = [set(np.flatnonzero(covered(window.words, one))) for one in given]
            both.append(Answered(answers[number], events, float(none[number]), accepted))
    crowd = [replace(row, accepted=row.accepted[:1]) for row in both]
    print(f"{f'{len(both)} questions':<20}{'F1':>6}{'EM':>6}")
    for name, rows in (("the crowd's answer", crowd), ("either answer", both)):
        scores = scores_under(scanner.decision, rows)
        print(f"{name:<20}{scores['f1']:>6.1f}{scores['em']:>6.1f}")
    print("temperature", with_best_temperature(scanner.decision, crowd + both).temperature)


if __name__ == "__main__":
    main()
