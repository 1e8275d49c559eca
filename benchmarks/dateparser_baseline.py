#!/usr/bin/env python3
"""A baseline for dating: dateparser, scored as `closeread evaluate` scores labelled cases.

Usage: python benchmarks/dateparser_baseline.py CASES.jsonl

Each sentence in which dateparser finds a date is one entry with that date, and the entries are
sorted by it. Every word of the sentence is an event of that date. Dates are read from the day of
writing where one is given, and towards the past.
"""

import argparse
import json
import re
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

from dateparser.date import DateDataParser
from dateparser.search import search_dates

from closeread.batch.settings import Job
from closeread.chronology.results import StatedTime
from closeread.datasets.cases import load_cases
from closeread.documents.document import LONGEST_QUOTE, Document
from closeread.evaluation.cases import evaluate_cases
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


def times_of(sentence: Span, settings: dict, parser: DateDataParser) -> list[StatedTime]:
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
        place = match[0], sentence.start + match.start(), sentence.start + at
        value = bounds(moment, parser.get_date_data(words).period)
        times.append(StatedTime(*place, **value, ambiguous=False))
    return times


def entry_of(document: Document, sentence: Span, time: StatedTime) -> SimpleNamespace:
    quotes = [
        document.quote(start, min(start + LONGEST_QUOTE, sentence.end))
        for start in range(sentence.start, sentence.end, LONGEST_QUOTE)
    ]
    marks = {"key": True, "status": "happened", "disputed": False}
    return SimpleNamespace(
        text=sentence.text, when=time.text, begins=time, mentions=quotes, **marks
    )


def read(documents: dict[str, str], date: str | None, **_: object) -> SimpleNamespace:
    """The parts of a `Case` that are scored."""
    settings = {
        "RELATIVE_BASE": datetime.fromisoformat(date or NO_DATE),
        "PREFER_DATES_FROM": "past",
        "RETURN_TIME_AS_PERIOD": True,
    }
    parser = DateDataParser(languages=["en"], settings=settings)
    entries, events, seen = [], [], []
    for name, text in documents.items():
        document = Document(name, text)
        for sentence in find_sentences(text):
            times = times_of(sentence, settings, parser)
            seen += times
            first = times[0] if times else None
            place = {"start": sentence.start, "end": sentence.end}
            events.append(SimpleNamespace(**place, status="happened", time=first))
            if first:
                entries.append(entry_of(document, sentence, first))
    entries.sort(key=lambda entry: entry.begins.earliest)
    return SimpleNamespace(entries=entries, timeline=SimpleNamespace(events=events, times=seen))


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("cases", type=Path)
    cases = [replace(case, questions=()) for case in load_cases(arguments.parse_args().cases)]
    job = Job(loader=lambda *_: SimpleNamespace(read=read))
    print(json.dumps(evaluate_cases(cases, job).scores, indent=1))
