#!/usr/bin/env python3
"""Join data/wikinews-questions.jsonl with its articles, and print it in TORQUE's training layout.

TEXTS is the dependency-graphs corpus.
"""

import argparse
import json
import sys
from pathlib import Path

from join_cases import DATA, Row, read_labels, with_texts

from closeread.errors import InputError


def join(labels: Row, article: str) -> Row:
    text, name = article[labels["start"] : labels["end"]], f"{labels['id']}-{labels['start']}"

    def answer(spans: list[list[int]]) -> Row:
        return {
            "spans": [text[start:end] for start, end in spans],
            "indices": [f"({start},{end})" for start, end in spans],
        }

    events = labels["events"]
    return {
        "passage": text,
        "events": [{"passageID": name, "answer": answer(events)}],
        "question_answer_pairs": [
            {"passageID": name, "question": question, "answer": answer([events[n] for n in chosen])}
            for question, chosen in labels["questions"].items()
        ],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", metavar="TEXTS", type=Path)
    texts = parser.parse_args().texts
    try:
        pairs = with_texts(read_labels([DATA / "wikinews-questions.jsonl"]), [texts])
    except (OSError, InputError) as error:
        sys.exit(f"join_questions.py: {error}")
    print(json.dumps([{"passages": [join(*pair) for pair in pairs]}]))


if __name__ == "__main__":
    main()
