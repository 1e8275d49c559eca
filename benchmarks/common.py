"""What several benchmarks need: the data sets, long texts, and measuring a child process."""

import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

# docs/data.md has the layout.
DATA = Path(os.environ.get("CLOSEREAD_DATA") or Path(__file__).parents[2] / "shared" / "data")


@dataclass(frozen=True)
class Measured:
    output: str
    seconds: float
    peak_mb: float


def measure(command: list[str]) -> Measured:
    """Wall time and peak memory of a process, from its start to its end."""
    # An installed package has its bytecode, so a checkout must not be compiled at every start.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
    assert process.stdout is not None
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command[:4])} failed")
    return Measured(output, time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6)


def news(data: Path, words: int, skip: int = 0) -> list[str]:
    """ReCAM training articles that come to `words` words, after the first `skip` articles."""
    articles = []
    for line in (data / "recam" / "task2-trial.jsonl").read_text("utf-8").splitlines()[skip:]:
        taken = json.loads(line)["article"].split()[:words]
        articles.append(" ".join(taken))
        words -= len(taken)
        if not words:
            return articles
    raise SystemExit("there is not that much news")
