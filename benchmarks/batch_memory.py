"""Peak memory of `closeread predict` on N rows and on 10 N, each in a fresh process (Unix only)."""

import argparse
import json
import os
import random
import sys
import tempfile
from pathlib import Path

LIMIT = 1.15
SUBJECTS = ("pump", "server", "ferry", "plant", "boiler", "crane", "bridge", "clinic")
EVENTS = ("failed", "stopped", "closed", "flooded", "restarted", "opened")
PREDICT = "import sys; from closeread.cli.main import main; sys.exit(main())"


def write_rows(path: Path, count: int) -> None:
    """Every passage is different, so that a cache without a bound would show.

    Their tokens are few, since each new one maps in more of the embeddings' file, up to its size.
    """
    generator = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            first, second = generator.sample(EVENTS, 2)
            subject = generator.choice(SUBJECTS)
            site = "-".join(str(number))
            row = {
                "id": str(number),
                "text": f"The {subject} at site {site} {first} and then {second}.",
            }
            file.write(json.dumps(row) + "\n")


def peak_megabytes(folder: Path, count: int, options: list[str]) -> float:
    data, out = folder / f"{count}.jsonl", folder / f"{count}.out.jsonl"
    write_rows(data, count)
    arguments = ["predict", str(data), "--out", str(out), "--question", "What happened first?"]
    child = os.posix_spawn(
        sys.executable, [sys.executable, "-c", PREDICT, *arguments, *options], os.environ
    )
    _, status, usage = os.wait4(child, 0)
    if status := os.waitstatus_to_exitcode(status):
        sys.exit(f"closeread predict ended with status {status}")
    with out.open("rb") as file:
        if (written := sum(1 for _ in file)) != count:
            sys.exit(f"expected {count} rows, found {written}")
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to predict.")
    parser.add_argument("--rows", type=int, default=120, metavar="N", help="default: %(default)s")
    arguments, options = parser.parse_known_args()
    if arguments.rows < 2:
        parser.error("--rows must be 2 or more")
    with tempfile.TemporaryDirectory() as name:
        # A model's first use builds its cache, which would inflate the smaller run.
        peak_megabytes(Path(name), 1, options)
        small = peak_megabytes(Path(name), arguments.rows, options)
        large = peak_megabytes(Path(name), 10 * arguments.rows, options)
    print(f"{arguments.rows} rows: {small:.0f} MiB")
    print(f"{10 * arguments.rows} rows: {large:.0f} MiB")
    print(f"ratio: {large / small:.3f} (limit {LIMIT})")
    return int(large / small > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
