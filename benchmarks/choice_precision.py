"""What int8 costs the choice model against torch fp32, from a file of its predictions.

Usage: python benchmarks/choice_precision.py DATA PREDICTIONS [--margin NATS]

With --margin, only the items whose two best options lie that close are read again. The largest
shift that is printed shows whether an item beyond the margin could have changed its answer.
"""

import argparse
import math
from pathlib import Path

import numpy as np

from closeread import ChoiceReader
from closeread.batch.exports import read_predictions
from closeread.datasets.loading import load_examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("predictions", type=Path)
    parser.add_argument("--margin", type=float, default=math.inf)
    arguments = parser.parse_args()
    reader = ChoiceReader.load(device="torch", precision="fp32")
    items = load_examples(arguments.data)
    shifts, changed, fast_right, exact_right = [], 0, 0, 0
    for item, row in zip(items, read_predictions(arguments.predictions), strict=True):
        fast = np.log(row["scores"])
        second, best = np.argsort(fast)[-2:]
        index = best
        if fast[best] - fast[second] < arguments.margin:
            exact = np.log(reader.choose(item.passages, item.question, item.options).scores)
            shifts.append(abs(exact[best] - exact[second] - fast[best] + fast[second]))
            index = exact.argmax()
        changed += index != best
        fast_right += best == item.label
        exact_right += index == item.label
    print(f"{len(shifts)} of {len(items)} items read again; {changed} answers changed")
    print(f"margin shift in nats: median {np.median(shifts):.2f}, largest {max(shifts):.2f}")
    print(f"accuracy: int8 {fast_right / len(items):.2%}, fp32 {exact_right / len(items):.2%}")


if __name__ == "__main__":
    main()
