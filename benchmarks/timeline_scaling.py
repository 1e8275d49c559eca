"""How a timeline's time and memory grow with length and with the number of documents.

Usage: python benchmarks/timeline_scaling.py [--words 1000 10000 100000] [--documents 5 50 500]

Each size runs in a process of its own. The ratios are costs for each word, against the size before:
1 is growth in line with length. "Rest" is the time outside the network, where a quadratic step
would show first.
"""

import argparse
import json
import resource
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from common import DATA, measure, news

from closeread import TemporalReader
from closeread.runtime.engine import ASKED, Engine

DOCUMENT_WORDS = 200


@dataclass
class TimedEngine:
    engine: Engine
    seconds: float = 0

    def __call__(self, inputs):
        started = time.perf_counter()
        outputs = self.engine(inputs)
        self.seconds += time.perf_counter() - started
        return outputs


def peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def case_of(data: Path, unit: str, size: int) -> dict[str, str]:
    """One text of `size` words, or `size` documents that are each the start of another article."""
    if unit == "words":
        return {"news.txt": "\n\n".join(news(data, size))}
    texts: dict[str, None] = {}
    with (data / "recam" / "task2-trial.jsonl").open(encoding="utf-8") as lines:
        for line in lines:
            words = json.loads(line)["article"].split()
            if len(words) >= DOCUMENT_WORDS:
                texts[" ".join(words[:DOCUMENT_WORDS])] = None
            if len(texts) == size:
                return {f"{number}.txt": text for number, text in enumerate(texts)}
    raise SystemExit(f"there are only {len(texts)} articles")


def one_size(data: Path, unit: str, size: int, threads: int | None) -> None:
    reader = TemporalReader.load(threads=threads)
    reader.timeline("\n\n".join(news(data, 400)))
    engine = TimedEngine(reader.scanner.engine)
    reader.scanner = replace(reader.scanner, engine=engine)
    documents, loaded = case_of(data, unit, size), peak_mb()
    started = time.perf_counter()
    entries = len(reader.read(documents).timeline.entries)
    seconds = time.perf_counter() - started
    print(json.dumps([entries, seconds, seconds - engine.seconds, peak_mb() - loaded]))


def print_growth(unit: str, sizes: list[int]) -> None:
    names = [unit, "entries", "seconds", "rest", "MB added", "peak MB", "time x", "rest x", "MB x"]
    print("\n" + "".join(f"{name:>10}" for name in names))
    before: list[float] = []
    for size in sorted(sizes):
        run = measure([sys.executable, *sys.argv, "--child", unit, str(size)])
        entries, *costs = json.loads(run.output)
        rates = [cost / size for cost in costs]
        ratios = [
            f"{new / old:.2f}" if old else "-" for new, old in zip(rates, before, strict=False)
        ]
        cells = [size, entries, *(f"{cost:.1f}" for cost in costs), round(run.peak_mb), *ratios]
        print("".join(f"{cell:>10}" for cell in cells), flush=True)
        before = rates


def in_encoder_passes(data: Path, threads: int | None) -> float:
    """A plain pass is the same session over the text in windows that don't overlap."""
    reader = TemporalReader.load(threads=threads)
    text, encoding = "\n\n".join(news(data, 500)), reader.scanner.encoding
    halves = [text[: len(text) // 2], text[len(text) // 2 :]]
    windows = [w for half in halves for w in encoding.windows(encoding.vocabulary.tokenize(half))]
    readings = [encoding.reading(window, [encoding.question("What")]) for window in windows]
    inputs = [{**reading.inputs(), ASKED: np.array(False)} for reading in readings]
    reader.timeline(text)
    started = time.perf_counter()
    for one in inputs:
        reader.scanner.engine(one)
    middle = time.perf_counter()
    reader.timeline(text)
    return (time.perf_counter() - middle) / (middle - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--words", type=int, nargs="*", default=[1_000, 10_000, 100_000])
    parser.add_argument("--documents", type=int, nargs="*", default=[5, 50, 500])
    parser.add_argument("--threads", type=int)
    parser.add_argument("--child", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        unit, size = arguments.child
        one_size(arguments.data, unit, int(size), arguments.threads)
        return
    for unit in ("words", "documents"):
        if sizes := getattr(arguments, unit):
            print_growth(unit, sizes)
    # Last, since a child's peak memory starts from its parent's.
    passes = in_encoder_passes(arguments.data, arguments.threads)
    print(f"\nA 500-word timeline costs {passes:.1f} plain encoder passes.")


if __name__ == "__main__":
    main()
