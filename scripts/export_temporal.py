"""Export a temporal model folder's ONNX graphs from its weights. Needs the torch extra.

Usage: python scripts/export_temporal.py MODEL --calibrate FILE [FILE ...] [--out FOLDER]
"""

import argparse
import json
from pathlib import Path

from closeread.datasets.loading import load_examples
from closeread.runtime.folder import ModelFolder
from closeread.temporal.exporting import export_again
from closeread.training.task import spread_over


def passages(path: Path) -> list[tuple[str, list[str]]]:
    if path.suffix == ".jsonl":
        lines = path.read_text("utf-8").split("\n")
        return [(json.loads(line)["text"], []) for line in spread_over(list(filter(None, lines)))]
    return [(p.text, [q.text for q in p.questions]) for p in spread_over(load_examples(path))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument(
        "--calibrate",
        type=Path,
        nargs="+",
        required=True,
        help="TORQUE's .json, or .jsonl with a 'text' on each line; a few of each are read",
    )
    parser.add_argument("--out", type=Path, help="by default, MODEL itself")
    arguments = parser.parse_args()
    found = [one for path in arguments.calibrate for one in passages(path)]
    export_again(ModelFolder.open(arguments.model), arguments.out or arguments.model, found)


if __name__ == "__main__":
    main()
