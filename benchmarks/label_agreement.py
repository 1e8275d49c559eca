"""How far two model labellings of the same real documents agree.

Events are paired one to one where their mentions overlap, most overlaps first. Status, date and
order are compared on the paired events. Only offsets are read, so the texts are not needed.

Usage: python benchmarks/label_agreement.py [--first FOLDER] [--second FOLDER]
"""

import argparse
import json
from collections import Counter, defaultdict
from itertools import combinations, product
from pathlib import Path
from typing import Any

Row = dict[str, Any]
CASES = Path(__file__).parents[1] / "data" / "cases"


def read_labels(folder: Path) -> dict[str, Row]:
    """Read a folder's labelled documents, by the SHA-256 of their text."""
    files = sorted(folder.glob("*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    return {row["sha256"]: row for row in rows}


def overlaps(a: Row, b: Row) -> int:
    """Count the pairs of two events' mentions that share a character."""
    return sum(x[0] < y[1] and y[0] < x[1] for x, y in product(a["mentions"], b["mentions"]))


def pair_events(first: list[Row], second: list[Row]) -> list[tuple[Row, Row]]:
    """Pair each event with at most one of the other labelling's."""
    pairs: list[tuple[Row, Row]] = []
    for a, b in sorted(product(first, second), key=lambda pair: -overlaps(*pair)):
        if overlaps(a, b) and not any(a is x or b is y for x, y in pairs):
            pairs.append((a, b))
    return pairs


def order(a: Row, b: Row) -> int:
    """Give 1 if `a` is placed before `b`, -1 if after, and 0 if they are left unordered."""
    if not (a["place"] and b["place"]):
        return 0
    return int(a["place"][1] < b["place"][0]) - int(b["place"][1] < a["place"][0])


def compare(first: list[Row], second: list[Row]) -> dict[str, list[bool]]:
    """Judge one document: for each measure, whether the two agree on each item that it covers."""
    pairs = pair_events(first, second)
    statuses = [{a["status"], b["status"]} for a, b in pairs]
    dated = [(a["when"], b["when"]) for a, b in pairs if a["when"] or b["when"]]
    dates = [list(product(a, b)) for a, b in dated if a and b]
    orders = [(order(a, c), order(b, d)) for (a, b), (c, d) in combinations(pairs, 2)]
    paired = 2 * len(pairs)
    return {
        "events paired (F1)": [True] * paired + [False] * (len(first) + len(second) - paired),
        "same status": [len(s) == 1 for s in statuses],
        "same status, where either is not happened": [
            len(s) == 1 for s in statuses if s != {"happened"}
        ],
        "dated by both, where either dates": [bool(a and b) for a, b in dated],
        "same date, where both date": [any(x == y for x, y in d) for d in dates],
        "same date or one inside the other": [
            any(x.startswith(y) or y.startswith(x) for x, y in d) for d in dates
        ],
        "ordered by both, where either orders": [bool(x and y) for x, y in orders if x or y],
        "same order, where both order": [x == y for x, y in orders if x and y],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=Path, default=CASES)
    parser.add_argument("--second", type=Path, default=CASES / "second")
    options = parser.parse_args()
    first, second = read_labels(options.first), read_labels(options.second)
    if not second:
        parser.error(f"{options.second} holds no labels")
    if missing := [row["id"] for text, row in second.items() if text not in first]:
        parser.error(f"{options.first} has no labels for the text of {', '.join(missing)}")
    totals: dict[str, dict[str, Counter[bool]]] = defaultdict(lambda: defaultdict(Counter))
    for text, row in second.items():
        for measure, verdicts in compare(first[text]["events"], row["events"]).items():
            for group in ("all", row["domain"]):
                totals[group][measure].update(verdicts)
    for group, measures in totals.items():
        print(group)
        for measure, count in measures.items():
            share = f" ({count[True] / count.total():.1%})" if count else ""
            print(f"  {measure}: {count[True]} of {count.total()}{share}")


if __name__ == "__main__":
    main()
