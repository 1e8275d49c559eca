"""How often a question's event is taken to be the right entry, whatever the answer then is.

Usage: python benchmarks/finding.py [CASES.jsonl]

Three kinds of question say which events they mean: `which_first` names its two, `when` means one
with the labelled date, and `absent` means none.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

from common import DATA

from closeread import TemporalReader
from closeread.chronology.results import Entry


def meant(question: dict[str, Any], events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if question["kind"] == "which_first":
        return [one for one in events if one["id"] in (question["event"], question["other"])]
    if question["kind"] == "when":
        return [one for one in events if set(one["when"]) & set(question["when"])]
    return []


def tells(entry: Entry, event: dict[str, Any]) -> bool:
    return any(
        quote.source == told["source"] and quote.start < told["end"] and told["start"] < quote.end
        for quote in entry.mentions
        for told in event["mentions"]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="?", default=DATA / "cases" / "real.jsonl")
    reader = TemporalReader.load()
    counts: dict[str, Counter[str]] = {"there": Counter(), "absent": Counter()}
    for line in parser.parse_args().cases.read_bytes().splitlines():
        labelled = json.loads(line)
        texts = {document["name"]: document["text"] for document in labelled["documents"]}
        case = reader.read(texts, date=labelled.get("date"))
        entries = {entry.id: entry for entry in case.entries}
        for question in labelled["questions"]:
            events = meant(question, labelled["events"])
            if not events and question["kind"] != "absent":
                continue
            for taken in case.ask(question["question"]).taken:
                entry = taken.entry and entries[taken.entry.id]
                is_right = entry and any(tells(entry, event) for event in events)
                verdict = "right entry" if is_right else "other entry" if entry else "not found"
                counts["there" if events else "absent"][verdict] += 1
    for group, count in counts.items():
        shares = ", ".join(f"{name} {n / count.total():.1%}" for name, n in count.most_common())
        print(f"{count.total()} events that are {group}: {shares}")


if __name__ == "__main__":
    main()
