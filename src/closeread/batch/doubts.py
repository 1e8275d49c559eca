"""Doubts that arise as a file is opened, such as a scanned page, belong in that file's rows."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing

from closeread.batch.rows import Row
from closeread.datasets.examples import BadRow, Example
from closeread.documents.reading import collected_doubts

Examples = Iterator[Example | BadRow]
Results = Generator[tuple[Example | BadRow, list[Row]], None, None]
Predict = Callable[[Examples], Results]


def with_doubts(examples: Examples) -> Iterator[tuple[Example | BadRow, list[str]]]:
    while True:
        with collected_doubts() as doubts:
            example = next(examples, None)
        if example is None:
            return
        yield example, doubts


def predict_with_doubts(predict: Predict, examples: Examples) -> Results:
    waiting: deque[list[str]] = deque()  # Ray reads ahead of its results.

    def noted() -> Examples:
        for example, doubts in with_doubts(examples):
            waiting.append(doubts)
            yield example

    with closing(predict(noted())) as results:
        for example, rows in results:
            doubts = waiting.popleft()
            for row in rows:
                if "error" not in row:
                    row["warnings"] = [*doubts, *row["warnings"]]
            yield example, rows
