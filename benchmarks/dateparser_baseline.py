#!/usr/bin/env python3
"""A baseline for dating: dateparser, behind the `timeline --json` interface of closeread.

    python ../shared/score_cases.py times ../shared/data/cases/times.jsonl \
        --command benchmarks/dateparser_baseline.py

Each sentence in which dateparser finds a date is one entry with that date, and the entries are
sorted by it. Every word of the sentence is an event of that date. Dates are read from the day of
writing where one is given, and towards the past.
"""

import argparse
import json
import re
from datetime import datetime, timedelta
from pathlib import Path

from dateparser.date import DateDataParser
from dateparser.search import search_dates

from closeread.documents.document import LONGEST_QUOTE
from closeread.text.sentences import find_sentences
from closeread.text.spans import Span

# Stands for the day of writing where none is given, so that runs agree.
NO_DATE = "2024-01-01"
_PLAUSIBLE = re.compile(r"\d|[A-Za-z]{4}|May")


def bounds(moment: datetime, period: str) -> dict[str, str]:
    """The first and last second of the minute, day, week, month or year that was named."""
    day = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    if period == "time":
        start, end = moment, moment + timedelta(seconds=1 if moment.second else 60)
    elif period == "year":
        start, end = day.replace(month=1, day=1), day.replace(month=12, day=31) + timedelta(1)
    elif period == "month":
        start = day.replace(day=1)
        end = (start + timedelta(32)).replace(day=1)
    elif period == "week":
        start = day - timedelta(day.weekday())
        end = start + timedelta(7)
    else:
        start, end = day, day + timedelta(1)
    return {"earliest": start.isoformat(), "latest": (end - timedelta(seconds=1)).isoformat()}


def times_of(sentence: Span, settings: dict[str, object], parser: DateDataParser) -> list[dict]:
    """The search gives no offsets and no grain, so each phrase is located and parsed again."""
    times, at = [], 0
    plain = " ".join(sentence.text.split())
    for words, moment in search_dates(plain, languages=["en"], settings=settings) or []:
        pattern = re.compile(r"\W*".join(re.findall(r"\w+", words)))
        match = pattern.search(sentence.text, at)
        # "We", "to" and "may" are found as dates too; a user would filter them out.
        if match is None or not _PLAUSIBLE.search(words) or not 1 < moment.year < 9999:
            continue
        at = match.end()
        place = {"start": sentence.start + match.start(), "end": sentence.start + at}
        times.append(place | bounds(moment, parser.get_date_data(words).period))
    return times


def timeline(path: Path, date: str) -> dict[str, list[dict]]:
    settings = {
        "RELATIVE_BASE": datetime.fromisoformat(date),
        "PREFER_DATES_FROM": "past",
        "RETURN_TIME_AS_PERIOD": True,
    }
    parser = DateDataParser(languages=["en"], settings=settings)
    found: dict[str, list[dict]] = {"entries": [], "events": [], "times": []}
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        for sentence in find_sentences(file.read_bytes().decode()):
            times = times_of(sentence, settings, parser)
            place = {"source": file.name, "start": sentence.start, "end": sentence.end}
            found["times"] += times
            found["events"].append(place | {"status": "happened", "time": (times or [None])[0]})
            if times:
                quotes = [
                    place | {"start": start, "end": min(start + LONGEST_QUOTE, sentence.end)}
                    for start in range(sentence.start, sentence.end, LONGEST_QUOTE)
                ]
                entry = {"key": True, "status": "happened", "begins": times[0], "mentions": quotes}
                found["entries"].append(entry)
    found["entries"].sort(key=lambda entry: entry["begins"]["earliest"])
    return found


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("command", choices=["timeline"])
    arguments.add_argument("path", type=Path)
    arguments.add_argument("--date", default=NO_DATE)
    arguments.add_argument("--json", action="store_true", help="the only output that there is")
    options = arguments.parse_args()
    print(json.dumps(timeline(options.path, options.date)))
