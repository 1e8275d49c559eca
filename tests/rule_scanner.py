"""A reader whose network is a rule, so that all that is built on it can be predicted.

An event is a word that ends in "ed". No order is guessed: dates and the telling decide it.
"""

import re

import numpy as np

from closeread.datasets.examples import STATUSES
from closeread.reader import TemporalReader
from closeread.temporal.analysis import Analysis
from closeread.text.spans import Span


class RuleScanner:
    def __init__(self, pattern=r"\b[a-z]+ed\b"):
        self.pattern, self.read = pattern, 0

    def analyse(self, document):
        self.read += 1
        text = document.text
        events = [Span.of(text, *found.span()) for found in re.finditer(self.pattern, text)]
        return Analysis(
            text=text,
            sentences=[sentence for block in document.blocks for sentence in block.sentences],
            events=events,
            scores=np.full(len(events), 0.9, np.float32),
            statuses=np.eye(len(STATUSES), dtype=np.float32)[[0] * len(events)],
            pairs=np.zeros((0, 2), np.int64),
            order=np.zeros((0, 3), np.float32),
        )


class NoOpinion:
    """An extractive reader that finds no answer, and likes every text the same."""

    def embed(self, words):
        return np.zeros((len(words), 1), np.float32)

    def read(self, question, passage):
        return None

    def weigh(self, question, parts):
        return np.zeros(len(parts), np.float32)


def rule_reader(*pattern):
    scanner = RuleScanner(*pattern)
    return TemporalReader(scanner, orders_events=True, fingerprint="rules", extractive=NoOpinion())
