#!/usr/bin/env python3
"""Join the labels in data/cases with their documents' texts, and print one case a line.

TEXTS is a JSON Lines file whose rows each have a "text". A text is found by its SHA-256, since
offsets into any other version of it would point at the wrong words.
"""

import argparse
import hashlib
import json
import sys
from pathlib import Path
from typing import Any

Row = dict[str, Any]
LABELS = Path(__file__).resolve().parent.parent / "data" / "cases"


def read_rows(path: Path, key: str) -> list[Row]:
    """Read a JSON Lines file in which every row has a string under `key`."""
    rows = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: not JSON ({error})") from error
        if not isinstance(row, dict) or not isinstance(row.get(key), str):
            raise ValueError(f'{path}, line {number}: the row has no "{key}"')
        rows.append(row)
    return rows


def join(labels: Row, text: str) -> Row:
    """Make a case of one document from its labels and its text."""
    name = labels["name"]
    events = [
        event | {"mentions": [{"source": name, "start": a, "end": b} for a, b in event["mentions"]]}
        for event in labels["events"]
    ]
    questions = [
        question | {"says": [" ".join(text[a:b].split()) for a, b in question["says"]]}
        if "says" in question
        else question
        for question in labels["questions"]
    ]
    return {
        "id": labels["id"],
        "domain": labels["domain"],
        "documents": [{"name": name, "text": text}],
        "events": events,
        "questions": questions,
    }


def join_all(texts_file: Path, folder: Path, split: str | None) -> list[Row]:
    """Join every labelled document of a split, or of all splits; refuse if a text is missing."""
    texts = {
        hashlib.sha256(row["text"].encode()).hexdigest(): row["text"]
        for row in read_rows(texts_file, "text")
    }
    rows = [row for path in sorted(folder.glob("*.jsonl")) for row in read_rows(path, "sha256")]
    chosen = [row for row in rows if split in (None, row["split"])]
    if not chosen:
        raise ValueError(f"{folder} holds no labels to join")
    if missing := [row["id"] for row in chosen if row["sha256"] not in texts]:
        raise ValueError(f"{texts_file} lacks the exact text of {', '.join(missing)}")
    return [join(row, texts[row["sha256"]]) for row in chosen]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", metavar="TEXTS", type=Path)
    parser.add_argument("--split", choices=("develop", "held-out"), help="default: both")
    parser.add_argument("--labels", type=Path, default=LABELS, help="default: data/cases")
    options = parser.parse_args()
    try:
        cases = join_all(options.texts, options.labels, options.split)
    except (OSError, ValueError) as error:
        sys.exit(f"join_cases.py: {error}")
    for case in cases:
        print(json.dumps(case))


if __name__ == "__main__":
    main()
