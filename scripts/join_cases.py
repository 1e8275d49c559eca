#!/usr/bin/env python3
"""Join the labels in data/cases or data/events with their texts, and print one case a line.

TEXTS are data sets that hold the texts. A text is found by its SHA-256, since offsets into any
other version of it would point at the wrong words.
"""

import argparse
import hashlib
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from closeread.datasets.json_files import json_line_rows
from closeread.datasets.loading import load_examples
from closeread.errors import InputError

Row = dict[str, Any]
DATA = Path(__file__).resolve().parent.parent / "data"


def read_labels(paths: Sequence[Path]) -> list[Row]:
    return [dict(row.cells) for path in paths for row in json_line_rows(path, "utf-8")]


def with_texts(labels: Sequence[Row], paths: Sequence[Path]) -> list[tuple[Row, str]]:
    """Each row with its text. It refuses if one is missing."""
    found = (example.text for path in paths for example in load_examples(path))
    texts = {hashlib.sha256(text.encode()).hexdigest(): text for text in found}
    if missing := [row["id"] for row in labels if row["sha256"] not in texts]:
        raise InputError(f"TEXTS lacks the exact text of {', '.join(dict.fromkeys(missing))}")
    return [(row, texts[row["sha256"]]) for row in labels]


def join(labels: Row, text: str) -> Row:
    """Make a case of one document from its labels and its text."""
    name, every_event = labels["name"], labels.get("every_event", False)

    def placed(offsets: list[int]) -> Row:
        return {"source": name, "start": offsets[0], "end": offsets[1]}

    events = [
        {"id": number, "key": not every_event}
        | event
        | {"mentions": [placed(mention) for mention in event["mentions"]]}
        | ({"time": placed(event["time"])} if "time" in event else {})
        for number, event in enumerate(labels["events"], 1)
    ]
    questions = [
        question | {"says": [" ".join(text[a:b].split()) for a, b in question["says"]]}
        if "says" in question
        else question
        for question in labels.get("questions", ())
    ]
    return {
        "id": labels["id"],
        "domain": labels["domain"],
        "documents": [{"name": name, "text": text}],
        "every_event": every_event,
        "events": events,
        "questions": questions,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", metavar="TEXTS", type=Path, nargs="+")
    parser.add_argument("--split", choices=("train", "develop", "held-out"), help="default: all")
    parser.add_argument("--labels", type=Path, default=DATA / "cases", help="default: data/cases")
    options = parser.parse_args()
    try:
        rows = read_labels(sorted(options.labels.glob("*.jsonl")))
        chosen = [row for row in rows if options.split in (None, row["split"])]
        if not chosen:
            raise InputError(f"{options.labels} holds no labels to join")
        pairs = with_texts(chosen, options.texts)
    except (OSError, InputError) as error:
        sys.exit(f"join_cases.py: {error}")
    for pair in pairs:
        print(json.dumps(join(*pair)))


if __name__ == "__main__":
    main()
