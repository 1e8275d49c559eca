"""What the guide in docs/training.md gains on a new domain, and what it costs on news.

The domain is the release notes of six GNU tools. data/release-notes.jsonl has model-labelled marks
for some of their paragraphs, and the texts are read from DOCS/PACKAGE/NEWS.gz, where Debian puts
them. This writes mine.txt and test.txt, trains on the first, and scores both models on the second.

Usage: python benchmarks/fine_tuning.py --out FOLDER [--split develop] [--set key=value ...]
"""

import argparse
import gzip
import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Any

from common import DATA, measure

from closeread.batch.job import Job, predict_rows
from closeread.datasets.loading import open_dataset
from closeread.datasets.rows import strictly
from closeread.evaluation.run import with_questions
from closeread.reproduction.bootstrap import Estimate, estimate

LABELS = Path(__file__).parents[1] / "data" / "release-notes.jsonl"
VALIDATION = Path(__file__).with_name("validation.py")


def paragraphs(path: Path) -> dict[str, str]:
    """By their SHA-256, which stays the same when a later release adds its notes."""
    if not path.is_file():
        raise SystemExit(f"{path} is missing: give --docs a folder with each package's NEWS.gz")
    notes = gzip.decompress(path.read_bytes()).decode(errors="replace")
    texts = (" ".join(one.split()) for one in re.split(r"\n\s*\n", notes))
    return {hashlib.sha256(text.encode()).hexdigest(): text for text in texts}


def marked_text(rows: list[dict[str, Any]], docs: Path) -> str:
    texts = {name: paragraphs(docs / name / "NEWS.gz") for name in {r["package"] for r in rows}}
    passages = []
    for row in rows:
        if not (text := texts[row["package"]].get(row["sha256"])):
            raise SystemExit(f"{row['package']}'s notes lack the exact text of {row['id']}")
        for start, end, status, time in reversed(row["events"]):
            text = f"{text[:start]}[{text[start:end]}|{status}|{time}]{text[end:]}"
        passages.append(f"# {row['id']}\n{text}\n")
    return "\n".join(passages)


def scores(path: Path, model: str) -> dict[str, Estimate]:
    """As `closeread evaluate` gives them, with samples of the passages."""
    dataset = with_questions(open_dataset(path))
    return estimate(list(strictly(dataset)), [list(predict_rows(dataset, Job(model=model)))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--docs", type=Path, default=Path("/usr/share/doc"))
    parser.add_argument("--split", choices=("test", "develop"), default="test")
    parser.add_argument("--torque", type=Path, default=DATA / "torque" / "train-partial.json")
    parser.add_argument("--set", nargs="+", default=[], metavar="key=value")
    options = parser.parse_args()
    rows = [json.loads(line) for line in LABELS.read_text("utf-8").splitlines()]
    options.out.mkdir(parents=True, exist_ok=True)
    mine, test, model = (options.out / name for name in ("mine.txt", "test.txt", "my-model"))
    for path, split in ((mine, "train"), (test, options.split)):
        chosen = [row for row in rows if row["split"] == split]
        path.write_text(marked_text(chosen, options.docs), "utf-8")

    command = [sys.executable, "-m", "closeread", "train", "temporal-finetune"]
    command += ["--train", str(mine), "--out", str(model)]
    training = measure(command + (["--set", *options.set] if options.set else []))
    print(f"Training took {training.seconds:.0f} s and {training.peak_mb:.0f} MB.\n")

    before, after = scores(test, "temporal"), scores(test, str(model))
    print(f"{f'{len(chosen)} passages':<14}{'before':>7}{'after':>7}{'gain':>7}  95% interval")
    for name in ("f1", "em"):
        gain = after[name] - before[name]
        figures = f"{before[name].value:>7.1f}{after[name].value:>7.1f}{gain.value:>+7.1f}"
        print(f"{name.upper():<14}{figures}  {gain.interval[0]:+.1f} to {gain.interval[1]:+.1f}")
    for name, folder in (("before", "temporal"), ("after", model)):
        given = ["--data", str(options.torque), "--model", str(folder)]
        print(f"\nTORQUE validation, {name}:")
        print(measure([sys.executable, str(VALIDATION), *given]).output, end="")


if __name__ == "__main__":
    main()
