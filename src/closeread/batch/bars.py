"""One progress bar for a whole job, in place of the readers' bar for each document."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Never

from tqdm import tqdm


def progress_bar(done: int, *, hidden: bool = False) -> "tqdm[Never]":
    """A log file gets a line now and then, and nothing for a short job."""
    pause = 0.1 if sys.stderr.isatty() else 30.0
    return tqdm(initial=done, unit=" rows", disable=hidden, mininterval=pause, delay=pause)


@contextmanager
def without_reading_bars() -> Iterator[None]:
    """The bars ask the `closeread` logger itself. Messages come from its children, and go on."""
    logger = logging.getLogger("closeread")
    before, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = before
