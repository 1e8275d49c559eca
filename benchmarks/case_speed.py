"""A long chronology against an earlier checkout's, and one more document in a cached case.

Usage: python benchmarks/case_speed.py [--earlier CHECKOUT] [--model FOLDER] [--repeats N]

Every timing has a process of its own, the contenders take turns, and each one's best counts.
"Reading" is `TemporalReader.timeline` with the model loaded; "command" is `closeread timeline`.
"Memory" is `read(..., memory=...)` twice in one process, as the page does when a file is added.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from common import DATA, Measured, measure, news
from timeline_scaling import case_of

from closeread.runtime.engine import usable_cores

SOURCE = Path(__file__).parents[1] / "src"
READING = """
import sys, time
from pathlib import Path
from closeread import TemporalReader
path, threads, *pairs = sys.argv[1:]
options = {name.removeprefix("--"): value for name, value in zip(pairs[::2], pairs[1::2])}
reader = TemporalReader.load(threads=int(threads), **options)
reader.timeline(f"On 2 May 2021 at 10:00 pump {time.time_ns()} failed. We left two days later.")
documents = Path(path) if Path(path).is_dir() else Path(path).read_text("utf-8")
started = time.perf_counter()
reader.timeline(documents)
print(time.perf_counter() - started)
"""
REMEMBERING = """
import sys, time
from pathlib import Path
from closeread import TemporalReader
reader, memory = TemporalReader.load(*sys.argv[3:], threads=int(sys.argv[2])), {}
reader.timeline("On 2 May 2021 at 10:00 the pump failed. We left two days later.")
paths = sorted(Path(sys.argv[1]).iterdir())
for some in (paths[:-1], paths):
    started = time.perf_counter()
    reader.read(some, memory=memory).timeline
    print(time.perf_counter() - started)
"""


def run(way: str, source: Path, path: Path, threads: int, options: list[str]) -> Measured:
    python = ["env", f"PYTHONPATH={source}", sys.executable]
    if way == "reading":
        found = measure([*python, "-c", READING, str(path), str(threads), *options])
        return replace(found, seconds=float(found.output))
    command = ["-m", "closeread", "timeline", str(path), "--threads", str(threads)]
    return measure([*python, *command, *options])


def compare(title: str, repeats: int, pair: Callable[[str], tuple[Measured, Measured]]) -> None:
    print(f"\n{title}\n{'':<10}{'seconds':>16}{'ratio':>8}{'share':>8}{'peak MB':>14}")
    for way in ("reading", "command"):
        runs = zip(*(pair(way) for _ in range(repeats)), strict=True)
        slow, fast = (min(some, key=lambda one: one.seconds) for some in runs)
        ratio = slow.seconds / fast.seconds
        print(
            f"{way:<10}{slow.seconds:>8.2f}{fast.seconds:>8.2f}{ratio:>7.2f}x{1 / ratio:>8.2f}"
            f"{slow.peak_mb:>7.0f}{fast.peak_mb:>7.0f}",
            flush=True,
        )


def against_earlier(arguments: argparse.Namespace, folder: Path, options: list[str]) -> None:
    earlier, path = arguments.earlier.resolve() / "src", folder / "news.txt"
    if not (earlier / "closeread").is_dir():
        raise SystemExit(f"{arguments.earlier} is no checkout of closeread")
    # The short text goes first, so that no timing includes preparing a model.
    for words, repeats in ((50, arguments.repeats + 1), (10_000, arguments.repeats)):
        path.write_text("\n\n".join(news(arguments.data, words)), "utf-8")
        compare(
            f"{words:,} words: the earlier checkout, and this one",
            repeats,
            lambda way: (
                run(way, earlier, path, arguments.threads, []),
                run(way, SOURCE, path, arguments.threads, options),
            ),
        )


def cached_case(arguments: argparse.Namespace, folder: Path, options: list[str]) -> None:
    case, cache = folder / "case", folder / "cache"
    case.mkdir()
    *documents, (last, text) = case_of(arguments.data, "documents", 51).items()
    for name, content in documents:
        (case / name).write_text(content, "utf-8")

    def first_and_added(way: str) -> tuple[Measured, Measured]:
        shutil.rmtree(cache, ignore_errors=True)
        (case / last).unlink(missing_ok=True)
        job = (way, SOURCE, case, arguments.threads, [*options, "--cache", str(cache)])
        first = run(*job)
        (case / last).write_text(text, "utf-8")
        return first, run(*job)

    compare("50 documents: the first run, and with one more", arguments.repeats, first_and_added)
    command = [sys.executable, "-c", REMEMBERING, str(case), str(arguments.threads), *options[1:]]
    runs = [map(float, measure(command).output.split()) for _ in range(arguments.repeats)]
    slow, fast = map(min, zip(*runs, strict=True))
    print(f"{'memory':<10}{slow:>8.2f}{fast:>8.2f}{slow / fast:>7.2f}x{fast / slow:>8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--earlier", type=Path, help="a checkout of another commit")
    parser.add_argument("--model", help="for this checkout; default: the shipped one")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--threads", type=int, default=usable_cores())
    arguments = parser.parse_args()
    options = ["--model", arguments.model] if arguments.model else []
    with tempfile.TemporaryDirectory() as folder:
        if arguments.earlier:
            against_earlier(arguments, Path(folder), options)
        cached_case(arguments, Path(folder), options)


if __name__ == "__main__":
    main()
