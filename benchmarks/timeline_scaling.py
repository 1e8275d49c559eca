"""How a timeline's time and memory grow with length, and its cost in plain encoder passes.

Usage: python benchmarks/timeline_scaling.py [--words 1000 10000 100000]
"""

import argparse
import json
import resource
import sys
import time
from pathlib import Path

from common import DATA, measure, news

from closeread import TemporalReader


def peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def one_length(data: Path, words: int, threads: int | None) -> None:
    reader = TemporalReader.load(threads=threads)
    reader.timeline("\n\n".join(news(data, 400)))
    text, loaded = "\n\n".join(news(data, words)), peak_mb()
    started = time.perf_counter()
    events = len(reader.timeline(text).events)
    print(json.dumps([events, time.perf_counter() - started, peak_mb() - loaded]))


def in_encoder_passes(data: Path, threads: int | None) -> float:
    """A plain pass is the same session over the text in windows that don't overlap."""
    reader = TemporalReader.load(threads=threads)
    text, encoding = "\n\n".join(news(data, 500)), reader.scanner.encoding
    halves = [text[: len(text) // 2], text[len(text) // 2 :]]
    windows = [w for half in halves for w in encoding.windows(encoding.vocabulary.tokenize(half))]
    inputs = [encoding.reading(window, [encoding.question("What")]).inputs() for window in windows]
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
    parser.add_argument("--words", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    parser.add_argument("--threads", type=int)
    parser.add_argument("--child", type=int, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        one_length(arguments.data, arguments.child, arguments.threads)
        return
    passes = in_encoder_passes(arguments.data, arguments.threads)
    print(f"A 500-word timeline costs {passes:.1f} plain encoder passes.")
    print(
        f"{'words':>8}{'events':>8}{'seconds':>9}{'s/1000 words':>14}{'peak MB':>9}{'MB added':>10}"
    )
    for words in arguments.words:
        run = measure([sys.executable, *sys.argv, "--child", str(words)])
        events, seconds, added = json.loads(run.output)
        rate = 1000 * seconds / words
        print(
            f"{words:>8}{events:>8}{seconds:>9.1f}{rate:>14.2f}{run.peak_mb:>9.0f}{added:>10.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
