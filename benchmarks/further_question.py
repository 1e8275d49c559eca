"""What a further question about a case costs, as a share of reading the case.

Usage: python benchmarks/further_question.py [--words 10000]
"""

import argparse
import statistics
import time
from itertools import pairwise
from pathlib import Path

from common import DATA, news

from closeread import TemporalReader

# The dearest questions are those whose events are not there: more passages are read for them.
FORMS = (
    "When was {}?",
    "What happened after {}?",
    "Which came first, {} or {}?",
    "How long after {} was {}?",
    "Who announced {}?",
    "Was there {}?",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--words", type=int, default=10_000)
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    reader = TemporalReader.load(threads=arguments.threads)
    reader.read("\n\n".join(news(arguments.data, 400))).ask("Who spoke?")
    text = "\n\n".join(news(arguments.data, arguments.words))
    started = time.perf_counter()
    case = reader.read(text)
    reading = time.perf_counter() - started

    def share(question: str) -> float:
        started = time.perf_counter()
        case.ask(question)
        return (time.perf_counter() - started) / reading

    print(f"Reading {arguments.words:,} words: {reading:.1f} s")
    print(f"The first question, which indexes them: {share('Who spoke first?'):.3f} of that")
    told = [entry.text for entry in case.entries if entry.key]
    there = [" ".join(one.split()[:8]) for one in told[:: max(len(told) // 4, 1)]]
    absent = ["the solar eclipse", "the coronation banquet"]
    for name, pairs in (("told", pairwise(there)), ("absent", [absent])):
        shares = [share(form.format(*pair)) for pair in pairs for form in FORMS]
        print(
            f"A further question on {name} events: median {statistics.median(shares):.3f}, "
            f"most {max(shares):.3f}"
        )


if __name__ == "__main__":
    main()
