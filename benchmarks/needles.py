"""Accuracy on facts read alone and buried in 10,000 words of news, with and without decoys.

Usage: python benchmarks/needles.py [--places N] [--model NAME]
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from common import DATA, news

from closeread import ChoiceReader
from closeread.text.sentences import find_sentences

DECOYS = (
    "Someone else had mentioned {} earlier that week.",
    "There was also some talk of {}, which came to nothing.",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--facts", type=Path, default=DATA / "domains" / "needles.jsonl")
    parser.add_argument("--places", type=int, default=2, help="burials of each fact")
    parser.add_argument("--model")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    reader = ChoiceReader.load(arguments.model, threads=arguments.threads)
    lines = arguments.facts.read_text("utf-8").splitlines()
    rng = random.Random(0)
    tried, right, cited = Counter[str](), Counter[str](), Counter[str]()
    for number, item in enumerate(map(json.loads, lines)):
        wrong = [o for index, o in enumerate(item["options"]) if index != item["label"]]
        first, second = map(str.format, DECOYS, rng.sample(wrong, 2))
        haystack = " ".join(news(arguments.data, 10_000, skip=30 * number % 900))
        starts = [sentence.start for sentence in find_sentences(haystack)]
        places = [rng.choice(starts) for _ in range(arguments.places)]
        for kind, fact in (("", item["fact"]), (", decoys", f"{first} {item['fact']} {second}")):
            buried = [("buried", f"{haystack[:at]}{fact} {haystack[at:]}") for at in places]
            for where, text in [("alone", fact), *buried]:
                choice = reader.choose(text, item["question"], item["options"])
                tried[where + kind] += 1
                right[where + kind] += choice.index == item["label"]
                cited[where + kind] += choice.evidence.text in item["fact"]
    print(f"{'the fact':<16}{'items':>6}{'right %':>9}{'cited %':>9}")
    for name, count in tried.items():
        shares = "".join(f"{100 * tally[name] / count:>9.1f}" for tally in (right, cited))
        print(f"{name:<16}{count:>6}{shares}")


if __name__ == "__main__":
    main()
