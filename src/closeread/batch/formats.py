"""Output rows as the text of a JSON Lines or CSV file."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from closeread.batch.rows import Row
from closeread.batch.settings import Task
from closeread.datasets.spreadsheet import csv_line
from closeread.errors import InputError
from closeread.text.terminal import printable_json


@dataclass(frozen=True)
class Format:
    header: str
    lines: Callable[[Row], str]


def format_for(out: Path | None, task: Task) -> Format:
    suffix = "" if out is None else out.suffix.lower()
    if suffix in (".tsv", ".xlsx", ".xls", ".ods"):
        raise InputError(f"{out}: --out writes .jsonl, or .csv for a spreadsheet, but no {suffix}")
    if suffix != ".csv":
        return Format("", json_line)
    names, flatten = _TABLES[task]
    columns = [*names.split(), "warnings", "error"]

    def lines(row: Row) -> str:
        common = {**row, "warnings": "; ".join(row.get("warnings", []))}
        flat: Iterable[Row] = [{}] if "error" in row else flatten(row)
        records = ({**common, **cells} for cells in flat)
        return "".join(csv_line([record.get(name, "") for name in columns]) for record in records)

    # Without the byte-order mark, Excel reads UTF-8 as the system's legacy encoding.
    return Format("\ufeff" + csv_line(columns), lines)


def json_line(row: Row) -> str:
    return printable_json(json.dumps(row, ensure_ascii=False)) + "\n"


def encode(text: str) -> bytes:
    """A lone surrogate, as in an undecodable file name, becomes its JSON escape."""
    return text.encode("utf-8", "backslashreplace")


def _flat_answer(row: Row) -> Iterator[Row]:
    events = row["events"]
    yield {
        "events": "; ".join(event["text"] for event in events),
        # Brackets keep a spreadsheet from taking "3-12" for a date.
        "offsets": json.dumps([[event["start"], event["end"]] for event in events]),
        "scores": json.dumps([event["score"] for event in events]),
        "anchor": row["anchor"]["text"] if row["anchor"] else "",
    }


def _flat_choice(row: Row) -> Iterator[Row]:
    evidence = row["evidence"]
    yield {
        "score": row["scores"][row["index"]],
        "scores": json.dumps(row["scores"]),
        "supported": json.dumps(row["supported"]),
        "evidence": evidence["text"],
        **{key: evidence[key] for key in ("source", "start", "end")},
    }


def _flat_timeline(row: Row) -> Iterator[Row]:
    """A line an event. A document without events keeps one line."""
    later, overlapping, conflicts = defaultdict(list), defaultdict(list), defaultdict(list)
    for pair in row["before"]:
        later[pair["earlier"]].append(pair["later"])
    for pair in row["overlaps"]:
        overlapping[pair["a"]].append(pair["b"])
        overlapping[pair["b"]].append(pair["a"])
    for conflict in row["conflicts"]:
        for number in conflict["events"]:
            conflicts[number].append(conflict["reason"])
    if not row["events"]:
        yield dict.fromkeys(("before", "overlaps", "conflicts"), "")
    for event in row["events"]:
        time = event["time"] or {}
        yield {
            **{key: event[key] for key in ("text", "start", "end", "score", "phrase", "status")},
            "event": event["id"],
            "time": time.get("text", ""),
            "earliest": time.get("earliest") or "",
            "latest": time.get("latest") or "",
            "ambiguous": json.dumps(time["ambiguous"]) if time else "",
            "before": json.dumps(later[event["id"]]),
            "overlaps": json.dumps(overlapping[event["id"]]),
            "conflicts": "; ".join(conflicts[event["id"]]),
        }


_ANSWER = "question outcome events offsets scores anchor relation"
_CHOICE = "index answer score scores supported evidence source start end"
_EVENT = "event text start end score phrase status time earliest latest ambiguous"
_TABLES: dict[Task, tuple[str, Callable[[Row], Iterator[Row]]]] = {
    "temporal": (f"passage_id {_ANSWER}", _flat_answer),
    "ask_documents": (f"id {_ANSWER}", _flat_answer),
    "choice": (f"id {_CHOICE}", _flat_choice),
    "choose_documents": (f"id question {_CHOICE}", _flat_choice),
    "timeline": (f"id {_EVENT} before overlaps conflicts", _flat_timeline),
}
