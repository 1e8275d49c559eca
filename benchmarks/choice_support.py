"""Whether `choose` is right, cites the deciding sentence, and sees when no option is right.

Each item is asked whole, and again with its right option taken out.

Usage: python benchmarks/choice_support.py [--items development|test] [--kind KIND] [--errors]
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

from common import DATA

from closeread import ChoiceReader

ITEMS = Path(__file__).parents[1] / "data" / "choice"
COLUMNS = ("right", "cited", "unsupported", "taken out: unsupported")


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def measure(reader: ChoiceReader, text: str, item: dict) -> dict[str, bool]:
    question, options, label = item["question"], item["options"], item["label"]
    whole = reader.choose(text, question, options)
    if label is None:
        return {"unsupported": not whole.supported}
    cited = whole.evidence
    found = {
        "right": whole.index == label,
        "cited": any(cited.start <= place < cited.end for place in item["evidence"]),
        "unsupported": not whole.supported,
    }
    if item["kind"] == "order":  # Of whatever events are left, one still came first.
        return found
    # A yes/no item has a spare wrong option, since one option is no choice.
    wrong = [*options[:label], *options[label + 1 :], *filter(None, [item.get("spare")])]
    return found | {"taken out: unsupported": not reader.choose(text, question, wrong).supported}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--items", choices=["development", "test"], default="test")
    parser.add_argument("--kind", choices=["plain", "yes/no", "cloze", "order"])
    parser.add_argument("--errors", action="store_true", help="list the items that go wrong")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    reader = ChoiceReader.load(threads=arguments.threads)
    texts = {row["id"]: row["text"] for row in rows(arguments.data / "cases" / "unlabelled.jsonl")}
    tallies = defaultdict[str, Counter[str]](Counter)
    for item in rows(ITEMS / f"{arguments.items}.jsonl"):
        if arguments.kind not in (None, item["kind"]):
            continue
        found = measure(reader, texts[item["document"]], item)
        answered = item["label"] is not None
        kinds = [item["kind"] if answered else "not in the text"]
        for kind in kinds + ["the three kinds"] * ("taken out: unsupported" in found):
            tallies[kind].update(items=1, **{name: int(value) for name, value in found.items()})
        faults = [
            name for name, value in found.items() if value == (answered and name == "unsupported")
        ]
        if arguments.errors and faults:
            print(f"{item['document']}: {item['question']} {faults}")
    print(f"{'kind':<16}{'items':>6}", *(f"{name} %" for name in COLUMNS), sep="  ")
    for kind, tally in sorted(tallies.items()):
        shares = (f"{100 * tally[n] / tally['items']:.1f}" if n in tally else "" for n in COLUMNS)
        cells = (share.rjust(len(name) + 2) for share, name in zip(shares, COLUMNS, strict=True))
        print(f"{kind:<16}{tally['items']:>6}", *cells, sep="  ")


if __name__ == "__main__":
    main()
