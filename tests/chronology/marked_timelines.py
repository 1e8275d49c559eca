"""Timelines from text whose events are marked, as in "it [fell]" or "it will [fall|future]"."""

import re
from itertools import pairwise

import numpy as np

from closeread.chronology.chronology import Chronology
from closeread.chronology.evidence import evidence_in, gather
from closeread.chronology.graph import reachable
from closeread.chronology.views import timeline_of as view_of
from closeread.datasets.examples import STATUSES
from closeread.documents.document import Document
from closeread.temporal.analysis import Analysis
from closeread.text.sentences import find_sentences
from closeread.text.spans import Span

_MARK = re.compile(r"\[([A-Za-z]+)(?:\|(\w+))?\]")


def analysis_of(marked, verdicts=()):
    """`verdicts` are the model's: (word, "before" or "during", word, probability)."""
    text, position, events, statuses = "", 0, [], []
    for mark in _MARK.finditer(marked):
        text += marked[position : mark.start()]
        events.append(Span(mark[1], len(text), len(text) + len(mark[1])))
        statuses.append(STATUSES.index(mark[2] or "happened"))
        text, position = text + mark[1], mark.end()
    text += marked[position:]
    words = [event.text for event in events]
    pairs, order = [], []
    for first, relation, second, probability in verdicts:
        i, j = words.index(first), words.index(second)
        row = [(1 - probability) / 2] * 3
        row[2 if relation == "during" else int(i > j)] = probability
        pairs.append(sorted((i, j)))
        order.append(row)
    return Analysis(
        text=text,
        sentences=find_sentences(text),
        events=events,
        scores=np.ones(len(events), np.float32),
        statuses=np.eye(len(STATUSES), dtype=np.float32)[statuses],
        pairs=np.array(pairs, np.int64).reshape(-1, 2),
        order=np.array(order, np.float32).reshape(-1, 3),
    )


def chronology_of(marked, verdicts=(), **options):
    """`marked` is one text, or several by name."""
    named = marked if isinstance(marked, dict) else {"text": marked}
    analyses = {name: analysis_of(text, verdicts) for name, text in named.items()}
    return Chronology(
        gather([evidence_in(Document(n, a.text), a, **options) for n, a in analyses.items()])
    )


def timeline_of(marked, verdicts=(), **options):
    return view_of(chronology_of(marked, verdicts, **options))


def entry(result, words):
    (found,) = (one for one in result.entries if words in one.text)
    return found


def event(timeline, word):
    return next(event for event in timeline.events if event.text == word)


def precedes(timeline, first, second):
    later = reachable(timeline.before, {event(timeline, first).id: 1.0}, forward=True)
    return event(timeline, second).id in later


def in_order(timeline, words):
    return all(precedes(timeline, *pair) for pair in pairwise(words.split()))


def unordered(timeline, first, second):
    return not precedes(timeline, first, second) and not precedes(timeline, second, first)
